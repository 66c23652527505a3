//! The files that a run writes, all in one folder.

pub mod feedback;
mod gradebook;
pub mod page;
mod sheets;
mod summary;

pub use self::summary::summary;
use super::key;
use super::run::Run;
use super::spec::Assignment;
use super::term::Term;
use super::week::Week;
use crate::base::{Error, plain};
use crate::disk::destination::Destination;
use crate::report::{handback, html, json};

pub const GRADES: &str = "grades.json";

/// Writes everything. One file that cannot be made or written does not keep back the others.
pub fn write(
    run: &Run,
    weeks: &[Week],
    term: &mut Term,
    errors: &[Error],
    news: &mut Vec<String>,
    out: &mut impl Destination,
) {
    let stems = handback::stems(&run.people.names);
    sheets::fill(run, weeks, term, out, news);
    let wording = key::of([env!("CARGO_PKG_VERSION"), &format!("{:?}", run.words)]);
    for (at, week) in weeks.iter().enumerate().filter(|(_, week)| week.has_begun()) {
        let context = page::context(term, at, week, &run.words);
        write_week(run, (week, &context), &stems, &wording, out);
    }
    // Paths start from the course, so that it makes no difference where the command was given.
    let course = run.course.file.folder().join("").display().to_string();
    let relative =
        |text: &str| if course.is_empty() { text.to_owned() } else { text.replace(&course, "") };
    term.warnings = term.warnings.iter().map(|warning| plain::block(&relative(warning))).collect();
    for (stem, student) in stems.iter().zip(&term.students) {
        out.put(format!("students/{stem}.txt"), Ok(feedback::of_term(term, student, &run.words)));
    }
    out.put("gradebook.csv".into(), Ok(gradebook::render(term)));
    let faults: Vec<String> = errors.iter().map(|error| relative(&error.to_string())).collect();
    out.put("term.html".into(), page::render(term, weeks, &faults, &run.words));
    out.put(GRADES.into(), json::pretty(term));
}

/// An assignment's feedback and report. They are most of the work in a run that grades little, so
/// they are made only if something that they show has changed.
fn write_week(
    run: &Run,
    (week, context): (&Week, &serde_json::Value),
    stems: &[String],
    wording: &str,
    out: &mut impl Destination,
) {
    let Assignment { id, title, most, .. } = week.assignment;
    let (addresses, has_report) = (feedback::addresses(week), page::has_report(week));
    let places: Vec<_> = week.counted.iter().map(|counted| Some(counted.as_ref()?.0)).collect();
    let heads = (wording, &run.course.written.title, &run.people.names, id, title, most, context);
    let shown = (heads, Vec::from_iter(&addresses), places, &week.entries, &week.results);
    let source = serde_json::to_vec(&shown).map(|shown| key::of([shown])).unwrap_or_default();
    let count = stems.len() + usize::from(!addresses.is_empty()) + usize::from(has_report);
    out.put_unless_made(source, count, |out| {
        let texts = feedback::of_week(run, week);
        for (stem, text) in stems.iter().zip(&texts) {
            out.put(format!("{id}/feedback/{stem}.txt"), Ok(text));
        }
        if !addresses.is_empty() {
            out.put(format!("{id}/feedback.zip"), feedback::zip(run, week, &addresses, &texts));
        }
        if has_report {
            let report = html::render(Some(context), &week.results, &run.words);
            out.put(format!("{id}/class.html"), report);
        }
    });
}
