//! Tells a win from a loss in any language: each must be announced in words of its own.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::game::Game;
use crate::games::mastermind::session::outright_claim;
use crate::games::record::Claim;
use crate::judge::console::talk::is_void;
use crate::spec::console::Phrases;

pub type Lines = BTreeSet<String>;

/// Words that stand around a secret or a goodbye. A line of only these tells no result.
const NEUTRAL: &str = "the secret code number numbers digit digits answer solution was were is it my \
    of hint last true false thanks thank you for playing bye goodbye \
    de het geheime geheim getal cijfers antwoord oplossing waren bedankt voor spelen tot ziens";

/// The lines of `text` that hold words or pictures, without their numbers and punctuation.
pub fn lines(text: &str) -> Vec<String> {
    let is_gap =
        |c: char| c.is_numeric() || c.is_whitespace() || (c.is_ascii_punctuation() && c != '\'');
    let is_word = |word: &&str| !word.trim_matches('\'').is_empty();
    let bare = |line: &str| line.split(is_gap).filter(is_word).join(" ");
    text.lines().map(bare).filter(|line| !line.is_empty() && !is_void(line)).collect()
}

/// What a program says at the end of each kind of game, and never before.
pub struct Wording<'a> {
    phrases: &'a Phrases,
    ordinary: Lines,
    /// Of wins before the last round.
    pub early_wins: Lines,
    /// Of each lost game.
    losses: BTreeSet<Lines>,
}

impl<'a> Wording<'a> {
    pub fn new(phrases: &'a Phrases, lost: &[Game], won: &[Game]) -> Self {
        let earlier = lost.iter().flat_map(|game| &game.talk.said[..game.talk.typed.len()]);
        let ordinary = earlier.flat_map(|text| lines(text)).collect();
        let bare = Self { phrases, ordinary, early_wins: Lines::new(), losses: BTreeSet::new() };
        let early = won.iter().filter(|game| game.won && game.rounds.len() < game.setup.rounds);
        let early_wins = early.flat_map(|game| bare.closing(game)).collect();
        let whole = lost.iter().filter(|game| !game.is_broken());
        Self { early_wins, losses: whole.map(|game| bare.closing(game)).collect(), ..bare }
    }

    pub fn closing(&self, game: &Game) -> Lines {
        lines(game.talk.last()).into_iter().filter(|line| !self.ordinary.contains(line)).collect()
    }

    /// Whether `game` ends with something that the other result does not, or with a known phrase.
    pub fn announces(&self, game: &Game, result: Claim) -> bool {
        let own = self.closing(game);
        let others =
            if result == Claim::First { self.all_losses() } else { self.early_wins.clone() };
        let tells = |line: &String| {
            let is_neutral = |word: &str| NEUTRAL.split(' ').any(|n| n.eq_ignore_ascii_case(word));
            !line.split(' ').all(is_neutral)
        };
        own.difference(&others).any(tells) || self.says(&own) == Some(result)
    }

    /// Whether `game` also ends with the words with which the other result is announced.
    pub fn says_both(&self, game: &Game, result: Claim) -> bool {
        let (other, theirs) = match result {
            Claim::First => (Claim::Second, self.all_losses()),
            _ => (Claim::First, self.early_wins.clone()),
        };
        let is_theirs = |line: &&str| lines(line).iter().any(|line| theirs.contains(line));
        let mut shared = game.talk.last().lines().filter(is_theirs);
        shared.any(|line| outright_claim(line) == Some(other))
            || (theirs.is_subset(&self.closing(game)) && self.says(&theirs) == Some(other))
    }

    /// Whether `game` ends with all that sets a lost game apart.
    pub fn has_a_loss(&self, game: &Game) -> bool {
        let own = self.closing(game);
        let mut losses = self.losses.iter().map(|loss| loss - &self.early_wins);
        losses.any(|loss| !loss.is_empty() && loss.is_subset(&own))
    }

    /// One phrase can mislead, as in "next time you win", so both have to be the wrong way round.
    pub fn is_swapped(&self) -> bool {
        let (wins, losses) = (&self.early_wins, &self.all_losses());
        self.says(&(wins - losses)) == Some(Claim::Second)
            && self.says(&(losses - wins)) == Some(Claim::First)
    }

    fn all_losses(&self) -> Lines {
        self.losses.iter().flatten().cloned().collect()
    }

    /// The result that `lines` announce in words that the spec knows.
    fn says(&self, lines: &Lines) -> Option<Claim> {
        let Phrases { win, loss } = self.phrases;
        match [win, loss].map(|patterns| lines.iter().any(|line| patterns.is_in(line))) {
            [true, false] => Some(Claim::First),
            [false, true] => Some(Claim::Second),
            _ => None,
        }
    }
}
