//! An edit of a program's text, and the program that it makes.

use serde::Deserialize;

use crate::judge::program::Program;

#[derive(Clone, Debug, Deserialize)]
pub struct Edit {
    /// The key of its message under `hint.look`.
    pub kind: String,
    pub line: usize,
    /// From 1 for a common slip to 4 for new code.
    pub size: usize,
    pub splices: Vec<Splice>,
}

/// Characters of the text, from `start` up to `end`, and what takes their place.
#[derive(Clone, Debug, Deserialize)]
pub struct Splice {
    pub start: usize,
    pub end: usize,
    pub text: String,
}

impl Edit {
    /// Whether it changes this line of `source`.
    pub fn touches(&self, source: &str, line: usize) -> bool {
        let line_at = |place: usize| 1 + source.chars().take(place).filter(|c| *c == '\n').count();
        self.splices.iter().any(|it| (line_at(it.start)..=line_at(it.end)).contains(&line))
    }

    /// Whether all that it does to `source` is to put `<=` for `<`, or the like.
    pub fn moves_limit(&self, source: &str) -> bool {
        let strict = |code: &str| code.replace("<=", "<").replace(">=", ">");
        self.splices.iter().all(|it| strict(&it.old(source)) == strict(&it.text))
    }
}

impl Splice {
    /// `source` with this change.
    pub fn applied(&self, source: &str) -> String {
        let (before, after) = (source.chars().take(self.start), source.chars().skip(self.end));
        before.chain(self.text.chars()).chain(after).collect()
    }

    /// What it replaces in `source`.
    pub fn old(&self, source: &str) -> String {
        source.chars().take(self.end).skip(self.start).collect()
    }
}

/// `program` after `edits`, unless two of them overlap.
pub fn apply<'a>(program: &Program, edits: impl IntoIterator<Item = &'a Edit>) -> Option<Program> {
    let mut splices: Vec<&Splice> = edits.into_iter().flat_map(|edit| &edit.splices).collect();
    splices.sort_by_key(|splice| (splice.start, splice.end));
    let old: Vec<char> = program.source.chars().collect();
    let breaks = |text: &[char]| text.iter().filter(|character| **character == '\n').count();
    let (mut mended, mut done) = (Program { source: String::new(), ..program.clone() }, 0);
    for Splice { start, end, text } in splices {
        mended.source.extend(old.get(done..*start)?);
        mended.source += text;
        let (line, gone) = (breaks(&old[..*start]) + 1, breaks(old.get(*start..*end)?));
        let cells = mended.cells.iter_mut().zip(&program.cells);
        for (cell, _) in cells.filter(|(_, before)| before.line > line) {
            cell.line = (cell.line + text.matches('\n').count()).checked_sub(gone)?;
        }
        done = *end;
    }
    mended.source.extend(&old[done..]);
    Some(mended)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::program::NotebookCell;

    fn edit(start: usize, end: usize, text: &str) -> Edit {
        let splices = vec![Splice { start, end, text: text.to_owned() }];
        Edit { kind: String::new(), line: 1, size: 1, splices }
    }

    #[test]
    fn later_cells_move_with_a_new_line_and_overlapping_edits_are_refused() {
        let cells = [1, 2].map(|number| NotebookCell { number, line: number }).to_vec();
        let program = Program { cells, ..Program::single("a.py", "é = 1\nb = 2\n") };
        let mended = apply(&program, &[edit(5, 5, "\nc = 3"), edit(4, 5, "0")]).unwrap();
        assert_eq!(mended.source, "é = 0\nc = 3\nb = 2\n");
        assert_eq!([mended.cells[0].line, mended.cells[1].line], [1, 3]);
        assert!(apply(&program, &[edit(0, 3, ""), edit(2, 4, "")]).is_none());
    }
}
