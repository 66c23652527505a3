//! The boards that a program printed, found among its other lines.

use crate::games::record::LONGEST_SIDE;
use crate::games::record::session::line::Line;

/// The fewest rows of a board, other than the one of three by three.
const SHORTEST_SIDE: usize = 5;

/// What programs print for a stone. Where X and O are used, they come first.
const STONES: &str = "XOxo●○⚫⚪◯■□❌⭕BW#@黑白흑백◎◉◆◇★☆🔴🔵🟡🟢✕✖";

/// What programs print for an empty cell, besides a space.
const EMPTIES: &str = ".-_+*·•∙┼╋□十⬜⬛🟫➕口";

const BARS: [char; 5] = ['|', '│', '║', '┃', ','];

/// Brackets and quotes, which lists and highlights put around a cell.
const WRAPPERS: &str = "[]()<>'\"";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stone {
    pub row: usize,
    /// The column, or on a `spaced` board the characters since the row's number.
    pub place: usize,
    pub symbol: char,
}

#[derive(Clone, Debug)]
pub struct Sketch {
    /// The index of the first line, and of the line after the last.
    pub lines: std::ops::Range<usize>,
    pub rows_at: Vec<usize>,
    /// Sorted.
    pub stones: Vec<Stone>,
    /// The number of the top row, if rows are numbered downwards.
    pub first_number: Option<usize>,
    /// Empty cells are spaces, so only a stone's place tells its column. Holds the characters
    /// that each row's number takes.
    pub spaced: Option<Vec<usize>>,
}

impl Sketch {
    pub fn side(&self) -> usize {
        self.rows_at.len()
    }
}

pub fn find(lines: &[Line]) -> Vec<Sketch> {
    let texts: Vec<Option<String>> = lines.iter().map(|line| row_text(&line.text)).collect();
    let (mut sketches, mut index) = (Vec::new(), 0);
    while index < lines.len() {
        let rows = (index..lines.len()).filter(|&at| !is_ruler(&lines[at].text));
        let rows = rows.map_while(|at| Some((at, texts[at].as_deref()?))).take(LONGEST_SIDE + 1);
        let read = || of_symbols(rows.clone(), lines).or_else(|| of_digits(rows.clone(), lines));
        let found = if is_ruler(&lines[index].text) { None } else { read() };
        index = found.as_ref().map_or(index + 1, |sketch| sketch.lines.end);
        sketches.extend(found);
    }
    sketches
}

fn of_symbols<'a>(rows: impl Iterator<Item = Row<'a>> + Clone, lines: &[Line]) -> Option<Sketch> {
    numbered(rows.clone(), lines).or_else(|| unnumbered(rows, lines))
}

/// A board with 0 for an empty cell, or with 1 and 2 or -1 for the stones.
fn of_digits<'a>(rows: impl Iterator<Item = Row<'a>> + Clone, lines: &[Line]) -> Option<Sketch> {
    let symbols = |cells: &str| {
        let cells = cells.replace("-1", "W").replace('1', "B").replace('2', "W").replace('0', ".");
        let is_row = cells.matches(|c| c != ' ').count() >= SHORTEST_SIDE;
        (is_row && !cells.contains(|c: char| c.is_ascii_digit())).then_some(cells)
    };
    [false, true].into_iter().find_map(|is_numbered| {
        let rows = rows.clone().map_while(|(at, row)| {
            let (label, cells) = row.split_at(if is_numbered { number(row)?.1 } else { 0 });
            Some((at, label.to_owned() + &symbols(cells)?))
        });
        let rows: Vec<(usize, String)> = rows.collect();
        let sketch = of_symbols(rows.iter().map(|(at, row)| (*at, row.as_str())), lines);
        sketch.filter(|sketch| sketch.side() >= SHORTEST_SIDE && sketch.spaced.is_none())
    })
}

/// The line with its wrappers blanked, if it can be a row of a board.
fn row_text(line: &str) -> Option<String> {
    let plain = |c: char| match c {
        _ if WRAPPERS.contains(c) || ":─━".contains(c) => Some(' '),
        ' ' | '0'..='9' => Some(c),
        _ => (STONES.contains(c) || EMPTIES.contains(c) || BARS.contains(&c)).then_some(c),
    };
    let dotted = line.replace("None", ".").replace("[ ]", "[.]").replace("( )", "(.)");
    dotted.chars().map(plain).collect()
}

/// A line such as `---+---+---` between rows. `---` alone is a ruler too unless stones share it.
fn is_ruler(line: &str) -> bool {
    let drawn = |c: char| "-=_+| ".contains(c) || ('─'..='╿').contains(&c);
    let long =
        ["--", "==", "__", "──", "══", "━━", "-+-", "─┼─"].iter().any(|run| line.contains(run));
    long && line.chars().all(drawn)
}

type Row<'a> = (usize, &'a str);

/// The number that a row starts with, the characters up to its end, and the rest.
fn number(row: &str) -> Option<(usize, usize, &str)> {
    let digits = row.trim_start_matches([' ', '|']);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((digits[..digits.len() - rest.len()].parse().ok()?, row.len() - rest.len(), rest))
}

fn numbered<'a>(rows: impl Iterator<Item = Row<'a>>, lines: &[Line]) -> Option<Sketch> {
    let mut rows = rows.map_while(|(at, row)| Some((at, number(row)?))).peekable();
    let first = rows.peek()?.1.0;
    let expected =
        |index: usize| if first <= 1 { Some(first + index) } else { first.checked_sub(index) };
    let rows = rows.enumerate().take_while(|(index, (_, row))| expected(*index) == Some(row.0));
    let (rows, widths): (Vec<Row>, Vec<usize>) =
        rows.map(|(_, (at, (_, width, rest)))| ((at, rest), width)).unzip();
    // A board may repeat the number at the right.
    let is_label = |c: char| c == ' ' || c.is_ascii_digit();
    let bare: Vec<_> = rows.iter().map(|&(at, row)| (at, row.trim_end_matches(is_label))).collect();
    let plain = rows.iter().zip(&bare).all(|(row, bare)| {
        row.1.split_whitespace().count() <= bare.1.split_whitespace().count() + 1
    });
    let sketch = with_cells(&bare, lines).or_else(|| spaced(&rows, widths, lines));
    Some(Sketch { first_number: (first <= 1).then_some(first), ..sketch.filter(|_| plain)? })
}

fn unnumbered<'a>(rows: impl Iterator<Item = Row<'a>> + Clone, lines: &[Line]) -> Option<Sketch> {
    let (_, top) = rows.clone().next()?;
    let fields = top.split(BARS).count();
    let cells = symbols(top).count();
    let sides = if fields > 1 { fields - 2..=fields } else { cells..=cells };
    sides.rev().find_map(|side| {
        let rows: Vec<Row> = rows.clone().take(side).collect();
        with_cells(&rows, lines).filter(|_| rows.len() == side)
    })
}

fn symbols(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(|&c| c != ' ')
}

/// One character for each cell of a row of `side` cells.
fn cells(row: &str, side: usize) -> Option<Vec<char>> {
    if row.matches(BARS).count() + 1 < side {
        let cells: Vec<char> = symbols(row).filter(|c| !BARS.contains(c)).collect();
        return (cells.len() == side).then_some(cells);
    }
    let fields: Vec<&str> = row.split(BARS).map(str::trim).collect();
    let cell =
        |field: &&str| field.chars().nth(1).is_none().then(|| field.chars().next().unwrap_or(' '));
    let inner = match &fields[..] {
        all if all.len() == side => all,
        ["", inner @ .., ""] | ["", inner @ ..] | [inner @ .., ""] if inner.len() == side => inner,
        _ => return None,
    };
    inner.iter().map(cell).collect()
}

/// A square board on which every cell shows.
fn with_cells(rows: &[Row], lines: &[Line]) -> Option<Sketch> {
    let side = Some(rows.len())
        .filter(|&side| side == 3 || (SHORTEST_SIDE..=LONGEST_SIDE).contains(&side))?;
    let mut stones = Vec::new();
    for (row, (_, text)) in rows.iter().enumerate() {
        for (place, symbol) in cells(text, side)?.into_iter().enumerate() {
            // Tic-tac-toe may show the number to type in each empty cell.
            let own = |digit| side == 3 && (digit as usize).wrapping_sub(3 * row + place) <= 1;
            if symbol.to_digit(10).is_some_and(|digit| !own(digit)) {
                return None;
            }
            stones.extend(is_stone(symbol).then_some(Stone { row, place, symbol }));
        }
    }
    sketch(rows, stones, lines)
}

fn is_stone(symbol: char) -> bool {
    STONES.contains(symbol) && !EMPTIES.contains(symbol)
}

/// A board whose empty cells are spaces. Only its heading can say that all its rows are there.
fn spaced(rows: &[Row], widths: Vec<usize>, lines: &[Line]) -> Option<Sketch> {
    let above = (0..rows.first()?.0).rev().take(2).find(|&at| !is_ruler(&lines[at].text));
    let heading = above.map(|at| lines[at].typed().1).filter(|numbers| numbers.len() >= 3);
    let heading = heading
        .filter(|numbers| numbers.windows(2).all(|two| two[0].checked_add(1) == Some(two[1])));
    let side =
        heading.map_or(rows.len().clamp(SHORTEST_SIDE, LONGEST_SIDE), |numbers| numbers.len());
    let rows = rows.get(..side).filter(|_| side != 4)?;
    let mut stones = Vec::new();
    for (row, (_, text)) in rows.iter().enumerate() {
        for (place, symbol) in text.chars().enumerate().filter(|&(_, c)| c != ' ' && c != '|') {
            stones.push(is_stone(symbol).then_some(Stone { row, place, symbol })?);
        }
    }
    Some(Sketch { spaced: Some(widths), ..sketch(rows, stones, lines)? })
}

fn sketch(rows: &[Row], mut stones: Vec<Stone>, lines: &[Line]) -> Option<Sketch> {
    stones.iter_mut().for_each(|stone| stone.symbol.make_ascii_uppercase());
    let rows_at = rows.iter().map(|&(at, _)| lines[at].at).collect();
    let lines = rows.first()?.0..rows.last()?.0 + 1;
    Some(Sketch { lines, rows_at, stones, first_number: None, spaced: None })
}
