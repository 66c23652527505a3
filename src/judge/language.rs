//! What a programming language must offer the judge. `languages/` has a folder for each.

use serde::Deserialize;

use super::calls::Caller;
use super::calls::expect::FlawKind;
use super::calls::script::Script;
use super::hints::edit::{Edit, Splice};
use super::hints::marked::Marked;
use super::program::calls::{Request, Run, Step};
use super::program::signature::{Parameter, Signature, Signatures};
use super::program::{ErrorKind, Place, Program, Raised, Runner, Stop};
use super::suites::framework::Framework;
use crate::base::value::Shape;
use crate::base::{Error, Result, Value};
use crate::spec::{Check, Version};

/// The languages in which functions and classes are graded.
pub struct Languages {
    pub all: &'static [&'static dyn Language],
    /// The language of what instructors write in a spec and beside it.
    pub of_specs: &'static dyn SpecLanguage,
    /// What runs a course's test files, also in a language that has no other checks.
    pub frameworks: &'static [&'static dyn Framework],
}

impl Languages {
    pub fn of(&self, extension: &str) -> Option<&'static dyn Language> {
        self.all.iter().copied().find(|it| it.extension() == extension)
    }
}

pub trait Language: Sync {
    /// The extension of its source files, without the dot.
    fn extension(&self) -> &'static str;

    /// What people call it.
    fn name(&self) -> &'static str;

    /// Loads the program afresh and makes the calls. Each exception comes with its meaning.
    fn call(&self, runner: &mut dyn Runner, request: Request) -> Result<Run>;

    fn write_value(&self, value: &Value) -> String;

    /// One step as a line of code.
    fn write_step(&self, step: &Step) -> String;

    /// Code for a student to paste, which shows the failure.
    fn write_failure(&self, failure: &Failure) -> String;

    fn name_error(&self, raised: &Raised) -> ErrorKind;

    /// Whether `diagnosis` is one that [`ErrorKind::Explained`] carries.
    fn explains(&self, diagnosis: &str) -> bool;

    /// Whether all of `errors` come from `class` having no constructor. `read` gives an attribute
    /// of a new object.
    fn lacks_constructor(&self, _class: &str, _errors: &[&Raised], _read: Probe) -> Result<bool> {
        Ok(false)
    }

    /// Whether this line of a notebook begins the function or class `name`.
    fn defines(&self, _line: &str, _name: &str) -> bool {
        false
    }

    /// The functions, classes and variables that `source` defines at its top level.
    fn top_level_names(&self, source: &str) -> Vec<String> {
        let all = self.declarations(source).into_iter();
        all.map(|it| it.class.unwrap_or(it.name)).collect()
    }

    /// The functions, constructors and methods of `source`, with the types that it gives them.
    fn declarations(&self, source: &str) -> Vec<Declaration>;

    /// How a function or a member with `signature` begins. None if the language has no need to
    /// say that, or cannot.
    fn write_header(&self, _signature: &Signature) -> Option<String> {
        None
    }

    /// A file of this name for students to start from.
    fn write_starter(&self, _file: &str, _signatures: &Signatures) -> Option<String> {
        None
    }

    /// What `signature` has that no program in this language can have.
    fn lacks(&self, _signature: &Signature) -> Option<&'static str> {
        None
    }

    /// The bits of its widest ordinary whole numbers, with the sign.
    fn widest_integer(&self) -> u32 {
        u32::MAX
    }

    /// Classes of exceptions as specs name them, each with a class of its own that means the same.
    fn exceptions(&self) -> &'static [(&'static str, &'static str)];

    /// The tables under `in` of the catalogues that reword messages for it. A later one wins.
    fn wordings(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether [`Request::stand_ins`] take effect.
    fn takes_stand_ins(&self) -> bool {
        false
    }

    /// For each check, the first of its `forbid` and `require` rules that the program breaks. The
    /// helpers that the exercise provides are not the student's to answer for.
    fn breaches(
        &self,
        student: &mut Caller,
        checks: &[&Check],
    ) -> Result<Result<Vec<Option<Breach>>, Stop>>;

    /// The oldest version of the language that takes `program`, unless any will do or none.
    fn needs(&self, _program: &Program) -> Option<Need> {
        None
    }

    /// Copies of a model solution in which something that it leaves to chance falls out otherwise.
    /// A variation that could change nothing is left out.
    fn variants(&self, _model: Host, _is_given_sets: bool) -> Result<Vec<(Variation, Program)>> {
        Ok(Vec::new())
    }

    /// Its edits for hints and for `check --strength`, if it has any.
    fn editor(&self) -> Option<&dyn Editor> {
        None
    }
}

/// A function or a member as its source gives it. A type that is not given is an empty shape.
#[derive(Clone, Debug, Default)]
pub struct Declaration {
    /// For a constructor, that of its class.
    pub name: String,
    /// The class of a constructor, or of a method that needs an object.
    pub class: Option<String>,
    /// As a spec has them, so without the length that follows a list.
    pub parameters: Vec<Parameter>,
    pub answer: Shape,
    pub is_private: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variation {
    /// Sets are gone through in another order.
    SetOrder,
    /// Each float that is calculated with is off by up to a billionth.
    Jitter,
    /// A number that lies halfway is rounded the other way.
    Halves,
    /// Each sort gives the opposite order.
    SortOrder,
    /// Each sort gives equal items in the opposite order.
    SortTies,
}

pub struct Need {
    pub version: Version,
    pub place: Place,
    /// The name that an annotation uses before it is defined, if that is the reason.
    pub early_name: Option<String>,
}

pub type Probe<'a> = &'a mut dyn FnMut(&str) -> Result<Option<Value>>;

/// The step of a case that goes wrong.
pub struct Failure<'a> {
    pub program: &'a Program,
    pub signatures: Option<&'a Signatures>,
    /// The steps that must come first, each with the exception that it raises.
    pub earlier: Vec<(&'a Step, Option<&'a Raised>)>,
    pub step: &'a Step,
    pub kind: FlawKind,
    /// The argument to keep in a variable, so that its state can be shown.
    pub argument: usize,
}

/// A word of `forbid` that a program uses, or a word of `require` that it does not.
#[derive(Deserialize)]
pub struct Breach {
    pub word: String,
    /// Where the forbidden word is used.
    pub used_at: Option<Place>,
    /// The other name under which it was imported, and the line of that import.
    pub alias: Option<(String, usize)>,
}

/// A hint is an extra, so these give `None` whatever keeps them from an answer.
pub trait Editor {
    /// The words in its edits that are no names of a student's, with spaces between them.
    fn keywords(&self) -> &'static str;

    /// Small edits that might repair a function, the likeliest first.
    fn edits(&self, runner: &mut dyn Runner, query: &EditQuery) -> Option<Vec<Edit>>;

    /// How many runs of `program` a search may take, by what one costs.
    fn runs(&self, program: &Program) -> usize;

    /// One source that holds `edits` side by side, for a language in which compiling is the cost.
    /// [`Program::switched_on`] chooses among them, and the `applied` ones always count.
    fn together(&self, _program: &Program, _applied: &[Edit], _edits: &[Edit]) -> Option<String> {
        None
    }

    /// Whether it has a `sift`.
    fn sifts(&self) -> bool {
        false
    }

    /// Tries edits on a sample of cases, far more quickly than the judge could.
    fn sift(&self, _runner: &mut dyn Runner, _query: &SiftQuery) -> Option<Sifted> {
        None
    }

    /// A copy of `program` that prints the lines that it runs, for a language with no `trace` of its
    /// own. It is to be run as a console program if it `is_whole`, and else to be called.
    fn marked(&self, _program: &Program, _is_whole: bool) -> Option<Marked> {
        None
    }

    /// The lines that the last of `steps` runs, each with what it changes. Line 0 is a gap.
    fn trace(&self, _: Host, _subject: &str, _steps: &[Step]) -> Option<Vec<(usize, Vec<String>)>> {
        None
    }

    /// The same for a whole program that is given `args`, and to which `typed` is typed.
    fn trace_dialogue(
        &self,
        _: Host,
        _args: &[String],
        _typed: &[&str],
    ) -> Option<Vec<(usize, Vec<String>)>> {
        None
    }

    /// Every small change that a check should notice, each with the function that it is in.
    fn mutants(&self, runner: &mut dyn Runner, program: &Program) -> Option<Vec<(String, Splice)>>;
}

pub struct EditQuery<'a> {
    pub program: &'a Program,
    /// The model solution's source, which is empty in a student's copy.
    pub model: &'a str,
    /// The function or class to repair, which is empty for the whole program.
    pub subject: &'a str,
    /// The functions that have checks of their own, and are left alone.
    pub others: Vec<&'a str>,
    pub forbidden: Vec<&'a str>,
    /// Plain values that the function must sometimes return.
    pub answers: Vec<Value>,
}

pub struct SiftQuery<'a> {
    pub program: &'a Program,
    pub subject: &'a str,
    /// The repairs of other functions, which are made first.
    pub applied: &'a [Edit],
    pub edits: &'a [Edit],
    /// Choices from `edits` that the judge has found to fail.
    pub refuted: Vec<Vec<usize>>,
    pub failing: Vec<Script>,
    pub sample: Vec<Script>,
    /// Whether a result must be made of new lists.
    pub own_lists: bool,
    /// The source of the instructor's `accept` functions.
    pub judge: &'a str,
    /// How many lines may run.
    pub work: usize,
}

#[derive(Deserialize)]
pub struct Sifted {
    /// The one or two of the edits after which all cases pass, if there are such.
    pub chosen: Vec<usize>,
    /// Otherwise the line that the evidence points at, or 0.
    pub suspect: usize,
    pub work_left: usize,
}

/// Runs what an instructor writes in a spec, with the exercise's files as the helpers of `files`.
pub trait SpecLanguage: Language {
    /// Whether each row meets the precondition `text`, or the error that it gives there. The
    /// precondition names the parameters of `callee` in `model`.
    fn meets(
        &self,
        host: Host,
        model: &str,
        callee: &str,
        text: &str,
        rows: &[&[Value]],
    ) -> Evaluated<Vec<Result<bool, String>>>;

    /// A model that has only the parameters of `declared`, under the name `callee`.
    fn stub(&self, callee: &str, declared: &Declaration) -> String;

    /// A source that declares the same, with the types that are known, for a spec to be drafted from.
    fn outline(&self, declared: &[Declaration], may_raise: bool) -> String;

    /// The calls of each example, or what is wrong with that one.
    fn examples(&self, host: Host, texts: &[&str]) -> Evaluated<Vec<Result<Vec<ExampleCall>>>>;

    /// The arguments of up to `count` cases from the instructor's function `name`.
    fn generate(&self, host: Host, name: &str, count: usize) -> Evaluated<Vec<Vec<Value>>>;

    /// Asks the referee of console programs a `question`, which is `accept` or `next_moves`.
    fn referee(&self, host: Host, question: &str, arguments: Vec<Value>) -> Evaluated<Value>;
}

/// Where a tool or an instructor's code runs, and the program beside which it does.
pub struct Host<'a> {
    pub runner: &'a mut dyn Runner,
    pub files: &'a Program,
    pub seed: u64,
}

impl<'a> Host<'a> {
    pub fn new(runner: &'a mut dyn Runner, files: &'a Program) -> Self {
        Self { runner, files, seed: 0 }
    }
}

/// The outer error is the machine's, and the inner one the instructor's.
pub type Evaluated<T> = Result<Result<T, SpecFault>>;

pub enum SpecFault {
    /// The spec must say this in another way.
    Mistake(Error),
    Stopped(Stop),
}

pub struct ExampleCall {
    /// The function, class or method.
    pub name: String,
    pub arguments: Vec<Value>,
    pub stated: Option<Stated>,
}

/// What an example says that a call does.
#[derive(Clone)]
pub enum Stated {
    Is(Value),
    Raises(String),
}
