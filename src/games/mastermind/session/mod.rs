//! The games in one run of a Mastermind program.

mod parts;
mod phrases;
mod quad;
mod settings;

use self::phrases::SECRET;
pub use self::phrases::outright_claim;
use self::quad::{Form, Forms, Quad, non_signs};
use self::settings::Settings;
use super::record::{CodeRecord, Turn};
use crate::games::game::Recorded;
use crate::games::mastermind::rules::{Codes, digits};
use crate::games::record::session::line::{Line, label};
use crate::games::record::session::phrases::is_yes_or_no;
use crate::games::record::session::{blame, commonest};
use crate::games::record::{Claim, Placed};

/// Lines after the last guess in which the result and the secret are looked for.
const CLOSING: usize = 6;

/// A guess, and the lines from it up to the next guess or game.
struct Exchange<'a> {
    guess: Placed<&'a [i64]>,
    replies: Vec<(&'a Line, Option<&'a Quad>)>,
}

#[derive(Default)]
struct Dialogue<'a> {
    settings: Option<Settings>,
    exchanges: Vec<Exchange<'a>>,
}

pub fn games(text: &str, lines: &[Line]) -> Vec<Recorded> {
    let lines = &parts::as_lists(lines);
    let quads: Vec<Option<Quad>> = lines.iter().map(Quad::of).collect();
    let forms = Forms::learn(&quads.iter().flatten().collect::<Vec<_>>());
    let hint = forms.as_ref().map(|forms| &forms.hint);
    let games = dialogues(lines, &quads, forms.as_ref()).into_iter().filter_map(|dialogue| {
        let record = dialogue.record(hint);
        let hinted = record.turns.iter().any(|turn| turn.hint.is_some());
        let announced = dialogue.settings.is_some_and(|settings| settings.sure);
        if let ([first, _, ..], None) = (&dialogue.exchanges[..], hint) {
            let error = blame(text, first.guess.at, "no guess in this session gets a hint");
            return announced.then(|| Err(error.help("a hint is four numbers, each 1, 0 or -1")));
        }
        (hinted || announced || record.revealed.is_some()).then(|| Ok(Box::new(record) as _))
    });
    games.collect()
}

fn dialogues<'a>(
    lines: &'a [Line],
    quads: &'a [Option<Quad>],
    forms: Option<&Forms>,
) -> Vec<Dialogue<'a>> {
    let mut guesses = forms.map(|forms| forms.guesses.clone()).unwrap_or_default();
    let (mut all, mut open, mut index) = (Vec::new(), Dialogue::default(), 0);
    while let Some((line, quad)) = lines.get(index).zip(quads.get(index).map(Option::as_ref)) {
        if let Some((settings, length)) = Settings::at(&lines[index..]).filter(|s| open.takes(s.0))
        {
            let next = Dialogue { settings: Some(settings), exchanges: Vec::new() };
            all.push(std::mem::replace(&mut open, next));
            index += length;
            continue;
        }
        // With no hint to go by, the guess is what is typed first after the settings.
        let first = guesses.is_empty() && open.settings.is_some() && !is_aside(&quads[index..]);
        guesses.extend(quad.filter(|quad| first && quad.form.typed).map(|quad| quad.form.clone()));
        // The winning guess gets no hint, so a prompt that asks only for it was not learned.
        let wins = |quad: &Quad| {
            let next = lines.get(index + 1).and_then(|next| phrases::code_claim(&next.text));
            next == Some(Claim::First)
                && quad.form.typed
                && forms.is_some_and(|forms| forms.hint != quad.form)
                && open.exchanges.last().is_some_and(|last| last.guess.value != quad.numbers)
                && !SECRET.is_match(&line.text)
        };
        let echoes = |quad: &Quad| {
            let before = index.checked_sub(1).and_then(|before| quads[before].as_ref());
            open.exchanges.last().is_some_and(|last| last.replies.is_empty())
                && before.is_some_and(|b| b.numbers == quad.numbers && b.form != quad.form)
        };
        let guess =
            quad.filter(|quad| (guesses.contains(&quad.form) || wins(quad)) && !echoes(quad));
        if let Some(quad) = guess {
            if open.is_closed() {
                all.push(std::mem::take(&mut open));
            }
            let guess = Placed { at: line.at, value: &quad.numbers[..] };
            open.exchanges.push(Exchange { guess, replies: Vec::new() });
        } else if let Some(last) = open.exchanges.last_mut() {
            last.replies.push((line, quad));
        }
        index += 1;
    }
    all.push(open);
    all
}

/// Whether the first of `quads` is an example or a leaked secret: other numbers are typed next.
fn is_aside(quads: &[Option<Quad>]) -> bool {
    matches!(quads, [Some(this), Some(next), ..] if next.form.typed && next.form != this.form
        && (next.numbers != this.numbers || quads.iter().skip(2).take(CLOSING).any(Option::is_some)))
}

impl Dialogue<'_> {
    /// Whether these are the settings of a next game, and not a count of rounds within this one.
    fn takes(&self, settings: Settings) -> bool {
        let rounds = self.settings.map(|settings| settings.rounds.value);
        let Some(last) = self.exchanges.last() else { return settings.sure || rounds.is_none() };
        let quads = last.replies.iter().filter_map(|reply| reply.1);
        let mut quads = quads.enumerate().filter(|(_, quad)| !quad.is_row());
        let is_secret = |(index, quad): (usize, &Quad)| {
            index > 0 || !quad.is_hint_like() || quad.numbers == last.guess.value
        };
        settings.sure
            || self.is_closed()
            || rounds == Some(self.exchanges.len() as i64)
            || quads.any(is_secret)
    }

    /// Whether the program ended the game, so that a guess from now on belongs to another.
    fn is_closed(&self) -> bool {
        let Some((last, earlier)) = self.exchanges.split_last() else { return false };
        let closes = |line: &Line| {
            let routine = earlier.last().is_some_and(|before| before.has_reply_like(line));
            !routine && (is_yes_or_no(line) || phrases::code_claim(&line.text).is_some())
        };
        last.replies.iter().any(|(line, _)| closes(line))
    }

    fn record(&self, hint_form: Option<&Form>) -> CodeRecord {
        let codes = Codes::digits(self.settings.is_none_or(|settings| settings.duplicates));
        let rounds = self.settings.map(|settings| settings.rounds);
        let mut record = CodeRecord { verbatim: true, codes, rounds, ..CodeRecord::default() };
        let place = |exchange: &Exchange| {
            exchange.replies.iter().position(|reply| reply.1.map(|quad| &quad.form) == hint_form)
        };
        let usual = commonest(self.exchanges.iter().rev().skip(1).filter_map(place)).unwrap_or(0);
        for (index, exchange) in self.exchanges.iter().enumerate() {
            let hint = hint_form.and_then(|form| exchange.hint(form, usual));
            let after = hint.as_ref().map_or(0, |(reply, _)| reply + 1);
            let guess = Placed { at: exchange.guess.at, value: exchange.guess.value.to_vec() };
            let turn = Turn { guess, hint: hint.map(|(_, hint)| hint) };
            if index + 1 == self.exchanges.len() {
                self.close(&mut record, turn, &exchange.replies[after..]);
            } else if turn.hint.is_some() || !exchange.was_refused(codes) {
                record.turns.push(turn);
            }
        }
        // Whether a refused guess costs a round is the program's own choice.
        let short = record.rounds.is_some_and(|rounds| rounds.value > record.turns.len() as i64);
        let lost = record.result.is_some_and(|result| result.value == Claim::Second);
        if short && lost && record.turns.len() < self.exchanges.len() {
            record.rounds = None;
        }
        record
    }

    /// Adds the last turn, and the result and the secret from the `replies` after its hint.
    fn close(&self, record: &mut CodeRecord, turn: Turn, replies: &[(&Line, Option<&Quad>)]) {
        let before = self.exchanges.len().checked_sub(2).map(|index| &self.exchanges[index]);
        // A table of earlier guesses may be printed once more.
        let replies: Vec<_> =
            replies.iter().filter(|reply| !reply.1.is_some_and(Quad::is_row)).copied().collect();
        let news = replies.iter().take(CLOSING).filter(|(line, quad)| {
            quad.is_some_and(|quad| !quad.form.label.contains(char::is_alphabetic))
                || !before.is_some_and(|before| before.has_reply_like(line))
        });
        record.result = news.clone().find_map(|(line, _)| {
            Some(Placed { at: line.at, value: phrases::code_claim(&line.text)? })
        });
        let hinted = turn.hint.as_ref().is_some_and(|hint| hint.value.iter().any(|&n| n != 0));
        let spent = record.rounds.is_some_and(|n| n.value <= record.turns.len() as i64 + 1);
        let over = !hinted || spent || record.result.is_some();
        let mut secrets = news.clone().filter(|_| over).filter_map(|&(line, quad)| {
            let quad = quad.filter(|quad| quad.about.is_none())?;
            let wordless = !quad.form.label.contains(char::is_alphabetic);
            let named = SECRET.is_match(&line.text) || (wordless && !quad.compact);
            let repeats = quad.numbers == turn.guess.value;
            let echo = !named && replies.first().is_some_and(|first| first.0.at == line.at);
            // In other words, only the winning guess over again is surely the secret.
            (if repeats { !hinted && !echo } else { named })
                .then(|| Placed { at: line.at, value: quad.numbers.clone() })
        });
        record.revealed = secrets.next_back();
        let (right, wrong) =
            if hinted { (Claim::Second, Claim::First) } else { (Claim::First, Claim::Second) };
        // Of two results, the one to hold against the game is the one that its last hint denies.
        let also =
            news.map(|(line, _)| line).find(|line| outright_claim(&line.text) == Some(wrong));
        if let Some((first, line)) = record.result.filter(|first| first.value == right).zip(also) {
            let guessed = Placed { at: first.at, value: turn.guess.value.clone() };
            record.revealed = record.revealed.take().or((!hinted).then_some(guessed));
            record.result = Some(Placed { at: line.at, value: wrong });
        }
        // A guess that nothing answers may never have reached the program.
        if turn.hint.is_some() || record.result.is_some() || record.revealed.is_some() {
            record.turns.push(turn);
        }
    }
}

impl Exchange<'_> {
    fn has_reply_like(&self, line: &Line) -> bool {
        let wanted = label(&line.text);
        let others = self.replies.iter().filter(|reply| !reply.1.is_some_and(Quad::is_row));
        others.take(CLOSING).any(|(reply, _)| label(&reply.text) == wanted)
    }

    /// The hint, and which reply it is. It is mostly the `usual` one; the secret may be printed in
    /// the same form, but later.
    fn hint(&self, form: &Form, usual: usize) -> Option<(usize, Placed<Vec<i64>>)> {
        let ended = |line: &Line| phrases::code_claim(&line.text).is_some();
        let replies = self.replies.iter().take_while(|(line, _)| !ended(line)).enumerate();
        let mut replies = replies.filter_map(|(index, &(line, quad))| Some((index, line, quad?)));
        let (index, line, quad) = replies.find(|(_, _, quad)| {
            quad.form == *form && quad.about.as_ref().is_none_or(|about| about == self.guess.value)
        })?;
        let won = |(line, _): &(&Line, _)| phrases::code_claim(&line.text) == Some(Claim::First);
        let odd = non_signs(&quad.numbers);
        let is_hint = match quad.numbers == self.guess.value {
            // A guess such as 1 1 0 0 can be its own hint, but so can the secret that it found.
            true if quad.is_row() => odd == 0,
            true => odd == 0 && index == usual && !self.replies.iter().take(CLOSING).any(won),
            false => odd == 0 || (odd == 1 && index == usual),
        };
        is_hint.then(|| (index, Placed { at: line.at, value: quad.numbers.clone() }))
    }

    /// Whether the program asked again, with a message or because it could not use the guess.
    fn was_refused(&self, codes: Codes) -> bool {
        !self.replies.is_empty()
            || !digits(self.guess.value).is_some_and(|digits| codes.allows(&digits))
    }
}
