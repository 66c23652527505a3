//! Rewrites a student's source so that it tells the harness what it does. Lines stay in place.
//!
//! Each statement records its line, which is all that is known after a crash. A number that is
//! declared with no value gets a flag beside it, since no sanitizer of GCC sees that it is unset.

use std::ops::Range;

use super::reading::{GRAMMAR, declared_name, stars};
use super::types::Type;
use crate::languages::syntax::{Node, Tree, rewritten, words};

/// A place is its line, and this for each file that comes before its own.
const LINES_PER_FILE: usize = 1_000_000;

type Edits = Vec<(Range<usize>, String)>;

/// `file` is the number of the source among the program's.
pub fn watched(source: &str, file: usize) -> String {
    let tree = Tree::parse(&GRAMMAR, source);
    let (mut edits, mut closers) = (Edits::new(), Edits::new());
    let mut wrap = |node: Node, before: String, after: &str| {
        let Range { start, end } = node.range();
        edits.push((start..start, before));
        closers.push((end..end, after.to_owned()));
    };
    let mark = |node: Node| format!("grader_line = {}", file * LINES_PER_FILE + node.line());
    let functions = GRAMMAR.definitions(&tree).into_iter().filter(|it| it.is_function());
    let is_block = |node: Node| ["compound_statement", "case_statement"].contains(&node.kind());
    let is_sound = |body: &Node| body.descendants().all(|node| node.kind() != "ERROR");
    for body in functions.filter_map(|it| it.node.field("body")).filter(is_sound) {
        let unset = Vec::from_iter(body.descendants().filter(|node| is_unset(*node, &tree)));
        if let Some((end, code)) = body.tokens().last().zip(unreturned(body)) {
            wrap(end, format!("{}; {code}", mark(end)), "");
        }
        for node in body.descendants().filter(|node| node.is_named()) {
            let Some(parent) = node.parent() else { continue };
            let (mark, is_declaration) = (mark(node), node.kind() == "declaration");
            let is_statement = node.kind().ends_with("_statement") && !is_block(node);
            if parent.is_loop() && node.is_field("condition") {
                wrap(node, format!("({mark}, "), ")");
            } else if (is_statement || is_declaration) && is_block(parent) {
                wrap(node, format!("{mark}; "), "");
            } else if is_statement {
                wrap(node, format!("{{ {mark}; "), " }");
            }
            if is_declaration && parent.kind() == "compound_statement" {
                wrap(node, String::new(), &spoiling(node));
            }
            if let Some((before, after)) = watch_use(node, &unset) {
                wrap(node, before, &after);
            }
        }
    }
    // Where several nodes end together, the innermost closes first, and before the next one opens.
    closers.reverse();
    rewritten(source, [closers, edits].concat())
}

/// Code for the end of a function that must give a value.
fn unreturned(body: Node) -> Option<String> {
    let function = body.parent()?;
    let base = function.field("type").filter(|it| it.field("body").is_none())?;
    let kind = base.text().to_owned() + &"*".repeat(stars(function));
    let code =
        "grader_junk; grader_no_return(&grader_junk, sizeof grader_junk); return grader_junk;";
    (kind != "void").then(|| format!("{{ {kind} {code} }}"))
}

/// Code that fills the variables which `declaration` gives no value with junk.
fn spoiling(declaration: Node) -> String {
    let is_automatic = declaration.child("storage_class_specifier").is_none();
    let has_value = |part: Node| ["init_declarator", "function_declarator"].contains(&part.kind());
    let is_unset = |it: &Node| is_automatic && !it.descendants().any(has_value);
    let names = declaration.fields("declarator").filter(is_unset).filter_map(declared_name);
    names.map(|name| format!(" grader_spoil((void *) &{0}, sizeof {0});", name.text())).collect()
}

/// Whether `node` is the name in a declaration such as `int sum;`, and all its uses can be seen.
fn is_unset(node: Node, tree: &Tree) -> bool {
    let declaration =
        node.parent().filter(|it| it.kind() == "declaration" && node.is_field("declarator"));
    let Some((declaration, scope)) = declaration.and_then(|it| Some((it, it.parent()?))) else {
        return false;
    };
    let is_qualifier = |it: Node| it.kind().contains("storage") || it.kind() == "type_qualifier";
    let is_plain = !declaration.children().any(is_qualifier);
    let is_number =
        |kind: Node| kind.field("body").is_none() && Type::number(kind.text()).is_some();
    if !node.is_name() || !is_plain || !declaration.field("type").is_some_and(is_number) {
        return false;
    }
    let name = node.text();
    let is_define = |it: &Node| it.kind().starts_with("preproc_") && it.kind().ends_with("def");
    let macros = Vec::from_iter(tree.root().descendants().filter(is_define));
    let is_macro = |called: &str| {
        called == called.to_uppercase() || macros.iter().any(|it| it.text_of("name") == called)
    };
    let is_it = |other: Node| other.text() == name;
    let hides = |it: Node| match it.kind() {
        "call_expression" => is_macro(it.text_of("function")) && it.descendants().any(is_it),
        "gnu_asm_expression" => true,
        _ => {
            it.is_field("declarator") && !it.contains(node) && declared_name(it).is_some_and(is_it)
        }
    };
    let is_in_macro = |it: &Node| words(it.text_of("value")).any(|word| word == name);
    matches!(scope.kind(), "compound_statement" | "for_statement")
        && !scope.descendants().any(hides)
        && !macros.iter().any(is_in_macro)
}

/// What goes round `node`, if it declares, sets or reads one of the `unset` variables.
fn watch_use(node: Node, unset: &[Node]) -> Option<(String, String)> {
    let used = target(node).unwrap_or(node);
    let (name, range) = (used.text(), used.range());
    let is_its = |it: &&Node| {
        it.text() == name
            && it.range().start <= range.start
            && it.ancestors().nth(1).is_some_and(|scope| scope.contains(node))
    };
    let declared = unset.iter().find(is_its).filter(|_| used.kind() == "identifier")?;
    let flag = format!("grader_is_set_{name}");
    let outer = node.ancestors().find(|it| it.kind() != "parenthesized_expression")?;
    let is_set_there = target(outer).is_some_and(|own| own.range() == range);
    match node.kind() {
        "assignment_expression" => Some(("(".to_owned(), format!(", {flag} = 1, {name})"))),
        "pointer_expression" => Some((format!("({flag} = 1, "), ")".to_owned())),
        _ if declared.range() == range => Some((String::new(), format!(", {flag} = 0"))),
        _ if is_set_there || outer.text_of("type") == "void" => None,
        _ => Some((format!("(*({flag} ? 0 : grader_unset(\"{name}\"), &"), "))".to_owned())),
    }
}

/// What `node` assigns to or takes the address of, without the brackets round it.
fn target(node: Node) -> Option<Node> {
    let operand = match (node.kind(), node.text_of("operator")) {
        ("assignment_expression", "=") => node.field("left")?,
        ("pointer_expression", "&") => node.field("argument")?,
        _ => return None,
    };
    operand.descendants().find(|it| it.is_named() && it.kind() != "parenthesized_expression")
}
