//! One student's work, opened and graded. Whatever goes wrong ends in a result.

use crate::base::plain;
use crate::base::words::{Words, say};
use crate::class::intake::{Answer, Opened, RIVALS, Refusal, Submission, source_in_use};
use crate::judge::program::Runner;
use crate::judge::results::{Graded, Problem, Standing, Status};
use crate::judge::{Context, Judged, Plan};
use crate::spec::{Exercise, Wanted};

pub const GRADER_FAULT: &str = "grader-fault";
pub const AMBIGUOUS: &str = "ambiguous";

/// What grading `exercise` is given, with every programming language that there is.
pub fn context(exercise: Exercise, words: Words, seed: u64) -> Context {
    Context { exercise, words, seed, languages: crate::languages::ALL }
}

/// The most points that the core checks of `exercise` give.
pub fn core_points(exercise: &Exercise) -> f64 {
    exercise.spec.checks.iter().filter(|check| !check.bonus).map(|check| check.points).sum()
}

/// No grade, through a fault of the grader or the machine.
pub fn fault(plan: &Plan, message: String) -> Graded {
    plan.total(Judged::ungraded(Problem { id: GRADER_FAULT.into(), message, location: None }))
}

pub fn grade(
    plan: &Plan,
    wanted: &Wanted,
    runner: &mut dyn Runner,
    submission: &Submission,
) -> Graded {
    let opened = submission.open(wanted, &plan.context.words);
    let graded = Grading { plan, wanted, runner, student: &submission.name }.of(opened);
    let (name, id) = (submission.name.clone(), submission.id.clone());
    Graded { name, id, late: submission.late, ..graded }
}

pub struct Grading<'a> {
    pub plan: &'a Plan,
    pub wanted: &'a Wanted,
    pub runner: &'a mut dyn Runner,
    pub student: &'a str,
}

impl Grading<'_> {
    /// The result, with no name on it.
    pub fn of(mut self, opened: Result<Opened, Refusal>) -> Graded {
        match opened {
            Ok(opened) => self.opened(opened),
            Err(refusal) => self.refused(refusal),
        }
    }

    fn opened(&mut self, opened: Opened) -> Graded {
        let words = &self.plan.context.words;
        let mut graded = match (self.guesses(&opened.guesses), opened.answers.split_first()) {
            (Some(graded), _) => graded,
            (None, Some((answer, rivals))) => self.agreed(answer, rivals),
            (None, None) => self.refused(Refusal::no_answer(self.wanted, words)),
        };
        graded.path.take_if(|_| opened.is_loose_file);
        let (file, others) = (graded.path.as_deref(), opened.passed_over.join(", "));
        let which = file.filter(|_| !opened.is_obvious).map(|file| match others.is_empty() {
            true => say!(words, "intake.note.graded", file),
            false => say!(words, "intake.note.chosen", file, others),
        });
        graded.notes.splice(0..0, which.into_iter().chain(opened.notes));
        graded
    }

    /// The result of a guess that passes, or a doubt if one earns points. A guess that earns
    /// nothing was most likely written for something else.
    fn guesses(&mut self, guesses: &[Answer]) -> Option<Graded> {
        let mut closest: Option<(f64, &str)> = None;
        for guess in guesses {
            let graded = self.file(guess);
            let is_fault = graded.problem.as_ref().is_some_and(|p| p.id == GRADER_FAULT);
            if graded.status == Standing::Pass || is_fault {
                return Some(graded);
            } else if graded.score > closest.map_or(0.0, |(score, _)| score) {
                closest = Some((graded.score, &guess.path));
            }
        }
        closest.map(|(_, file)| self.doubt("intake.unnamed", file, ""))
    }

    /// The answer's result, if every file that is just as likely gets the same grade.
    fn agreed(&mut self, answer: &Answer, rivals: &[Answer]) -> Graded {
        let others = rivals.iter().map(|rival| &*rival.path).collect::<Vec<_>>().join(", ");
        if rivals.len() >= RIVALS {
            return self.doubt("intake.ambiguous", &answer.path, &others);
        }
        let mut graded = self.file(answer);
        if graded.status == Standing::Ungraded {
            return graded;
        }
        let grade = |graded: &Graded| (graded.status, graded.score, graded.bonus_score);
        for rival in rivals {
            let other = self.file(rival);
            if other.status == Standing::Ungraded {
                return other;
            } else if grade(&other) != grade(&graded) {
                return self.doubt("intake.ambiguous", &answer.path, &others);
            }
        }
        if rivals.iter().any(|rival| rival.program.source.trim() != answer.program.source.trim()) {
            let words = &self.plan.context.words;
            graded.notes.insert(0, say!(words, "intake.note.same-grade", others));
        }
        graded
    }

    fn file(&mut self, Answer { program, path }: &Answer) -> Graded {
        let graded = self.plan.grade(self.runner, program).unwrap_or_else(|error| {
            fault(self.plan, say!(self.plan.context.words, "problem.grader-fault", error))
        });
        Graded { path: Some(path.clone()), source: Some(source_in_use(program)), ..graded }
    }

    /// No grade, with the message at `key` that says how to choose `file` or none.
    fn doubt(&self, key: &str, file: &str, others: &str) -> Graded {
        let Wanted { task, others: other_tasks, .. } = self.wanted;
        let exercise =
            if other_tasks.is_empty() { "".into() } else { format!("{}=", task.exercise) };
        let choice = |file| quoted(&format!("{}={exercise}{file}", self.student));
        let (choice, none, wanted) = (choice(file), choice("none"), &task.file.text);
        let others = plain::shorten(others, 400);
        let message = say!(self.plan.context.words, key, file, others, wanted, choice, none);
        self.refused(Refusal { id: AMBIGUOUS.into(), message, ungraded: true })
    }

    fn refused(&self, Refusal { id, message, ungraded }: Refusal) -> Graded {
        let problem = Problem { id, message, location: None };
        self.plan.total(match ungraded {
            true => Judged::ungraded(problem),
            false => Judged::failed(problem, Status::Missing),
        })
    }
}

/// One word for a shell. The instructor will paste it, and the student named the file.
fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
