//! What a Java source declares.

use itertools::Itertools;

use super::types::Type;
use crate::base::spelling;
use crate::judge::language::Declaration;
use crate::judge::program::signature::Parameter;
use crate::languages::syntax::{
    Definition, DefinitionKind, Grammar, Node, Support, Tree, rewritten, words,
};

pub static GRAMMAR: Grammar = Grammar {
    #[cfg(target_os = "linux")]
    parser: Some(|| tree_sitter_java::LANGUAGE.into()),
    #[cfg(target_family = "wasm")]
    parser: None,
    keywords: "true false",
    runs: 60,
    switches: Support {
        owner: "GraderSwitches.",
        before: "",
        after: include_str!("inside/GraderSwitches.java"),
    },
    markers: Support {
        owner: "GraderMarkers.",
        before: "",
        after: include_str!("inside/GraderMarkers.java"),
    },
    definition,
    synonyms: &[
        ("sorted", "sort"),
        ("sort", "parallelSort"),
        ("reversed", "reverse"),
        ("raise", "throw"),
    ],
};

const CLASSES: [&str; 4] =
    ["class_declaration", "record_declaration", "enum_declaration", "interface_declaration"];

fn has_modifier(node: Node, word: &str) -> bool {
    node.child("modifiers").is_some_and(|all| all.child(word).is_some())
}

/// The name of the innermost class that `node` is or lies in, after those of the classes around it.
fn class_path(node: Node) -> String {
    let classes = node.outward().filter(|it| CLASSES.contains(&it.kind()));
    classes.map(|it| it.text_of("name")).collect_vec().iter().rev().join(".")
}

fn definition(node: Node) -> Option<Definition> {
    let count = || node.field("parameters").map(|list| list.children().count());
    let (kind, modified) = match node.kind() {
        "method_declaration" | "constructor_declaration" => {
            (DefinitionKind::Function(count()), node)
        }
        "variable_declarator" => {
            (DefinitionKind::Value, node.parent().filter(|it| it.kind() == "field_declaration")?)
        }
        kind if CLASSES.contains(&kind) => (DefinitionKind::Class, node),
        _ => return None,
    };
    let is_member = kind != DefinitionKind::Class && !has_modifier(modified, "static");
    Some(Definition { name: node.text_of("name"), node, kind, is_member })
}

pub struct Source(Tree);

/// A method, a constructor or a field.
pub struct Member {
    pub name: String,
    /// With the classes that it lies within, as in `Game.Board`.
    pub class: String,
    pub parameters: Option<Vec<(String, Type)>>,
    pub answer: Type,
    pub is_static: bool,
    pub is_private: bool,
}

impl Source {
    pub fn read(source: &str) -> Self {
        Self(Tree::parse(&GRAMMAR, source))
    }

    /// The class after which the file must be named.
    pub fn public_class(&self) -> Option<String> {
        let mut classes = self.0.root().children().filter(|node| CLASSES.contains(&node.kind()));
        let by_tree =
            classes.find(|class| has_modifier(*class, "public")).map(|it| it.text_of("name"));
        // In a file with a bracket too few, the class is no node.
        let mut triples = words(self.0.source()).tuple_windows().filter(|_| self.0.has_errors);
        let by_words =
            triples.find_map(|(a, b, name)| ([a, b] == ["public", "class"]).then_some(name));
        by_tree.or(by_words).map(str::to_owned)
    }

    /// The source with nothing in its `main`, and without the imports that only that used.
    pub fn without_main(&self) -> Option<String> {
        let all = || self.0.root().descendants();
        let mains =
            all().filter(|it| it.kind() == "method_declaration" && it.text_of("name") == "main");
        let bodies = Vec::from_iter(mains.filter_map(|main| main.field("body")));
        let is_idle = |import: &Node| {
            let name = import.descendants().filter(|node| node.is_name()).last().map(Node::text);
            let is_elsewhere =
                |node: &Node| bodies.iter().chain([import]).all(|it| !it.contains(*node));
            import.child("asterisk").is_none()
                && !all().filter(is_elsewhere).any(|node| Some(node.text()) == name)
        };
        let imports = all().filter(|node| node.kind() == "import_declaration").filter(is_idle);
        let edits = imports.map(|import| (import.range(), String::new()));
        let edits = Vec::from_iter(edits.chain(bodies.iter().map(|it| (it.range(), "{}".into()))));
        (!edits.is_empty() && !self.0.has_errors).then(|| rewritten(self.0.source(), edits))
    }

    pub fn members(&self) -> Vec<Member> {
        let mut members = Vec::new();
        for Definition { name, node, kind, is_member } in GRAMMAR.definitions(&self.0) {
            let is_record = node.kind() == "record_declaration";
            if kind == DefinitionKind::Class && !is_record {
                continue;
            }
            let parameters =
                node.field("parameters").map(|it| it.children().map(parameter).collect());
            let typed = node.parent().filter(|_| kind == DefinitionKind::Value).unwrap_or(node);
            members.push(Member {
                name: name.to_owned(),
                class: class_path(node),
                parameters,
                answer: Type::declared(typed.field("type"), node),
                is_static: !is_member && !is_record,
                is_private: has_modifier(typed, "private"),
            });
        }
        members
    }

    /// The full name of an enum of this name, and its constants.
    pub fn constants(&self, name: &str) -> Option<(String, Vec<&str>)> {
        let mut all = self.0.root().descendants();
        let own = all.find(|it| it.kind() == "enum_declaration" && it.text_of("name") == name)?;
        let constants = own.descendants().filter(|node| node.kind() == "enum_constant");
        Some((class_path(own), constants.map(|constant| constant.text_of("name")).collect()))
    }

    pub fn declarations(&self) -> Vec<Declaration> {
        let members = self.members();
        let parts = |class: &str| {
            let mut constructors = members.iter().filter(|it| it.name == class);
            let parameters = constructors.find_map(|it| it.parameters.as_ref())?;
            Some(parameters.iter().map(|(_, kind)| kind.clone()).collect())
        };
        let declare = |member: &Member| {
            let parameter = |(name, kind): &(String, Type)| Parameter {
                name: name.clone(),
                shape: kind.shape(&parts),
            };
            let class = member.class.rsplit('.').next().filter(|_| !member.is_static);
            Some(Declaration {
                name: member.name.clone(),
                class: class.map(str::to_owned),
                parameters: member.parameters.as_ref()?.iter().map(parameter).collect(),
                answer: member.answer.shape(&parts),
                is_private: member.is_private || member.name == "main",
            })
        };
        members.iter().filter_map(declare).collect()
    }

    /// A function may be a method that is not static, so every method's name is among them.
    pub fn names(&self) -> Vec<String> {
        let all = GRAMMAR.definitions(&self.0).into_iter();
        all.filter(|it| it.kind != DefinitionKind::Value).map(|it| it.name.to_owned()).collect()
    }
}

fn parameter(node: Node) -> (String, Type) {
    match node.child("variable_declarator") {
        Some(name) => {
            let kind = node.children().find(|child| child.kind() != "modifiers");
            (name.text_of("name").to_owned(), Type::declared(kind, name).array())
        }
        None => (node.text_of("name").to_owned(), Type::declared(node.field("type"), node)),
    }
}

impl Member {
    pub fn is_called(&self, name: &str, arguments: usize) -> bool {
        spelling::fits(name, &self.name)
            && self.parameters.as_ref().map(Vec::len) == Some(arguments)
    }
}
