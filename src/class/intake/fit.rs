//! How well a file's path fits what an exercise asks for.

use super::names;
use crate::spec::{FilePattern, Task, Wanted};

/// From the worst fit to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None,
    /// The right name, but not in the folder that the spec gives.
    Elsewhere,
    /// The name of a copy, such as `Game (1).PY`, or one that fits a wildcard.
    Copy,
    Exact,
    /// Like the two before, in the folder that the spec gives.
    CopyInPlace,
    ExactInPlace,
}

pub fn of(path: &str, file: &FilePattern) -> Fit {
    let name = names::base(path);
    let stem = names::split(name).0;
    let (asked, extension) = names::split(&file.name);
    let fits = |stem: &str| {
        let by_wildcard = file.fits_wildcard(&format!("{stem}.{extension}"));
        by_wildcard.unwrap_or_else(|| names::letters(stem) == names::letters(asked))
    };
    if !names::without_copy_marks(stem).any(fits) {
        return Fit::None;
    }
    let is_exact = name.eq_ignore_ascii_case(names::base(&file.text));
    match (file.fits_folder(names::folder(path)), is_exact) {
        (Some(false), _) => Fit::Elsewhere,
        (None, false) => Fit::Copy,
        (None, true) => Fit::Exact,
        (Some(true), false) => Fit::CopyInPlace,
        (Some(true), true) => Fit::ExactInPlace,
    }
}

/// Whether `name` is the one that any exercise of the run or the course asks for.
pub fn is_asked_for(name: &str, wanted: &[Wanted]) -> bool {
    let tasks = wanted.iter().map(|wanted| &wanted.task);
    let mut tasks = tasks.chain(wanted.iter().take(1).flat_map(|wanted| &wanted.others));
    // Any name fits `*.py`, so that tells a project from a person no more than no pattern does.
    tasks.any(|task| !task.file.text.starts_with("*.") && of(name, &task.file) > Fit::None)
}

/// Whether another exercise has a better claim to `path` than the one that is `wanted`.
pub fn belongs_to_another(path: &str, wanted: &Wanted) -> bool {
    let own = of(path, &wanted.task.file);
    // Another week may ask for `main.py`, and a student still call this week's answer that.
    let can_claim =
        |other: &&Task| wanted.shares_submission || !names::is_generic(&other.file.text);
    wanted.others.iter().filter(can_claim).any(|other| of(path, &other.file) > own)
}

/// Whether `path` lies in a folder that is named after the exercise.
pub fn is_in_folder_of(path: &str, task: &Task) -> bool {
    names::letters(names::parent(path)) == names::letters(names::base(&task.exercise))
}

/// Whether the name or the folder has the task's name in it, as `shout_v2.py` has `shout`.
pub fn mentions(path: &str, task: &Task) -> bool {
    let asked = names::split(&task.file.name).0;
    let (wanted, own) = (words(asked), words(names::split(names::base(path)).0));
    !wanted.is_empty() && own.windows(wanted.len()).any(|run| run == wanted)
        || names::letters(names::parent(path)) == names::letters(asked)
        || is_in_folder_of(path, task)
}

/// The words and numbers of a name in lower case: `myHw_10` gives `my`, `hw` and `10`.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for next in name.chars() {
        if last.is_lowercase() && next.is_uppercase() || last.is_numeric() != next.is_numeric() {
            spaced.push(' ');
        }
        spaced.extend(next.to_lowercase());
        last = next;
    }
    let words = spaced.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(path: &str, file: &str) -> Fit {
        of(path, &file.to_owned().try_into().unwrap())
    }

    #[test]
    fn renamed_copies_keep_their_name_and_language() {
        let wanted = Wanted { extensions: vec!["py".into()], ..Wanted::default() };
        for name in [
            "tictactoe-2.py",
            "Tictactoe (1).PY",
            "tictactoe.py.txt",
            "tictactoe.py-1.txt",
            "tictactoe.py (2)",
            "tictactoe.py.py",
            "tic_tac_toe - Copy (3).py",
            "Copy of TicTacToe.ipynb",
        ] {
            assert_eq!(fit(name, "tictactoe.py"), Fit::Copy, "{name}");
            assert!(names::is_runnable(name, &wanted), "{name}");
        }
        assert_eq!(fit("tictactoe-student-01.py", "tictactoe.py"), Fit::None);
        assert!(!names::is_runnable("tictactoe.py.pdf", &wanted));
    }

    #[test]
    fn a_number_in_the_tasks_name_is_no_mark_of_a_copy() {
        assert_eq!(fit("lab-2.py", "lab-1.py"), Fit::None);
        assert_eq!(fit("lab-1-2.py", "lab-1.py"), Fit::Copy);
    }

    #[test]
    fn a_path_or_a_pattern_fits_the_end_of_a_path() {
        assert_eq!(fit("a.zip/Src/calc.py", "src/calc.py"), Fit::ExactInPlace);
        assert_eq!(fit("mysrc/calc.py", "src/calc.py"), Fit::Elsewhere);
        assert_eq!(fit("cs/week-5/set/fuel.py", "*5/**/fuel.py"), Fit::ExactInPlace);
        assert_eq!(fit("pset5/fuel (1).py", "*5/**/fuel.py"), Fit::CopyInPlace);
        assert_eq!(fit("HW1_jan.ipynb", "hw1_*.py"), Fit::Copy);
        assert_eq!(fit("hw2_jan.py", "hw1_*.py"), Fit::None);
    }
}
