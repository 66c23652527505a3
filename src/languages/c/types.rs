//! C's types: as a student wrote them, and as the task's values suggest them.

use itertools::izip;

use crate::base::spelling;
use crate::base::value::{Form, Shape};

/// Each name is as the source has it, without qualifiers.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Void,
    Number(String, Number),
    Struct(String, Vec<(String, Type)>),
    Pointer(Box<Type>),
    /// With the text between its brackets.
    Array(Box<Type>, String),
    /// One that no value of a task can have, such as a function or a linked list.
    Other(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// With its bits.
    Whole(u32),
    Unsigned(u32),
    Letter,
    Truth,
    Double,
    Single,
}

/// A field of a struct, with the part of a task's value that it takes.
pub struct Field<'a> {
    pub name: &'a str,
    pub kind: &'a Type,
    pub place: usize,
    /// Its key, where the values are dicts.
    pub key: Option<&'a str>,
    pub shape: &'a Shape,
}

impl Type {
    pub fn number(name: &str) -> Option<Self> {
        let has = |word: &str| name.split_whitespace().any(|own| own == word);
        let digits = || name.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
        let is_unsigned = has("unsigned") || has("size_t") || name.starts_with("uint");
        let whole = if is_unsigned { Number::Unsigned } else { Number::Whole };
        let is_sized = name.trim_start_matches('u').starts_with("int") && name.ends_with("_t");
        let kind = match () {
            _ if has("double") => Number::Double,
            _ if has("float") => Number::Single,
            _ if has("bool") || has("_Bool") => Number::Truth,
            _ if has("char") => Number::Letter,
            _ if has("short") => whole(16),
            _ if ["long", "size_t", "ssize_t", "ptrdiff_t"].into_iter().any(has) => whole(64),
            _ if ["int", "unsigned", "signed"].into_iter().any(has) => whole(32),
            _ if is_sized => whole(digits().unwrap_or(64)),
            _ => return None,
        };
        Some(Self::Number(name.to_owned(), kind))
    }

    pub fn named(name: &str) -> Self {
        Self::number(name).unwrap_or_else(|| Self::Other(name.to_owned()))
    }

    pub fn pointer(self) -> Self {
        Self::Pointer(Box::new(self))
    }

    /// What it points at, or is an array of.
    pub fn item(&self) -> Option<&Self> {
        if let Self::Pointer(item) | Self::Array(item, _) = self { Some(item) } else { None }
    }

    /// An array as the pointer that a function is given for it.
    pub fn decayed(&self) -> Self {
        self.item().map_or(self.clone(), |item| item.clone().pointer())
    }

    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Number(_, Number::Whole(_) | Number::Unsigned(_)))
    }

    pub fn is_text(&self) -> bool {
        matches!(self.item(), Some(Self::Number(_, Number::Letter)))
    }

    /// The declaration of `name`, without its semicolon.
    pub fn declare(&self, name: &str) -> String {
        match self {
            Self::Void => format!("void {name}"),
            Self::Number(own, _) | Self::Struct(own, _) | Self::Other(own) => {
                format!("{own} {name}")
            }
            Self::Pointer(item) if matches!(**item, Self::Array(..)) => {
                item.declare(&format!("(*{name})"))
            }
            Self::Pointer(item) => item.declare(&format!("*{name}")),
            Self::Array(item, size) => item.declare(&format!("{name}[{size}]")),
        }
    }

    /// Whether it can take every value of `shape`, if the lengths of lists are told apart from it.
    pub fn holds(&self, shape: &Shape) -> bool {
        match (shape.form(), self) {
            (_, Self::Void | Self::Other(_)) | (Form::Mixed, _) => false,
            (Form::Unknown, _) => true,
            (Form::Bool | Form::Int, Self::Number(..)) => true,
            (Form::Float, Self::Number(_, kind)) => matches!(kind, Number::Double | Number::Single),
            (Form::Text, Self::Number(_, Number::Letter)) => shape.letters == Some((1, 1)),
            (Form::Text, _) => self.is_text(),
            (_, Self::Pointer(item)) if self.is_record(shape) => item.holds(shape),
            (_, Self::Struct(_, own)) => {
                fields(shape, own).is_some_and(|all| all.iter().all(|it| it.kind.holds(it.shape)))
            }
            _ => {
                self.item().zip(shape.items.as_deref()).is_some_and(|(own, items)| own.holds(items))
            }
        }
    }

    /// Whether it is a pointer to one struct, where values have this shape.
    pub fn is_record(&self, shape: &Shape) -> bool {
        let Some(Self::Struct(_, own)) = self.item() else { return false };
        let is_nested = |it: &Field| matches!(it.shape.form(), Form::Tuple(_) | Form::Dict(..));
        let is_plain = own.iter().all(|(_, kind)| !matches!(kind, Self::Struct(..)));
        fields(shape, own).is_some_and(|all| !is_plain || !all.iter().any(is_nested))
    }

    /// The values that it is most likely meant for.
    pub fn shape(&self) -> Shape {
        let plain = Shape::default();
        match self {
            Self::Void => Shape { none: true, ..plain },
            Self::Number(_, Number::Whole(bits)) => Shape::whole(*bits),
            Self::Number(_, Number::Unsigned(bits)) => Shape::whole(bits + 1),
            Self::Number(_, Number::Letter) => Shape { letters: Some((1, 1)), ..plain },
            Self::Number(_, Number::Truth) => Shape { boolean: true, ..plain },
            Self::Number(..) => Shape { float: true, ..plain },
            _ if self.is_text() => Shape { letters: Some((0, 0)), ..plain },
            Self::Struct(_, fields) => {
                Shape::tuple_of(fields.iter().map(|(_, it)| it.shape()).collect())
            }
            Self::Pointer(item) | Self::Array(item, _) => Shape::list_of(item.shape()),
            Self::Other(_) => plain,
        }
    }

    /// The type that a beginner would give values of this shape. A struct is called `name`.
    pub fn of(shape: &Shape, name: &str) -> Self {
        let record = |fields: Vec<(String, &Shape)>| {
            let field = |(own, shape): (String, _)| (own.clone(), Self::of(shape, &own));
            Self::Struct(format!("struct {name}"), fields.into_iter().map(field).collect())
        };
        match shape.form() {
            Form::Bool => Self::named("bool"),
            Form::Int if shape.bits > 32 => Self::named("long long"),
            Form::Float => Self::named("double"),
            Form::Text => Self::named("char").pointer(),
            Form::List(items) | Form::Set(items) => Self::of(items, name).pointer(),
            Form::Tuple(places) => {
                record((1..).map(|at| format!("part{at}")).zip(places).collect())
            }
            Form::Dict(..) => {
                record(shape.fields.iter().map(|(own, it)| (own.clone(), it)).collect())
            }
            Form::Int | Form::Unknown | Form::Mixed => Self::named("int"),
        }
    }
}

/// The `own` fields of a struct, if they are as many as the parts of the values of `shape`.
pub fn fields<'a>(shape: &'a Shape, own: &'a [(String, Type)]) -> Option<Vec<Field<'a>>> {
    let named = |name: &str| shape.fields.iter().find(|(key, _)| spelling::fits(key, name));
    let by_name: Option<Vec<_>> = own.iter().map(|(name, _)| named(name)).collect();
    let keyed = by_name.unwrap_or_else(|| shape.fields.iter().collect());
    let parts: Vec<(Option<&str>, &Shape)> = match shape.form() {
        Form::Tuple(places) if places.len() == own.len() => {
            places.iter().map(|it| (None, it)).collect()
        }
        Form::Dict(..) if shape.fields.len() == own.len() => {
            keyed.into_iter().map(|(key, shape)| (Some(key.as_str()), shape)).collect()
        }
        _ => return None,
    };
    let mut all = Vec::new();
    for (place, (name, kind), (key, shape)) in izip!(0.., own, parts) {
        all.push(Field { name, kind, place, key, shape });
    }
    Some(all)
}
