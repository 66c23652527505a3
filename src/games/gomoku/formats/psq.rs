//! The `.psq` records of Piskvork and Gomocup: a heading, a line for each move, and then names.

use super::tournament;
use crate::base::boards::{Mark, Point, Rule};
use crate::base::{Error, Result};
use crate::games::gomoku::VARIANT;
use crate::games::record::{BoardRecord, Placed, board_side};

const HEADING: &str = "Piskvorky";

pub fn recognises(text: &str) -> bool {
    text.get(..HEADING.len()).is_some_and(|word| word.eq_ignore_ascii_case(HEADING))
        && !text[HEADING.len()..].trim_start_matches([' ', '\t']).starts_with(char::is_alphabetic)
}

/// One game, or several when files were joined.
pub fn games(text: &str) -> impl Iterator<Item = Result<BoardRecord>> {
    let mut reader = Reader { text, at: 0 };
    std::iter::from_fn(move || {
        let heading = reader.line()?;
        let game = reader.game(heading);
        while reader.line_of_game().is_some() {}
        Some(game)
    })
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    /// The next line that is not blank.
    fn line(&mut self) -> Option<Placed<&'a str>> {
        let rest = self.text[self.at..].trim_start();
        let length = rest.bytes().position(|byte| byte == b'\n').unwrap_or(rest.len());
        let at = self.text.len() - rest.len();
        self.at = at + length;
        (length > 0).then(|| Placed { at, value: rest[..length].trim_ascii_end() })
    }

    fn line_of_game(&mut self) -> Option<Placed<&'a str>> {
        let line = self.line()?;
        if recognises(line.value) && size(line.value).is_some() {
            self.at = line.at;
            return None;
        }
        Some(line)
    }

    /// The next line, if it is a move just as programs write it. Nearly all lines are.
    fn plain_move(&mut self) -> Option<(usize, [i32; 2])> {
        let (bytes, start) = (self.text.as_bytes(), self.at + 1);
        let (mut at, mut numbers) = (start, [0; 3]);
        for (number, end) in numbers.iter_mut().zip(b",,\n") {
            let first = at;
            while let Some(digit @ b'0'..=b'9') = bytes.get(at).filter(|_| at < first + 8) {
                (*number, at) = (*number * 10 + i32::from(digit - b'0'), at + 1);
            }
            bytes.get(at).filter(|&byte| byte == end && at > first)?;
            at += 1;
        }
        self.at = at - 1;
        Some((start, [numbers[0], numbers[1]]))
    }

    fn blame(&self, line: Placed<&str>, error: Error) -> Error {
        error.at(self.text, line.at..line.at + line.value.len())
    }

    fn game(&mut self, heading: Placed<&str>) -> Result<BoardRecord> {
        let mut record = empty_board(heading.value).map_err(|error| self.blame(heading, error))?;
        let (mut timed, mut tail) = (false, Vec::new());
        while let Some((at, [x, y])) = self.plain_move() {
            record.push(at, Some(Point::new(y - 1, x - 1)));
            timed = true;
        }
        while let Some(line) = self.line_of_game() {
            let last = self.at == self.text.len();
            match (numbers(line.value).as_deref(), tail.first()) {
                (Some([_, _] | [_, _, _]), Some(&stray)) if !is_end(stray) => {
                    return Err(self.blame(stray, not_a_move()));
                }
                (Some([_, _]), None) if timed && last => return Err(self.blame(line, cut_off())),
                (Some([x, y, time @ ..]), None) if time.len() <= 1 => {
                    timed = !time.is_empty();
                    record.push(line.at, Some(Point::new(y - 1, x - 1)));
                }
                (Some([_]), None) if last && !is_end(line) => {
                    return Err(self.blame(line, cut_off()));
                }
                (_, None) if is_broken_move(line.value) => {
                    return Err(self.blame(line, if last { cut_off() } else { not_a_move() }));
                }
                _ => tail.push(line),
            }
        }
        read_tail(&mut record, &tail);
        Ok(record)
    }
}

fn not_a_move() -> Error {
    Error::new("this line is not a move").help("write it as column,row,milliseconds")
}

fn cut_off() -> Error {
    Error::new("the last move is not complete").help("the file may be cut off; fetch it again")
}

fn is_end(line: Placed<&str>) -> bool {
    matches!(line.value, "0" | "-1")
}

fn is_broken_move(line: &str) -> bool {
    line.split_once(',')
        .is_some_and(|(x, rest)| x.parse::<u64>().is_ok() && !rest.starts_with(char::is_alphabetic))
}

fn size(heading: &str) -> Option<[usize; 2]> {
    let size = heading[HEADING.len()..].split(',').next()?;
    let (width, height) = size.split_once(['x', 'X'])?;
    Some([width.trim().parse().ok()?, height.trim().parse().ok()?])
}

fn empty_board(heading: &str) -> Result<BoardRecord> {
    let [width, height] = size(heading).ok_or_else(|| {
        Error::new("the heading gives no board size").help("start it with `Piskvorky 15x15,`")
    })?;
    Ok(tournament(board_side(height)?, board_side(width)?))
}

/// The numbers that make up `line`. A huge one is cut down, and so still lies off any board.
fn numbers(line: &str) -> Option<Vec<i32>> {
    let add = |sum: i32, digit: char| Some(sum.min(1 << 20) * 10 + digit.to_digit(10)? as i32);
    let number = |field: &str| {
        let (sign, digits) = field.strip_prefix('-').map_or((1, field), |digits| (-1, digits));
        Some(sign * digits.chars().try_fold(0, add).filter(|_| !digits.is_empty())?)
    };
    line.split(',').map(str::trim_ascii).map(number).collect()
}

/// Gomocup closes with `1,Renju15_1`. The number is not used: it counts engines, not colours.
fn read_tail(record: &mut BoardRecord, tail: &[Placed<&str>]) {
    if let [first, second, ..] = tail
        && numbers(first.value).is_none()
        && numbers(second.value).is_none()
    {
        record.players = Some([first.value.to_owned(), second.value.to_owned()]);
    }
    let league = tail.last().and_then(|line| line.value.split_once(','));
    if let Some((_, league)) = league.filter(|(number, _)| number.parse::<i32>().is_ok()) {
        let league = league.trim().to_ascii_lowercase();
        let named = VARIANT.rules.iter().find(|rule| league.starts_with(rule.name));
        record.rule = named.unwrap_or(&Rule::FREESTYLE);
    }
}

/// The text of a `.psq` file. The format has no place for a claimed result.
pub fn write(record: &BoardRecord) -> Result<String> {
    let unfit = |what: &str| Error::new(format!("a .psq file cannot hold {what}")).help("use SGF");
    if !record.setup.is_empty() || record.opener != Mark::X {
        return Err(unfit("a position that is set up"));
    }
    let mut text = format!("{HEADING} {}x{}, 0:0, 0\n", record.columns, record.rows);
    for point in record.moves() {
        let Point { row, column } = point.ok_or_else(|| unfit("a pass"))?;
        text += &format!("{},{},0\n", i64::from(column) + 1, i64::from(row) + 1);
    }
    for name in record.players.iter().flatten() {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        // A name must not be taken for a move or a heading.
        let safe = name.starts_with(char::is_alphabetic) && !recognises(&name);
        text += &if safe { format!("{name}\n") } else { format!("\"{name}\"\n") };
    }
    text += "-1\n";
    if record.rule.name != Rule::FREESTYLE.name {
        text += &format!("-1,{}\n", record.rule.name);
    }
    Ok(text)
}
