//! What waits for the instructor, with the evidence and the ways to settle it.

use std::collections::BTreeMap;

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

#[derive(Default, Serialize)]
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

impl Choice {
    fn of(label: String, decision: Decision) -> Self {
        Self { label, code: None, change: json!({ "decide": decision }) }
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
    let mut all = Vec::from_iter(week.handins.doubts.iter().map(|doubt| cards.handing_in(doubt)));
    (0..week.results.len()).for_each(|exercise| all.extend(cards.ungraded(exercise)));
    all.extend(
        (0..week.entries.len())
            .flat_map(|student| [cards.changed(student), cards.late(student)])
            .flatten(),
    );
    all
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
                Card {
                    kind: "whose",
                    question: say!(words, "desk.doubt.whose", name = plain::line(name(*work))),
                    evidence: self.contents(*work),
                    choices: maybe.iter().map(give).chain([nobodys]).collect(),
                    stray: Some(name(*work).clone()),
                    ..Card::default()
                }
            }
            Doubt::Twice { student, both: [one, other] } => {
                let keep = |(kept, dropped): (&Handin, &Handin)| {
                    let label = say!(words, "desk.doubt.keep", name = plain::line(name(*kept)));
                    Choice {
                        code: Some(self.contents(*kept)),
                        ..Choice::of(label, ignore(*dropped))
                    }
                };
                Card {
                    kind: "whose",
                    question: say!(words, "desk.doubt.twice", name = self.name(*student)),
                    choices: [(one, other), (other, one)].map(keep).into(),
                    ..Card::default()
                }
            }
            Doubt::Drafts(students) => {
                let answer = |answer: &str| {
                    let label = say!(words, format!("desk.doubt.drafts-{answer}"));
                    Choice::of(label, Decision::of(None, "accept-draft", answer))
                };
                let (question, choices) =
                    (say!(words, "desk.doubt.drafts"), ["yes", "no"].map(answer));
                Card {
                    kind: "drafts",
                    question,
                    students: students.clone(),
                    choices: choices.into(),
                    ..Card::default()
                }
            }
            Doubt::Lacking(students) => {
                let question = say!(words, "desk.doubt.lacking");
                Card { kind: "ungraded", question, students: students.clone(), ..Card::default() }
            }
        }
    }

    /// Those who have no grade for one exercise, grouped by what would give them one.
    fn ungraded(&self, exercise: usize) -> Vec<Card> {
        let (week, words) = (self.week, self.words);
        let (mut cards, mut groups) = (Vec::new(), BTreeMap::<_, Card>::new());
        for student in
            (0..week.entries.len()).filter(|&at| week.entries[at].status == State::Ungraded)
        {
            let Some((place, _)) = week.counted[student] else { continue };
            let graded @ Graded { problem, status, .. } =
                &week.results[exercise].submissions[place];
            let Some(problem) = problem.as_ref().filter(|_| *status == results::Standing::Ungraded)
            else {
                continue;
            };
            let evidence = plain::block(&problem.message);
            if problem.id == AMBIGUOUS {
                cards.push(self.which_file(student, exercise));
            } else if problem.id == OTHER_WORDING {
                for wording in doubts::wordings(graded) {
                    let new =
                        || Card { evidence: evidence.clone(), ..self.wording(exercise, &wording) };
                    groups
                        .entry((true, doubts::normal(&wording)))
                        .or_insert_with(new)
                        .students
                        .push(student);
                }
            } else {
                let again = Choice {
                    label: say!(words, "desk.doubt.again"),
                    code: None,
                    change: json!({ "retry": null }),
                };
                let choices = Vec::from_iter((problem.id == GRADER_FAULT).then_some(again));
                let card = Card {
                    kind: "ungraded",
                    question: evidence.clone(),
                    choices,
                    ..Card::default()
                };
                groups.entry((false, evidence)).or_insert(card).students.push(student);
            }
        }
        let mut groups = Vec::from_iter(groups.into_values());
        groups.sort_by_key(|card| std::cmp::Reverse(card.students.len()));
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
        Card {
            kind: "file",
            question: say!(
                words,
                "desk.doubt.which",
                name = self.name(student),
                wanted = wanted.task.file.text
            ),
            choices: files.chain([choose(say!(words, "desk.doubt.no-file"), "none")]).collect(),
            ..Card::default()
        }
    }

    fn wording(&self, exercise: usize, wording: &str) -> Card {
        let choice = |(key, is_right): (&str, bool)| {
            let decision = wordings::Decision {
                exercise,
                wording: wording.to_owned(),
                is_right: Some(is_right),
            };
            Choice {
                label: say!(self.words, key),
                code: None,
                change: json!({ "wording": decision }),
            }
        };
        Card {
            kind: "wording",
            question: say!(self.words, "desk.doubt.wording", wording = plain::line(wording)),
            choices: [("desk.doubt.right", true), ("desk.doubt.wrong", false)].map(choice).into(),
            ..Card::default()
        }
    }

    fn changed(&self, student: usize) -> Option<Card> {
        let is_own = |row: &&Override| row.student == Some(student) && is_stale(row, self.week);
        let stale = Vec::from_iter(self.standing.rows().filter(is_own));
        let evidence = stale.iter().map(|row| row.cells[2..].join("  ").trim().to_owned());
        let confirm = Decision {
            confirm: stale.iter().map(|row| row_id(row)).collect(),
            ..Decision::default()
        };
        let remove = Decision {
            remove: stale.iter().map(|row| row_id(row)).collect(),
            ..Decision::default()
        };
        let choices = [("desk.doubt.confirm", confirm), ("desk.doubt.remove", remove)];
        (!stale.is_empty()).then(|| Card {
            kind: "changed",
            question: say!(self.words, "desk.doubt.changed", name = self.name(student)),
            evidence: shown(&Vec::from_iter(evidence).join("\n")),
            students: vec![student],
            choices: choices
                .map(|(key, decision)| Choice::of(say!(self.words, key), decision))
                .into(),
            ..Card::default()
        })
    }

    fn late(&self, student: usize) -> Option<Card> {
        let lift = Decision::of(Some(student), "no-penalty", "");
        self.week.entries[student].flags.contains(&Flag::MarkedLate).then(|| Card {
            kind: "late",
            question: say!(self.words, "desk.doubt.late", name = self.name(student)),
            students: vec![student],
            choices: vec![Choice::of(say!(self.words, "desk.doubt.no-penalty"), lift)],
            ..Card::default()
        })
    }
}

fn shown(text: &str) -> String {
    plain::block(&plain::shorten(text.trim(), LONGEST))
}
