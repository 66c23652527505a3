//! The outcomes of one check's tests, as a verdict with a line for each.

use super::framework::{Subject, TestRun};
use super::outcome::{End, Listed, Outcome};
use super::{Suite, weights};
use crate::base::digest::Digest;
use crate::base::words::say;
use crate::base::{Result, plain};
use crate::judge::calls::Caller;
use crate::judge::context::Judged;
use crate::judge::program::{ErrorKind, Program, Raised, Stop};
use crate::judge::results::{Counterexample, Problem, Status, TestResult, Verdict};
use crate::judge::{Context, stops};
use crate::spec::check::{Credit, Skipped};

/// Lines that are shown of the test that fails, and characters of each.
const MOST_LINES: usize = 16;
const LONGEST_LINE: usize = 200;

impl Suite {
    pub(super) fn judge(&self, student: &mut Caller) -> Result<Judged> {
        let (context, program) = (student.context, student.program);
        let mut run = self.layout.run(student, Subject::Present, Some(&self.listing.tests))?;
        if let Some(raised) = &run.syntax_error {
            let location = self.layout.locate(context, &Stop::Raised(raised.clone()), program);
            let problem = stops::syntax_error(raised, program, &context.words);
            return Ok(Judged::failed(Problem { location, ..problem }, Status::Error));
        }
        self.explain(context, &mut run);
        if let Some(problem) = self.machine_fault(context, program, &run) {
            return Ok(Judged::ungraded(problem));
        }
        let notes = if self.check.hidden { Vec::new() } else { self.notes(context, program, &run) };
        run.tests.retain(|(test, _)| self.counts(test));
        let verdicts = vec![self.verdict(context, program, run.tests)];
        Ok(Judged { verdicts, notes, ..Judged::default() })
    }

    /// Turns what the framework has reported into what each test counts as.
    fn explain(&self, context: &Context, run: &mut TestRun) {
        let TestRun { tests, failures, missing, .. } = run;
        let passes_skipped = self.layout.keys.skipped == Some(Skipped::Passed);
        let has_passed = |own: &Option<Outcome>| own.as_ref().is_some_and(|o| o.end == End::Passed);
        let (all_pass, last) = (tests.iter().all(|(_, own)| has_passed(own)), tests.len() - 1);
        // Skipping a whole file is allowed only where the model solution does so too.
        failures.retain(|(file, _)| file.is_empty() || tests.iter().any(|(t, _)| t.file == *file));
        for (index, (test, outcome)) in tests.iter_mut().enumerate() {
            let Some(outcome) = outcome else { continue };
            let failure = failures.iter().find(|(file, _)| *file == test.file).or(failures.first());
            let is_unexplained = outcome.end == End::NotThere || all_pass && index == last;
            if let Some((_, failure)) = failure.filter(|_| is_unexplained) {
                *outcome = failure.clone();
            }
            let is_wildcard = outcome.equals_anything && !test.allows_wildcards;
            let is_misused = outcome.end.raised().is_some_and(|raised| raised.place.is_none());
            let short = outcome.score.zip(test.weight).filter(|(score, most)| score < most);
            outcome.end = match (&outcome.end, missing.first(), short) {
                // A test can pass without using a name, but the file would not have loaded.
                (_, Some(name), _) if all_pass || is_misused => End::Missing(name.clone()),
                (End::Passed, ..) if is_wildcard => End::Wildcard,
                (End::Passed, _, Some((score, most))) => {
                    End::Failed(say!(context.words, "tests.partial", score, most))
                }
                (End::Skipped(_), ..) if passes_skipped => End::Passed,
                _ => continue,
            };
        }
    }

    /// What this machine lacks, if a failure can come from it.
    fn machine_fault(
        &self,
        context: &Context,
        program: &Program,
        run: &TestRun,
    ) -> Option<Problem> {
        let in_tests = run.tests.iter().filter_map(|(_, outcome)| outcome.as_ref()?.end.raised());
        // An import that nothing uses changes no verdict. One that is used leaves a name undefined.
        let is_undefined = |raised: &Raised| {
            let is_in_program = raised.place.as_ref().is_some_and(|place| place.file.is_none());
            raised.meaning == ErrorKind::UnknownName || !is_in_program
        };
        let matters = in_tests.clone().any(is_undefined) || !run.missing.is_empty();
        let at_top = run.passed_over.iter().filter_map(Stop::raised).filter(|_| matters);
        in_tests.chain(at_top).find_map(|raised| {
            let location = self.layout.locate(context, &Stop::Raised(raised.clone()), program);
            let problem = stops::missing_package(raised, program, &context.words)?;
            // What a test itself imports was there for the model solution, so the student owes it.
            location.is_some().then_some(Problem { location, ..problem })
        })
    }

    /// Remarks on the top level. After a question that got no answer, the rest fails for want of it.
    fn notes(&self, context: &Context, program: &Program, run: &TestRun) -> Vec<String> {
        let raised = run.passed_over.iter().take_while(|stop| matches!(stop, Stop::Raised(_)));
        let note = |stop| {
            Some(stops::passed_over(
                stop,
                self.layout.locate(context, stop, program)?,
                &context.words,
            ))
        };
        raised.take(stops::MOST_NOTES).chain(&run.halted).filter_map(note).collect()
    }

    fn verdict(
        &self,
        context: &Context,
        program: &Program,
        mut all: Vec<(Listed, Option<Outcome>)>,
    ) -> Verdict {
        let words = &context.words;
        let rank = |file: &String| self.layout.keys.tests.iter().position(|name| name == file);
        all.sort_by_key(|(test, _)| (numbers(test), rank(&test.file), test.group, test.line));
        let line =
            |test: &Listed, status, message| TestResult { name: self.name(test), status, message };
        let result = |(test, outcome): &(Listed, Option<Outcome>)| match outcome {
            Some(Outcome { end: End::Passed, .. }) => line(test, Status::Pass, None),
            Some(outcome) => {
                let message = test.error_text.clone().unwrap_or_else(|| outcome.message(words));
                line(test, outcome.end.status(), Some(message))
            }
            None => line(test, Status::Skipped, Some(say!(words, "text.not-tried"))),
        };
        let unused = |test| line(test, Status::Skipped, Some(say!(words, "tests.left-out")));
        let left_out = self.listing.left_out.iter().map(unused);
        let ran = all.iter().filter_map(|(test, outcome)| Some((test, outcome.as_ref()?)));
        let failed: Vec<_> = ran.clone().filter(|(_, own)| own.end != End::Passed).collect();
        let earned: f64 = ran.clone().map(|(test, outcome)| weights::earned(test, outcome)).sum();
        let share = earned / weights::total(self.counted()).max(f64::MIN_POSITIVE);
        let mut verdict = Verdict {
            cases: all.len(),
            failed: failed.len(),
            not_run: all.len() - ran.count(),
            unit: "test".to_owned(),
            visibility: self.visibility(),
            share: (self.check.credit == Credit::Weights).then_some(share),
            tests: all.iter().map(result).chain(left_out).collect(),
            ..context.verdict(&self.check, Status::Pass)
        };
        if verdict.not_run > 0 {
            verdict.status = Status::Timeout;
        }
        let Some((_, first)) = failed.first() else { return verdict };
        (verdict.status, verdict.pattern) = (first.end.status(), Some(pattern(&failed)));
        if let Some((test, outcome)) = failed.iter().find(|(test, _)| test.error_text.is_none()) {
            self.show(context, program, test, outcome, &mut verdict);
        }
        verdict
    }

    /// The strictest that its tests ask of Gradescope.
    fn visibility(&self) -> Option<String> {
        let is_asked = |word: &&str| self.counted().any(|t| t.visibility.as_deref() == Some(word));
        ["hidden", "after_published", "after_due_date"].into_iter().find(is_asked).map(Into::into)
    }

    /// Makes `test` the counterexample.
    fn show(
        &self,
        context: &Context,
        program: &Program,
        test: &Listed,
        outcome: &Outcome,
        verdict: &mut Verdict,
    ) {
        let (expected, got) = outcome.end.sides(&context.words);
        let printed = outcome.printed.trim();
        let is_printed = got == "None" && printed.contains(expected.trim_matches('\''));
        let mut location = None;
        match &outcome.end {
            End::Stopped(stop) => {
                stops::diagnosis(stop).inspect(|id| context.diagnose(verdict, id));
                location = self.layout.locate(context, stop, program);
            }
            End::Missing(name) => {
                verdict.diagnosis = Some("missing-function".to_owned());
                verdict.advice = Some(say!(context.words, "missing.plain", name = name));
            }
            End::Differs(..) if is_printed && !printed.is_empty() => {
                context.diagnose(verdict, "prints-instead-of-returning");
            }
            _ => {}
        }
        verdict.counterexample = Some(Counterexample {
            test: Some(if test.line == 0 { self.name(test) } else { self.excerpt(test, outcome) }),
            printed: (!printed.is_empty()).then(|| printed.to_owned()),
            expected,
            got,
            location,
            ..Counterexample::default()
        });
    }

    /// As short as it can be without becoming another's.
    fn name(&self, test: &Listed) -> String {
        let first = &self.listing.tests[0];
        let class = first.name.split_once('.').filter(|(class, _)| !class.contains(['(', '[']));
        let shared = class
            .map(|(class, _)| format!("{class}.test"))
            .filter(|start| self.listing.tests.iter().all(|other| other.name.starts_with(start)));
        let name = &test.name[shared.map_or(0, |start| start.len() - "test".len())..];
        let name = plain::shorten(name, LONGEST_LINE / 2);
        let number = test.number.as_ref().map(|number| format!("{number}) "));
        let has_file = self.layout.files.tests.len() > 1 && !test.file.is_empty();
        let file = has_file.then(|| format!("{}: ", test.file));
        [number, file, Some(name)].into_iter().flatten().collect()
    }

    /// The test's source up to the line that failed, below a comment that says where it is.
    fn excerpt(&self, test: &Listed, outcome: &Outcome) -> String {
        let text = self.layout.files.text(&test.file).unwrap_or_default();
        let failing = outcome.at.as_ref().filter(|at| at.file.as_ref() == Some(&test.file));
        let last = failing.map(|at| at.line).filter(|line| (test.line..=test.last).contains(line));
        let own = text.lines().take(last.unwrap_or(test.last)).skip(test.line.saturating_sub(1));
        let own = textwrap::dedent(&own.collect::<Vec<_>>().join("\n"));
        let mut lines: Vec<String> = own.lines().map(|l| plain::shorten(l, LONGEST_LINE)).collect();
        if lines.len() > MOST_LINES {
            lines.splice(MOST_LINES / 4..lines.len() - MOST_LINES * 2 / 3, ["…".to_owned()]);
        }
        format!("# {}:{}\n{}", test.file, test.line, lines.join("\n"))
    }
}

/// Messages stay out of it, since each version of Python has its own.
fn pattern(failed: &[(&Listed, &Outcome)]) -> String {
    let mut digest = Digest::default();
    for (test, outcome) in failed {
        digest.add_text(&test.key);
        digest.add_text(match &outcome.end {
            End::Differs(_, got) => got,
            End::Stopped(Stop::Raised(raised)) => raised.kind(),
            End::Stopped(stop) => stops::diagnosis(stop).unwrap_or_default(),
            _ => "",
        });
    }
    digest.to_string()
}

/// The parts of a test's `@number`, so that 1.10 comes after 1.9. One with none comes last.
fn numbers(test: &Listed) -> Vec<u64> {
    let parts = test.number.as_deref().unwrap_or_default().split('.');
    parts.map(|part| part.trim().parse().unwrap_or(u64::MAX)).collect()
}
