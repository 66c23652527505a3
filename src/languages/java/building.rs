//! Compiles a student's Java as it is. No code of ours is compiled with it.

use super::JAVA;
use super::reading::Source;
use crate::base::{Pattern, Result};
use crate::judge::program::harness::{Build, Kit};
use crate::judge::program::{Program, Raised, Runner};
use crate::languages::harness::{self, Harness, words};
use crate::languages::outline::used_helpers;
use crate::spec::languages::{java, javac};

const KIT: [(&str, &str); 6] = [
    ("Answers.java", include_str!("inside/Answers.java")),
    ("Arguments.java", include_str!("inside/Arguments.java")),
    ("Calls.java", include_str!("inside/Calls.java")),
    ("Harness.java", include_str!("inside/Harness.java")),
    ("Loader.java", include_str!("inside/Loader.java")),
    ("Order.java", include_str!("inside/Order.java")),
];

static NOT_INSTALLED: Pattern = Pattern::new(
    r"error: package ((?:org|com|io|net|edu|javafx|lombok|acm)\b[\w.]*) does not exist",
);

/// The harness for `program`, or its compile error.
pub fn build(runner: &mut dyn Runner, program: &Program) -> Result<Result<Harness, Raised>> {
    let used = Vec::from_iter(used_helpers(program));
    let whole = harness(program, &program.source, &used);
    let Some(output) = runner.compile(&whole.build)? else { return Ok(Ok(whole)) };
    // A class need not be in a file of its name.
    let all = harness::sources(program, ".java");
    let mut others = Vec::new();
    others.extend((all.len() > used.len()).then(|| harness(program, &program.source, &all)));
    // What only `main` needs, such as a class that was not handed in, makes no difference.
    let error = harness::compile_error(&output, &whole.files, &NOT_INSTALLED);
    let without_main = Source::read(&program.source).without_main();
    if let Some(source) = without_main.filter(|it| harness::may_mend(&error, &program.source, it)) {
        let used = used_helpers(&Program { source: source.clone(), ..program.clone() });
        others.push(harness(program, &source, &Vec::from_iter(used)));
    }
    for other in others {
        if runner.compile(&other.build)?.is_none() {
            return Ok(Ok(other));
        }
    }
    Ok(Err(error))
}

fn harness(program: &Program, main: &str, helpers: &[(String, String)]) -> Harness {
    let helpers = helpers.iter().map(|(path, source)| (Some(path.clone()), source.as_str()));
    let (mut sources, mut files) = (Vec::new(), harness::Files::new());
    for (path, source) in [(None, main)].into_iter().chain(helpers) {
        // The compiler demands this name, whatever a download has made of it.
        let own = path.as_ref().unwrap_or(&program.file).rsplit('/').next().unwrap_or_default();
        let stem = own.trim_end_matches(".java").replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let name = format!("{}.java", Source::read(source).public_class().unwrap_or(stem));
        // A second copy of a class is an old version.
        if files.iter().all(|(known, _)| *known != name) {
            sources
                .push((format!(".sources/{name}"), source.trim_start_matches('\u{feff}').into()));
            files.push((name, path));
        }
    }
    let is_data = |(name, _): &&(String, _)| !name.ends_with(".java") && !name.starts_with('.');
    let data = Vec::from_iter(program.helpers.iter().filter(is_data).cloned());
    let jars = data.iter().map(|(name, _)| name.as_str()).filter(|name| name.ends_with(".jar"));
    let path = |first| Vec::from_iter([first].into_iter().chain(jars.clone())).join(":");

    let mut compile = words(&javac("-g -d .classes -cp"));
    compile.extend([path(".classes")].into_iter().chain(sources.iter().map(|it| it.0.clone())));
    let kit = javac(&format!("-g:none -d .harness {}", KIT.map(|(name, _)| name).join(" ")));
    let mut run = words(&java("-Dfile.encoding=UTF-8"));
    run.extend([path(".harness"), "grader.Harness".to_owned()]);
    let build = Build {
        files: [sources, data].concat(),
        steps: vec![compile],
        kit: Some(Kit { files: &KIT, command: words(&kit) }),
        run,
        reserves_memory: false,
    };
    let options = vec![files[0].0.as_str().into()];
    Harness { language: &JAVA, build, files, options }
}
