//! An exercise packed for a place where it is graded: a student's own repository, Gradescope or
//! Classroom 50.
//!
//! The functions here list an export's files, [`secrets`] decides what students may get, and
//! [`destination`] writes the files out.

pub mod binary;
pub mod destination;
pub mod packages;
pub mod secrets;
pub mod translation;
pub mod wheel;

use crate::base::Result;
use crate::base::words::say;
use crate::disk::contents;
use crate::judge::Plan;
use crate::machine::Grader;
pub use crate::report::archive::{File, zip};
use crate::report::gradescope::Visibility;
use crate::report::students::keyword;
use crate::spec::SPEC;

/// A student's copy. Its workflow installs the grader's wheel, or builds it from `repository`,
/// given as `OWNER/NAME[@REF]`. `extension` is that of the students' language.
pub fn handout(
    plan: &Grader,
    repository: Option<&str>,
    extension: Option<&str>,
) -> Result<Vec<File>> {
    let (exercise, words) = (&plan.context.exercise, &plan.context.words);
    let mut copy = secrets::student_copy(plan)?;
    let file = translation::translate(plan, &mut copy, extension)?;
    let mut files = Vec::from_iter(copy.into_iter().map(|(path, bytes)| File::data(path, bytes)));
    for spec in files.iter_mut().filter(|file| file.path == SPEC) {
        // Students then need no flag to get their feedback in this language.
        spec.bytes = secrets::with_key(&spec.bytes, "language", words.language())?;
    }
    let mut workflow = include_str!("handout.yml").replace("@VERSION@", env!("CARGO_PKG_VERSION"));
    if let Some(repository) = repository {
        let (name, revision) = repository.split_once('@').unwrap_or((repository, ""));
        workflow = workflow
            .replace("${{ vars.GRADER_REPOSITORY }}", &format!("\"{name}\""))
            .replace("${{ vars.GRADER_REF }}", &format!("\"{revision}\""));
    }
    let tasks =
        files.iter().map(|file| file.path.as_str()).filter(|path| path.starts_with("task."));
    let own = format!("task.{}.md", words.language());
    let task = tasks.min_by_key(|path| (*path != own, *path != "task.md"));
    let task = task.map_or(String::new(), |task| say!(words, "handout.task", task) + " ");
    let title = exercise.spec.title.get(words.language());
    let readme = say!(words, "handout.readme", title, task, file);
    files.extend(contents::messages(exercise, words.language())?);
    files.push(File::data("README.md", readme));
    files.push(File::data(".github/workflows/check.yml", workflow));
    Ok(files)
}

/// An autograder with every check, and with the model solution that some of them need.
pub fn gradescope(plan: &Grader, binary: Vec<u8>, hidden: Visibility) -> Result<Vec<File>> {
    let script = include_str!("run_autograder").replace("@VISIBILITY@", &keyword(hidden));
    let exercise = &plan.context.exercise;
    let mut files = vec![
        File::program("setup.sh", include_str!("setup.sh")),
        File::program("run_autograder", with_options(&script, plan)),
        File::program("grader", binary),
    ];
    files.extend(contents::for_grading(exercise)?);
    let packages = packages::zipped(plan.test_packages(), plan.python())?;
    files.extend(packages.map(|file| File::data(format!("exercise/{}", file.path), file.bytes)));
    files.extend(contents::messages(exercise, plan.context.words.language())?);
    Ok(files)
}

/// An autograder folder. Classroom 50 publishes it, so it holds no more than a handout does.
pub fn classroom50(plan: &Grader, binary: Vec<u8>) -> Result<Vec<File>> {
    let copy = secrets::student_copy(plan)?.into_iter();
    let mut files: Vec<File> =
        copy.map(|(path, bytes)| File::data(format!("exercise/{path}"), bytes)).collect();
    files.push(File::program("autograder.py", with_options(include_str!("autograder.py"), plan)));
    files.push(File::program("grader", binary));
    files.extend(contents::messages(&plan.context.exercise, plan.context.words.language())?);
    Ok(files)
}

fn with_options(script: &str, plan: &Plan) -> String {
    let language =
        plan.context.words.language().replace(|c: char| !c.is_alphanumeric() && c != '-', "");
    script.replace("@SEED@", &plan.context.seed.to_string()).replace("@LANGUAGE@", &language)
}
