//! Calls into a program, and what comes back.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::signature::Signatures;
use super::{Program, Raised, Stop};
use crate::base::Value;

/// A whole batch may take this many times the limit of one ordinary case.
pub const BATCH_LIMIT: u32 = 30;

/// What a step acts on. The objects of a case are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    Function,
    /// Calls a class and keeps the object. The answer's value is `None`.
    New(u8),
    Method(u8),
    /// Reads an attribute, with no arguments.
    Attribute(u8),
    /// Writes its argument to the file of the step's name, or with `None` removes that.
    Put,
    /// Answers the text of the file of the step's name, or `None`.
    Written,
    /// Answers what the case has printed since it began, or since this was last asked.
    Printed,
}

impl Target {
    /// The number by which the code beside a program knows it, and the number of its object.
    pub fn numbers(&self) -> [usize; 2] {
        match *self {
            Self::Function => [0, 0],
            Self::New(object) => [1, object.into()],
            Self::Method(object) => [2, object.into()],
            Self::Attribute(object) => [3, object.into()],
            Self::Put => [4, 0],
            Self::Written => [5, 0],
            Self::Printed => [6, 0],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub target: Target,
    pub name: Arc<str>,
    /// The program gets its own copy, in which no list occurs twice. Keyword arguments come last.
    pub arguments: Vec<Value>,
}

impl Step {
    pub fn call(function: &str, arguments: Vec<Value>) -> Self {
        Self { target: Target::Function, name: function.into(), arguments }
    }

    /// Whether it runs a function or a method of the program.
    pub fn is_call(&self) -> bool {
        matches!(self.target, Target::Function | Target::New(_) | Target::Method(_))
    }

    /// Whether someone who repeats its case must take it too.
    pub fn is_shown(&self) -> bool {
        self.is_call() || (self.target == Target::Put && self.arguments != [Value::None])
    }
}

/// Steps that are taken in order. One that raises does not end the case, unless it is a `New`.
pub type Case = Vec<Step>;

/// How a returned list is not the program's to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sharing {
    /// It is, or holds, a list of an argument.
    Argument,
    /// It holds one list twice, as `[[None] * 3] * 3` does.
    Itself,
    /// It is, or holds, a list that an earlier function call of the case returned.
    Earlier,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Answer {
    /// As it was when the step returned.
    pub value: Value,
    /// The arguments afterwards, if the step changed them.
    pub changed: Option<Vec<Value>>,
    /// Of a function call only; the first that applies.
    pub sharing: Option<Sharing>,
    /// Whether it holds floats of 32 bits, which have only about seven digits.
    #[serde(skip)]
    pub is_single_precision: bool,
}

/// What one case did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reply {
    /// One for each step that returned or raised.
    pub steps: Vec<Result<Answer, Raised>>,
    /// What cut the next step short; never [`Stop::Raised`].
    pub stop: Option<Stop>,
    /// The end of what the case printed. Only kept when the last step returned `None`, or when the
    /// process ended between two steps of [`Target::Printed`].
    pub printed: String,
    /// What the instructor's `accept` functions say of the answer, by name. The judge adds them.
    pub rulings: Vec<(Arc<str>, Result<bool, Stop>)>,
}

impl Reply {
    /// What `step` answered, or what kept it from that.
    pub fn outcome(&self, step: usize) -> Result<&Answer, Stop> {
        match self.steps.get(step) {
            Some(Ok(answer)) => Ok(answer),
            Some(Err(raised)) => Err(Stop::Raised(raised.clone())),
            None => Err(self.stop.clone().unwrap_or(Stop::Tampered)),
        }
    }

    pub fn ruling(&self, accept: &str) -> Option<&Result<bool, Stop>> {
        self.rulings.iter().find(|(name, _)| **name == *accept).map(|(_, ruling)| ruling)
    }
}

/// The replies to a batch. Equal replies may be held once.
#[derive(Clone, Debug, Default)]
pub struct Replies {
    pub distinct: Vec<Reply>,
    /// An index into `distinct` for each case that ran. The cases past its end did not run.
    pub order: Vec<u32>,
}

impl Replies {
    pub fn get(&self, case: usize) -> Option<&Reply> {
        self.distinct.get(*self.order.get(case)? as usize)
    }
}

/// A number by which a runner may keep its own form of something, for as long as that lives.
pub type Tag = Arc<u64>;

fn tag() -> Tag {
    static NUMBER: AtomicU64 = AtomicU64::new(0);
    Arc::new(NUMBER.fetch_add(1, Ordering::Relaxed))
}

const USUAL_ROOM: usize = 32 << 20;
pub const MOST_ROOM: usize = 768 << 20;

/// Cases that run one after the other.
#[derive(Debug)]
pub struct Batch {
    cases: Vec<Case>,
    tag: Option<Tag>,
    needs: BTreeSet<Arc<str>>,
    names: BTreeSet<Arc<str>>,
    room: Option<usize>,
    asks_printed: bool,
}

impl Batch {
    /// A batch for any number of programs, which runners keep at hand.
    pub fn kept(cases: Vec<Case>) -> Self {
        Self { tag: Some(tag()), ..Self::once(cases) }
    }

    /// A batch for one program.
    pub fn once(cases: Vec<Case>) -> Self {
        let (mut needs, mut names) = (BTreeSet::new(), BTreeSet::new());
        for step in cases.iter().flatten() {
            let is_global = matches!(step.target, Target::Function | Target::New(_));
            for set in [&mut names].into_iter().chain(is_global.then_some(&mut needs)) {
                if !set.contains(&step.name) {
                    set.insert(step.name.clone());
                }
            }
        }
        let asks_printed = cases.iter().flatten().any(|step| step.target == Target::Printed);
        Self { cases, tag: None, needs, names, room: None, asks_printed }
    }

    /// Lets the answers take `bytes` together, and has the large ones come as [`Value::Packed`].
    pub fn with_room(self, bytes: Option<usize>) -> Self {
        Self { room: bytes.map(|bytes| bytes.clamp(USUAL_ROOM, MOST_ROOM)), ..self }
    }

    /// The bytes that the answers may take together.
    pub fn room(&self) -> usize {
        self.room.unwrap_or(USUAL_ROOM)
    }

    pub fn packs(&self) -> bool {
        self.room.is_some()
    }

    pub fn asks_printed(&self) -> bool {
        self.asks_printed
    }

    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    pub fn tag(&self) -> Option<&Tag> {
        self.tag.as_ref()
    }

    /// The functions and classes without which no case can run.
    pub fn needs(&self) -> &BTreeSet<Arc<str>> {
        &self.needs
    }

    /// Everything that the steps call or read.
    pub fn names(&self) -> &BTreeSet<Arc<str>> {
        &self.names
    }
}

/// A batch with its limits in CPU time.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    pub batch: &'a Batch,
    /// For one case.
    pub each: Duration,
    /// For the whole batch.
    pub all: Duration,
}

/// A table of answers that takes the place of one of the program's functions, to learn whether
/// its other functions are right in themselves. Arguments that are not in the table go to the
/// program's own function.
#[derive(Debug)]
pub struct StandIn {
    pub function: String,
    /// Arguments, with their answer.
    pub table: Vec<(Vec<Value>, Value)>,
    pub tag: Tag,
}

impl StandIn {
    pub fn new(function: &str, table: Vec<(Vec<Value>, Value)>) -> Self {
        Self { function: function.to_owned(), table, tag: tag() }
    }
}

/// The program is loaded in a new process, and the jobs run there in order.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub program: &'a Program,
    pub jobs: &'a [Job<'a>],
    pub stand_ins: &'a [&'a StandIn],
    /// Seeds `random` and the clock.
    pub seed: u64,
    /// CPU time for the program's top level.
    pub loading: Duration,
    /// The modules of a tool of ours, by name. If there are any, the calls go to the last of them,
    /// and the program's files are only there to be read.
    pub tool: &'a [(&'a str, &'a str)],
    /// Present if the tool is a test runner, which imports the program when its tests do.
    pub tests: Option<&'a TestSession<'a>>,
    /// The types of the task, unless the program is the model from which they follow.
    pub signatures: Option<&'a Signatures>,
}

#[derive(Debug, Default)]
pub struct TestSession<'a> {
    /// What the test runner is to do, as JSON.
    pub order: String,
    /// Whether it pays to have pytest loaded beforehand. No verdict rests on this.
    pub may_need_pytest: bool,
    /// A program that runs in a sandbox of its own, at the other end of a socket.
    pub subject: Option<Request<'a>>,
}

impl<'a> Request<'a> {
    pub fn new(program: &'a Program, jobs: &'a [Job<'a>], seed: u64, loading: Duration) -> Self {
        Self {
            program,
            jobs,
            stand_ins: &[],
            seed,
            loading,
            tool: &[],
            tests: None,
            signatures: None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Run {
    /// The main file does not compile, so nothing ran.
    pub syntax_error: Option<Raised>,
    /// The functions and classes that the top level defined.
    pub defined: Vec<String>,
    /// Top-level statements that raised or asked for input, and were passed over.
    pub skipped: Vec<Stop>,
    /// What ended the top level early. Functions defined before that are still called.
    pub halted: Option<Stop>,
    /// One for each job. A job whose function or class is not defined runs no case.
    pub replies: Vec<Replies>,
}

impl Run {
    /// The reply to a case of the first job.
    pub fn reply(&self, case: usize) -> Option<&Reply> {
        self.replies.first()?.get(case)
    }

    pub fn raised_in_cases(&self) -> impl Iterator<Item = &Raised> {
        let replies = self.replies.iter().flat_map(|replies| &replies.distinct);
        replies.flat_map(|reply| &reply.steps).filter_map(|step| step.as_ref().err())
    }

    /// Every exception that came out, in a case or at the top level.
    pub fn raised(&self) -> impl Iterator<Item = &Raised> {
        self.raised_in_cases().chain(self.skipped.iter().filter_map(Stop::raised))
    }
}
