//! Finds hints and codes in whatever a program prints.
//!
//! No format is assumed, so one output has many readings: the hint, an echo of the guess, an
//! example in a banner, numbers that happen to stand together. All are kept. A hint is right when
//! it is among them, which a wrong program achieves now and then but never in every round.

use std::collections::BTreeMap;

/// A code or a hint.
pub type Four = [i8; 4];

/// One more than a digit, so that a secret drawn from 1 to 10 is seen for what it is.
pub const HIGHEST: i8 = 10;

/// How far apart the numbers of a hint may be, as in `place 1: 5 is too high (1)`.
const WIDEST_STRIDE: usize = 3;

/// The most numbers in what is said of one place, if that has a line or a number of its own.
const LONGEST_PART: usize = 8;

/// How clearly four numbers belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// With words, line breaks or other numbers between them.
    Loose,
    /// In a longer list.
    Tight,
    /// A list of their own.
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seen {
    pub fit: Fit,
    pub times: usize,
    /// Where it last stands in the output.
    pub at: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Readings {
    fours: BTreeMap<Four, Seen>,
    /// It holds a list that is two or more hints long, which is no hint.
    pub piled: bool,
    /// Each 1, 0 and -1 in it.
    pub signs: Vec<i8>,
}

struct Number<'a> {
    /// None when it is too large to matter.
    value: Option<i8>,
    at: usize,
    starts_line: bool,
    /// What joins it to the number before, without spaces; none when that is words or a new line.
    link: Option<&'a str>,
}

impl Readings {
    pub fn of(output: &str) -> Self {
        let text = output.replace(['−', '–'], "-");
        let (numbers, mut readings) = (numbers(&text), Self::default());
        let mut in_pile = vec![false; numbers.len()];
        let mut in_list = in_pile.clone();
        let mut start = 0;
        while start + 1 < numbers.len() {
            let link = numbers[start + 1].link;
            let joined =
                numbers[start + 1..].iter().take_while(|n| link.is_some() && n.link == link);
            let list = &numbers[start..=start + joined.count()];
            if list.len() >= 4 {
                in_list[start..start + list.len()].fill(true);
            }
            if list.len() >= 8 && list.iter().all(|n| n.value.is_some_and(|value| value <= 1)) {
                readings.piled = true;
                in_pile[start..start + list.len()].fill(true);
            } else {
                let fit = if list.len() == 4 { Fit::Exact } else { Fit::Tight };
                list.windows(4).for_each(|window| readings.note(window.iter(), fit));
            }
            start += (list.len() - 1).max(1);
        }
        for first in (0..numbers.len()).filter(|&first| !in_pile[first]) {
            for stride in 1..=WIDEST_STRIDE {
                readings.note(numbers[first..].iter().step_by(stride), Fit::Loose);
            }
        }
        let apart = numbers.iter().zip(in_list).filter(|(_, in_list)| !in_list);
        readings.note_parts(&apart.map(|(number, _)| number).collect::<Vec<_>>());
        glued(&text).for_each(|(four, at)| readings.add(four, Fit::Exact, at));
        readings.signs = numbers.iter().filter_map(|n| n.value.filter(|&v| v <= 1)).collect();
        readings
    }

    /// Reads down four parts that each tell of one place: lines, or sentences that are numbered.
    fn note_parts(&mut self, numbers: &[&Number]) {
        let lines: Vec<_> = numbers.chunk_by(|_, next| !next.starts_line).collect();
        lines.windows(4).for_each(|parts| self.note_columns(parts));
        for length in WIDEST_STRIDE + 1..=LONGEST_PART {
            for all in numbers.windows(4 * length) {
                let counts = |from| {
                    all.iter().step_by(length).zip(from..).all(|(n, count)| n.value == Some(count))
                };
                if counts(0) || counts(1) {
                    self.note_columns(&all.chunks(length).collect::<Vec<_>>());
                }
            }
        }
    }

    fn note_columns(&mut self, parts: &[&[&Number]]) {
        let shortest = parts.iter().map(|part| part.len()).min().unwrap_or(0);
        for column in 0..shortest.min(LONGEST_PART) {
            self.note(parts.iter().map(|part| part[column]), Fit::Loose);
            self.note(parts.iter().map(|part| part[part.len() - 1 - column]), Fit::Loose);
        }
    }

    fn note<'a>(&mut self, numbers: impl Iterator<Item = &'a Number<'a>> + Clone, fit: Fit) {
        let values: Option<Vec<i8>> = numbers.clone().take(4).map(|number| number.value).collect();
        if let Some(four) = values.and_then(|values| Four::try_from(values).ok()) {
            self.add(four, fit, numbers.map(|number| number.at).next().unwrap_or(0));
        }
    }

    fn add(&mut self, four: Four, fit: Fit, at: usize) {
        let seen = self.fours.entry(four).or_insert(Seen { fit, times: 0, at });
        if fit == seen.fit {
            *seen = Seen { fit, times: seen.times + 1, at };
        } else if fit > seen.fit {
            *seen = Seen { fit, times: 1, at };
        }
    }

    pub fn get(&self, four: Four) -> Option<Seen> {
        self.fours.get(&four).copied()
    }

    pub fn has(&self, four: Four) -> bool {
        self.fours.contains_key(&four)
    }

    /// How often `four` stands in it as a list or part of one.
    pub fn listed(&self, four: Four) -> usize {
        self.get(four).filter(|seen| seen.fit >= Fit::Tight).map_or(0, |seen| seen.times)
    }

    pub fn has_hints(&self) -> bool {
        self.hints().next().is_some()
    }

    pub fn hints(&self) -> impl Iterator<Item = (Four, Seen)> {
        self.fours.iter().filter(|(four, _)| is_hint(**four)).map(|(four, seen)| (*four, *seen))
    }

    pub fn codes(&self) -> impl Iterator<Item = (Four, Seen)> {
        let codes = self.fours.iter().filter(|(four, _)| four.iter().all(|&value| value >= 0));
        codes.map(|(four, seen)| (*four, *seen))
    }
}

pub fn spaced(four: Four) -> String {
    four.map(|number| number.to_string()).join(" ")
}

pub fn is_hint(four: Four) -> bool {
    four.iter().all(|value| (-1..=1).contains(value))
}

fn numbers(text: &str) -> Vec<Number<'_>> {
    let (bytes, mut numbers, mut end) = (text.as_bytes(), Vec::new(), 0);
    while let Some(found) = bytes[end..].iter().position(u8::is_ascii_digit) {
        let (previous, digits) = (end, end + found);
        end = digits + bytes[digits..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        // In `0-9` the dash is no sign.
        let signed = found > usize::from(previous > 0) && b"+-".contains(&bytes[digits - 1]);
        let at = digits - usize::from(signed);
        let value = text[at..end].parse().ok().filter(|value| (-1..=HIGHEST).contains(value));
        // NumPy writes each number of a list as `np.int64(1)`, which reads as a stride of two.
        let between = &text[previous..at];
        let is_link = !between.contains(|c: char| c.is_alphabetic() || c == '\n');
        let starts_line = between.contains('\n');
        numbers.push(Number { value, at, starts_line, link: is_link.then(|| between.trim()) });
    }
    numbers
}

/// Fours that are written with nothing between their numbers: `0472`, or `10-11`.
fn glued(text: &str) -> impl Iterator<Item = (Four, usize)> {
    text.split(|c: char| !c.is_ascii_digit() && c != '-' && c != '+').filter_map(move |word| {
        let word = word.trim_end_matches('-');
        let (mut values, mut sign) = (Vec::new(), 1);
        for byte in word.bytes().filter(|&byte| byte != b'+').take(9) {
            if byte != b'-' {
                values.push(sign * (byte - b'0') as i8);
            }
            sign = if byte == b'-' { -1 } else { 1 };
        }
        let four =
            Four::try_from(values).ok().filter(|&four| is_hint(four) || !word.contains('-'))?;
        Some((four, word.as_ptr() as usize - text.as_ptr() as usize))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_is_found_however_it_is_written() {
        let forms = [
            ("[1, 0, -1, 1]\nGuess 3 of 8 (digits 0-9): ", Fit::Exact),
            ("Round 1: +1  0 −1 +1", Fit::Exact),
            ("['1', '0', '-1', '1']", Fit::Exact),
            ("힌트는10-11입니다", Fit::Exact),
            ("5 1 0 7   1 0 -1 1", Fit::Tight),
            ("1\n0\n-1\n1\n", Fit::Loose),
            ("[np.int64(1), np.int64(0), np.int64(-1), np.int64(1)]", Fit::Loose),
            ("#1 5 high (1)\n#2 3 right (0)\n#3 2 low (-1)\n#4 8 high (1)", Fit::Loose),
            (
                "1 of 4: 5 gives 1\n2 of 4 is right: 0\n3 of 4: 2 gives -1\n4 of 4: 8 gives 1",
                Fit::Loose,
            ),
            (
                "1/4 has 5 so 1, and 2/4 has 3 so 0, and 3/4 has 2 so -1, and 4/4 has 8 so 1",
                Fit::Loose,
            ),
        ];
        for (output, fit) in forms {
            let seen = Readings::of(output).get([1, 0, -1, 1]);
            assert_eq!(seen.map(|seen| seen.fit), Some(fit), "{output}");
        }
    }

    #[test]
    fn a_code_is_found_however_it_is_written() {
        for output in ["It was 0472.", "0-4-7-2", "密码是[0, 4, 7, 2]", "0 | 4 | 7 | 2"] {
            assert_eq!(Readings::of(output).listed([0, 4, 7, 2]), 1, "{output}");
        }
    }

    #[test]
    fn a_list_that_keeps_growing_holds_no_hint() {
        let readings = Readings::of("[1, 1, 0, 0, 1, 0, -1, 1]");
        assert!(readings.piled && readings.hints().next().is_none());
    }
}
