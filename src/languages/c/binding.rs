//! Which of a function's parameters take the task's arguments, and where its answer comes out.
//!
//! A list is a pointer followed by its length. The parameters that are left are for output.

use itertools::Itertools;

use super::reading::{Function, Variable};
use super::types::Type;
use crate::base::value::{Form, Shape};
use crate::judge::language::Declaration;
use crate::judge::program::signature::{Parameter, Signature};

/// The name of the variable that takes what the function returns.
pub const RESULT: &str = "returned";
/// Items that an output array has room for, at the least.
const LEAST_ROOM: usize = 4096;

#[derive(Clone)]
pub struct Binding<'a> {
    pub function: &'a Function,
    pub inputs: Vec<Input<'a>>,
    pub outputs: Vec<(&'a Variable, Output)>,
    /// The parts of the answer. More than one make a tuple, and none make None.
    pub answer: Vec<Part>,
    /// Whether the answer is None where the function returns false.
    pub is_optional: bool,
}

#[derive(Clone)]
pub struct Input<'a> {
    pub variable: &'a Variable,
    /// The parameters for its length, and for that of its rows.
    pub lengths: Vec<&'a Variable>,
    pub shape: &'a Shape,
    /// The bytes that a text gets, if the function may lengthen it.
    pub room: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    One,
    /// An array with room for this many.
    Many(usize),
    /// A number that tells the function how much room there is.
    Room(usize),
}

/// A value in a variable of the calling code.
#[derive(Clone)]
pub struct Part {
    pub code: String,
    pub kind: Type,
    pub shape: Shape,
    /// Code for its length, and for that of its rows.
    pub lengths: Vec<String>,
}

impl<'a> Binding<'a> {
    /// The answer of `task` has an empty shape if `function` is the model.
    pub fn new(function: &'a Function, task: &'a Signature) -> Option<Self> {
        let (inputs, outputs, answer, is_optional) = Default::default();
        Self { function, inputs, outputs, answer, is_optional }.search(task, &function.parameters)
    }

    /// Gives the next argument of the task the first few of the parameters that are `left`.
    fn search(self, task: &'a Signature, left: &'a [Variable]) -> Option<Self> {
        let [Parameter { shape, .. }, later @ ..] = &task.parameters[self.inputs.len()..] else {
            return self.with_outputs(left, &task.answer);
        };
        let has_length = shape.items.is_some() || shape.letters.is_some();
        let has_rows = shape.items.as_deref().is_some_and(|it| it.items.is_some());
        let shares_length = later.first().is_some_and(|it| it.shape.is_collection());
        let needs_length = shape.is_collection() && shape.length().is_none() && !shares_length;
        let counts = usize::from(needs_length)..=usize::from(has_length) + usize::from(has_rows);
        let room = shape.letters.filter(|_| task.changes).map(|(_, most)| 4 * most + 1);
        // The lengths follow the argument, or else they come before it.
        counts.rev().flat_map(|count| [(0, count), (count, count)]).find_map(|(at, count)| {
            let (taken, left) = left.split_at_checked(count + 1)?;
            let (mut lengths, mut next) = (Vec::from_iter(taken), self.clone());
            let variable @ Variable { kind, .. } = lengths.remove(at);
            let fits = kind.holds(shape) && lengths.iter().all(|it| it.kind.is_whole());
            let is_counted = count == 0 || kind.item().is_some() && !kind.is_record(shape);
            next.inputs.push(Input { variable, lengths, shape, room });
            (fits && is_counted).then(|| next.search(task, left))?
        })
    }

    fn with_outputs(self, rest: &'a [Variable], shape: &Shape) -> Option<Self> {
        let (is_open, returned) = (*shape == Shape::default(), &self.function.answer);
        let is_count = |it: &Variable| it.kind.item().is_some_and(Type::is_whole);
        let is_only = rest.len() == 1;
        let is_many = |Variable { kind, .. }: &Variable| match shape.form() {
            Form::List(_) | Form::Set(_) | Form::Text => {
                shape.letters != Some((1, 1)) || kind.is_text()
            }
            Form::Tuple(_) => is_only && !kind.is_record(shape) && *returned == Type::Void,
            _ if !is_open => false,
            _ => {
                kind.is_text() || matches!(kind, Type::Array(..)) || is_only && returned.is_whole()
            }
        };
        let usual = || match shape.length() {
            Some(length) => Some(length.to_string()),
            None => self.inputs.iter().find_map(|it| it.lengths.first()).map(|it| it.name.clone()),
        };
        let (mut outputs, mut is_optional) = (Vec::new(), false);
        let answer = match rest {
            [] if *returned == Type::Void || shape.is_nothing() => Vec::new(),
            [] => vec![Part::new(RESULT, returned, shape, usual())],
            [count] if returned.item().is_some() && !returned.is_text() && is_count(count) => {
                outputs.push((count, Output::One));
                vec![Part::new(RESULT, returned, shape, Some(count.name.clone()))]
            }
            [array, others @ ..] if is_many(array) && array.kind.item().is_some() => {
                let longest = shape.lengths.or(shape.letters).map_or(0, |(_, most)| most);
                let (room, mut length) = (LEAST_ROOM.max(4 * longest + 1), None);
                outputs.push((array, Output::Many(room)));
                for other in others {
                    if is_count(other) {
                        length = Some(other.name.clone());
                        outputs.push((other, Output::One));
                    } else {
                        outputs.push((other, other.kind.is_whole().then_some(Output::Room(room))?));
                    }
                }
                let length =
                    length.or(returned.is_whole().then(|| RESULT.to_owned())).or_else(usual);
                vec![Part::new(&array.name, &array.kind, shape, length)]
            }
            _ => {
                let own = rest.iter().map(|it| Some((it.name.as_str(), it.kind.item()?)));
                let mut own: Vec<(&str, &Type)> = own.collect::<Option<_>>()?;
                outputs.extend(rest.iter().map(|it| (it, Output::One)));
                let is_split =
                    matches!(shape.form(), Form::Tuple(_)) && !rest[0].kind.is_record(shape);
                let count = if is_open { own.len() } else { 1 };
                let shapes =
                    if is_split { shape.places.clone() } else { vec![shape.clone(); count] };
                if shapes.len() == own.len() + 1 {
                    own.insert(0, (RESULT, returned));
                }
                is_optional =
                    shape.none && matches!(returned, Type::Number(..)) && own[0].0 != RESULT;
                let parts =
                    own.iter().zip(&shapes).map(|(it, shape)| Part::new(it.0, it.1, shape, None));
                (shapes.len() == own.len()).then(|| parts.collect())?
            }
        };
        let is_readable =
            |part: &Part| matches!(part.kind, Type::Number(..)) || part.kind.holds(&part.shape);
        let is_fit = answer.iter().all(is_readable) && (rest.is_empty() || !shape.is_nothing());
        is_fit.then_some(Self { outputs, answer, is_optional, ..self })
    }

    /// Code for the call, in which each argument is the variable of its parameter's name.
    pub fn call(&self, cast: &str) -> String {
        let output = |name: &str| self.outputs.iter().find(|(own, _)| own.name == name);
        let argument = |Variable { name, kind, .. }: &Variable| match output(name) {
            Some((_, Output::One)) => format!("&{name}"),
            _ if kind.item().is_some() => format!("{cast}{name}"),
            _ => name.clone(),
        };
        let Function { name, parameters, .. } = self.function;
        format!("{name}({})", parameters.iter().map(argument).join(", "))
    }
}

impl Part {
    /// Where the task does not tell the shape, the type does.
    pub fn new(code: &str, kind: &Type, shape: &Shape, length: Option<String>) -> Self {
        let shape = if shape.form() == Form::Unknown { kind.shape() } else { shape.clone() };
        Self { code: code.into(), kind: kind.clone(), shape, lengths: Vec::from_iter(length) }
    }
}

impl Input<'_> {
    /// The argument as it is after the call.
    pub fn part(&self, lengths: Vec<String>) -> Part {
        let Variable { name, kind, .. } = self.variable;
        Part { code: name.clone(), kind: kind.clone(), shape: self.shape.clone(), lengths }
    }

    /// Code that gives the parameters for its lengths these `values`.
    pub fn set_lengths(&self, values: &[String]) -> Vec<String> {
        let pairs = self.lengths.iter().zip(values);
        pairs.map(|(it, value)| format!("{} = {value};", it.kind.declare(&it.name))).collect()
    }
}

/// What a function takes and gives, as far as its prototype alone can tell.
pub fn declaration(function: &Function) -> Declaration {
    let (mut parameters, mut answer) = (Vec::new(), function.answer.shape());
    let mut all = function.parameters.iter().peekable();
    while let Some(Variable { name, kind, is_constant }) = all.next() {
        let is_pointer = kind.item().is_some();
        let is_counted =
            is_pointer && !kind.is_text() && all.next_if(|it| it.kind.is_whole()).is_some();
        let is_buffer = !kind.is_text() || function.answer == Type::Void && all.peek().is_none();
        if is_pointer && !is_counted && !is_constant && is_buffer && !parameters.is_empty() {
            answer = kind.shape();
        } else {
            parameters.push(Parameter { name: name.clone(), shape: kind.shape() });
        }
    }
    let is_private = function.name == "main";
    Declaration { name: function.name.clone(), class: None, parameters, answer, is_private }
}
