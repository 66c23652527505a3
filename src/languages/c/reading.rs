//! The functions of a C source, with their types.

use itertools::Itertools;

use super::types::{Number, Type};
use crate::judge::program::Program;
use crate::languages::harness;
use crate::languages::syntax::{Definition, DefinitionKind, Grammar, Node, Support, Tree};

pub static GRAMMAR: Grammar = Grammar {
    #[cfg(target_os = "linux")]
    parser: Some(|| tree_sitter_c::LANGUAGE.into()),
    #[cfg(target_family = "wasm")]
    parser: None,
    keywords: "true false NULL",
    runs: 600,
    switches: Support {
        owner: "",
        before: "static int graderIs(int); static void graderRound(void);\n#line 1\n",
        after: include_str!("inside/switches.c"),
    },
    markers: Support {
        owner: "",
        before: include_str!("inside/markers.h"),
        after: include_str!("inside/markers.c"),
    },
    definition,
    synonyms: &[("sorted", "qsort"), ("sort", "qsort")],
};

/// A type that is nested more deeply, as one that holds itself is, can take no value of a task.
const DEEPEST: usize = 8;

fn definition(node: Node) -> Option<Definition> {
    let (name, kind) = match node.kind() {
        "function_definition" => (declared_name(node)?, DefinitionKind::Function(None)),
        "preproc_def" | "preproc_function_def" => (node.field("name")?, DefinitionKind::Value),
        _ => return None,
    };
    Some(Definition { name: name.text(), node, kind, is_member: false })
}

/// A declarator, then the one within it, and so on to the name.
fn declarators(outer: Option<Node>) -> impl Iterator<Item = Node> {
    std::iter::successors(outer, |node| match node.kind() {
        "parenthesized_declarator" => node.children().next(),
        _ => node.field("declarator"),
    })
}

pub fn declared_name(node: Node) -> Option<Node> {
    declarators(Some(node)).last()
}

/// How many stars stand before the name of a function.
pub fn stars(function: Node) -> usize {
    let all = declarators(function.field("declarator"));
    all.take_while(|it| it.kind() == "pointer_declarator").count()
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<Variable>,
    pub answer: Type,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub kind: Type,
    pub is_constant: bool,
}

impl Function {
    pub fn prototype(&self) -> String {
        let declare = |it: &Variable| {
            format!("{}{}", if it.is_constant { "const " } else { "" }, it.kind.declare(&it.name))
        };
        let all = self.parameters.iter().map(declare).join(", ");
        let all = if all.is_empty() { "void" } else { &all };
        self.answer.declare(&format!("{}({all})", self.name))
    }
}

/// The main file, and then the headers.
pub struct Source(Vec<Tree>);

impl Source {
    pub fn read<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        Self(texts.into_iter().map(|text| Tree::parse(&GRAMMAR, text)).collect())
    }

    pub fn of(program: &Program) -> Self {
        let headers = harness::sources(program, ".h");
        Self::read([&*program.source].into_iter().chain(headers.iter().map(|it| &*it.1)))
    }

    /// Those of the main file.
    pub fn functions(&self) -> Vec<Function> {
        let all = GRAMMAR.definitions(&self.0[0]).into_iter().filter(Definition::is_function);
        all.filter_map(|it| self.function(it.name, it.node)).collect()
    }

    fn function(&self, name: &str, node: Node) -> Option<Function> {
        let mut all = declarators(node.field("declarator"));
        let list = all.find(|it| it.kind() == "function_declarator")?.field("parameters")?;
        let parameter = |node: Node| {
            let own = node.field("declarator").and_then(declared_name)?.text();
            Some(Variable {
                // A variable of the function's name would hide it from the code that calls it.
                name: if own == name { format!("{own}_value") } else { own.to_owned() },
                kind: self.declared(node, node.field("declarator"), 0),
                is_constant: node.children().any(|child| child.text() == "const"),
            })
        };
        let parameters = list.children().filter_map(parameter).collect();
        let answer = (0..stars(node)).fold(self.base(node.field("type")?, 0), |it, _| it.pointer());
        Some(Function { name: name.to_owned(), parameters, answer })
    }

    /// The type that `declaration` gives to the name in `declarator`.
    fn declared(&self, declaration: Node, declarator: Option<Node>, depth: usize) -> Type {
        let base =
            declaration.field("type").map_or(Type::named("int"), |node| self.base(node, depth));
        declarators(declarator).take(DEEPEST).fold(base, |inner, node| match node.kind() {
            "pointer_declarator" => inner.pointer(),
            "array_declarator" => Type::Array(Box::new(inner), node.text_of("size").to_owned()),
            "function_declarator" => Type::Other("function".to_owned()),
            _ => inner,
        })
    }

    fn base(&self, node: Node, depth: usize) -> Type {
        let name = match node.kind().strip_suffix("_specifier") {
            Some(keyword @ ("struct" | "enum")) => format!("{keyword} {}", node.text_of("name")),
            _ => node.text().to_owned(),
        };
        let known = match node.kind() {
            _ if depth > DEEPEST / 2 => Type::number(&name),
            "enum_specifier" => Some(Type::Number(name.clone(), Number::Whole(32))),
            "struct_specifier" => {
                self.fields(node, depth).map(|all| Type::Struct(name.clone(), all))
            }
            _ if name == "void" => Some(Type::Void),
            _ => self.alias(&name, depth).or_else(|| Type::number(&name)),
        };
        // CS50's header, which may be installed on the machine, has this name for text.
        let text = || (name == "string").then(|| Type::named("char").pointer());
        known.or_else(text).unwrap_or(Type::Other(name))
    }

    fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.0.iter().flat_map(|tree| tree.root().descendants())
    }

    fn fields(&self, node: Node, depth: usize) -> Option<Vec<(String, Type)>> {
        let is_same =
            |it: &Node| it.kind() == node.kind() && it.text_of("name") == node.text_of("name");
        let body = node
            .field("body")
            .or_else(|| self.nodes().filter(is_same).find_map(|it| it.field("body")))?;
        let fields =
            body.children().flat_map(|line| line.fields("declarator").map(move |it| (line, it)));
        let field = |(line, it)| {
            Some((declared_name(it)?.text().to_owned(), self.declared(line, Some(it), depth + 1)))
        };
        fields.map(field).collect()
    }

    /// What a `typedef` or a `#define` has given this name.
    fn alias(&self, name: &str, depth: usize) -> Option<Type> {
        let own = self.nodes().find_map(|node| match node.kind() {
            "preproc_def" if node.text_of("name") == name => {
                Type::number(node.text_of("value").trim())
            }
            "type_definition" => {
                let is_it = |it: &Node| declared_name(*it).is_some_and(|own| own.text() == name);
                let declarator = node.fields("declarator").find(is_it)?;
                Some(self.declared(node, Some(declarator), depth + 1))
            }
            _ => None,
        })?;
        Some(match own {
            Type::Number(_, kind) => Type::Number(name.to_owned(), kind),
            Type::Struct(_, fields) => Type::Struct(name.to_owned(), fields),
            other => other,
        })
    }
}
