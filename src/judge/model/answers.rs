//! The model solution's answers, as they are kept and as a handout stores them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{cases, chance};
use crate::base::{Result, Value};
use crate::judge::calls::Caller;
use crate::judge::program::ErrorKind::{
    BadImport, EndlessRecursion, MissingPackage, NotImplemented, UnknownName,
};
use crate::judge::program::calls::{Answer, Reply};
use crate::judge::program::{Raised, Stop};
use crate::spec::check::ModelCalls;

/// The arguments and files of a function; or those of a class, followed by a list of calls.
pub type Row = Vec<Value>;

/// What the model does at one step.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Returns(Value),
    /// The arguments afterwards, and the value.
    Changes(Vec<Value>, Value),
    Raises(String),
}

impl Outcome {
    pub fn value(&self) -> Option<&Value> {
        match self {
            Self::Returns(value) | Self::Changes(_, value) => Some(value),
            Self::Raises(_) => None,
        }
    }

    /// The value, and then the arguments if they were changed.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        let changed = if let Self::Changes(arguments, _) = self { &arguments[..] } else { &[] };
        self.value().into_iter().chain(changed)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let (value, changed) = match self {
            Self::Returns(value) => (Some(value), &mut [][..]),
            Self::Changes(arguments, value) => (Some(value), &mut arguments[..]),
            Self::Raises(_) => (None, &mut [][..]),
        };
        value.into_iter().chain(changed)
    }
}

pub type Table = Vec<(Row, Vec<Outcome>)>;

/// The cases of a check in their order, each with the model's answers.
#[derive(Clone, Default)]
pub struct Answered {
    pub table: Arc<Table>,
    /// Where each different row stands in the table.
    places: Arc<BTreeMap<Row, usize>>,
}

impl Answered {
    pub(super) fn new(table: Table) -> Self {
        let places = table.iter().map(|(row, _)| row.clone()).zip(0..).collect();
        Self { table: Arc::new(table), places: Arc::new(places) }
    }

    /// Whether it holds a case several times, as it does where the model draws random numbers.
    pub(super) fn is_by_chance(&self) -> bool {
        self.places.len() * chance::FEWEST_RUNS <= self.table.len()
    }

    pub(super) fn rows(&self) -> Vec<Row> {
        self.table.iter().map(|(row, _)| row.clone()).collect()
    }

    pub(super) fn of(&self, row: &Row) -> Option<&[Outcome]> {
        Some(&self.table[*self.places.get(row)?].1)
    }

    pub(super) fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.table.iter().flat_map(|(_, outcomes)| outcomes)
    }

    /// Bytes that are ample for right answers, in whatever type of number they come.
    pub(super) fn room(&self) -> usize {
        let weight = |outcome: &Outcome| outcome.values().map(Value::weight).sum::<usize>();
        self.outcomes().map(|outcome| 400 + 16 * weight(outcome)).fold(0, usize::saturating_add)
    }
}

/// For each row, the outcomes of a version of the model, unless it has none.
pub type Varied = Vec<Option<Vec<Outcome>>>;

pub fn ask(keys: &ModelCalls, rows: &[&Row], caller: &mut Caller) -> Result<Varied> {
    let replies = caller.try_cases(rows.iter().map(|row| cases::steps(keys, row)).collect(), 0)?;
    Ok((0..rows.len()).map(|case| outcomes(replies.get(case)?, keys.may_raise()).ok()).collect())
}

/// The model's outcomes, or else the step at which it has none, and why.
pub(super) fn outcomes(reply: &Reply, may_raise: bool) -> Result<Vec<Outcome>, (usize, Stop)> {
    if let Some(stop) = &reply.stop {
        return Err((reply.steps.len(), stop.clone()));
    }
    // No task asks for these: they are slips in the model, or in the spec's names.
    let slips = [UnknownName, EndlessRecursion, NotImplemented, MissingPackage, BadImport];
    let is_meant = |raised: &Raised| raised.place.is_some() && !slips.contains(&raised.meaning);
    let outcome = |(step, outcome)| match outcome {
        Ok(Answer { value, changed: Some(all), .. }) => Ok(Outcome::Changes(all, value)),
        Ok(Answer { value, .. }) => Ok(Outcome::Returns(value)),
        Err(raised) if may_raise && is_meant(&raised) => Ok(Outcome::Raises(raised.kind().into())),
        Err(raised) => Err((step, Stop::Raised(raised))),
    };
    reply.steps.iter().cloned().enumerate().map(outcome).collect()
}
