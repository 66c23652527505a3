//! What compilers and runtimes write when a program is wrong, read into a cause and a place.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::base::{Pattern, plain};
use crate::judge::program::{ErrorKind, Place, Raised, Stop};

/// The kind of the [`Raised`] that a failed build gives.
const COMPILE_ERROR: &str = "CompileError";

/// Lines of a compiler's output that are shown: the first mistake causes most of the others.
const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 200;

/// How each language says that a library is not installed.
const NOT_INSTALLED: [&str; 4] = [
    r"fatal error: '?([\w./+-]+)'?:? (?:No such file or directory|file not found)\n.*#\s*include\s*<",
    r"package ((?:org|com|io|net|edu|javafx)\.[\w.]+) does not exist",
    r"Cannot find (?:module|package) '([\w@][^']*)'",
    r"(?:can't find crate for|missing crate|unlinked crate|undeclared crate or module) `(\w+)`",
];

/// An uncaught exception of Java, a panic of Rust, and an error or another value thrown in Node.js.
static UNCAUGHT: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let patterns = [
        r#"Exception in thread "[^"]*" (?:\w+\.)*(?<kind>[\w$]+):? ?(?<message>.*)"#,
        r"thread '[^']*'.* (?<kind>panic)ked at .*\n(?<message>.*)",
        r"(?ms)^(?<kind>[A-Z]\w*)(?: \[\w+\])?: (?<message>[^\n]*).*^Node\.js v",
        r"(?ms)\^\n+(?<message>[^\n]*).*^Node\.js v",
    ];
    patterns.into_iter().flat_map(Regex::new).collect()
});

/// The student's files, by their names in the sandbox. The main file comes first.
#[derive(Clone, Copy)]
pub struct Sources<'a>(pub &'a [String]);

impl Sources<'_> {
    /// The first line of the student's own that `text` names.
    fn place(self, text: &str) -> Option<Place> {
        let mentions = self.0.iter().enumerate().filter_map(|(index, file)| {
            let name = regex::escape(file.rsplit('/').next()?);
            let found = search(&format!(r"(?:^|[\s/(]){name}:(\d+)"), text)?;
            let place =
                Place { file: (index > 0).then(|| file.clone()), line: found[1].parse().ok()? };
            Some((found.get(0)?.start(), place))
        });
        mentions.min_by_key(|(at, _)| *at).map(|(_, place)| place)
    }
}

pub fn compile_error(output: &str, sources: Sources) -> Raised {
    let own = |line: &&str| !line.trim_start().starts_with("at ") && !line.starts_with("Node.js v");
    let lines = output.lines().filter(own).take(MOST_LINES);
    // The linker names its temporary files, which differ from run to run.
    static TEMPORARY: Pattern = Pattern::new(r"\bcc\w{6}\.o\b");
    let lines =
        lines.map(|line| plain::shorten(&TEMPORARY.replace_all(line, "main.o"), LONGEST_LINE));
    Raised {
        kinds: vec![COMPILE_ERROR.to_owned()],
        message: lines.collect::<Vec<_>>().join("\n").trim().to_owned(),
        place: sources.place(output),
        module: missing_library(output),
        ..Raised::default()
    }
}

/// The uncaught exception or panic in the error output of a program that exited with an error.
pub fn uncaught(errors: &str, sources: Sources) -> Option<Stop> {
    let found = UNCAUGHT.iter().find_map(|pattern| pattern.captures(errors))?;
    let kind = found.name("kind").map_or("Error", |kind| kind.as_str());
    let place = sources.place(&errors[found.get(0)?.start()..]).or_else(|| sources.place(errors));
    Some(match kind {
        "OutOfMemoryError" => Stop::OutOfMemory(place),
        _ => Stop::Raised(Raised {
            kinds: vec![kind.to_owned()],
            message: plain::shorten(&found["message"], LONGEST_LINE),
            place,
            module: missing_library(errors),
            meaning: meaning(kind, errors),
            finding: None,
        }),
    })
}

pub fn killed(signal: i32, errors: &str) -> Stop {
    if errors.contains("heap out of memory") || errors.contains("memory allocation of") {
        return Stop::OutOfMemory(None);
    }
    let name = match signal {
        libc::SIGXCPU => return Stop::Timeout(None),
        libc::SIGXFSZ => return Stop::Flooded(None),
        libc::SIGSEGV => "SIGSEGV, segmentation fault".to_owned(),
        libc::SIGFPE => "SIGFPE, division by zero".to_owned(),
        libc::SIGABRT => "SIGABRT".to_owned(),
        other => format!("signal {other}"),
    };
    Stop::Crashed(match errors.lines().rfind(|line| !line.trim().is_empty()) {
        Some(line) => format!("{name}: {}", plain::shorten(line, LONGEST_LINE)),
        None => name,
    })
}

fn meaning(kind: &str, errors: &str) -> ErrorKind {
    match kind {
        _ if missing_library(errors).is_some() => ErrorKind::BadImport,
        // Without a line, a `Scanner` throws, a reader gives null, and Rust parses an empty text.
        "NoSuchElementException" | "NullPointerException" => ErrorKind::EndOfInput,
        _ if errors.contains("kind: Empty") || errors.contains("Cannot parse null") => {
            ErrorKind::EndOfInput
        }
        _ => ErrorKind::Other,
    }
}

fn missing_library(text: &str) -> Option<String> {
    NOT_INSTALLED.iter().find_map(|pattern| Some(search(pattern, text)?[1].to_owned()))
}

fn search<'a>(pattern: &str, text: &'a str) -> Option<Captures<'a>> {
    Regex::new(pattern).ok()?.captures(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn raised(errors: &str) -> (String, String, Option<Place>) {
        let files = ["Game.java".to_owned(), "lib/hints.js".to_owned(), "game.rs".to_owned()];
        match uncaught(errors, Sources(&files)) {
            Some(Stop::Raised(raised)) => (raised.kind().to_owned(), raised.message, raised.place),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn a_trace_gives_the_students_own_line() {
        let java = "Exception in thread \"main\" java.lang.NumberFormatException: For input string: \"a\"\n\
            \tat java.base/java.lang.Integer.parseInt(Integer.java:668)\n\tat Game.main(Game.java:7)\n";
        let place = Some(Place { file: None, line: 7 });
        assert_eq!(
            raised(java),
            ("NumberFormatException".into(), "For input string: \"a\"".into(), place)
        );

        let node = "lib/hints.js:3\n  x.y;\n    ^\n\nTypeError: no y\n    at f (lib/hints.js:3:5)\n\nNode.js v20.0.0\n";
        let place = Some(Place { file: Some("lib/hints.js".into()), line: 3 });
        assert_eq!(raised(node), ("TypeError".into(), "no y".into(), place));

        let rust = "\nthread 'main' (12) panicked at ./game.rs:9:5:\nindex out of bounds\n";
        assert_eq!(raised(rust).1, "index out of bounds");
    }

    #[test]
    fn an_exit_on_purpose_is_no_exception() {
        assert_eq!(uncaught("Error: you lost\n", Sources(&[])), None);
    }

    #[test]
    fn a_header_of_the_students_own_is_no_missing_library() {
        let output = |include| {
            format!(
                "a.c:1:10: fatal error: x.h: No such file or directory\n 1 | #include {include}"
            )
        };
        assert_eq!(missing_library(&output("<x.h>")).as_deref(), Some("x.h"));
        assert_eq!(missing_library(&output("\"x.h\"")), None);
    }
}
