//! A Jupyter notebook as one Python source, with each line of each cell kept in its place.

use regex::Captures;
use serde::Deserialize;

use super::ipython::python;
use crate::base::Pattern;
use crate::judge::program::NotebookCell;

#[derive(Deserialize)]
struct Notebook {
    cells: Option<Vec<Cell>>,
    /// Where the cells were before version 4.
    worksheets: Option<Vec<Notebook>>,
}

#[derive(Deserialize)]
struct Cell {
    #[serde(default)]
    cell_type: String,
    #[serde(alias = "input")]
    source: Option<Lines>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    Joined(String),
    Split(Vec<String>),
}

/// The code of a notebook and where each cell starts, unless `json` is no notebook.
pub fn read(json: &str) -> Option<(String, Vec<NotebookCell>)> {
    let notebook: Notebook =
        serde_json::from_str(json).or_else(|_| serde_json::from_str(&standard(json))).ok()?;
    let cells = match notebook.cells {
        Some(cells) => cells,
        None => notebook.worksheets?.into_iter().filter_map(|s| s.cells).flatten().collect(),
    };
    let (mut lines, mut starts) = (Vec::new(), Vec::new());
    for (cell, number) in cells.into_iter().zip(1..) {
        let text = match cell.source {
            _ if cell.cell_type != "code" => continue,
            Some(Lines::Joined(text)) => text,
            Some(Lines::Split(parts)) => parts.concat(),
            None => continue,
        };
        if !text.trim().is_empty() {
            starts.push(NotebookCell { number, line: lines.len() + 1 });
            lines.extend(python(&text.replace("\r\n", "\n").replace('\r', "\n")));
        }
    }
    Some((lines.into_iter().map(|line| line + "\n").collect(), starts))
}

/// The JSON without what only Python reads and writes: `NaN`, `Infinity` and half characters.
fn standard(json: &str) -> String {
    static PARTS: Pattern = Pattern::new(r#"(?s)"(?:[^"\\]|\\.)*"|NaN|-?Infinity"#);
    static ESCAPES: Pattern =
        Pattern::new(r"(?i)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|\\ud[89a-f][0-9a-f]{2}|\\.");
    let whole = |escape: &Captures<'_>| match &escape[0] {
        half if half.len() == r"\ud800".len() => r"\ufffd".to_owned(),
        other => other.to_owned(),
    };
    let mend = |part: &Captures<'_>| match &part[0] {
        string if string.starts_with('"') => ESCAPES.replace_all(string, whole).into_owned(),
        _ => "null".to_owned(),
    };
    PARTS.replace_all(json, mend).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_python_writes_is_json_enough() {
        let json = r#"{"cells": [{"cell_type": "code", "outputs": [NaN, -Infinity],
            "source": "a = 'NaN \"\\ud800 \ud800 \ud83d\ude00'"}]}"#;
        assert_eq!(read(json).unwrap().0, "a = 'NaN \"\\ud800 \u{fffd} 😀'\n");
    }

    #[test]
    fn cells_are_numbered_among_all_cells() {
        let json = r##"{"cells": [{"cell_type": "markdown", "source": "# a"},
            {"cell_type": "code", "source": ["a = 1\n", "b = 2"]}, {"cell_type": "new"},
            {"cell_type": "code", "source": "c = 3\n"}]}"##;
        let cells = [NotebookCell { number: 2, line: 1 }, NotebookCell { number: 4, line: 3 }];
        assert_eq!(read(json), Some(("a = 1\nb = 2\nc = 3\n".into(), cells.into())));
        let old = r#"{"worksheets": [{"cells": [{"cell_type": "code", "input": ["a = 1"]}]}]}"#;
        assert_eq!(read(old).unwrap().0, "a = 1\n");
        assert_eq!(read("{}"), None);
    }
}
