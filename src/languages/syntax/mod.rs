//! Syntax trees from tree-sitter, and what is read from them in the same way for every language.
//!
//! The grammars of the languages with braces name most of their nodes alike. A [`Grammar`] says
//! where one differs.

mod edits;
mod markers;
mod together;
mod tree;
pub mod usage;
mod wrapping;

pub use self::tree::{Node, Tree, rewritten, words};
pub use self::wrapping::Support;

pub struct Grammar {
    /// A page has none for a language that it cannot run.
    #[cfg(any(target_os = "linux", target_family = "wasm"))]
    pub parser: Option<fn() -> tree_sitter::Language>,
    /// The keywords of its edits, with spaces between them.
    pub keywords: &'static str,
    /// How many runs a search for a repair may take.
    pub runs: usize,
    /// Its code for a source that holds edits side by side.
    pub switches: Support,
    /// Its code for a source that prints the lines that it runs.
    pub markers: Support,
    /// What a node defines, if other code can reach that by name.
    pub definition: for<'t> fn(Node<'t>) -> Option<Definition<'t>>,
    /// Words of `forbid` as a spec for Python has them, each with one that means the same here.
    pub synonyms: &'static [(&'static str, &'static str)],
}

#[derive(Clone, Copy)]
pub struct Definition<'t> {
    pub name: &'t str,
    pub node: Node<'t>,
    pub kind: DefinitionKind,
    /// Whether it belongs to an object.
    pub is_member: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DefinitionKind {
    /// With the number of its parameters, where that tells it from others of its name.
    Function(Option<usize>),
    Class,
    Value,
}

impl Grammar {
    pub fn definitions<'t>(&self, tree: &'t Tree) -> Vec<Definition<'t>> {
        tree.root().descendants().filter_map(self.definition).collect()
    }
}

impl Definition<'_> {
    pub fn is_function(&self) -> bool {
        matches!(self.kind, DefinitionKind::Function(_))
    }
}

impl Node<'_> {
    pub fn is_loop(self) -> bool {
        let counting = ["for_statement", "for_in_statement", "enhanced_for_statement"];
        self.is_open_loop() || counting.contains(&self.kind())
    }

    /// Whether it is a loop that counts nothing by itself.
    pub fn is_open_loop(self) -> bool {
        matches!(self.kind(), "while_statement" | "do_statement")
    }
}
