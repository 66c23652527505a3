//! The cells of the file of overrides, however a spreadsheet or an editor saved it.

use std::path::{Path, PathBuf};

use crate::base::error::nearest;
use crate::base::{Error, MIB, Result, text};
use crate::class::gradebook::letters;
use crate::class::gradebook::sheet::{Row, Sheet, unescape_formula};
use crate::disk::files;

const LARGEST: u64 = 32 * MIB;

pub const HEADINGS: [&str; 6] = ["student", "assignment", "what", "value", "comment", "version"];

/// In the order of [`HEADINGS`].
#[derive(Clone, Copy, Debug)]
pub enum Cell {
    Student,
    Assignment,
    What,
    Value,
    Comment,
    Version,
}

/// What is wrong with a row, and the cell that it is in.
pub type Fault = (Cell, Error);

pub struct Table {
    path: PathBuf,
    text: String,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub number: usize,
    cells: [String; 6],
    /// Whether it has more cells than there are headings.
    overflows: bool,
    has_commas: bool,
}

impl Table {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path, LARGEST)?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Error::new("this is a workbook").in_file(path).help("save it as CSV"));
        }
        let text = text::decode(&bytes);
        let lines = if text.trim().is_empty() { Ok(Vec::new()) } else { lines(&text) };
        Ok(Self { lines: lines.map_err(|error| error.in_file(path))?, path: path.to_owned(), text })
    }

    /// Points `error` at a cell, or at its whole line if it is empty.
    pub fn blame(&self, line: &Line, cell: Cell, error: Error) -> Error {
        let mut lines = self.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(line.number - 1).map(str::len).sum();
        let (whole, value) = (lines.next().unwrap_or_default(), line.get(cell));
        let is_edge = |c: Option<char>| c.is_none_or(|c| c.is_whitespace() || "\",;|".contains(c));
        let found = whole.match_indices(value).find(|(at, _)| {
            is_edge(whole[..*at].chars().next_back())
                && is_edge(whole[at + value.len()..].chars().next())
        });
        let (at, marked) = found.filter(|_| !value.is_empty()).unwrap_or((0, whole));
        error.at(&self.text, start + at..start + at + marked.len()).in_file(&self.path)
    }
}

fn is_header(row: &Row) -> bool {
    HEADINGS[..4].iter().all(|name| row.column(&[name]).is_some())
}

/// The file's cells, and which of its rows has the headings.
pub fn sheet(text: &str) -> Result<(Sheet, usize)> {
    let header = |sheet: &Sheet, at: usize| is_header(&sheet.rows[at]).then_some(((), at));
    let found = Sheet::find(text.as_bytes(), header);
    let found = found.map_err(|error| error.help("close it, or double a quote in a comment"))?;
    found.ok_or_else(|| {
        Error::new("the row of headings was not found")
            .help(format!("start the file with the line: {}", HEADINGS.join(",")))
    })
}

fn lines(text: &str) -> Result<Vec<Line>> {
    let (sheet, at) = sheet(text)?;
    let header = &sheet.rows[at];
    let places = HEADINGS.map(|name| header.column(&[name]));
    // Other columns are the instructor's own, but a misspelt or doubled one would lose its cells.
    for (column, heading) in header.values().enumerate() {
        let near =
            nearest(&letters(&heading), &HEADINGS).filter(|_| !places.contains(&Some(column)));
        let is_lost = |near: &&str| header.column(&[near]).is_none() || letters(&heading) == *near;
        if let Some(near) = near.filter(is_lost) {
            let cause = format!("line {}: the column `{heading}` would not be read", header.line);
            return Err(Error::new(cause).help(format!("keep one column with the name `{near}`")));
        }
    }
    let width = header.values().count();
    let line = |row: &Row| Line {
        number: row.line,
        cells: places.map(|at| at.map(|at| unescape_formula(&row.get(at))).unwrap_or_default()),
        overflows: row.values().skip(width).any(|cell| !cell.is_empty()),
        has_commas: sheet.separator == ',',
    };
    // Brightspace's ids start with `#` too, but have no space after it.
    let is_remark = |row: &Row| row.get(0) == "#" || row.get(0).starts_with("# ");
    let rows = sheet.rows[at + 1..].iter().filter(|row| !is_remark(row) && !is_header(row));
    Ok(rows.map(line).filter(|line| line.cells.iter().any(|cell| !cell.is_empty())).collect())
}

impl Line {
    pub fn get(&self, cell: Cell) -> &str {
        &self.cells[cell as usize]
    }

    /// Finds a comma that was typed without quotes, and has pushed text into the next column.
    pub fn check(&self) -> Result<(), Fault> {
        let help = "put double quotes around a name, number or comment that holds a comma";
        let refuse = |cell, cause: &str| Err((cell, Error::new(cause).help(help)));
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        let version = self.get(Cell::Version).to_lowercase();
        let is_digest = |hex: &str| hex.len() == 12 && hex.bytes().all(|b| b.is_ascii_hexdigit());
        let is_whole = is_digits(self.get(Cell::Value).trim_start_matches(['-', '+']));
        if self.has_commas && is_whole && is_digits(self.get(Cell::Comment)) {
            refuse(Cell::Comment, "this looks like the decimals of the value before it")
        } else if self.overflows {
            refuse(Cell::Version, "this row has more cells than there are headings")
        } else if !matches!(&*version, "" | "none")
            && !version.strip_prefix('v').is_some_and(is_digest)
        {
            refuse(Cell::Version, "this is not a version, which looks like v0123456789ab")
        } else {
            Ok(())
        }
    }
}
