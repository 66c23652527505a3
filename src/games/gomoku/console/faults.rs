//! Whether a game ends at the move where the rules end it, and the shortest game that does not.

use std::mem::discriminant;

use super::Judge;
use super::games::{Script, Shape};
use super::played::{Played, Step};
use crate::base::Result;
use crate::base::boards::Ending;
use crate::base::words::say;
use crate::games::record::Claim;
use crate::judge::console::finding::{Failure, Finding};

/// Runs that may be spent on making a long game shorter.
const SHRINKS: usize = 80;

/// How a game went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Stopped,
    /// It ended after this many moves.
    Early(usize),
    NotOver,
}

pub type Outcome = (Script, Option<Fault>);

impl Judge<'_> {
    /// Whether the game is over after just these `steps`.
    pub(super) fn is_won_in_time(&self, played: &Played, steps: usize) -> bool {
        played.talk.stop().is_none()
            && played.ends.len() == steps
            && self.end_of(played, Some(steps)) == Some(steps)
    }

    /// The game in which `steps` are typed for the won `script`, unless that is won in time.
    pub(super) fn spoiled(&mut self, script: &Script, steps: &[Step]) -> Result<Option<Played>> {
        let played = self.play_steps(script, steps)?;
        Ok((!self.is_won_in_time(&played, steps.len())).then_some(played))
    }

    pub(super) fn fault(&self, played: &Played) -> Option<Fault> {
        let due = played.script.game(usize::MAX).ending().map(|_| played.script.moves.len());
        match self.end_of(played, due) {
            Some(moves) if Some(moves) != due => Some(Fault::Early(moves)),
            _ if played.talk.stop().is_some() => Some(Fault::Stopped),
            end => (end != due).then_some(Fault::NotOver),
        }
    }

    pub(super) fn faulty(&self, played: Played, fault: Fault) -> Failure {
        let played = if let Fault::Early(moves) = fault { played.until(moves) } else { played };
        let (words, script) = (self.words, &played.script);
        let expected = match script.game(played.ends.len()).ending() {
            Some(Ending::Won(mark)) => say!(words, "console.gomoku.wins", mark = mark.letter()),
            Some(Ending::Draw) => say!(words, "console.gomoku.draw"),
            None => say!(words, "console.gomoku.goes-on"),
        };
        let (result, got) = match fault {
            Fault::Early(moves) => {
                let last_mover = script.game(moves).turn().other();
                (Some(Claim::won_by(last_mover)), say!(words, "console.gomoku.over"))
            }
            Fault::NotOver => (Some(Claim::Unfinished), say!(words, "console.gomoku.goes-on")),
            Fault::Stopped => (None, String::new()),
        };
        played.claiming(result, expected, got)
    }

    pub(super) fn play_all(
        &mut self,
        mut scripts: Vec<Script>,
        counts: fn(Fault) -> bool,
    ) -> Result<(Finding, Vec<Outcome>)> {
        scripts.retain(|script| self.can_play(script));
        let (mut finding, mut outcomes, all) = (Finding::default(), Vec::new(), scripts.len());
        for script in scripts {
            let played = self.play(&script)?;
            let (fault, stuck) = (self.fault(&played), played.talk.is_stuck());
            let may_shrink = finding.failure.is_none() && script.shape == Shape::Other && !stuck;
            finding.add(match fault.filter(|&fault| counts(fault)) {
                Some(fault) if may_shrink => Some(self.shrunk(played, fault)?),
                shown => shown.map(|fault| self.faulty(played, fault)),
            });
            outcomes.push((script, fault));
            if stuck {
                break;
            }
        }
        Ok((Finding { cases: all, not_run: all - finding.cases, ..finding }, outcomes))
    }

    /// The failure with as many moves left out, one of each player at a time, as it does not need.
    fn shrunk(&mut self, mut best: Played, mut fault: Fault) -> Result<Failure> {
        let length = match fault {
            Fault::Early(moves) => moves.max(1),
            _ => (best.ends.len() + usize::from(fault == Fault::Stopped))
                .min(best.script.moves.len()),
        };
        best.script = Script::plain(best.script.moves[..length].to_vec());
        let (mut size, mut start, mut runs) = (length / 4 * 2, 0, 0);
        while size > 0 && runs < SHRINKS {
            let moves = &best.script.moves;
            if start + size >= moves.len() {
                (size, start) = (size / 4 * 2, 0);
                continue;
            }
            let played =
                self.play(&Script::plain([&moves[..start], &moves[start + size..]].concat()))?;
            runs += 1;
            match self.fault(&played).filter(|other| discriminant(other) == discriminant(&fault)) {
                Some(same) => (best, fault) = (played, same),
                None => start += if size == 2 { 1 } else { size },
            }
        }
        Ok(self.faulty(best, fault))
    }
}
