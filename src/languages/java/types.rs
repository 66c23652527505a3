//! Java's types: as a student wrote them, and as the task's values suggest them.

use derive_more::Display;

use crate::base::value::{Form, Shape, listed};
use crate::languages::syntax::Node;

#[derive(Clone, Debug, PartialEq, Display)]
pub enum Type {
    /// A name as it is written, with its type arguments.
    #[display("{_0}{}", if _1.is_empty() { String::new() } else { format!("<{}>", listed(_1)) })]
    Named(String, Vec<Type>),
    #[display("{_0}[]")]
    Array(Box<Type>),
}

/// Each primitive type with its box.
const BOXES: [(&str, &str); 8] = [
    ("int", "Integer"),
    ("long", "Long"),
    ("short", "Short"),
    ("byte", "Byte"),
    ("char", "Character"),
    ("double", "Double"),
    ("float", "Float"),
    ("boolean", "Boolean"),
];

/// A deeper type is taken for `Object`.
const DEEPEST: usize = 12;

impl Type {
    pub fn named(name: &str) -> Self {
        Self::Named(name.to_owned(), Vec::new())
    }

    pub fn array(self) -> Self {
        Self::Array(Box::new(self))
    }

    /// The type of a parameter, a field or a method, whose brackets may follow its name.
    pub fn declared(kind: Option<Node>, name: Node) -> Self {
        let own = kind.map_or(Self::named("void"), |node| Self::read(node, 0));
        own.with_brackets(name.text_of("dimensions"))
    }

    fn with_brackets(self, brackets: &str) -> Self {
        brackets.matches('[').take(DEEPEST).fold(self, |inner, _| inner.array())
    }

    fn read(node: Node, depth: usize) -> Self {
        let inner = |node: Option<Node>| match node.filter(|_| depth < DEEPEST) {
            Some(node) => Self::read(node, depth + 1),
            None => Self::named("Object"),
        };
        match node.kind() {
            "array_type" => inner(node.field("element")).with_brackets(node.text_of("dimensions")),
            "wildcard" | "annotated_type" => inner(node.children().last()),
            "generic_type" => {
                let arguments = node.child("type_arguments").into_iter().flat_map(Node::children);
                let name = node.children().next().map_or("", Node::text);
                Self::Named(name.to_owned(), arguments.map(|it| inner(Some(it))).collect())
            }
            _ => Self::named(node.text()),
        }
    }

    /// The type that a beginner would give values of this shape.
    pub fn of(shape: &Shape) -> Self {
        let generic = |name: &str, parts: &[&Shape]| {
            Self::Named(name.into(), parts.iter().map(|part| Self::of(part).boxed()).collect())
        };
        let own = match shape.form() {
            Form::Bool => Self::named("boolean"),
            Form::Int if shape.bits > 64 => Self::named("BigInteger"),
            Form::Int if shape.bits > 32 => Self::named("long"),
            Form::Int => Self::named("int"),
            Form::Float => Self::named("double"),
            Form::Text => Self::named("String"),
            Form::List(items) if *items == Shape::default() => Self::named("int").array(),
            Form::List(items) => Self::of(items).array(),
            Form::Tuple(_) => Self::of(shape.items.as_deref().unwrap_or(shape)).array(),
            Form::Set(items) => match (items.form(), items.items.as_deref()) {
                // Two arrays are never equal, so a set cannot hold them.
                (Form::Tuple(_), Some(parts)) => {
                    Self::Named("Set".into(), vec![generic("List", &[parts])])
                }
                _ => generic("Set", &[items]),
            },
            Form::Dict(keys, values) => generic("Map", &[keys, values]),
            Form::Unknown | Form::Mixed => Self::named("Object"),
        };
        if shape.none { own.boxed() } else { own }
    }

    fn boxed(self) -> Self {
        let own = BOXES.iter().find(|(primitive, _)| self == Self::named(primitive));
        own.map_or(self, |(_, class)| Self::named(class))
    }

    /// Its name without its package, and that of the primitive type for a box.
    pub fn simple(&self) -> &str {
        let Self::Named(name, _) = self else { return "[]" };
        let name = name.rsplit('.').next().unwrap_or(name);
        BOXES.iter().find(|(_, class)| *class == name).map_or(name, |(primitive, _)| primitive)
    }

    /// The type of its items, or with 1 that of a map's values.
    pub fn part(&self, place: usize) -> Self {
        match self {
            Self::Array(item) => (**item).clone(),
            Self::Named(_, parts) => parts.get(place).cloned().unwrap_or(Self::named("Object")),
        }
    }

    pub fn is_collection(&self) -> bool {
        let ends = ["List", "Collection", "Iterable", "Queue", "Deque", "Stack", "Vector", "Set"];
        ends.iter().any(|end| self.simple().ends_with(end))
    }

    /// `parts` gives the fields of a class of the student's own.
    pub fn shape(&self, parts: &dyn Fn(&str) -> Option<Vec<Type>>) -> Shape {
        let (plain, inner) = (Shape::default(), |place| self.part(place).shape(parts));
        match self.simple() {
            "byte" => Shape::whole(8),
            "short" => Shape::whole(16),
            "int" | "OptionalInt" => Shape::whole(32),
            "long" | "OptionalLong" => Shape::whole(64),
            "BigInteger" => Shape::whole(u32::MAX),
            "double" | "float" => Shape { float: true, ..plain },
            "boolean" => Shape { boolean: true, ..plain },
            "char" => Shape { letters: Some((1, 1)), ..plain },
            "String" => Shape { letters: Some((0, usize::MAX)), ..plain },
            "void" => Shape { none: true, ..plain },
            "Optional" => inner(0),
            name if name.ends_with("Map") => {
                Shape { entries: Some(Box::new((inner(0), inner(1)))), ..plain }
            }
            name if name.ends_with("Set") => {
                Shape { set: true, list: false, ..Shape::list_of(inner(0)) }
            }
            name if name == "[]" || self.is_collection() => Shape::list_of(inner(0)),
            name => parts(name).map_or(plain, |fields| {
                Shape::tuple_of(fields.iter().map(|field| field.shape(&|_| None)).collect())
            }),
        }
    }
}
