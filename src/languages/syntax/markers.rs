//! Puts a marker before each statement, so that a program prints the lines that it runs.
//!
//! A language gives `graderAt(site)` and `graderSaw(site, name, value)`. What they print is
//! described in [`crate::judge::hints::marked`].

use std::iter::successors;
use std::ops::Range;

use itertools::Itertools;

use super::wrapping::Wrap;
use super::{Grammar, Node, Tree};
use crate::judge::hints::marked::{Marked, Site};

/// The nodes whose children are statements in a row.
const BLOCKS: [&str; 9] = [
    "compound_statement",
    "block",
    "statement_block",
    "constructor_body",
    "program",
    "case_statement",
    "switch_block_statement_group",
    "switch_case",
    "switch_default",
];
/// The statements whose kind does not end in `_statement`.
const OTHER_STATEMENTS: [&str; 5] = [
    "declaration",
    "local_variable_declaration",
    "lexical_declaration",
    "variable_declaration",
    "switch_expression",
];
const IDLE: [&str; 4] =
    ["empty_statement", "case_statement", "import_statement", "export_statement"];

struct Marking<'a> {
    owner: &'a str,
    sites: Vec<Site>,
    wraps: Vec<Wrap>,
}

/// The top level is marked only if the program `is_whole`, since a call does not run it.
pub fn marked(grammar: &Grammar, text: &str, is_whole: bool) -> Option<Marked> {
    let tree = Tree::parse(grammar, text);
    // A run that depends on chance would not be that of the failure.
    if tree.has_errors || tree.root().descendants().any(draws) {
        return None;
    }
    let mut marking = Marking { owner: grammar.markers.owner, sites: vec![], wraps: vec![] };
    for node in tree.root().descendants().filter(|node| is_whole || function(*node).is_some()) {
        if let Some(outer) = node.parent().filter(|_| node.is_field("body")) {
            marking.body(outer, node);
        }
        if is_statement(node) {
            marking.statement(node);
        }
    }
    Some(Marked { source: grammar.markers.wrapped(text, marking.wraps), sites: marking.sites })
}

impl Marking<'_> {
    fn statement(&mut self, node: Node) {
        let (at, saw) = self.markers(node, node, assigned(node));
        // In JavaScript a statement may lack its semicolon.
        let saw = if saw.is_empty() { saw } else { format!("; {saw}") };
        self.wraps.push(match node.parent().is_some_and(is_block) {
            true => (code(node), at, saw),
            false => (code(node), format!("{{ {at}"), saw + " }"),
        });
    }

    /// Marks the first line of a loop for each round, and that of a function for each call.
    fn body(&mut self, outer: Node, body: Node) {
        if outer.is_loop() {
            let (at, saw) = self.markers(outer, body, counters(outer));
            self.wraps.push((code(body), format!("{{ {at}{saw}"), " }".to_owned()));
        } else if let Some(list) = parameters(outer)
            && is_block(body)
            && body.child("explicit_constructor_invocation").is_none()
        {
            let names = list.children().filter_map(declared).collect();
            let (at, saw) = self.markers(outer, body, names);
            let start = body.characters().start;
            self.wraps.push((start..start + 1, String::new(), at + &saw));
        }
    }

    /// The code that reports the line of `node`, and the code that reports the values of `names`.
    fn markers(&mut self, node: Node, within: Node, names: Vec<&str>) -> (String, String) {
        let (owner, site) = (self.owner, self.sites.len());
        let line = node.field("name").unwrap_or(node).line();
        let function = function(within).map(|it| it.range().start);
        self.sites.push(Site { line, function });
        let saw =
            names.iter().unique().map(|it| format!("{owner}graderSaw({site}, \"{it}\", {it}); "));
        (format!("{owner}graderAt({site}); "), saw.collect())
    }
}

fn is_block(node: Node) -> bool {
    BLOCKS.contains(&node.kind())
}

/// Whether it does something, and stands where another statement can go before it.
fn is_statement(node: Node) -> bool {
    let (kind, Some(parent)) = (node.kind(), node.parent()) else { return false };
    let is_branch = ["body", "consequence", "alternative"].iter().any(|it| node.is_field(it))
        && parent.kind().ends_with("_statement")
        || parent.kind() == "else_clause";
    let is_idle = IDLE.contains(&kind)
        || is_block(node)
        || kind.ends_with("declaration") && !node.text().contains('=')
        || node.text().starts_with(';')
        || node.text().trim_start_matches(['"', '\'']).starts_with("use strict");
    (kind.ends_with("_statement") || OTHER_STATEMENTS.contains(&kind))
        && (is_block(parent) || is_branch)
        && !is_idle
}

/// Its characters, less a comment at its end.
fn code(node: Node) -> Range<usize> {
    let is_token = |it: &Node| it.tokens().next().is_none() && !it.kind().ends_with("comment");
    node.characters().start
        ..node.descendants().filter(is_token).last().unwrap_or(node).characters().end
}

fn draws(node: Node) -> bool {
    let name = || node.text().to_lowercase();
    node.is_name() && (name() == "rand" || name().contains("random"))
}

fn parameters(node: Node) -> Option<Node> {
    let mut declarators = successors(Some(node), |it| it.field("declarator"));
    node.field("body").and_then(|_| declarators.find_map(|it| it.field("parameters")))
}

/// The outermost function that `node` lies in.
fn function(node: Node) -> Option<Node> {
    node.ancestors().filter(|it| parameters(*it).is_some() || it.kind() == "arrow_function").last()
}

/// The variable that a parameter or a declarator names.
fn declared(node: Node<'_>) -> Option<&str> {
    let fields = ["declarator", "name", "left"];
    let last =
        successors(Some(node), |it| fields.iter().find_map(|field| it.field(field))).last()?;
    (last.kind() == "identifier").then(|| last.text())
}

/// The variables that surely have a new value after `node`.
fn assigned<'t>(node: Node<'t>) -> Vec<&'t str> {
    match node.kind() {
        "expression_statement" | "comma_expression" | "sequence_expression" => {
            node.children().flat_map(assigned).collect()
        }
        kind if kind.ends_with("declaration") => {
            node.children().filter(|it| it.field("value").is_some()).filter_map(declared).collect()
        }
        "assignment_expression" | "augmented_assignment_expression" | "update_expression" => {
            let is_item = |it: &Node| ["array_access", "subscript_expression"].contains(&it.kind());
            let inner = |it: &Node<'t>| it.children().next().filter(|_| is_item(it));
            let inward = successors(node.children().next(), inner);
            Vec::from_iter(inward.last().filter(|it| it.kind() == "identifier").map(Node::text))
        }
        // A function that is given a variable's address mostly fills it in, as `scanf` does.
        "call_expression" => {
            let is_address =
                |it: &Node| it.kind() == "pointer_expression" && it.text().starts_with('&');
            let addresses = node.items_of("arguments").filter(is_address);
            addresses.filter_map(|it| declared(it.field("argument")?)).collect()
        }
        _ => Vec::new(),
    }
}

/// The variables to which the first line of a loop gives a value.
fn counters(node: Node<'_>) -> Vec<&str> {
    let first = node.fields("initializer").chain(node.fields("init")).flat_map(assigned);
    first.chain(declared(node)).collect()
}
