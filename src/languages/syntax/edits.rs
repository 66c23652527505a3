//! The small edits of a syntax tree, for hints and for `check --strength`.
//!
//! Each takes the place of whole expressions or statements, so that [`together`] can put any number
//! of them in one program.

use std::ops::Range;

use itertools::Itertools;

use super::{Definition, Grammar, Node, Tree, markers, together};
use crate::base::spelling;
use crate::judge::hints::edit::{Edit, Splice};
use crate::judge::hints::marked::Marked;
use crate::judge::language::{EditQuery, Editor};
use crate::judge::program::{Program, Runner};

/// Each operator with the kind of its edits, and what may take its place, the likeliest first.
const SWAPS: [(&str, &str, &[&str]); 20] = [
    ("<", "comparison", &["<=", ">", ">="]),
    ("<=", "comparison", &["<", ">=", "=="]),
    (">", "comparison", &[">=", "<", "!="]),
    (">=", "comparison", &[">", "<=", "=="]),
    ("==", "comparison", &["!="]),
    ("!=", "comparison", &["=="]),
    ("===", "comparison", &["!=="]),
    ("!==", "comparison", &["==="]),
    ("+", "calculation", &["-", "*"]),
    ("-", "calculation", &["+"]),
    ("*", "calculation", &["+", "/"]),
    ("/", "calculation", &["*", "%"]),
    ("%", "calculation", &["/"]),
    ("^", "calculation", &["&"]),
    ("&&", "condition", &["||"]),
    ("||", "condition", &["&&"]),
    ("+=", "assignment", &["=", "-="]),
    ("-=", "assignment", &["=", "+="]),
    ("*=", "assignment", &["=", "+="]),
    ("^=", "assignment", &["&="]),
];

/// A kind, a size, and the new text of some nodes.
type Change<'t> = (&'static str, usize, Vec<(Node<'t>, String)>);

impl Editor for Grammar {
    fn keywords(&self) -> &'static str {
        self.keywords
    }

    fn edits(&self, _: &mut dyn Runner, query: &EditQuery) -> Option<Vec<Edit>> {
        let tree = Tree::parse(self, &query.program.source);
        let all = self.definitions(&tree);
        let is_other = |it: &Definition| {
            it.name == "main" || query.others.iter().any(|name| spelling::fits(name, it.name))
        };
        let is_own = |node: &Node| {
            query.subject.is_empty()
                || all.iter().rfind(|it| it.node.contains(*node)).is_some_and(|it| !is_other(it))
        };
        let nodes =
            Vec::from_iter(tree.root().descendants().filter(|node| is_own(node) && is_code(*node)));
        let changes = nodes
            .iter()
            .flat_map(|node| [slips(*node), others(*node)].concat())
            .chain(alike(&nodes));
        let edits = changes.map(|(kind, size, parts)| Edit {
            kind: kind.to_owned(),
            line: parts[0].0.line(),
            size,
            splices: splices(&parts),
        });
        (!tree.has_errors).then(|| edits.sorted_by_key(|edit| edit.size).collect())
    }

    fn runs(&self, _: &Program) -> usize {
        self.runs
    }

    fn together(&self, program: &Program, applied: &[Edit], edits: &[Edit]) -> Option<String> {
        Some(together::source(self, &program.source, applied, edits))
    }

    fn marked(&self, program: &Program, is_whole: bool) -> Option<Marked> {
        markers::marked(self, &program.source, is_whole)
    }

    fn mutants(&self, _: &mut dyn Runner, program: &Program) -> Option<Vec<(String, Splice)>> {
        let (tree, mut all) = (Tree::parse(self, &program.source), Vec::new());
        let definitions = self.definitions(&tree);
        let is_whole_program = definitions.iter().all(|it| !it.is_function() || it.name == "main");
        for node in tree.root().descendants().filter(|node| is_code(*node)) {
            let function =
                definitions.iter().rfind(|it| it.is_function() && it.node.contains(node));
            let name = function.map_or("main", |it| it.name);
            let own = slips(node)
                .into_iter()
                .filter(|it| it.1 == 1 && (is_whole_program || name != "main"));
            all.extend(
                own.flat_map(|(_, _, parts)| splices(&parts))
                    .map(|splice| (name.to_owned(), splice)),
            );
        }
        (!tree.has_errors).then_some(all)
    }
}

fn splices(parts: &[(Node, String)]) -> Vec<Splice> {
    let splice = |(node, text): &(Node, String)| {
        let Range { start, end } = node.characters();
        Splice { start, end, text: text.clone() }
    };
    parts.iter().map(splice).collect()
}

/// Whether it is worked out when the program runs, and need not be known to the compiler.
fn is_code(node: Node) -> bool {
    let is_constant = |it: Node| {
        ["switch_label", "array_declarator", "enumerator", "annotation", "preproc_def"]
            .contains(&it.kind())
            || it.is_field("value")
                && it.parent().is_some_and(|outer| outer.kind() == "case_statement")
            || it.kind() == "declaration"
                && (it.child("storage_class_specifier").is_some() || it.ancestors().count() == 1)
    };
    node.is_named() && ![node].into_iter().chain(node.ancestors()).any(is_constant)
}

/// `node` with `text` in the place of `part`.
fn with(node: Node, part: Node, text: &str) -> String {
    let (start, end) =
        (part.range().start - node.range().start, part.range().end - node.range().start);
    format!("{}{text}{}", &node.text()[..start], &node.text()[end..])
}

/// An expression that is a statement by itself can only be changed as a statement.
fn changed<'t>(kind: &'static str, size: usize, node: Node<'t>, text: String) -> Change<'t> {
    match node.parent().filter(|outer| outer.kind() == "expression_statement") {
        Some(statement) => (kind, size, vec![(statement, text + ";")]),
        None => (kind, size, vec![(node, text)]),
    }
}

/// A wrong operator or constant, and a jump too many.
fn slips(node: Node) -> Vec<Change> {
    let (kind, parent) = (node.kind(), node.parent().map_or("", Node::kind));
    let operator = node.field("operator").filter(|_| {
        kind != "unary_expression" && kind != "pointer_expression" && !node.is_field("update")
    });
    let swaps = operator.and_then(|own| Some((own, SWAPS.iter().find(|it| it.0 == own.text())?)));
    let is_number = kind.starts_with("number") || kind == "decimal_integer_literal";
    let one = |kind, text: String| vec![changed(kind, 1, node, text)];
    match (kind, node.text().parse::<i32>().map(i64::from), swaps) {
        (.., Some((_, ("+" | "+=", ..)))) if node.text().contains(['"', '`']) => Vec::new(),
        (.., Some((own, (_, kind, others)))) => others
            .iter()
            .enumerate()
            .map(|(rank, other)| changed(kind, 1 + rank / 2, node, with(node, own, other)))
            .collect(),
        (_, Ok(number), _) if is_number => [number + 1, number - 1]
            .into_iter()
            .map(|other| changed("value", 1 + usize::from(other < 0), node, other.to_string()))
            .collect(),
        ("true", ..) if parent != "parenthesized_expression" => one("value", "false".to_owned()),
        ("false", ..) => one("value", "true".to_owned()),
        ("unary_expression", ..) => {
            node.children().flat_map(|inner| one("condition", inner.text().to_owned())).collect()
        }
        ("break_statement" | "continue_statement", ..) => one("extra", ";".to_owned()),
        _ => Vec::new(),
    }
}

/// A wrong name, a bound that is one off, arguments in the wrong order, and the like.
fn others(node: Node) -> Vec<Change> {
    let Some(parent) = node.parent() else { return Vec::new() };
    let (text, mut all) = (node.text(), Vec::new());
    let is_argument = ["argument_list", "arguments"].contains(&parent.kind());
    let is_operand = parent.kind() == "binary_expression"
        || node.is_field("index")
        || node.is_field("right")
        || node.is_field("value");
    if node.kind() == "identifier"
        && (is_argument || is_operand || parent.kind() == "return_statement")
    {
        all.extend(
            node.same_type().into_iter().map(|name| changed("name", 2, node, name.to_owned())),
        );
    }
    let is_bound = node.is_field("right") && parent.is_field("condition");
    if (is_bound || node.is_field("index")) && text.parse::<i32>().is_err() {
        let kind = if is_bound { "bounds" } else { "index" };
        all.extend(["+", "-"].map(|sign| changed(kind, 2, node, format!("{text} {sign} 1"))));
    }
    let (left, right) = (node.text_of("left"), node.text_of("right"));
    match (node.kind(), node.text_of("operator")) {
        ("binary_expression", "&&" | "||") => {
            all.extend([left, right].map(|own| changed("condition", 2, node, own.to_owned())))
        }
        ("binary_expression", "/") => {
            all.push(changed("calculation", 3, node, format!("1.0 * {text}")))
        }
        ("assignment_expression", _) if parent.is_field("condition") => {
            all.push(changed("comparison", 1, node, format!("{left} == {right}")));
        }
        ("assignment_expression", "=" | "") if parent.kind() == "expression_statement" => {
            all.push(changed("assignment", 3, node, format!("{left} += {right}")));
        }
        ("expression_statement", _) if !text.contains('=') => {
            all.push(("extra", 3, vec![(node, ";".to_owned())]))
        }
        ("call_expression" | "method_invocation", _) => {
            let arguments = node.field("arguments").into_iter().flat_map(Node::children);
            for (one, next) in
                arguments.tuple_windows().filter(|(one, _)| !one.kind().contains("string"))
            {
                all.push((
                    "call",
                    3,
                    vec![(one, next.text().to_owned()), (next, one.text().to_owned())],
                ));
            }
        }
        _ => {}
    }
    all
}

/// Beginners make one slip in every place, such as `<` where each should be `<=`.
fn alike<'t>(nodes: &[Node<'t>]) -> Vec<Change<'t>> {
    let is_test = |node: &&Node| node.kind() == "binary_expression" && !node.is_field("condition");
    let swapped = |pairs: &[(&str, &str)]| {
        let own = nodes.iter().filter(is_test).filter_map(|node| {
            let operator = node.field("operator")?;
            let (_, new) = pairs.iter().find(|(old, _)| *old == operator.text())?;
            Some((*node, with(*node, operator, new)))
        });
        Some(("comparison", 2, own.collect_vec())).filter(|change| change.2.len() > 1)
    };
    let (less, more) = (("<", "<="), (">", ">="));
    [&[less][..], &[more], &[less, more], &[("<=", "<")], &[(">=", ">")]]
        .into_iter()
        .filter_map(swapped)
        .collect()
}

impl<'t> Node<'t> {
    /// The other variables that can be used here, and are declared with the type of this one.
    fn same_type(self) -> Vec<&'t str> {
        let declared = |name: Node<'t>| {
            let is_declared = name.is_field("declarator")
                || name.is_field("name")
                || name.parent()?.kind() == "formal_parameters";
            let declaration = name
                .ancestors()
                .take(3)
                .find(|it| it.kind().ends_with("declaration") || it.kind().contains("parameter"))?;
            let is_variable = declaration.field("body").is_none()
                && name.parent()?.kind() != "function_declarator";
            let scope = declaration.ancestors().find(|it| {
                it.field("body").is_some()
                    || it.kind().ends_with("block")
                    || it.kind() == "compound_statement"
            });
            let is_seen = scope.is_none_or(|scope| scope.contains(self))
                && declaration.range().end <= self.range().start;
            let shape = name
                .parent()
                .map(Node::kind)
                .filter(|kind| ["array_declarator", "pointer_declarator"].contains(kind));
            (is_declared && is_variable && is_seen)
                .then(|| (name.text(), (declaration.text_of("type"), shape)))
        };
        let root = self.ancestors().last().unwrap_or(self);
        let all = Vec::from_iter(
            root.descendants().filter(|it| it.kind() == "identifier").filter_map(declared),
        );
        let Some((_, own)) = all.iter().rfind(|(name, _)| *name == self.text()) else {
            return Vec::new();
        };
        all.iter()
            .filter(|(name, kind)| kind == own && *name != self.text())
            .map(|(name, _)| *name)
            .unique()
            .take(8)
            .collect()
    }
}
