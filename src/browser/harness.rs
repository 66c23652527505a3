//! Runs of JavaScript's harness, each of which the page makes in a worker of its own.
//!
//! The judge cannot wait for another worker. So a run that has not been made fails, the page is
//! asked to make it, and the question is then answered again from its start.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::{Error, Result, text};
use crate::judge::program::Stop;
use crate::judge::program::harness::{Build, ORDER, Order, Served};
use crate::judge::results::{Graded, Verdict};
use crate::languages::javascript::SEEDING;

/// A run for the page to make. web/src/protocol.ts has the same form.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Launch {
    files: BTreeMap<String, String>,
    /// The files to run, in their order.
    scripts: [String; 2],
    environment: BTreeMap<&'static str, String>,
    /// Milliseconds that may pass with nothing added to the journal.
    patience: u128,
    /// Milliseconds for all of it.
    limit: u128,
}

#[derive(Deserialize)]
pub struct Outcome {
    journal: String,
    end: End,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum End {
    Exited,
    Timeout,
    Oversized,
    /// The program has used this part of Node.js, which a page does not have.
    Lacks(String),
}

/// The runs for the question in hand.
#[derive(Default)]
pub struct Harnesses {
    made: BTreeMap<Launch, Outcome>,
    pub wanted: Option<Launch>,
}

impl Harnesses {
    pub fn serve(&mut self, build: &Build, order: &Order) -> Result<Served> {
        let launch = Launch::new(build, order)?;
        let Some(Outcome { journal, end }) = self.made.get(&launch) else {
            self.wanted.get_or_insert(launch);
            return Err(Error::new("the page has not made this run yet"));
        };
        let end = match end {
            End::Exited => Stop::Exited(None),
            End::Timeout => Stop::Timeout(None),
            End::Oversized => Stop::Oversized,
            End::Lacks(part) => return Err(Error::new(part)),
        };
        Ok(Served { journal: journal.clone(), end })
    }

    /// Whether a run has met the end of the browser's stack, which is smaller than a machine's.
    pub fn was_shallow(&self, graded: &Graded) -> bool {
        let is_runaway = |check: &Verdict| check.diagnosis.as_deref() == Some("endless-recursion");
        !self.made.is_empty() && graded.checks.iter().any(is_runaway)
    }

    /// Takes the outcome of the run that was wanted.
    pub fn record(&mut self, outcome: Outcome) {
        self.made.extend(self.wanted.take().map(|launch| (launch, outcome)));
    }
}

impl Launch {
    fn new(build: &Build, order: &Order) -> Result<Self> {
        const SEEDING_FILE: &str = ".harness/seeding.cjs";
        let main = match &build.run[..] {
            [program, .., main] if program == "node" => main.clone(),
            _ => return Err(Error::new("this language needs the `grader` command")),
        };
        let built = build.files.iter().map(|(name, bytes)| (name.clone(), text::decode(bytes)));
        let added = [(ORDER, order.text), (SEEDING_FILE, SEEDING)];
        let seed = ("GRADER_SEED", order.seed.to_string());
        Ok(Self {
            files: built.chain(added.map(|(name, text)| (name.into(), text.into()))).collect(),
            scripts: [SEEDING_FILE.to_owned(), main],
            environment: order.environment.iter().cloned().chain([seed]).collect(),
            patience: order.patience.as_millis(),
            limit: order.limit.as_millis(),
        })
    }
}
