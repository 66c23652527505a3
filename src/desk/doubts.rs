//! What waits for the instructor, with the evidence and the ways to settle it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::decisions::Decision;
use super::examiner::candidates;
use super::sight::{Standing, row_id};
use super::wordings;
use crate::base::plain;
use crate::base::words::{Words, say};
use crate::class::grading::{AMBIGUOUS, GRADER_FAULT};
use crate::course::doubt::{Doubt, Handin};
use crate::course::overrides::Override;
use crate::course::term::{Flag, State};
use crate::course::week::Week;
use crate::judge::console::{OTHER_WORDING, doubts};
use crate::judge::results::{self, Graded};

/// How many characters of a file are shown as evidence.
const LONGEST: usize = 4000;

#[derive(Serialize)]
pub struct Card {
    /// The page groups by this, and has a heading for each.
    kind: &'static str,
    question: String,
    evidence: String,
    students: Vec<usize>,
    choices: Vec<Choice>,
    /// The name of a submission that may be given to any student.
    stray: Option<String>,
}

#[derive(Serialize)]
struct Choice {
    label: String,
    /// The code that this choice is for.
    code: Option<String>,
    /// As `clerk::Change` reads it.
    change: Value,
}

impl Card {
    fn new(kind: &'static str, question: String, all: impl IntoIterator<Item = Choice>) -> Self {
        let (evidence, students, stray) = Default::default();
        Self { kind, question, evidence, students, choices: Vec::from_iter(all), stray }
    }
}

impl Choice {
    fn new(label: String, change: Value) -> Self {
        Self { label, code: None, change }
    }

    fn of(label: String, decision: Decision) -> Self {
        Self::new(label, json!({ "decide": decision }))
    }
}

/// Whether the work has changed since `row` was decided.
pub fn is_stale(row: &Override, week: &Week) -> bool {
    let entry = row.assignment.and(row.student).map(|at| &week.entries[at]);
    entry.is_some_and(|entry| {
        let now = entry.version.as_deref().unwrap_or("none");
        let is_flagged = entry.flags.contains(&Flag::FileChanged) && row.action.is_about_a_file();
        is_flagged && row.version.as_deref() != Some(now)
    })
}

pub fn all(standing: &Standing, words: &Words) -> Vec<Card> {
    let week = standing.week();
    let cards = Cards { standing, week, words };
    let handing_in = week.handins.doubts.iter().map(|doubt| cards.handing_in(doubt));
    let ungraded = (0..week.results.len()).flat_map(|exercise| cards.ungraded(exercise));
    let flagged = (0..week.entries.len()).flat_map(|at| [cards.changed(at), cards.late(at)]);
    handing_in.chain(ungraded).chain(flagged.flatten()).collect()
}

struct Cards<'a> {
    standing: &'a Standing<'a>,
    week: &'a Week<'a>,
    words: &'a Words,
}

impl Cards<'_> {
    fn name(&self, student: usize) -> String {
        plain::line(&self.standing.run.people.names[student])
    }

    /// A submission's files, and the code of its answer.
    fn contents(&self, work: Handin) -> String {
        let submission = self.week.handins.submission(work);
        let answer =
            self.week.handins.wanted.first().and_then(|it| submission.answer(it, self.words).ok());
        let paths = Vec::from_iter(submission.paths()).join("\n");
        shown(&format!("{paths}\n\n{}", answer.map(|program| program.source).unwrap_or_default()))
    }

    fn handing_in(&self, doubt: &Doubt) -> Card {
        let (words, name) = (self.words, |work| &self.week.handins.submission(work).name);
        let ignore = |work| Decision::of(None, "ignore", name(work));
        match doubt {
            Doubt::Whose { work, maybe, .. } => {
                let give = |&student: &usize| {
                    let label = say!(words, "desk.doubt.give", name = self.name(student));
                    Choice::of(label, Decision::of(Some(student), "alias", name(*work)))
                };
                let nobodys = Choice::of(say!(words, "desk.doubt.nobodys"), ignore(*work));
                let question = say!(words, "desk.doubt.whose", name = plain::line(name(*work)));
                let card = Card::new("whose", question, maybe.iter().map(give).chain([nobodys]));
                Card { evidence: self.contents(*work), stray: Some(name(*work).clone()), ..card }
            }
            Doubt::Twice { student, both: [one, other] } => {
                let keep = |(kept, dropped): (&Handin, &Handin)| {
                    let label = say!(words, "desk.doubt.keep", name = plain::line(name(*kept)));
                    let code = Some(self.contents(*kept));
                    Choice { code, ..Choice::of(label, ignore(*dropped)) }
                };
                let question = say!(words, "desk.doubt.twice", name = self.name(*student));
                Card::new("whose", question, [(one, other), (other, one)].map(keep))
            }
            Doubt::Drafts(students) => {
                let answer = |answer: &str| {
                    let label = say!(words, format!("desk.doubt.drafts-{answer}"));
                    Choice::of(label, Decision::of(None, "accept-draft", answer))
                };
                let (question, choices) =
                    (say!(words, "desk.doubt.drafts"), ["yes", "no"].map(answer));
                Card { students: students.clone(), ..Card::new("drafts", question, choices) }
            }
            Doubt::Lacking(students) => {
                let question = say!(words, "desk.doubt.lacking");
                Card { students: students.clone(), ..Card::new("ungraded", question, []) }
            }
        }
    }

    /// Those who have no grade for one exercise, grouped by what would give them one.
    fn ungraded(&self, exercise: usize) -> Vec<Card> {
        let (week, words) = (self.week, self.words);
        let (mut cards, mut groups) = (Vec::new(), BTreeMap::<_, Card>::new());
        for student in week.entries.iter().positions(|entry| entry.status == State::Ungraded) {
            let graded = week.graded(student).nth(exercise);
            let graded = graded.filter(|graded| graded.status == results::Standing::Ungraded);
            let Some(graded @ Graded { problem: Some(problem), .. }) = graded else { continue };
            let evidence = plain::block(&problem.message);
            let mut join = |key, card| groups.entry(key).or_insert(card).students.push(student);
            if problem.id == AMBIGUOUS {
                cards.push(self.which_file(student, exercise));
            } else if problem.id == OTHER_WORDING {
                for wording in doubts::wordings(graded) {
                    let card =
                        Card { evidence: evidence.clone(), ..self.wording(exercise, &wording) };
                    join((true, doubts::normal(&wording)), card);
                }
            } else {
                let again = Choice::new(say!(words, "desk.doubt.again"), json!({ "retry": null }));
                let choices = (problem.id == GRADER_FAULT).then_some(again);
                join((false, evidence.clone()), Card::new("ungraded", evidence, choices));
            }
        }
        let groups = groups.into_values().sorted_by_key(|card| Reverse(card.students.len()));
        cards.into_iter().chain(groups).collect()
    }

    fn which_file(&self, student: usize, exercise: usize) -> Card {
        let (words, wanted) = (self.words, &self.week.handins.wanted[exercise]);
        let attempt =
            self.week.attempts[student].map(|at| &self.week.handins.attempts[student][at]);
        let opened = attempt.map(|attempt| attempt.submission.open(wanted, words));
        let choose = |label, file: &str| {
            let value = format!("{}={file}", wanted.task.exercise);
            Choice::of(label, Decision::of(Some(student), "file", &value))
        };
        let files = opened.iter().flat_map(candidates).map(|answer| {
            let label = say!(words, "desk.doubt.file", file = plain::line(&answer.path));
            Choice { code: Some(shown(&answer.program.source)), ..choose(label, &answer.path) }
        });
        let (name, wanted) = (self.name(student), &wanted.task.file.text);
        let none = choose(say!(words, "desk.doubt.no-file"), "none");
        Card::new("file", say!(words, "desk.doubt.which", name, wanted), files.chain([none]))
    }

    fn wording(&self, exercise: usize, wording: &str) -> Card {
        let choice = |(key, is_right): (&str, bool)| {
            let (wording, is_right) = (wording.to_owned(), Some(is_right));
            let decision = wordings::Decision { exercise, wording, is_right };
            Choice::new(say!(self.words, key), json!({ "wording": decision }))
        };
        let choices = [("desk.doubt.right", true), ("desk.doubt.wrong", false)].map(choice);
        let question = say!(self.words, "desk.doubt.wording", wording = plain::line(wording));
        Card::new("wording", question, choices)
    }

    fn changed(&self, student: usize) -> Option<Card> {
        let is_own = |row: &&Override| row.student == Some(student) && is_stale(row, self.week);
        let stale = Vec::from_iter(self.standing.rows().filter(is_own));
        if stale.is_empty() {
            return None;
        }
        let evidence =
            stale.iter().map(|row| row.cells[2..].join("  ").trim().to_owned()).join("\n");
        let ids = || stale.iter().map(|row| row_id(row)).collect();
        let choices = [
            ("desk.doubt.confirm", Decision { confirm: ids(), ..Decision::default() }),
            ("desk.doubt.remove", Decision { remove: ids(), ..Decision::default() }),
        ];
        let choices = choices.map(|(key, decision)| Choice::of(say!(self.words, key), decision));
        let question = say!(self.words, "desk.doubt.changed", name = self.name(student));
        let card = Card::new("changed", question, choices);
        Some(Card { evidence: shown(&evidence), students: vec![student], ..card })
    }

    fn late(&self, student: usize) -> Option<Card> {
        let lift = Decision::of(Some(student), "no-penalty", "");
        self.week.entries[student].flags.contains(&Flag::MarkedLate).then(|| {
            let question = say!(self.words, "desk.doubt.late", name = self.name(student));
            let choice = Choice::of(say!(self.words, "desk.doubt.no-penalty"), lift);
            Card { students: vec![student], ..Card::new("late", question, [choice]) }
        })
    }
}

fn shown(text: &str) -> String {
    plain::block(&plain::shorten(text.trim(), LONGEST))
}
