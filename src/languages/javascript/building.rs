//! Prepares a program for the harness, which runs its top level one statement at a time.
//!
//! A module shows others only what it exports, so `import` and `export` become `require` and
//! `exports`. Each loop reports to the harness, which can then name the one that does not end.

use std::ops::Range;

use super::JAVASCRIPT;
use super::reading::{self, GRAMMAR};
use crate::base::{Value, text};
use crate::judge::program::Program;
use crate::judge::program::harness::Build;
use crate::languages::harness::{Harness, words};
use crate::languages::syntax::{Node, Tree, rewritten};

const INSIDE: [(&str, &str); 3] = [
    (".harness/main.cjs", include_str!("inside/main.cjs")),
    (".harness/loading.cjs", include_str!("inside/loading.cjs")),
    (".harness/wire.cjs", include_str!("inside/wire.cjs")),
];

/// The main file's name in a stack trace.
const MAIN: &str = "<main>";

pub fn harness(program: &Program) -> Harness {
    let mut files = vec![(MAIN.to_owned(), None)];
    let mut sources = Vec::from_iter(INSIDE.map(|(name, text)| (name.to_owned(), text.into())));
    // With `"type": "module"` in this file, Node.js would refuse to `require` a helper.
    let is_used = |name: &str| !name.starts_with('.') && !name.ends_with("package.json");
    for (name, bytes) in program.helpers.iter().filter(|(name, _)| is_used(name)) {
        let is_source = name.ends_with(".js");
        files.extend(is_source.then(|| (name.clone(), Some(name.clone()))));
        let bytes = if is_source { script(&text::decode(bytes)).into() } else { bytes.clone() };
        sources.push((name.clone(), bytes));
    }
    let main = script(&program.source);
    let names = reading::names(&program.source);
    let options =
        vec![main.as_str().into(), statements(&main), names.iter().map(String::as_str).collect()];
    let run = words("node --max-old-space-size={memory} --stack-size=3900 .harness/main.cjs");
    let build = Build { files: sources, run, ..Build::default() };
    Harness { language: &JAVASCRIPT, build, files, options }
}

/// Each statement with its first line, in the order of running: functions exist from the start.
fn statements(source: &str) -> Value {
    let tree = Tree::parse(&GRAMMAR, source);
    let mut all =
        if tree.has_errors { vec![tree.root()] } else { tree.root().children().collect() };
    all.sort_by_key(|node| !node.kind().ends_with("function_declaration"));
    let each = all.iter().flat_map(|node| match (node.kind(), node.tokens().next()) {
        // A name that cannot get its value must not cost those that are declared with it.
        ("lexical_declaration" | "variable_declaration", Some(keyword)) => node
            .children()
            .map(|one| (one.line(), format!("{} {}", keyword.text(), one.text())))
            .collect(),
        _ => vec![(node.line(), node.text().to_owned())],
    });
    each.map(|(line, text)| Value::List(vec![line.into(), text.as_str().into()])).collect()
}

/// `source` as a plain script, with each line in its place.
fn script(source: &str) -> String {
    let tree = Tree::parse(&GRAMMAR, source.trim_start_matches('\u{feff}'));
    let (mut edits, mut exports) = (Vec::<(Range<usize>, String)>::new(), String::new());
    for node in tree.root().descendants() {
        match node.kind() {
            "hash_bang_line" => edits.push((node.range(), String::new())),
            "meta_property" if node.text() == "import.meta" => {
                edits.push((node.range(), "({})".into()))
            }
            "import_statement" => edits.push((node.range(), import(node))),
            "export_statement" => edits.push(export(node, &mut exports)),
            _ if node.is_loop() && !tree.has_errors => {
                let Range { start, end } = node.field("body").map_or(0..0, Node::range);
                edits.extend([(start..start, "{graderTick();".into()), (end..end, "}".into())]);
            }
            _ => {}
        }
    }
    let is_of_module = |it: Node| ["import_statement", "export_statement"].contains(&it.kind());
    let strict = if tree.root().children().any(is_of_module) { "\"use strict\";" } else { "" };
    let script = strict.to_owned() + &rewritten(tree.source(), edits);
    if exports.is_empty() { script } else { format!("{script}\n;{exports}") }
}

/// The name in a module and the name outside it, of an item between braces.
fn renamed(specifier: Node<'_>) -> (&str, &str) {
    let name = specifier.text_of("name");
    (name, specifier.field("alias").map_or(name, Node::text))
}

fn import(node: Node) -> String {
    let module = format!("require({})", node.text_of("source"));
    let parts = node.child("import_clause").into_iter().flat_map(Node::children);
    let bindings = parts.map(|part| match part.kind() {
        "named_imports" => {
            let pairs = part.children().map(renamed).map(|(from, to)| format!("{from}: {to},"));
            format!("const {{{}}} = {module};", pairs.collect::<String>())
        }
        "namespace_import" => {
            format!("const {} = {module};", part.children().next().map_or("", Node::text))
        }
        _ => format!("const {} = {module}.default ?? {module};", part.text()),
    });
    Some(bindings.collect::<String>()).filter(|all| !all.is_empty()).unwrap_or(module + ";")
}

/// Takes the keyword away, and adds to `exports` what gives the names out at the end of the file.
fn export(node: Node, exports: &mut String) -> (Range<usize>, String) {
    let before = |rest: Node| node.range().start..rest.range().start;
    if let Some(value) = node.field("value") {
        return (before(value), "exports.default = ".to_owned());
    } else if let Some(declaration) = node.field("declaration") {
        let own = [declaration].into_iter().chain(declaration.children());
        let outside = node.child("default").map(Node::text);
        for name in own.filter_map(|it| it.field("name")).filter(|it| it.is_name()) {
            *exports += &format!("exports.{} = {};", outside.unwrap_or(name.text()), name.text());
        }
        return (before(declaration), String::new());
    }
    let module = node.field("source").map(|source| format!("require({})", source.text()));
    match (node.child("export_clause"), module) {
        (None, Some(module)) => *exports += &format!("Object.assign(exports, {module});"),
        (clause, module) => {
            let owner = module.map_or(String::new(), |module| module + ".");
            for (from, to) in clause.into_iter().flat_map(Node::children).map(renamed) {
                *exports += &format!("exports.{to} = {owner}{from};");
            }
        }
    }
    (node.range(), ";".to_owned())
}
