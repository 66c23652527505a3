//! A syntax tree as a flat list, so that no walk over it can run out of stack.

use std::ops::Range;

use super::Grammar;

pub struct Tree {
    source: String,
    /// Each node before its children.
    nodes: Vec<Data>,
    pub has_errors: bool,
}

struct Data {
    kind: Box<str>,
    /// Its role in its parent.
    field: Option<Box<str>>,
    is_named: bool,
    range: Range<usize>,
    lines: (usize, usize),
    parent: Option<usize>,
    /// The index after its last descendant.
    end: usize,
}

#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree,
    index: usize,
}

impl Tree {
    /// A source with mistakes still gives a tree, with nodes of the kind `ERROR`.
    #[cfg(any(target_os = "linux", target_family = "wasm"))]
    pub fn parse(grammar: &Grammar, source: &str) -> Self {
        let mut parser = tree_sitter::Parser::new();
        let is_set = grammar.parser.is_some_and(|own| parser.set_language(&own()).is_ok());
        let Some(parsed) = is_set.then(|| parser.parse(source, None)).flatten() else {
            return Self::unparsed(source);
        };
        let (mut cursor, mut nodes, mut open) = (parsed.walk(), Vec::<Data>::new(), Vec::new());
        loop {
            let node = cursor.node();
            nodes.push(Data {
                kind: node.kind().into(),
                field: cursor.field_name().map(Into::into),
                is_named: node.is_named() && !node.kind().ends_with("comment"),
                range: node.byte_range(),
                lines: (node.start_position().row + 1, node.end_position().row + 1),
                parent: open.last().copied(),
                end: nodes.len() + 1,
            });
            if cursor.goto_first_child() {
                open.push(nodes.len() - 1);
                continue;
            }
            while !cursor.goto_next_sibling() {
                let Some(parent) = open.pop() else {
                    let has_errors = parsed.root_node().has_error();
                    return Self { source: source.to_owned(), nodes, has_errors };
                };
                nodes[parent].end = nodes.len();
                cursor.goto_parent();
            }
        }
    }

    #[cfg(not(any(target_os = "linux", target_family = "wasm")))]
    pub fn parse(_: &Grammar, source: &str) -> Self {
        Self::unparsed(source)
    }

    fn unparsed(source: &str) -> Self {
        let (kind, range, lines) = ("ERROR".into(), 0..source.len(), (1, 1));
        let root = Data { kind, field: None, is_named: true, range, lines, parent: None, end: 1 };
        Self { source: source.to_owned(), nodes: vec![root], has_errors: true }
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }

    pub fn source(&self) -> &str {
        &self.source
    }
}

impl<'t> Node<'t> {
    fn data(self) -> &'t Data {
        &self.tree.nodes[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    pub fn kind(self) -> &'t str {
        &self.data().kind
    }

    pub fn text(self) -> &'t str {
        self.tree.source.get(self.range()).unwrap_or_default()
    }

    /// In bytes of the source.
    pub fn range(self) -> Range<usize> {
        self.data().range.clone()
    }

    /// The same in characters.
    pub fn characters(self) -> Range<usize> {
        let start = self.tree.source[..self.range().start].chars().count();
        start..start + self.text().chars().count()
    }

    pub fn line(self) -> usize {
        self.data().lines.0
    }

    pub fn has_line(self, line: usize) -> bool {
        (self.data().lines.0..=self.data().lines.1).contains(&line)
    }

    /// Whether it is more than a keyword, a sign or a comment.
    pub fn is_named(self) -> bool {
        self.data().is_named
    }

    /// Whether it is the `field` of its parent.
    pub fn is_field(self, field: &str) -> bool {
        self.data().field.as_deref() == Some(field)
    }

    pub fn is_name(self) -> bool {
        self.kind().contains("identifier") && self.data().end == self.index + 1
    }

    pub fn parent(self) -> Option<Self> {
        self.data().parent.map(|index| self.at(index))
    }

    /// From its parent outward.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        self.outward().skip(1)
    }

    /// Itself, and then its ancestors.
    pub fn outward(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// Itself, and all below it in the order of the source.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.data().end).map(move |index| self.at(index))
    }

    pub fn contains(self, other: Self) -> bool {
        std::ptr::eq(self.tree, other.tree) && (self.index..self.data().end).contains(&other.index)
    }

    /// Keywords and signs too.
    pub fn tokens(self) -> impl Iterator<Item = Self> {
        let within = move |index: usize| (index < self.data().end).then(|| self.at(index));
        std::iter::successors(within(self.index + 1), move |child| within(child.data().end))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.tokens().filter(|child| child.is_named())
    }

    pub fn fields(self, field: &str) -> impl Iterator<Item = Self> {
        self.tokens().filter(move |child| child.is_field(field))
    }

    pub fn field(self, field: &str) -> Option<Self> {
        self.fields(field).next()
    }

    /// The text of a field, which is empty if there is none.
    pub fn text_of(self, field: &str) -> &'t str {
        self.field(field).map_or("", Self::text)
    }

    pub fn child(self, kind: &str) -> Option<Self> {
        self.tokens().find(|child| child.kind() == kind)
    }

    /// The kind of its parent, which is empty if there is none.
    pub fn parent_kind(self) -> &'t str {
        self.parent().map_or("", Self::kind)
    }

    /// The children of a field, such as the arguments of a call.
    pub fn items_of(self, field: &str) -> impl Iterator<Item = Self> {
        self.field(field).into_iter().flat_map(Self::children)
    }
}

/// `source` with each range replaced. Lines keep their numbers, and a range within one that has
/// been replaced is passed over.
pub fn rewritten(source: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, !range.is_empty()));
    let (mut new, mut done) = (String::new(), 0);
    for (range, text) in edits {
        let Some((kept, old)) = source.get(done..range.start).zip(source.get(range.clone())) else {
            continue;
        };
        new.extend([kept, &text.replace('\n', " ")]);
        new.extend(old.matches('\n'));
        done = range.end;
    }
    new + &source[done..]
}

/// What stands between the signs and spaces of `code`, one at a time.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
}
