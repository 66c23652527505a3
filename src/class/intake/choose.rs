//! Finds the answer to one exercise among a student's source files.
//!
//! The file with the task's name is the answer. Only if there is none, or it is still the starter,
//! may a file of another name be. Where that could as well be the work for another problem it is a
//! guess, which can earn a student a pass but never a failure.

use itertools::{Itertools, iproduct};

use super::candidate::Candidate;
use super::fit::{self, Fit};
use super::{limits, names};
use crate::languages::outline::Outline;
use crate::spec::Wanted;

#[derive(Default)]
pub struct Choice<'a> {
    /// The answer, followed by the files that nothing tells from it.
    pub answers: Vec<&'a Candidate>,
    /// Files to try before `answers`, which is then empty or the untouched starter.
    pub guesses: Vec<&'a Candidate>,
    /// Files that also look like an answer, but less so.
    pub passed_over: Vec<&'a Candidate>,
}

/// The answer among `files`, all of which the exercise can run.
pub fn choose<'a>(files: &[&'a Candidate], wanted: &Wanted) -> Choice<'a> {
    if let [only] = files
        && fit::of(&only.path, &wanted.task.file) >= Fit::Copy
        && wanted.others.is_empty()
    {
        return Choice { answers: vec![only], ..Choice::default() };
    }
    let chooser = Chooser::new(files, wanted);
    let eligible = files.iter().copied().filter(|file| chooser.is_eligible(file));
    let (named, unnamed): (Vec<_>, Vec<_>) = eligible.partition(|file| chooser.is_named(file));
    let (starters, written): (Vec<_>, Vec<_>) =
        named.into_iter().partition(|f| chooser.is_untouched(f));
    if !written.is_empty() {
        return best(written, |file| chooser.rank_named(file));
    }
    let (sure, mut guesses): (Vec<_>, Vec<_>) =
        unnamed.into_iter().partition(|f| chooser.is_sure(f));
    let likely: Vec<_> = sure.iter().copied().filter(|f| chooser.looks_like_answer(f)).collect();
    if !likely.is_empty() {
        return best(likely, |file| chooser.rank_unnamed(file));
    }
    guesses.retain(|file| chooser.looks_like_answer(file));
    guesses.sort_by_cached_key(|file| std::cmp::Reverse(chooser.resemblance(file)));
    guesses.truncate(limits::RIVALS);
    let answers = match starters.first() {
        Some(&starter) => vec![starter],
        None => best(sure, |file| chooser.rank_unnamed(file)).answers,
    };
    Choice { answers, guesses, passed_over: Vec::new() }
}

fn best<'a, Rank: Ord>(files: Vec<&'a Candidate>, rank: impl Fn(&Candidate) -> Rank) -> Choice<'a> {
    let highest = files.iter().map(|file| rank(file)).max();
    let (answers, passed_over) = files.into_iter().partition(|file| Some(rank(file)) == highest);
    Choice { answers, passed_over, guesses: Vec::new() }
}

struct Chooser<'a> {
    files: &'a [&'a Candidate],
    wanted: &'a Wanted,
    /// The names that an answer defines.
    defines: Vec<String>,
    /// Whether an answer reads input, if the model solution tells.
    reads_input: Option<bool>,
}

impl<'a> Chooser<'a> {
    fn new(files: &'a [&'a Candidate], wanted: &'a Wanted) -> Self {
        let model = wanted.model.as_ref().filter(|_| wanted.defines.is_empty());
        let model = model.map(|source| Outline::of("py", source));
        let reads_input = model.as_ref().map(|model| model.reads_input);
        // A course's test files do not say which names they import, but the model has them all.
        let defines = match model.filter(|model| !model.reads_input && wanted.extensions.len() == 1)
        {
            Some(model) => model.definitions.into_keys().collect(),
            None => wanted.defines.clone(),
        };
        Self { files, wanted, defines, reads_input }
    }

    fn fit(&self, file: &Candidate) -> Fit {
        fit::of(&file.path, &self.wanted.task.file)
    }

    /// Rules out the files of other exercises and of the instructor, and keeps tests and the code
    /// that they test apart.
    fn is_eligible(&self, file: &Candidate) -> bool {
        let asked = &self.wanted.task.file.name;
        let is_counterpart = match names::tested(asked) {
            Some(subject) => names::letters(names::module(file.name())) == names::letters(&subject),
            None if names::tested(file.name()).is_some() => {
                self.files.len() > 1 || fit::mentions(file.name(), &self.wanted.task)
            }
            None => names::is_test(file.name()) && self.files.len() > 1,
        };
        let is_provided = self.wanted.provides.iter().any(|given| given == file.name());
        !fit::belongs_to_another(&file.path, self.wanted)
            && (self.fit(file) > Fit::None || !is_counterpart && !is_provided)
    }

    fn is_named(&self, file: &Candidate) -> bool {
        self.fit(file) >= Fit::Copy && !self.is_in_other_folder(file)
    }

    /// Whether its folder is named after another exercise, as `ex2/main.py` is for `ex1`.
    fn is_in_other_folder(&self, file: &Candidate) -> bool {
        let Wanted { task, others, .. } = self.wanted;
        self.fit(file) < Fit::CopyInPlace
            && !fit::is_in_folder_of(&file.path, task)
            && others.iter().any(|other| fit::is_in_folder_of(&file.path, other))
            // `calc/calc.py` may well answer `calc-bonus` too.
            && !(names::is_in_own_folder(&file.path) && self.looks_like_answer(file))
    }

    fn is_untouched(&self, file: &Candidate) -> bool {
        let is_starter = |starter: &String| {
            starter.split_whitespace().eq(file.program.source.split_whitespace())
        };
        self.wanted.starter.as_ref().is_some_and(is_starter) || file.outline().is_blank
    }

    /// Whether a file that lacks the task's name or place was surely meant for this exercise.
    fn is_sure(&self, file: &Candidate) -> bool {
        let Wanted { task, others, seen_beside, shares_submission, .. } = self.wanted;
        if self.is_in_other_folder(file) {
            return false;
        } else if self.fit(file) == Fit::Elsewhere {
            // `src` says how a project is laid out, and `week5` says which problem is meant.
            let is_plain =
                |path| names::parent(path).is_empty() || names::is_part(names::parent(path));
            let is_shared = others.iter().any(|other| other.file.name == task.file.name);
            return !is_shared && (is_plain(&task.file.text) || is_plain(&file.path));
        } else if fit::mentions(&file.path, task) {
            let is_odd_one_out = !self.looks_like_answer(file) && self.holds_several_problems();
            return !is_odd_one_out;
        }
        let is_named_for_a_problem = self.has_own_name(file)
            && (seen_beside.contains(&names::letters(names::module(file.name())))
                || self.defines.is_empty() && names::is_in_own_folder(&file.path));
        let may_be_for_another = self.defines.is_empty() && *shares_submission;
        !is_named_for_a_problem && !may_be_for_another && !self.holds_several_problems()
    }

    /// Whether its name could be that of another problem, unlike `main.py` or `a.py`.
    fn has_own_name(&self, file: &Candidate) -> bool {
        let length = |name| names::module(name).chars().count();
        let is_letter = length(file.name()) == 1 && length(&self.wanted.task.file.name) > 1;
        !is_letter
            && !names::is_generic(file.name())
            && !fit::mentions(&file.path, &self.wanted.task)
    }

    fn holds_several_problems(&self) -> bool {
        let own = self.files.iter().filter(|file| self.has_own_name(file));
        let programs = own.filter(|file| !self.is_imported(file) && !self.is_untouched(file));
        !programs.map(|file| names::module(file.name())).all_equal()
    }

    /// Whether a program that is no test imports it.
    fn is_imported(&self, file: &Candidate) -> bool {
        self.files.iter().any(|other| {
            other.path != file.path
                && file.path.starts_with(names::folder(&other.path))
                && !names::is_test(other.name())
                && other.imports(file.name())
        })
    }

    fn looks_like_answer(&self, file: &Candidate) -> bool {
        let has_the_parts = match self.defines.is_empty() {
            true => self.reads_input == Some(false) || self.reads(file),
            false => self.offered(file).0 > 0,
        };
        has_the_parts && !self.is_untouched(file)
    }

    /// Whether it reads input, itself or through a helper.
    fn reads(&self, file: &Candidate) -> bool {
        let mut helpers = self.files.iter().filter(|other| file.imports(other.name()));
        file.outline().reads_input || helpers.any(|helper| helper.outline().reads_input)
    }

    /// How many of the wanted names it has written and how many defined, itself or by importing.
    fn offered(&self, file: &Candidate) -> (usize, usize) {
        let definition = |name: &String| {
            let taken = file.outline().taken.iter().filter(|(_, own)| own == name || own == "*");
            let modules = iproduct!(taken, self.files.iter().copied())
                .filter(|((module, _), other)| names::module(other.name()) == module);
            let mut sources = std::iter::once(file).chain(modules.map(|(_, other)| other));
            sources.find_map(|source| source.outline().definitions.get(name).copied())
        };
        let defined: Vec<bool> = self.defines.iter().filter_map(definition).collect();
        (defined.iter().filter(|is_written| **is_written).count(), defined.len())
    }

    /// Orders files that all have the task's name. Earlier parts weigh more.
    fn rank_named(&self, file: &Candidate) -> impl Ord + use<> {
        (
            self.fit(file),
            fit::is_in_folder_of(&file.path, &self.wanted.task),
            !names::is_set_aside(&file.path),
            self.offered(file),
            self.reads_input == Some(self.reads(file)),
        )
    }

    /// Orders files of other names. Earlier parts weigh more.
    fn rank_unnamed(&self, file: &Candidate) -> impl Ord + use<> {
        let is_module =
            self.defines.is_empty() && self.is_imported(file) && !file.outline().has_main;
        let own = self.defines.iter().filter(|name| file.outline().definitions.contains_key(*name));
        (
            !self.is_untouched(file),
            self.fit(file),
            !is_module,
            fit::mentions(&file.path, &self.wanted.task),
            !names::is_set_aside(&file.path),
            self.offered(file),
            own.count(),
            names::is_start(file.name()),
        )
    }

    /// How much its name is like the task's, in percent.
    fn resemblance(&self, file: &Candidate) -> u8 {
        let letters = |name| names::letters(names::split(name).0);
        let asked = letters(&self.wanted.task.file.name);
        let likeness = |name| strsim::sorensen_dice(&letters(name), &asked);
        (100.0 * likeness(file.name()).max(likeness(names::parent(&file.path)))) as u8
    }
}
