//! Holds a program's syntax trees against `forbid` and `require`.
//!
//! A check of one function or class answers for the code that this can reach, so a student's own
//! `main` does not count.

use std::collections::BTreeSet;

use super::{Definition, DefinitionKind, Grammar, Node, Tree};
use crate::base::{spelling, text};
use crate::judge::language::Breach;
use crate::judge::program::{Place, Program};
use crate::spec::Check;

const IMPORTS: [&str; 3] = ["import_declaration", "import_statement", "preproc_include"];
const LAMBDAS: [&str; 3] = ["lambda_expression", "arrow_function", "function_expression"];
const CALLS: [&str; 2] = ["method_invocation", "call_expression"];

/// A source with its path among the helpers. The main file has none.
type File = (Option<String>, Tree);

/// The code that one check answers for.
struct Code<'t> {
    grammar: &'t Grammar,
    trees: &'t [File],
    definitions: Vec<Definition<'t>>,
    reached: Vec<Node<'t>>,
}

pub fn breaches(
    grammar: &Grammar,
    program: &Program,
    provided: &[String],
    checks: &[&Check],
) -> Vec<Option<Breach>> {
    let is_own = |name: &String| {
        let is_source = name.ends_with(&format!(".{}", program.extension)) || name.ends_with(".h");
        is_source && !provided.contains(name)
    };
    let helpers = program.helpers.iter().filter(|(name, _)| is_own(name));
    let helpers = helpers.map(|(name, bytes)| (Some(name.clone()), text::decode(bytes)));
    let sources = [(None, program.source.clone())].into_iter().chain(helpers);
    let trees = Vec::from_iter(sources.map(|(file, text)| (file, Tree::parse(grammar, &text))));
    let breach = |check: &&Check| Code::new(grammar, &trees, check.subject()).breach(check);
    checks.iter().map(breach).collect()
}

/// The names in a node. The body of a macro is not parsed, so each of its words counts.
fn names<'t>(node: Node<'t>) -> impl Iterator<Item = &'t str> {
    let is_key = node.kind() == "string_fragment"
        && node.ancestors().nth(1).is_some_and(|outer| outer.kind() == "subscript_expression");
    let text =
        if node.is_name() || is_key || node.kind() == "preproc_arg" { node.text() } else { "" };
    text.split(|c: char| !c.is_alphanumeric() && !"_$".contains(c)).filter(|name| !name.is_empty())
}

/// What stands before the dot, if `name` stands after one.
fn receiver(name: Node) -> Option<Node> {
    let parent = name.parent()?;
    let before = ["object", "argument", "scope"].into_iter().find_map(|field| parent.field(field));
    let is_access = parent.child(".").or(parent.child("->")).or(parent.child("::")).is_some();
    before.or(parent.children().next()).filter(|before| is_access && !before.contains(name))
}

impl<'t> Code<'t> {
    fn new(grammar: &'t Grammar, trees: &'t [File], subject: Option<&str>) -> Self {
        let definitions = Vec::from_iter(trees.iter().flat_map(|(_, it)| grammar.definitions(it)));
        let Some(subject) = subject else {
            return Self { grammar, trees, definitions, reached: vec![trees[0].1.root()] };
        };
        let is_subject = |it: &&Definition| spelling::fits(subject, it.name);
        // A helper may hold an old version of what the main file has.
        let is_in_main = |it: &&Definition| trees[0].1.root().contains(it.node);
        let has_own = definitions.iter().filter(is_subject).any(|it| is_in_main(&it));
        let starts = definitions.iter().filter(is_subject).filter(|it| !has_own || is_in_main(it));
        let mut reached = Vec::new();
        for start in starts {
            let parts = definitions.iter().filter(|it| start.node.contains(it.node));
            let parts = parts.filter(|it| it.kind != DefinitionKind::Class && it.name != "main");
            reached.extend(parts.map(|it| it.node));
        }
        let (mut read, mut next) = (BTreeSet::from([subject]), 0);
        while let Some(node) = reached.get(next).copied() {
            for name in node.descendants().flat_map(names).filter(|name| read.insert(name)) {
                let own = definitions.iter().filter(|it| it.name == name && name != "main");
                reached.extend(own.filter(|it| it.kind != DefinitionKind::Class).map(|it| it.node));
            }
            next += 1;
        }
        Self { grammar, trees, definitions, reached }
    }

    fn breach(&self, check: &Check) -> Option<Breach> {
        let used = |word: &'_ String| {
            let node = self.uses(word, true).or_else(|| self.import(word))?;
            let (file, _) = self.trees.iter().find(|(_, tree)| tree.root().contains(node))?;
            let used_at = Some(Place { file: file.clone(), line: node.line() });
            Some(Breach { word: word.clone(), used_at, alias: None })
        };
        let is_lacking = |word: &&String| self.uses(word, false).or(self.import(word)).is_none();
        check.usage.forbid.iter().find_map(used).or_else(|| {
            let word = check.usage.require.iter().find(is_lacking)?.clone();
            Some(Breach { word, used_at: None, alias: None })
        })
    }

    fn nodes(&self) -> impl Iterator<Item = Node<'t>> {
        self.reached.iter().flat_map(|node| node.descendants())
    }

    fn all_nodes(&self) -> impl Iterator<Item = Node<'t>> {
        self.trees.iter().flat_map(|(_, tree)| tree.root().descendants())
    }

    /// With `is_sure`, what only may be a use is none.
    fn uses(&self, word: &str, is_sure: bool) -> Option<Node<'t>> {
        let synonyms = self.grammar.synonyms.iter().filter(|(own, _)| *own == word);
        let words = Vec::from_iter([word].into_iter().chain(synonyms.map(|(_, other)| *other)));
        match word {
            "recursion" => self.recursion(is_sure),
            "loops" => self.nodes().find(|node| node.is_loop()),
            "while" => self.nodes().find(|node| node.is_open_loop()),
            "lambda" => self.nodes().find(|node| {
                let is_definition = |it: &Definition| {
                    it.node.field("value").is_some_and(|value| value.range() == node.range())
                };
                LAMBDAS.contains(&node.kind()) && !self.definitions.iter().any(is_definition)
            }),
            _ => self.nodes().find(|node| words.iter().any(|word| self.is_use(*node, word))),
        }
    }

    fn is_use(&self, node: Node, word: &str) -> bool {
        let (path, last) = word.rsplit_once('.').unwrap_or(("", word));
        if !node.is_named() {
            return node.kind() == word;
        } else if !names(node).any(|name| spelling::fits(last, name)) {
            return false;
        }
        let owner = path.rsplit('.').next().unwrap_or_default();
        let Some(before) = receiver(node) else {
            return !self.is_own(node.text())
                && (path.is_empty() || self.all_nodes().any(|it| imports(it, path)));
        };
        let before = before.text().rsplit('.').next().unwrap_or_default();
        let has = |name: &str, is_member: bool| {
            self.definitions.iter().any(|it| it.name == name && (it.is_member || !is_member))
        };
        let is_class = before.starts_with(char::is_uppercase);
        match () {
            _ if !path.is_empty() => before.eq_ignore_ascii_case(owner),
            _ if is_class => !has(before, false),
            _ if before == "this" => !has(node.text(), false),
            _ => !has(node.text(), true) || self.is_parameter(before),
        }
    }

    /// Whether the student has a function or a variable of this name.
    fn is_own(&self, name: &str) -> bool {
        let is_declared = |node: Node| {
            let parent = node.parent_kind();
            let is_variable = node.is_field("name") && !CALLS.contains(&parent);
            let is_given = parent.ends_with("parameters") || node.is_field("parameter");
            let is_counter = node.is_field("left") && parent == "for_in_statement";
            let is_imported = parent.starts_with("import") || parent == "scoped_identifier";
            let is_declarator = node.is_field("declarator") && parent != "function_declarator";
            (is_variable || is_given || is_counter || is_declarator) && !is_imported
        };
        self.definitions.iter().any(|it| it.name == name)
            || self.nodes().any(|node| node.is_name() && node.text() == name && is_declared(node))
    }

    /// Whether the check itself passes `name`, so that its methods are not the student's.
    fn is_parameter(&self, name: &str) -> bool {
        let mut first = self.reached.iter().take(1).flat_map(|node| node.descendants());
        let list = first.find(|node| node.is_field("parameters"));
        list.is_some_and(|list| list.descendants().any(|it| it.is_name() && it.text() == name))
    }

    /// The import of `word`, unless that is used only by code that the check does not reach.
    fn import(&self, word: &str) -> Option<Node<'t>> {
        let is_import =
            |node: &Node| imports(*node, word) || word == "import" && imported(*node).is_some();
        self.all_nodes().filter(is_import).find(|import| {
            let Some(last) = import.descendants().filter(|node| node.is_name()).last() else {
                return true;
            };
            let is_use = |node: Node| node.text() == last.text() && !import.contains(node);
            self.nodes().any(is_use) || !self.all_nodes().any(is_use)
        })
    }

    /// A call that can lead back to its own function.
    fn recursion(&self, is_sure: bool) -> Option<Node<'t>> {
        let functions = Vec::from_iter(self.definitions.iter().filter(|it| it.is_function()));
        let classes = || self.definitions.iter().filter(|it| it.kind == DefinitionKind::Class);
        let is_own = |it: Node| it.text() == "this" || classes().any(|own| own.name == it.text());
        let mut calls = Vec::new();
        for call in self.nodes().filter(|node| CALLS.contains(&node.kind())) {
            let called = call.field("name").or(call.field("function"));
            let name = called.map(|it| it.field("property").unwrap_or(it));
            let from = functions.iter().rposition(|it| it.node.contains(call));
            let Some((name, from)) = name.zip(from) else { continue };
            let count = call.field("arguments").map(|list| list.children().count());
            for (to, function) in functions.iter().enumerate() {
                let fits = [None, count].map(DefinitionKind::Function).contains(&function.kind);
                let may_be = |before| is_own(before) || !is_sure && function.is_member;
                if function.name == name.text() && fits && receiver(name).is_none_or(may_be) {
                    calls.push((from, to, call));
                }
            }
        }
        let leads_back = |(from, to, _): &&(usize, usize, Node)| {
            let (mut seen, mut waiting) = (BTreeSet::from([*to]), vec![*to]);
            while let Some(function) = waiting.pop() {
                let next = calls.iter().filter(|call| call.0 == function).map(|call| call.1);
                waiting.extend(next.filter(|next| seen.insert(*next)));
            }
            seen.contains(from)
        };
        calls.iter().find(leads_back).map(|(_, _, call)| *call)
    }
}

/// The words of an import, with a dot before and after each.
fn imported(node: Node) -> Option<String> {
    let is_require = node.kind() == "call_expression" && node.text_of("function") == "require";
    let text = (is_require || IMPORTS.contains(&node.kind())).then(|| node.text())?;
    Some(format!(".{}.", text.replace(|c: char| !c.is_alphanumeric() && c != '_', ".")))
}

/// Whether `node` imports the package or header `path`, or something in it.
fn imports(node: Node, path: &str) -> bool {
    imported(node).is_some_and(|words| words.contains(&format!(".{path}.")))
}
