//! An assignment's class, as the page lists it.

use serde_json::{Value, json};

use super::doubts;
use super::examiner::Lacking;
use super::sight::{Standing, row_id};
use super::wordings::Lists;
use crate::base::plain;
use crate::base::words::{Words, say};
use crate::course::outputs::{feedback, page};
use crate::course::overrides::{Action, Override};
use crate::course::term::{Entry, State};

pub fn class(standing: &Standing, lacking: &Lacking, words: &Words) -> Value {
    let (run, week) = (standing.run, standing.week());
    let mistakes = page::mistakes(week, words);
    let addresses = feedback::addresses(week);
    let student = |(at, entry): (usize, &Entry)| {
        let is_waiting = week.graded(at).any(|one| one.problem.is_none() && one.checks.is_empty());
        let state = match entry.status {
            State::Ungraded if is_waiting => say!(words, "desk.to-grade"),
            status => status.name(words),
        };
        json!({
            "name": plain::line(&run.people.names[at]),
            "status": entry.status,
            "state": state,
            "score": entry.score,
            "badges": page::badges(entry, words),
            "mistakes": mistakes[at],
            "group": addresses.keys().find(|all| all.contains(&at)).copied().unwrap_or_default(),
        })
    };
    let decision = |row: &Override| {
        let [name, _, what, value, _] = &row.cells;
        let place = if let Action::Comment(place) = &row.action { place.as_ref() } else { None };
        json!({
            "id": row_id(row),
            "student": row.student,
            "name": name,
            "what": if matches!(row.action, Action::Comment(_)) { "comment".into() } else { what.to_lowercase() },
            "value": value,
            "comment": row.comment,
            "place": place,
            "isStale": doubts::is_stale(row, week),
        })
    };
    let wordings = week.assignment.exercises.iter().enumerate().flat_map(|(at, exercise)| {
        let entry =
            move |(text, right)| json!({ "exercise": at, "wording": text, "isRight": right });
        Lists::of(exercise).0.into_iter().map(entry)
    });
    let beyond =
        lacking.beyond.iter().map(|(what, count)| say!(words, "desk.beyond.count", what, count));
    let count = lacking.for_other_work;
    let beyond = beyond.chain((count > 0).then(|| say!(words, "desk.other-work", count)));
    let faults = week.faults.iter().map(ToString::to_string);
    json!({
        "most": week.assignment.most,
        "students": Vec::from_iter(week.entries.iter().enumerate().map(student)),
        "decisions": Vec::from_iter(standing.rows().map(decision)),
        "wordings": Vec::from_iter(wordings),
        "doubts": doubts::all(standing, words),
        "jobs": Vec::from_iter(lacking.jobs.iter().map(|job| &job.file)),
        "warnings": Vec::from_iter(beyond.chain(faults).chain(week.handins.warnings.clone())),
    })
}
