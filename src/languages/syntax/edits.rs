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
        let changes = nodes.iter().flat_map(|node| [slips(*node), others(*node)].concat());
        let edits = changes.chain(alike(&nodes)).map(|(kind, size, parts)| Edit {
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
            if is_whole_program || name != "main" {
                let smallest = slips(node).into_iter().filter(|(_, size, _)| *size == 1);
                all.extend(smallest.flat_map(|it| splices(&it.2)).map(|it| (name.to_owned(), it)));
            }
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
    let is_constant = |it: Node| match it.kind() {
        "switch_label" | "array_declarator" | "enumerator" | "annotation" | "preproc_def" => true,
        "declaration" => {
            it.child("storage_class_specifier").is_some() || it.ancestors().count() == 1
        }
        _ => it.is_field("value") && it.parent_kind() == "case_statement",
    };
    node.is_named() && !node.outward().any(is_constant)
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
    let (kind, parent) = (node.kind(), node.parent_kind());
    let operator = node.field("operator").filter(|_| {
        kind != "unary_expression" && kind != "pointer_expression" && !node.is_field("update")
    });
    let swaps = operator.and_then(|own| Some((own, SWAPS.iter().find(|it| it.0 == own.text())?)));
    let is_number = kind.starts_with("number") || kind == "decimal_integer_literal";
    let one = |kind, text: String| vec![changed(kind, 1, node, text)];
    match (kind, node.text().parse::<i32>().map(i64::from), swaps) {
        (.., Some((_, ("+" | "+=", ..)))) if node.text().contains(['"', '`']) => Vec::new(),
        (.., Some((own, (_, kind, others)))) => {
            let texts = others.iter().map(|other| with(node, own, other));
            texts.enumerate().map(|(rank, text)| changed(kind, 1 + rank / 2, node, text)).collect()
        }
        (_, Ok(number), _) if is_number => {
            let value =
                |new: i64| changed("value", 1 + usize::from(new < 0), node, new.to_string());
            vec![value(number + 1), value(number - 1)]
        }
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
    let is_operand = ["binary_expression", "return_statement"].contains(&parent.kind())
        || ["index", "right", "value"].iter().any(|field| node.is_field(field));
    if node.kind() == "identifier" && (is_argument || is_operand) {
        all.extend(same_type(node).into_iter().map(|name| changed("name", 2, node, name.into())));
    }
    let is_bound = node.is_field("right") && parent.is_field("condition");
    if (is_bound || node.is_field("index")) && text.parse::<i32>().is_err() {
        let kind = if is_bound { "bounds" } else { "index" };
        all.extend(["+", "-"].map(|sign| changed(kind, 2, node, format!("{text} {sign} 1"))));
    }
    let (left, right) = (node.text_of("left"), node.text_of("right"));
    let mut add = |kind, size, text: String| all.push(changed(kind, size, node, text));
    match (node.kind(), node.text_of("operator")) {
        ("binary_expression", "&&" | "||") => {
            add("condition", 2, left.to_owned());
            add("condition", 2, right.to_owned());
        }
        ("binary_expression", "/") => add("calculation", 3, format!("1.0 * {text}")),
        ("assignment_expression", _) if parent.is_field("condition") => {
            add("comparison", 1, format!("{left} == {right}"));
        }
        ("assignment_expression", "=" | "") if parent.kind() == "expression_statement" => {
            add("assignment", 3, format!("{left} += {right}"));
        }
        ("expression_statement", _) if !text.contains('=') => add("extra", 3, ";".to_owned()),
        ("call_expression" | "method_invocation", _) => {
            let pairs = node.items_of("arguments").tuple_windows();
            for (one, next) in pairs.filter(|(one, _)| !one.kind().contains("string")) {
                let swapped = vec![(one, next.text().to_owned()), (next, one.text().to_owned())];
                all.push(("call", 3, swapped));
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
    let slips = [&[less][..], &[more], &[less, more], &[("<=", "<")], &[(">=", ">")]];
    slips.into_iter().filter_map(swapped).collect()
}

/// The other variables that can be used at `used`, and are declared with the same type.
fn same_type<'t>(used: Node<'t>) -> Vec<&'t str> {
    let is_declaration =
        |it: &Node| it.kind().ends_with("declaration") || it.kind().contains("parameter");
    let is_scope = |it: &Node| {
        it.field("body").is_some()
            || it.kind().ends_with("block")
            || it.kind() == "compound_statement"
    };
    let declared = |name: Node<'t>| {
        let (declaration, parent) =
            (name.ancestors().take(3).find(is_declaration)?, name.parent_kind());
        let is_declared =
            name.is_field("declarator") || name.is_field("name") || parent == "formal_parameters";
        let is_variable = declaration.field("body").is_none() && parent != "function_declarator";
        let is_seen = declaration.ancestors().find(is_scope).is_none_or(|it| it.contains(used))
            && declaration.range().end <= used.range().start;
        let shape = ["array_declarator", "pointer_declarator"].map(|kind| kind == parent);
        let kind = (declaration.text_of("type"), shape);
        (is_declared && is_variable && is_seen).then_some((name.text(), kind))
    };
    let nodes = used.outward().last().into_iter().flat_map(Node::descendants);
    let all = Vec::from_iter(nodes.filter(|it| it.kind() == "identifier").filter_map(declared));
    let own = all.iter().rfind(|(name, _)| *name == used.text()).map(|(_, kind)| kind);
    let others = all.iter().filter(|(name, kind)| Some(kind) == own && *name != used.text());
    others.map(|(name, _)| *name).unique().take(8).collect()
}
