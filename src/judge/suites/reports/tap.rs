//! The Test Anything Protocol, with the indented subtests of its version 14.

use super::{End, Listed, Outcome, entry};
use crate::base::Pattern;
use crate::judge::program::Stop;

/// The indentation, a `not`, the description, and the reason for a skip.
static POINT: Pattern = Pattern::new(concat!(
    r"^( *)(not )?ok(?: +\d+\b)?(?: +-)?(?: +((?:\\.|[^#])*))??",
    r"(?: *#(?: *(?i:skip|todo)\S* *(.*)|.*))?$",
));

pub fn read(report: &str) -> Vec<(Listed, Outcome)> {
    let lines: Vec<&str> = report.lines().take_while(|l| !l.starts_with("Bail out!")).collect();
    // With its indentation.
    let mut tests: Vec<(usize, String, End)> = Vec::new();
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        at += 1;
        let Some(found) = POINT.captures(line) else { continue };
        let details = details(&lines[at..]);
        at += details.len();
        let name = found.get(3).map_or("", |name| name.as_str().trim()).replace("\\#", "#");
        let end = match (found.get(4), found.get(2)) {
            (Some(reason), _) => End::Skipped(reason.as_str().to_owned()),
            (None, Some(_)) => failure(details),
            (None, None) => End::Passed,
        };
        // A group's line comes after those of its tests.
        let depth = found[1].len();
        let first = tests.iter().rposition(|test| test.0 <= depth).map_or(0, |last| last + 1);
        let inside = &mut tests[first..];
        let fails_them = !inside.iter().any(|test| test.2.is_failure());
        for test in &mut *inside {
            (test.0, test.1) = (depth, format!("{name}: {}", test.1));
            if fails_them && test.2 == End::Passed {
                test.2 = end.clone();
            }
        }
        if inside.is_empty() {
            tests.push((depth, name, end));
        }
    }
    tests.into_iter().map(|(_, name, end)| entry(name, end)).collect()
}

/// The block of YAML or the comments at the start of `lines`.
fn details<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    let is_comment = |line: &&&str| line.starts_with('#') && !line.contains("Subtest");
    let count = match lines.first().map(|line| line.trim()) {
        Some("---") => lines.iter().position(|line| line.trim() == "...").unwrap_or(0),
        _ => lines.iter().take_while(is_comment).count(),
    };
    &lines[..count]
}

fn failure(details: &[&str]) -> End {
    let value = |key: &str| {
        let at = details.iter().position(|line| line.trim_start().starts_with(key))?;
        let own = details[at].trim_start()[key.len()..].trim();
        let is_block = own.is_empty() || own.starts_with(['|', '>']);
        Some(if is_block { details.get(at + 1)?.trim() } else { own }.to_owned())
    };
    let is_inline = |key| details.iter().any(|line| line.trim().len() > 10 && line.contains(key));
    match (value("stop:").as_deref(), value("expected: ").zip(value("actual: "))) {
        (Some("timeout"), _) => End::Stopped(Stop::Timeout(None)),
        (Some(_), _) => End::Stopped(Stop::Exited(None)),
        (_, Some((expected, got))) if expected != got && is_inline("expected: ") => {
            End::Differs(expected, got)
        }
        _ => End::Failed(value("message:").or(value("error:")).or(value("#")).unwrap_or_default()),
    }
}
