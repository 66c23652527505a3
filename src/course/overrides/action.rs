//! What one row of the overrides decides.

use jiff::Timestamp;
use serde::Serialize;

use super::rows::{Cell, Fault, Line};
use crate::base::{Error, Result};
use crate::class::gradebook::number::parse;
use crate::course::clock::{Clock, When};
use crate::course::points::{MOST, Points};
use crate::course::spec::{Assignment, KEYWORDS};

#[derive(Clone, Debug)]
pub enum Action {
    Extension(When),
    Excused,
    NoPenalty,
    /// When the last attempt was handed in.
    Submitted(Timestamp),
    /// Points for one of the assignment's parts. A row may be waiting for them.
    ByHand(usize, Option<Points>),
    /// The points of one check, by the places of its exercise and of itself.
    Check([usize; 2], Points),
    Adjust(Points),
    Score(Points),
    /// On the work as a whole, or on one line of it.
    Comment(Option<CodeLine>),
    /// The percentage for the term.
    Final(Points),
    /// Which of several likely files is the answer.
    File(String),
    /// Whether work counts that Moodle has as a draft.
    AcceptDraft(bool),
    /// A name in a download that is this student's.
    Alias(String),
    /// A name in a download that is nobody's.
    Ignore(String),
}

/// A line of a student's file, or of a cell of their notebook.
#[derive(Clone, Debug, Serialize)]
pub struct CodeLine {
    pub file: String,
    pub cell: Option<usize>,
    pub line: usize,
}

impl CodeLine {
    fn read(text: &str) -> Option<Self> {
        fn numbered(text: &str) -> Option<(&str, usize)> {
            let (rest, number) = text.rsplit_once(':')?;
            Some((rest, number.trim().parse().ok().filter(|&number| number > 0)?))
        }
        let (rest, line) = numbered(text)?;
        let (file, cell) = numbered(rest).map_or((rest, None), |(file, cell)| (file, Some(cell)));
        Some(Self { file: file.trim().to_owned(), cell, line })
    }
}

impl Action {
    pub(super) fn read(line: &Line, of: Option<&Assignment>, clock: &Clock) -> Result<Self, Fault> {
        let (what, value) = (line.get(Cell::What).to_lowercase(), line.get(Cell::Value));
        let in_value = |error| (Cell::Value, error);
        let points = |text, most| within(text, most).map_err(in_value);
        let refuse = |cell, cause: &str, help: &str| Err((cell, Error::new(cause).help(help)));
        let is_yes = ["", "yes", "true", "x", "1"].contains(&value.to_lowercase().as_str());
        let is_no = ["no", "false", "0"].contains(&value.to_lowercase().as_str());
        let part = of.and_then(|of| of.by_hand.iter().position(|(name, _)| *name == what));
        Ok(match (what.replace([' ', '_'], "-").as_str(), of.zip(part), of) {
            (_, Some((_, part)), _) if value.is_empty() => Self::ByHand(part, None),
            (_, Some((of, part)), _) => {
                Self::ByHand(part, Some(points(value, of.by_hand[part].1)?))
            }
            ("excused" | "no-penalty", ..) if !is_yes => {
                let help = "put the reason under `comment`, or remove the row to undo it";
                return refuse(Cell::Value, "this takes no value", help);
            }
            ("alias" | "file", ..) if value.is_empty() => {
                return refuse(Cell::Value, "the value is missing", "write the name that is meant");
            }
            ("final", _, Some(_)) => {
                let cause = "`final` is for the whole term";
                return refuse(Cell::Assignment, cause, "leave this empty");
            }
            ("extension", ..) => Self::Extension(extension(value, of, clock).map_err(in_value)?),
            ("no-penalty", ..) => Self::NoPenalty,
            ("accept-draft", ..) if is_yes || is_no => Self::AcceptDraft(is_yes),
            ("accept-draft", ..) => {
                return refuse(Cell::Value, "this is unclear", "write yes or no");
            }
            ("comment", ..) => Self::Comment(None),
            (_, _, Some(_)) if what.starts_with("comment:") => {
                let place =
                    line.get(Cell::What).split_once(':').and_then(|(_, at)| CodeLine::read(at));
                let Some(place) = place else {
                    let help = "write comment:FILE:LINE, or for a notebook comment:FILE:CELL:LINE";
                    return refuse(Cell::What, "this names no line", help);
                };
                Self::Comment(Some(place))
            }
            ("alias", ..) => Self::Alias(value.to_owned()),
            ("ignore", ..) => Self::Ignore(line.get(Cell::Student).to_owned()),
            ("final", ..) => Self::Final(points(value.trim_end_matches('%'), Points::of(100.0))?),
            ("excused", _, Some(_)) => Self::Excused,
            ("file", _, Some(_)) => Self::File(value.to_owned()),
            ("submitted", _, Some(_)) => Self::Submitted(clock.deadline(value).map_err(in_value)?),
            ("adjust", _, Some(_)) => Self::Adjust(number(value).map_err(in_value)?),
            ("score", _, Some(_)) => Self::Score(points(value, Points::of(MOST))?),
            (_, _, Some(of)) => {
                let (place, most) = check(&what, of).map_err(|error| (Cell::What, error))?;
                Self::Check(place, points(value, most)?)
            }
            (_, _, None) => {
                let cause = format!("`{what}` is not something that holds for every assignment");
                return refuse(Cell::Assignment, &cause, "write an assignment's id in this row");
            }
        })
    }

    /// Whether a row with no assignment means each of them, and not the term as a whole.
    pub(super) fn fits_every_assignment(&self) -> bool {
        matches!(self, Self::Extension(_) | Self::NoPenalty | Self::AcceptDraft(_))
    }

    /// Whether a grade would change unnoticed without it. The others settle a doubt, which returns.
    pub(super) fn must_not_be_lost(&self) -> bool {
        use Action::*;
        !matches!(self, ByHand(_, None) | AcceptDraft(_) | File(..) | Alias(_) | Ignore(_))
    }

    /// Whether it was decided by looking at one submission, and may not hold for another.
    pub fn is_about_a_file(&self) -> bool {
        use Action::*;
        matches!(
            self,
            NoPenalty
                | Submitted(_)
                | ByHand(_, Some(_))
                | Check(..)
                | Adjust(_)
                | Score(_)
                | Comment(_)
        )
    }

    /// Whether only one of the two can hold.
    pub(super) fn rivals(&self, other: &Self) -> bool {
        use Action::*;
        match (self, other) {
            (ByHand(one, Some(_)), ByHand(other, Some(_))) => one == other,
            (Check(one, _), Check(other, _)) => one == other,
            (Score(_) | Excused, Score(_) | Excused) => true,
            (Submitted(_), Submitted(_)) | (Final(_), Final(_)) => true,
            (AcceptDraft(_), AcceptDraft(_)) => true,
            _ => false,
        }
    }

    /// Its value in one spelling, whatever a spreadsheet made of it.
    pub(super) fn value(&self) -> String {
        use Action::*;
        match self {
            ByHand(_, Some(points)) | Check(_, points) | Adjust(points) | Score(points) => {
                points.to_string()
            }
            Final(points) => points.to_string(),
            Submitted(time) | Extension(When::At(time)) => time.to_string(),
            Extension(When::After(span)) => span.to_string(),
            _ => String::new(),
        }
    }
}

fn number(text: &str) -> Result<Points> {
    let text = text.trim_start_matches('\'').trim();
    let (sign, digits) = match text.strip_prefix(['-', '−', '–']) {
        Some(digits) => (-1.0, digits),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    // Two numbers with a space between them are not one large one.
    let number = parse(digits).filter(|n| *n <= MOST && !digits.trim().contains(' '));
    number.map(|number| Points::of(sign * number)).ok_or_else(|| {
        Error::new(format!("`{text}` is not a clear number of points"))
            .help("write a number with at most two decimals, such as 1.5 or -2")
    })
}

fn within(text: &str, most: Points) -> Result<Points> {
    match number(text)? {
        points if (Points::ZERO..=most).contains(&points) => Ok(points),
        _ => Err(Error::new(format!("`{text}` is out of range"))
            .help(format!("give 0 to {most}; a row with `adjust` adds points or takes them away"))),
    }
}

fn extension(text: &str, of: Option<&Assignment>, clock: &Clock) -> Result<When> {
    let refuse = |cause: &str, help: &str| Err(Error::new(cause).help(help));
    match (clock.when(text)?, of.map(|of| of.deadline)) {
        (When::At(_), None) => {
            refuse("one date cannot be every deadline", "name an assignment, or write `2 days`")
        }
        (_, Some(None)) => refuse("this assignment has no deadline", "give it one in course.toml"),
        (When::At(time), Some(Some(deadline))) if time < deadline => {
            let cause = format!("this is before the deadline, {}", clock.show(deadline));
            refuse(&cause, "check the year and the month")
        }
        (when, _) => Ok(when),
    }
}

/// The check that `what` names as `check:ID` or `check:EXERCISE:ID`, with its points.
fn check(what: &str, of: &Assignment) -> Result<([usize; 2], Points)> {
    let mut all = Vec::new();
    for (at, exercise) in of.exercises.iter().enumerate() {
        for (place, check) in exercise.spec.checks.iter().enumerate() {
            let names =
                [format!("check:{}", check.id), format!("check:{}:{}", exercise.name, check.id)];
            all.push((names, [at, place], Points::of(check.points)));
        }
    }
    let named: Vec<_> =
        all.iter().filter(|c| c.0.iter().any(|n| n.to_lowercase() == what)).collect();
    match named[..] {
        [(_, place, most)] => Ok((*place, *most)),
        [] => {
            let checks = all.iter().map(|check| &*check.0[usize::from(of.exercises.len() > 1)]);
            let parts = of.by_hand.iter().map(|(name, _)| name.as_str());
            let choices: Vec<&str> = KEYWORDS.into_iter().chain(parts).chain(checks).collect();
            Err(Error::new(format!("`{what}` means nothing for `{}`", of.id))
                .suggest(what, &choices))
        }
        _ => {
            let names: Vec<&str> = named.iter().map(|check| &*check.0[1]).collect();
            Err(Error::new("several exercises have this check")
                .help(format!("use one of: {}", names.join(", "))))
        }
    }
}
