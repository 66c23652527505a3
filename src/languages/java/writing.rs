//! Values, calls and headers as Java. A call has the student's own types, so that it compiles when
//! it is pasted into their `main`.

use itertools::Itertools;

use super::reading::{Member, Source};
use super::types::Type;
use crate::base::value::{Shape, listed};
use crate::base::{Value, spelling};
use crate::judge::calls::expect::FlawKind;
use crate::judge::language::Failure;
use crate::judge::program::calls::{Sharing, Step, Target};
use crate::judge::program::signature::Signatures;
use crate::languages::harness::{char_literal, string_literal as quoted, variable};

/// As Java prints it, but with quotes round a string.
pub fn shown(value: &Value) -> String {
    let all = |items: &[Value]| items.iter().map(shown).join(", ");
    match &*value.unpacked() {
        Value::None => "null".to_owned(),
        Value::Bool(truth) => truth.to_string(),
        Value::Float(number) => format!("{:?}", number.get()).replace("inf", "Infinity"),
        Value::Str(text) => quoted(text),
        Value::List(items) | Value::Tuple(items) => format!("[{}]", all(items)),
        Value::Set(items) => format!("{{{}}}", all(items)),
        Value::Dict(entries) => {
            let entry = |(key, value): &(Value, Value)| format!("{}={}", shown(key), shown(value));
            format!("{{{}}}", entries.iter().map(entry).join(", "))
        }
        other => other.to_string(),
    }
}

pub fn step(step: &Step) -> String {
    Writer::new("", None).call(step, None).0
}

pub fn failure(failure: &Failure) -> String {
    let mut writer = Writer::new(&failure.program.source, failure.signatures);
    let steps = failure.earlier.iter().map(|(step, _)| *step).chain([failure.step]);
    writer.case = steps.cloned().collect();
    let mut lines = Vec::new();
    for (step, raised) in &failure.earlier {
        let line = writer.statement(step);
        lines.push(match raised {
            Some(_) => format!("try {{ {line} }} catch (Exception expected) {{}}"),
            None => line,
        });
    }
    let (step, (call, answer)) = (failure.step, writer.call(failure.step, None));
    let kept = writer.types(step).into_iter().zip(&step.arguments).nth(failure.argument);
    let given = |value, kind: &Type| format!("{kind} given = {};", writer.literal(value, kind));
    let (with_given, _) = writer.call(step, Some(failure.argument));
    let row = |name: &str, kind: &Type| match kind {
        Type::Array(_) => format!("{name}[n]"),
        Type::Named(..) => format!("{name}.get(n)"),
    };
    let length = if let Type::Array(_) = answer { "length" } else { "size()" };
    let each_row = format!("for (int n = 0; n < result.{length}; n++)");
    let rows =
        |same| format!("{each_row} System.out.println({same}); // true: one and the same row");
    let own = row("result", &answer);
    match (failure.kind, &step.target, kept) {
        (_, Target::Printed, _) => {}
        (FlawKind::Arguments, _, Some((kind, value))) => {
            lines.extend([given(value, &kind), format!("{with_given};"), print("given", &kind)]);
        }
        (FlawKind::Shares(Sharing::Argument), _, Some((kind, value))) => {
            let same = format!("(Object) {own} == {}", row("given", &kind));
            lines.extend([given(value, &kind), format!("var result = {with_given};"), rows(same)]);
        }
        (FlawKind::Shares(sharing), ..) => {
            let other = match sharing {
                Sharing::Itself => own.replace("(n)", "(0)").replace("[n]", "[0]"),
                _ => row(&call, &answer),
            };
            lines.extend([format!("var result = {call};"), rows(format!("{own} == {other}"))]);
        }
        (_, Target::New(_), _) => lines.push(writer.statement(step)),
        _ if answer == Type::named("void") => lines.push(format!("{call};")),
        _ => lines.push(print(&call, &answer)),
    }
    lines.join("\n")
}

fn print(expression: &str, kind: &Type) -> String {
    match kind {
        Type::Array(item) => {
            let function = if let Type::Array(_) = **item { "deepToString" } else { "toString" };
            format!("System.out.println(java.util.Arrays.{function}({expression}));")
        }
        Type::Named(..) => format!("System.out.println({expression});"),
    }
}

struct Writer<'a> {
    source: Source,
    members: Vec<Member>,
    signatures: Option<&'a Signatures>,
    case: Vec<Step>,
}

impl<'a> Writer<'a> {
    fn new(source: &str, signatures: Option<&'a Signatures>) -> Self {
        let source = Source::read(source);
        Self { members: source.members(), source, signatures, case: Vec::new() }
    }

    /// The student's own method or constructor that takes the arguments of `step`.
    fn member(&self, step: &Step) -> Option<&Member> {
        let takes = |member: &&Member| {
            let mut pairs = member.parameters.iter().flatten().zip(&step.arguments);
            pairs.all(|((_, kind), value)| self.typed(value.unnamed(), kind).is_some())
        };
        let own = self.members.iter().filter(|it| it.is_called(&step.name, step.arguments.len()));
        own.filter(takes).min_by_key(|it| (!it.is_static, it.is_private))
    }

    /// The types of the arguments: the student's own if those can take them, or else the task's.
    fn types(&self, step: &Step) -> Vec<Type> {
        let own = self.member(step).and_then(|member| member.parameters.as_ref());
        let task = self.signatures.and_then(|all| all.of(step, &self.case));
        let shape = |place: usize| Some(&task?.parameters.get(place)?.shape);
        let of = |(place, value): (usize, &Value)| match own {
            Some(own) => own[place].1.clone(),
            None => Type::of(shape(place).unwrap_or(&Shape::of([value]))),
        };
        step.arguments.iter().enumerate().map(of).collect()
    }

    fn statement(&self, step: &Step) -> String {
        let (call, answer) = self.call(step, None);
        match step.target {
            Target::New(object) => format!("{answer} {} = {call};", variable(object)),
            _ => format!("{call};"),
        }
    }

    /// The expression for `step` and its type. The argument `kept` is in the variable `given`.
    fn call(&self, step: &Step, kept: Option<usize>) -> (String, Type) {
        let pairs = step.arguments.iter().zip(self.types(step)).enumerate();
        let written = pairs.map(|(place, (value, kind))| match kept == Some(place) {
            true => "given".to_owned(),
            false => self.literal(value, &kind),
        });
        let (arguments, member) = (listed(&Vec::from_iter(written)), self.member(step));
        let name = member.map_or_else(|| spelling::camel_case(&step.name), |it| it.name.clone());
        let answer = member.map_or(Type::named("Object"), |it| it.answer.clone());
        let path = format!("java.nio.file.Path.of({})", quoted(&step.name));
        let expression = match (&step.target, member) {
            (Target::Function, Some(Member { class, is_static: false, .. })) => {
                format!("new {class}().{name}({arguments})")
            }
            (Target::Function, Some(Member { class, .. })) if !class.is_empty() => {
                format!("{class}.{name}({arguments})")
            }
            (Target::Function, _) => format!("{name}({arguments})"),
            (Target::New(_), _) => {
                let class = member.map_or(&name, |it| &it.class);
                return (format!("new {class}({arguments})"), Type::named(class));
            }
            (Target::Method(object), _) => format!("{}.{name}({arguments})", variable(*object)),
            (Target::Attribute(object), _) => return self.attribute(variable(*object), &name),
            (Target::Put, _) => format!("java.nio.file.Files.writeString({path}, {arguments})"),
            (Target::Written, _) => format!("java.nio.file.Files.readString({path})"),
            (Target::Printed, _) => String::new(),
        };
        (expression, answer)
    }

    /// In the order in which the harness looks: a getter, and then a field.
    fn attribute(&self, object: char, name: &str) -> (String, Type) {
        let getters = ["get", "is"].map(|verb| format!("{verb}{}", spelling::capitalised(name)));
        let mut names = getters.iter().map(String::as_str).chain([name]);
        let getter = names.find_map(|name| self.members.iter().find(|it| it.is_called(name, 0)));
        let is_field = |it: &&Member| it.parameters.is_none() && spelling::fits(name, &it.name);
        match getter.or(self.members.iter().find(is_field)) {
            Some(it) if getter.is_some() => (format!("{object}.{}()", it.name), it.answer.clone()),
            Some(it) => (format!("{object}.{}", it.name), it.answer.clone()),
            None => (format!("{object}.{name}"), Type::named("Object")),
        }
    }

    fn literal(&self, value: &Value, kind: &Type) -> String {
        self.typed(value.unnamed(), kind).unwrap_or_else(|| shown(value))
    }

    /// None if `kind` cannot hold `value`.
    fn typed(&self, value: &Value, kind: &Type) -> Option<String> {
        let name = kind.simple();
        let is_any = name.len() == 1 || ["Object", "Number", "Comparable"].contains(&name);
        let is_primitive = kind.to_string() == name && name.starts_with(char::is_lowercase);
        Some(match (value, name) {
            (Value::None, _) if is_primitive => return None,
            (Value::None, _) => "null".to_owned(),
            (Value::Int(_) | Value::Long(_), "BigInteger")
            | (Value::Int(_) | Value::Float(_), "BigDecimal") => {
                format!("new java.math.{name}(\"{value}\")")
            }
            (Value::Int(number), "int") => i32::try_from(*number).ok()?.to_string(),
            (Value::Int(number), "long") => format!("{number}L"),
            (Value::Int(number), "short" | "byte") => format!("({name}) {number}"),
            (Value::Int(_) | Value::Float(_), "double" | "float") => float(value.number()?, name),
            (Value::Bool(truth), "boolean") => truth.to_string(),
            (Value::Str(text), "String" | "CharSequence") => quoted(text),
            (Value::Str(text), "StringBuilder") => format!("new StringBuilder({})", quoted(text)),
            (Value::Str(text), "char") if text.chars().count() == 1 => char_literal(text),
            (Value::Str(text), "[]") if kind.part(0) == Type::named("char") => {
                format!("{}.toCharArray()", quoted(text))
            }
            (Value::Str(text), _) if !is_any => {
                let (class, constants) = self.source.constants(name)?;
                format!("{class}.{}", constants.iter().find(|it| it.eq_ignore_ascii_case(text))?)
            }
            (Value::List(_) | Value::Tuple(_), _) if is_any => {
                self.collection(value.items()?, "List", kind)?
            }
            (Value::Set(items), _) if is_any => self.collection(items, "Set", kind)?,
            (Value::Dict(entries), _) if is_any || name.ends_with("Map") => {
                self.map(entries, kind)?
            }
            (Value::Object(_) | Value::Oversized(_), _) => return None,
            _ if is_any => self.typed(value, &Type::of(&Shape::of([value])))?,
            (_, "[]") if value.items().is_some() => {
                format!("new {} {}", erased(kind), self.braces(value, kind)?)
            }
            _ if kind.is_collection() && value.items().is_some() => {
                self.collection(value.items()?, name, kind)?
            }
            _ => self.object(value, name)?,
        })
    }

    fn each<'v>(&self, pairs: impl Iterator<Item = (&'v Value, Type)>) -> Option<String> {
        let written: Option<Vec<_>> = pairs.map(|(value, kind)| self.typed(value, &kind)).collect();
        Some(listed(&written?))
    }

    fn braces(&self, value: &Value, kind: &Type) -> Option<String> {
        let (Type::Array(inner), Some(items)) = (kind, value.items()) else {
            return self.typed(value, kind);
        };
        let items: Option<Vec<_>> = items.iter().map(|item| self.braces(item, inner)).collect();
        Some(format!("{{{}}}", listed(&items?)))
    }

    fn collection(&self, items: &[Value], name: &str, kind: &Type) -> Option<String> {
        let class = match name {
            "List" | "Collection" | "Iterable" => "ArrayList",
            "Queue" | "Deque" => "LinkedList",
            "Set" => "LinkedHashSet",
            "SortedSet" | "NavigableSet" => "TreeSet",
            class => class,
        };
        let written = self.each(items.iter().map(|item| (item, kind.part(0))))?;
        // One null or one array would be taken for all the items.
        let is_lone =
            matches!(items, [only] if *only == Value::None || kind.part(0).simple() == "[]");
        let list = if is_lone { "Collections.singletonList" } else { "Arrays.asList" };
        let (all, item) = (format!("java.util.{list}({written})"), kind.part(0));
        Some(match (class, items) {
            (_, []) => format!("new java.util.{class}<>()"),
            ("Stack", _) => format!("new java.util.Stack<{item}>() {{{{ addAll({all}); }}}}"),
            _ => format!("new java.util.{class}<>({all})"),
        })
    }

    fn map(&self, entries: &[(Value, Value)], kind: &Type) -> Option<String> {
        let is_sorted = ["TreeMap", "SortedMap"].contains(&kind.simple());
        let class = if is_sorted { "TreeMap" } else { "LinkedHashMap" };
        let pair = |(key, value): &'_ (Value, Value)| {
            self.each([(key, kind.part(0)), (value, kind.part(1))].into_iter())
        };
        let pairs: Vec<String> = entries.iter().map(pair).collect::<Option<_>>()?;
        let has_null =
            entries.iter().any(|(key, value)| *key == Value::None || *value == Value::None);
        Some(match pairs.len() {
            0 => format!("new java.util.{class}<>()"),
            // `Map.of` has no order of its own.
            1 if !has_null => format!("new java.util.{class}<>(java.util.Map.of({}))", pairs[0]),
            _ => {
                let puts = String::from_iter(pairs.iter().map(|pair| format!("put({pair}); ")));
                let (keys, values) = (kind.part(0), kind.part(1));
                format!("new java.util.{class}<{keys}, {values}>() {{{{ {puts}}}}}")
            }
        })
    }

    /// An object of the student's own class, from a tuple or from a dict of its fields.
    fn object(&self, value: &Value, class: &str) -> Option<String> {
        let count = value.parts()?.len();
        let constructor = self.members.iter().find(|it| it.is_called(class, count))?;
        let part = |(place, (name, kind)): (usize, &(String, Type))| {
            let is_own =
                |it: &&(_, _)| matches!(&it.0, Value::Str(key) if spelling::fits(key, name));
            let own = match value {
                Value::Dict(entries) => &entries.iter().find(is_own).or(entries.get(place))?.1,
                _ => value.sequence()?.get(place)?,
            };
            self.typed(own, kind)
        };
        let parts: Option<Vec<_>> =
            constructor.parameters.iter().flatten().enumerate().map(part).collect();
        Some(format!("new {}({})", constructor.class, listed(&parts?)))
    }
}

/// No array of a generic type can be made.
fn erased(kind: &Type) -> String {
    match kind {
        Type::Array(item) => erased(item) + "[]",
        Type::Named(name, _) if name.len() == 1 => "Comparable".to_owned(),
        Type::Named(name, _) => name.clone(),
    }
}

fn float(number: f64, kind: &str) -> String {
    let class = spelling::capitalised(kind);
    match number {
        f64::INFINITY => format!("{class}.POSITIVE_INFINITY"),
        f64::NEG_INFINITY => format!("{class}.NEGATIVE_INFINITY"),
        _ if number.is_nan() => format!("{class}.NaN"),
        _ => format!("{number:?}{}", if kind == "float" { "f" } else { "" }),
    }
}
