//! A CSV file in which single cells can be changed while every other byte stays.
//!
//! An LMS is particular about what it imports, and the one form that it is sure to take is its
//! own. A CSV library would write the quotes, the line ends and the encoding afresh.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use itertools::Itertools;

use super::names::letters;
use crate::base::{Error, Result, plain, text};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// Title rows that someone may have put above the headings.
const MOST_TITLE_ROWS: usize = 20;

#[derive(Clone, Debug)]
pub struct Sheet {
    pub rows: Vec<Row>,
    pub separator: char,
    encoding: &'static Encoding,
    has_bom: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Where the row starts in the file, counted from 1.
    pub line: usize,
    /// As they are written, with their quotes.
    cells: Vec<String>,
    end: String,
}

impl Sheet {
    /// Finds the separator and the row of headings: those to which `recognise` gives the lowest
    /// rank, with what else it found. `None` if it knows no row under any separator.
    pub fn find<Rank: Ord, T>(
        bytes: &[u8],
        recognise: impl Fn(&Self, usize) -> Option<(Rank, T)>,
    ) -> Result<Option<(Self, T)>> {
        let sheets = SEPARATORS.map(|separator| Self::parse(bytes, separator));
        let places = sheets.iter().flatten().flat_map(|sheet| {
            (0..sheet.rows.len().min(MOST_TITLE_ROWS)).map(move |row| (sheet, row))
        });
        let known = places.filter_map(|(sheet, row)| Some((sheet, recognise(sheet, row)?)));
        match known.min_by(|(_, one), (_, other)| one.0.cmp(&other.0)) {
            Some((sheet, (_, found))) => Ok(Some((sheet.clone(), found))),
            None => sheets.into_iter().find_map(Result::err).map_or(Ok(None), Err),
        }
    }

    fn parse(bytes: &[u8], separator: char) -> Result<Self> {
        let (text, encoding) = text::decode_exactly(bytes, None);
        let (mut rest, mut rows, mut line) = (&*text, Vec::new(), 1);
        while !rest.is_empty() {
            let (mut row, start) = (Row { line, ..Row::default() }, rest);
            loop {
                let end = cell_end(rest, separator).ok_or_else(|| {
                    Error::new(format!("a quote on line {line} is never closed"))
                        .help("export the sheet again")
                })?;
                row.cells.push(rest[..end].to_owned());
                rest = &rest[end..];
                match rest.strip_prefix(separator) {
                    Some(next) => rest = next,
                    None => break,
                }
            }
            let end = ["\r\r\n", "\r\n", "\n", "\r"].into_iter().find(|end| rest.starts_with(end));
            row.end = end.unwrap_or_default().to_owned();
            line += 1 + start[..start.len() - rest.len()].matches('\n').count();
            rest = &rest[row.end.len()..];
            rows.push(row);
        }
        Ok(Self { rows, separator, encoding, has_bom: Encoding::for_bom(bytes).is_some() })
    }

    /// Changes one cell, which keeps its quotes if it had them.
    pub fn set(&mut self, row: usize, column: usize, value: &str) {
        let cells = &mut self.rows[row].cells;
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = match cells[column].starts_with('"') {
            true => format!("\"{}\"", value.replace('"', "\"\"")),
            false => quote(value, self.separator),
        };
    }

    /// Adds an empty row at the end, and returns its place.
    #[cfg(target_family = "wasm")]
    pub fn push_row(&mut self) -> usize {
        let end = self.rows.first().map(|row| row.end.clone()).filter(|end| !end.is_empty());
        let end = end.unwrap_or("\n".to_owned());
        self.rows.last_mut().into_iter().for_each(|last| last.end.clone_from(&end));
        self.rows.push(Row { end, ..Row::default() });
        self.rows.len() - 1
    }

    /// Adds an empty column before `column`, from row `first` down.
    pub fn insert_column(&mut self, first: usize, column: usize) {
        let is_filled = |row: &&mut Row| row.cells.len() > 1 || !row.is_blank();
        for row in self.rows[first..].iter_mut().filter(is_filled) {
            row.cells.resize(row.cells.len().max(column), String::new());
            row.cells.insert(column, String::new());
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut text = String::from(if self.has_bom { "\u{feff}" } else { "" });
        for row in &self.rows {
            text += &row.cells.join(self.separator.encode_utf8(&mut [0; 4]));
            text += &row.end;
        }
        // The encoder writes no UTF-16.
        let in_bytes = match self.encoding {
            encoding if encoding == UTF_16LE => u16::to_le_bytes,
            encoding if encoding == UTF_16BE => u16::to_be_bytes,
            encoding => return encoding.encode(&text).0.into_owned(),
        };
        text.encode_utf16().flat_map(in_bytes).collect()
    }
}

impl Row {
    /// The value of a cell, without quotes or the space around it.
    pub fn get(&self, column: usize) -> Cow<'_, str> {
        let cell = self.cells.get(column).map_or("", |cell| cell.trim());
        // `="007"` is how a sheet is made to keep leading zeros.
        let quoted = cell.strip_prefix('"').or(cell.strip_prefix("=\""));
        match quoted.and_then(|cell| cell.strip_suffix('"')) {
            Some(inner) if inner.contains('"') => inner.trim().replace("\"\"", "\"").into(),
            Some(inner) => inner.trim().into(),
            None => cell.into(),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (0..self.cells.len()).map(|column| self.get(column))
    }

    /// The first column whose [`letters`] are one of `headings`.
    pub fn column(&self, headings: &[&str]) -> Option<usize> {
        self.values().position(|heading| headings.contains(&letters(&heading).as_str()))
    }

    pub fn is_blank(&self) -> bool {
        self.values().all(|value| value.is_empty())
    }
}

/// The length of the cell that `text` starts with, unless its quote is never closed.
fn cell_end(text: &str, separator: char) -> Option<usize> {
    let mut at = text.len() - text.trim_start_matches(' ').len();
    while text[at..].starts_with('"') {
        at += text[at + 1..].find('"')? + 2;
    }
    Some(text[at..].find([separator, '\n', '\r']).map_or(text.len(), |end| at + end))
}

pub fn quote(value: &str, separator: char) -> String {
    match value.contains([separator, '"', '\n', '\r']) {
        true => format!("\"{}\"", value.replace('"', "\"\"")),
        false => value.to_owned(),
    }
}

/// A line of a CSV file of our own.
pub fn csv_line(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    cells.into_iter().map(|cell| quote(&escape_formula(cell.as_ref()), ',')).join(",") + "\n"
}

/// Text that no spreadsheet takes for a formula, even one that splits the line at semicolons.
pub fn escape_formula(text: &str) -> String {
    let guard = |part: &str| if is_formula(part) { format!("'{part}") } else { part.to_owned() };
    plain::line(text).split(';').map(guard).join(";")
}

/// The text that [`escape_formula`] was given for each line of a cell.
pub fn unescape_formula(cell: &str) -> String {
    let parts = cell.split_inclusive([';', '\n']);
    parts
        .map(|part| part.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(part))
        .collect()
}

fn is_formula(text: &str) -> bool {
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn only_the_changed_cell_differs() {
        let mut sheet = Sheet::parse(b"\"a\r\n\"\"b\"; \xe9 ;\"\"\r\n\r\nx", ';').unwrap();
        assert_eq!(sheet.rows[0].values().collect::<Vec<_>>(), ["a\r\n\"b", "é", ""]);
        assert_eq!(sheet.rows[2].line, 4);
        sheet.set(0, 2, "1,5");
        sheet.set(2, 2, "2");
        assert_eq!(sheet.to_bytes(), b"\"a\r\n\"\"b\"; \xe9 ;\"1,5\"\r\n\r\nx;;2");
    }

    #[test]
    fn formulas_become_text() {
        assert_eq!(escape_formula("=1+1"), "'=1+1");
        assert_eq!(escape_formula("\t@x;-2;b"), "'    @x;'-2;b");
        assert_eq!(escape_formula("student-01"), "student-01");
        assert_eq!(unescape_formula(&escape_formula("- a; -b;'c")), "- a; -b;'c");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default() })]
        #[test]
        fn a_sheet_is_written_as_it_was_read(text in "\u{feff}?[a1é字\", \r\n]{0,40}") {
            if let Ok(sheet) = Sheet::parse(text.as_bytes(), ',') {
                prop_assert_eq!(sheet.to_bytes(), text.as_bytes());
            }
        }
    }
}
