//! Compiles a student's C together with the code that calls it.

use std::iter::chain;

use super::reading::{GRAMMAR, Source};
use super::{C, calling, watching};
use crate::base::{Pattern, Result};
use crate::judge::program::calls::Request;
use crate::judge::program::harness::{Build, Kit};
use crate::judge::program::signature::Signatures;
use crate::judge::program::{ErrorKind, Program, Raised, Runner};
use crate::languages::harness::{self, Harness, words};
use crate::languages::syntax::{Tree, rewritten};

const KIT: [(&str, &str); 4] = [
    ("harness.h", include_str!("inside/harness.h")),
    ("harness.c", include_str!("inside/harness.c")),
    ("wire.h", include_str!("inside/wire.h")),
    ("stops.h", include_str!("inside/stops.h")),
];

pub const FINDINGS: [(&str, ErrorKind); 11] = [
    ("out-of-bounds", ErrorKind::IndexOutOfRange),
    ("freed-memory", ErrorKind::Explained("uses-freed-memory")),
    ("local-address", ErrorKind::Explained("returns-local-address")),
    ("bad-pointer", ErrorKind::Explained("bad-pointer")),
    ("bad-answer", ErrorKind::Explained("bad-answer-memory")),
    ("unset", ErrorKind::Explained("uses-unset-value")),
    ("no-return", ErrorKind::Explained("sometimes-returns-nothing")),
    ("zero-division", ErrorKind::Explained("division-by-zero")),
    ("recursion", ErrorKind::EndlessRecursion),
    ("aborted", ErrorKind::Other),
    ("undefined", ErrorKind::UnknownName),
];

/// Plain `char` is signed and overflow wraps on every machine, so that verdicts agree.
const COMPILE: &str = "cc -c -w -std=gnu17 -fcommon -fno-builtin -fsigned-char -fwrapv -fvisibility=hidden \
    -ffunction-sections -fdata-sections -finstrument-functions -include grader.h -Dmain=grader_own_main";
const COMPILE_KIT: &str = "cc -c -O1 -fno-builtin -o .harness.o harness.c";
const LINK: &str = "cc -o .main -Wl,--gc-sections,--allow-multiple-definition";

/// Options for compiling and for linking, from the most that a compiler may have to the least.
const SANITIZERS: [(&str, &str); 3] = [
    (
        "-fsanitize=address,bounds -fno-sanitize-recover=bounds -ftrivial-auto-var-init=pattern",
        "-fsanitize=address",
    ),
    ("-fsanitize=address,bounds -fno-sanitize-recover=bounds", "-fsanitize=address"),
    ("", ""),
];

static NO_HEADER: Pattern =
    Pattern::new(r#"fatal error: '?([\w/-]+)\.h'?(?:: No such file| file not found)"#);
static UNDEFINED: Pattern = Pattern::new(r"undefined reference to [`']([A-Za-z_]\w*)'");

/// One way to build a program.
struct Attempt<'a> {
    program: &'a Program,
    source: String,
    task: &'a Signatures,
    helpers: Vec<(String, String)>,
    is_watched: bool,
    sanitizer: (&'a str, &'a str),
    /// Functions that the program calls and nothing defines.
    undefined: Vec<String>,
}

/// The harness for the program of `request`, or its compile error.
pub fn build(runner: &mut dyn Runner, request: Request) -> Result<Result<Harness, Raised>> {
    let (program, own) = (request.program, own_signatures(request));
    let is_library = |(name, text): &(String, String)| {
        without_main(text).is_none() && !program.source.contains(&format!("{name}\""))
    };
    let mut attempt = Attempt {
        program,
        source: program.source.clone(),
        task: request.signatures.unwrap_or(&own),
        helpers: harness::sources(program, ".c").into_iter().filter(is_library).collect(),
        is_watched: true,
        sanitizer: SANITIZERS[0],
        undefined: Vec::new(),
    };
    let (mut sanitizers, mut first) = (SANITIZERS[1..].iter(), None);
    loop {
        let harness = attempt.harness();
        let Some(output) = runner.compile(&harness.build)? else { return Ok(Ok(harness)) };
        let undefined = UNDEFINED.captures_iter(&output).map(|found| found[1].to_owned());
        let undefined = Vec::from_iter(undefined.filter(|it| !attempt.undefined.contains(it)));
        let error = harness::compile_error(&output, &harness.files, &NO_HEADER);
        let lacks_option =
            ["asan", "-fsanitize", "-ftrivial"].iter().any(|word| output.contains(word));
        let faulty = error.place.as_ref().and_then(|place| place.file.clone());
        let faulty = attempt.helpers.iter().position(|(name, _)| Some(name) == faulty.as_ref());
        if lacks_option
            && error.place.is_none()
            && let Some(next) = sanitizers.next()
        {
            attempt.sanitizer = *next;
        } else if !undefined.is_empty() {
            attempt.undefined.extend(undefined);
        } else if let Some(place) = faulty {
            // A student's folder may hold the unfinished answer to another exercise.
            attempt.helpers.remove(place);
        } else if attempt.is_watched {
            // The compiler's words must be about the student's own text.
            attempt.is_watched = false;
        } else if error.place.is_none() && output.contains(CALLS) && !attempt.task.0.is_empty() {
            // The code that calls it does not compile, so its prototypes count as unfit.
            attempt.task = &NO_TASK;
        } else {
            let mended = without_main(&attempt.source)
                .filter(|it| first.is_none() && harness::may_mend(&error, &attempt.source, it));
            let error = first.take().unwrap_or(error);
            let Some(source) = mended else { return Ok(Err(error)) };
            (attempt.source, attempt.is_watched, first) = (source, true, Some(error));
        }
    }
}

static NO_TASK: Signatures = Signatures(Vec::new());
const CALLS: &str = "grader_calls.c";
const MAIN: &str = "grader_own.c";

/// The model is called with no task to hold it to, so its arguments tell the types.
fn own_signatures(request: Request) -> Signatures {
    let mut signatures = Signatures::default();
    let jobs = request.jobs.iter().filter(|_| request.signatures.is_none());
    for case in jobs.flat_map(|job| job.batch.cases()) {
        case.iter().for_each(|step| _ = signatures.add(step, case));
    }
    signatures
}

/// `source` with nothing in its `main`, if it has one.
fn without_main(source: &str) -> Option<String> {
    let tree = Tree::parse(&GRAMMAR, source);
    let main = GRAMMAR.definitions(&tree).into_iter().find(|it| it.name == "main")?;
    Some(rewritten(source, vec![(main.node.field("body")?.range(), "{}".to_owned())]))
}

impl Attempt<'_> {
    fn harness(&self) -> Harness {
        let helpers = self.helpers.iter().map(|(name, text)| (name.as_str(), text));
        let (mut sources, mut files) = (Vec::new(), harness::Files::new());
        for (number, (name, text)) in chain([(MAIN, &self.source)], helpers).enumerate() {
            let text = text.trim_start_matches('\u{feff}');
            let text = if self.is_watched { watching::watched(text, number) } else { text.into() };
            sources.push((name.to_owned(), text.into_bytes()));
            files.push((name.to_owned(), (number > 0).then(|| name.to_owned())));
        }
        let options = files.iter().map(|(name, _)| name.as_str().into()).collect();
        let mut others = self.program.helpers.clone();
        others.retain(|(name, _)| !name.starts_with('.') && files.iter().all(|it| it.0 != *name));
        let headers = others.iter().map(|it| &it.0).filter(|name| name.ends_with(".h"));
        files.extend(headers.map(|name| (name.clone(), Some(name.clone()))));
        sources.push((CALLS.to_owned(), self.calls().into_bytes()));
        sources.push(("grader.h".to_owned(), KIT[0].1.into()));
        let build = Build {
            steps: self.steps(others.iter().map(|it| &it.0)),
            files: [sources, others].concat(),
            kit: Some(Kit { files: &KIT, command: words(COMPILE_KIT) }),
            run: words("./.main"),
            reserves_memory: true,
        };
        Harness { language: &C, build, files, options }
    }

    /// The source that includes the main file and calls its functions.
    fn calls(&self) -> String {
        let program = Program { source: self.source.clone(), ..self.program.clone() };
        let table = calling::table(&Source::of(&program).functions(), self.task);
        let stub =
            |name| format!("void grader_no_{name}(void) {{ grader_undefined(\"{name}\"); }}\n");
        let stubs: String = self.undefined.iter().map(stub).collect();
        format!("#include \"{MAIN}\"\n#undef main\n{table}{stubs}")
    }

    /// The commands that compile each source, and link all with the libraries among `others`.
    fn steps<'a>(&self, others: impl Iterator<Item = &'a String>) -> Vec<Vec<String>> {
        let compile = words(&format!("{COMPILE} {}", self.sanitizer.0));
        let mut link = words(&format!("{LINK} {} .harness.o", self.sanitizer.1));
        let mut steps = Vec::new();
        let sources = [CALLS].into_iter().chain(self.helpers.iter().map(|it| &*it.0));
        for (number, name) in sources.enumerate() {
            let paths = vec![format!("./{name}"), format!("-o.{number}.o")];
            steps.push([compile.clone(), paths].concat());
            link.push(format!(".{number}.o"));
        }
        let libraries = others.filter(|name| name.ends_with(".a") || name.ends_with(".so"));
        link.extend(libraries.map(|name| format!("./{name}")));
        link.extend(self.undefined.iter().map(|it| format!("-Wl,--defsym={it}=grader_no_{it}")));
        steps.push([link, words("-lm")].concat());
        steps
    }
}
