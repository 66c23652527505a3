//! The files that go back to students: their feedback, and the games that their program lost.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::students::{Student, points, students};
use super::{prose, style, text};
use crate::base::words::{Words, say};
use crate::judge::results::{Graded, Results, Verdict};

/// A text file for each student, by file name, without the hidden checks.
pub fn feedback(all: &[Results], words: &Words) -> impl Iterator<Item = (String, String)> {
    named(all).map(move |(stem, student)| {
        let part = |&(index, graded): &(usize, _)| for_student(&all[index], graded, words);
        (format!("{stem}.txt"), student.work.iter().map(part).join("\n"))
    })
}

/// The text report without the hidden checks, whose points are given as one number.
pub fn for_student(results: &Results, graded: &Graded, words: &Words) -> String {
    let (hidden, checks) = graded.checks.iter().cloned().partition::<Vec<_>, _>(|v| v.hidden);
    let shown =
        Graded { checks, problem: prose::problem_for_student(graded, words), ..graded.clone() };
    let mut text = style::unpainted(&text::student(results, &shown, words));
    let core = || hidden.iter().filter(|verdict| !verdict.bonus);
    if core().next().is_some() && prose::problem(graded, words).is_none() {
        let score = points(core().map(|verdict| verdict.score).sum());
        let most = points(core().map(|verdict| verdict.max_score).sum());
        text += &format!("\n{}\n", say!(words, "report.hidden-score", score, most));
    }
    text
}

/// Each failed game of a visible check, as a transcript that `grader replay` opens.
pub fn transcripts(all: &[Results]) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for (stem, student) in named(all) {
        for (index, graded) in student.work {
            let exercise = (all.len() > 1).then(|| file_stem(&all[index].exercise) + ".");
            let start = format!("{stem}.{}", exercise.unwrap_or_default());
            for Verdict { id, counterexample, .. } in graded.checks.iter().filter(|it| !it.hidden) {
                let game = counterexample.as_ref().and_then(|shown| shown.transcript.as_ref());
                let name = format!("{start}{}.json", file_stem(id));
                files.extend(game.map(|game| (name, format!("{game:#}\n"))));
            }
        }
    }
    files
}

/// Each student with the stem of their files' names.
fn named(all: &[Results]) -> impl Iterator<Item = (String, Student<'_>)> {
    let students = students(all);
    stems(students.iter().map(|student| student.name)).into_iter().zip(students)
}

/// A file name for each of the `names`, of its own even where letter case does not count.
pub fn stems(names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let mut taken = BTreeSet::new();
    names.into_iter().map(|name| unique(&file_stem(name.as_ref()), '~', &mut taken)).collect()
}

/// `wish`, with `mark` and a number after it if it is among the `taken`, to which it is added.
pub fn unique(wish: &str, mark: char, taken: &mut BTreeSet<String>) -> String {
    let mut names =
        std::iter::once(wish.to_owned()).chain((2..).map(|n| format!("{wish}{mark}{n}")));
    names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

/// A name that is one plain file on every system, and no option or pattern in a shell.
pub fn file_stem(name: &str) -> String {
    let is_safe = |c: char| match c.is_ascii() {
        true => c.is_ascii_alphanumeric() || " -_.,()".contains(c),
        false => crate::base::plain::line(c.encode_utf8(&mut [0; 4])).starts_with(c),
    };
    let mut stem = String::new();
    for character in name.chars().map(|c| if is_safe(c) { c } else { '_' }) {
        if stem.len() < 100 {
            stem.push(character);
        }
    }
    if stem.is_empty() || stem.starts_with(['.', '-', ' ']) { format!("_{stem}") } else { stem }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_its_folder() {
        assert_eq!(file_stem("../a/<b>"), "_.._a__b_");
        assert_eq!(file_stem("-rf\x1b\u{202e}"), "_-rf__");
        assert_eq!(file_stem("학생 01"), "학생 01");
    }
}
