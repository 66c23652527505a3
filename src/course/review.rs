//! What the instructor should look into once the assignments are graded.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;

use super::attempts::Stamp;
use super::overrides::{Action, Lock};
use super::run::Run;
use super::term::{Entry, Flag, State, Term};
use super::week::Week;
use super::{download, outputs};
use crate::base::error::nearest;
use crate::base::{Error, MIB, plain};
use crate::class::gradebook::letters;
use crate::disk::files;
use crate::judge::console::OTHER_WORDING;
use crate::judge::results::Standing;

/// The version of a submission that is not there.
const NONE: &str = "none";

/// Flags the overrides whose submission has changed since they were made, and says which.
pub fn changed_files(run: &Run, weeks: &mut [Week], lock: &mut Lock) -> Vec<String> {
    if lock.damaged > 0 {
        let cause =
            "some lines cannot be read; their overrides are taken to be for the present files";
        (run.options.warn)(&format!("{}: {cause}", lock.path.display()));
    }
    let last_run = LazyCell::new(|| {
        let text = files::read_text(&run.out.join(outputs::GRADES), 1024 * MIB).ok();
        let term = text.and_then(|text| serde_json::from_str::<Term>(&text).ok());
        let students = term.into_iter().flat_map(|term| term.students);
        students.map(|student| (student.name, student.assignments)).collect::<BTreeMap<_, _>>()
    });
    let mut warnings = Vec::new();
    for row in run.overrides.rows.iter().filter(|row| row.action.is_about_a_file()) {
        let (Some(student), Some(at)) = (row.student, row.assignment) else { continue };
        let (week, name) = (&mut weeks[at], &run.people.names[student]);
        let is_absent = week.handins.attempts.get(student).is_some_and(Vec::is_empty)
            && !week.handins.doubted[student];
        let entry = &mut week.entries[student];
        let Some(now) = entry.version.clone().or(is_absent.then(|| NONE.to_owned())) else {
            continue;
        };
        let seen = || last_run.get(name)?.iter().find(|old| old.id == entry.id)?.version.clone();
        let then = lock.made_for(row, || seen().unwrap_or_else(|| now.clone()));
        if let Some(then) = then.filter(|then| *then != now && entry.status != State::Excused) {
            warnings.push(format!(
                "{}: the work of {name} for {} has changed since this row was made ({then}, now {now}). \
                 The row still counts; if it should, write {now} under `version`",
                run.place(row),
                entry.id
            ));
            if !entry.flags.contains(&Flag::FileChanged) {
                entry.flags.push(Flag::FileChanged);
            }
        }
    }
    warnings
}

/// The rows about a name that no download has.
pub fn unused_names(run: &Run, weeks: &[Week]) -> Vec<String> {
    let mut warnings = Vec::new();
    for row in &run.overrides.rows {
        let (Action::Alias(name) | Action::Ignore(name)) = &row.action else { continue };
        let meant =
            weeks.iter().enumerate().filter(|(at, _)| row.assignment.is_none_or(|own| own == *at));
        let all: Vec<_> =
            meant.flat_map(|(_, week)| &week.handins.downloads).flat_map(|d| &d.class).collect();
        if !all.is_empty() && !all.iter().any(|one| download::is_about(row, one)) {
            let names: Vec<&str> = all.iter().map(|one| one.name.as_str()).collect();
            let help = did_you_mean(nearest(name, &names));
            warnings.push(format!("{}: no submission is called `{name}`{help}", run.place(row)));
        }
    }
    warnings
}

/// What is not settled in one assignment, a line for each reason.
pub fn of_week(run: &Run, week: &Week) -> Vec<String> {
    let mut warnings = week.handins.warnings.clone();
    let name = |work| week.handins.submission(work).name.as_str();
    let doubts = week.handins.doubts.iter();
    warnings.extend(doubts.map(|doubt| doubt.warning(&week.assignment.id, &run.people, name)));
    let mut list = |what: &str, is_so: &dyn Fn(&Entry) -> bool| {
        let students = Vec::from_iter(week.entries.iter().positions(is_so));
        if !students.is_empty() {
            let names = plain::shorten(&run.people.list(students.iter().copied()), 500);
            warnings.push(format!("students who {what} ({}): {names}", students.len()));
        }
    };
    for (flag, what) in [
        (
            Flag::MarkedLate,
            "are marked late with no time, so no penalty is taken until the overrides have a row `submitted` or `no-penalty`",
        ),
        (
            Flag::ClockChange,
            "handed in as the clocks changed, so the smaller penalty is taken until the overrides have a row `submitted`",
        ),
        (
            Flag::NoTime,
            "have no time, and count as on time until the overrides have a row `submitted` or `no-penalty`",
        ),
        (Flag::MaybeUnmatched, "have no grade while some work belongs to nobody"),
        (Flag::AboveMaximum, "have more than the maximum through overrides"),
    ] {
        list(what, &|entry| entry.flags.contains(&flag));
    }
    list("have no grade until their points by hand are in the overrides", &|e| {
        e.status == State::Waiting
    });
    let stamps = || week.counted.iter().flatten().map(|(_, stamp)| *stamp);
    let unknown = stamps().filter(|stamp| *stamp == Stamp::Unknown).count();
    let is_listed = week.entries.iter().any(|entry| entry.flags.contains(&Flag::NoTime));
    if unknown > 0 && week.assignment.deadline.is_some() && !is_listed {
        warnings.push(format!(
            "{unknown} of {} submissions have no time and no late mark, and count as on time",
            stamps().count()
        ));
    }
    warnings.into_iter().map(|warning| format!("{}: {warning}", week.assignment.id)).collect()
}

/// The downloads that are not there, unless it looks as if they are just still to come.
pub fn absent_downloads(weeks: &[Week]) -> Vec<String> {
    let stem = |path: &Path| letters(&path.file_stem().unwrap_or_default().to_string_lossy());
    let named =
        weeks.iter().flat_map(|it| it.assignment.downloads.iter().chain(&it.assignment.sheet));
    let is_named = |path: &Path| named.clone().any(|other| other.file_name() == path.file_name());
    let mut warnings = Vec::new();
    for (at, Week { assignment, .. }) in weeks.iter().enumerate() {
        let mut later = weeks[at..].iter().flat_map(|week| &week.assignment.downloads);
        let is_overtaken = later.any(|path| download::has_arrived(path));
        for path in assignment.downloads.iter().filter(|path| !files::exists(path)) {
            let beside =
                files::list(&Path::new(".").join(path.with_file_name(""))).unwrap_or_default();
            let near = beside.iter().find(|other| stem(other) == stem(path) && !is_named(other));
            let near = near.map(|near| files::name(near));
            if is_overtaken || near.is_some() {
                let help = did_you_mean(near.as_deref());
                warnings.push(format!("{}: there is no {}{help}", assignment.id, path.display()));
            }
        }
    }
    warnings
}

fn did_you_mean(near: Option<&str>) -> String {
    near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default()
}

/// The students who are without a grade through no fault of theirs, with the first one's cause.
pub fn ungraded(run: &Run, week: &Week) -> Option<Error> {
    // Other wordings are listed by themselves.
    let problem_of = |student: usize| {
        let own = week.graded(student).filter(|one| one.status == Standing::Ungraded);
        own.filter_map(|one| one.problem.as_ref()).find(|problem| problem.id != OTHER_WORDING)
    };
    let open = week.entries.iter().positions(|entry| entry.status == State::Ungraded);
    let students = || open.clone().filter(|&at| problem_of(at).is_some());
    let problem = problem_of(students().next().filter(|_| week.faults.is_empty())?)?;
    let names = plain::shorten(&run.people.list(students()), 300);
    let (id, message) = (&week.assignment.id, &problem.message);
    let quote = format!("The first of them is told:\n  > {}", message.replace('\n', "\n  > "));
    Some(match problem.id.as_str() {
        "ambiguous" => Error::new(format!("{id}: it is not clear which file is the answer of: {names}"))
            .help(format!("see {id}/class.html, and name the file in a row of the overrides: STUDENT,{id},file,NAME\nNAME may be `none`, and EXERCISE=NAME says which exercise is meant")),
        _ => Error::new(format!("{id}: no grade could be given to: {names}\n{quote}"))
            .help("the others are graded; fix the cause, and run this again"),
    })
}
