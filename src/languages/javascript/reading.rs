//! What a JavaScript source declares.

use crate::judge::language::Declaration;
use crate::judge::program::signature::Parameter;
use crate::languages::syntax::{Definition, DefinitionKind, Grammar, Node, Support, Tree};

pub static GRAMMAR: Grammar = Grammar {
    #[cfg(any(target_os = "linux", target_family = "wasm"))]
    parser: Some(|| tree_sitter_javascript::LANGUAGE.into()),
    keywords: "true false null",
    runs: 90,
    switches: Support { owner: "", before: "", after: include_str!("inside/switches.js") },
    markers: Support { owner: "", before: "", after: include_str!("inside/markers.js") },
    definition,
    synonyms: &[
        ("sorted", "sort"),
        ("sorted", "toSorted"),
        ("sort", "toSorted"),
        ("reversed", "reverse"),
        ("reverse", "toReversed"),
        ("raise", "throw"),
    ],
};

const FUNCTIONS: [&str; 3] = ["arrow_function", "function_expression", "generator_function"];

/// Whether it lies in no function and no class.
fn is_outermost(node: Node) -> bool {
    !node.ancestors().any(|outer| outer.field("body").is_some())
}

/// The function or value that a definition gives a name.
fn defined(node: Node) -> Node {
    node.field("value").or(node.field("right")).unwrap_or(node)
}

fn definition(node: Node) -> Option<Definition> {
    let name = match node.kind() {
        "function_declaration" | "generator_function_declaration" => node.field("name"),
        "class_declaration" | "method_definition" => node.field("name"),
        "variable_declarator" if is_outermost(node) => node.field("name").filter(|it| it.is_name()),
        "pair" if is_outermost(node) => node.field("key"),
        "assignment_expression" if is_outermost(node) => {
            node.field("left").map(|left| left.field("property").unwrap_or(left))
        }
        _ => None,
    }?;
    let kind = match defined(node).kind() {
        "class" | "class_declaration" => DefinitionKind::Class,
        kind if FUNCTIONS.contains(&kind) || node.field("body").is_some() => {
            DefinitionKind::Function(None)
        }
        _ if node.kind() == "variable_declarator" => DefinitionKind::Value,
        _ => return None,
    };
    let is_member = node.parent_kind() == "class_body";
    Some(Definition { name: name.text(), node, kind, is_member })
}

/// Those that a call from outside the file could use.
pub fn names(source: &str) -> Vec<String> {
    let tree = Tree::parse(&GRAMMAR, source);
    let all = GRAMMAR.definitions(&tree).into_iter();
    all.filter(|it| is_outermost(it.node)).map(|it| it.name.to_owned()).collect()
}

pub fn declarations(source: &str) -> Vec<Declaration> {
    let tree = Tree::parse(&GRAMMAR, source);
    let declare = |Definition { name, node, is_member, .. }: Definition| {
        let class = node.ancestors().nth(1).filter(|_| is_member).map(|it| it.text_of("name"));
        let function = defined(node);
        let listed = function.items_of("parameters");
        let parameters = listed.chain(function.field("parameter")).map(|parameter| {
            let name = parameter.descendants().find(|it| it.is_name()).map_or("value", Node::text);
            Parameter { name: name.to_owned(), ..Parameter::default() }
        });
        Declaration {
            name: class.filter(|_| name == "constructor").unwrap_or(name).to_owned(),
            class: class.map(str::to_owned),
            parameters: parameters.collect(),
            is_private: name.starts_with(['_', '#']) || name == "main",
            ..Declaration::default()
        }
    };
    let all = GRAMMAR.definitions(&tree).into_iter();
    let is_callable = |it: &Definition| it.is_function() && (it.is_member || is_outermost(it.node));
    all.filter(is_callable).map(declare).collect()
}
