//! `grader play`.

mod keyboard;
mod switches;
mod table;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, TypedValueParser};

use self::keyboard::Keyboard;
use self::switches::Switches;
use self::table::Terminal;
use super::choices::{self, has_rules, has_sizes, titles};
use crate::base::boards::{BuiltIn, Mark};
use crate::base::words::{FALLBACK, say};
use crate::base::{Error, Result, plain};
use crate::cli::{Exit, output};
use crate::games::replay::play::{Setting, Table, play};
use crate::games::{self, Game};

/// Play a built-in game in the terminal
#[derive(Debug, clap::Args)]
#[command(after_help = switches::examples())]
pub struct Arguments {
    /// The game to play
    #[arg(value_parser = game_parser(), ignore_case = true)]
    game: usize,

    /// Repeat a secret, or the engine's choices between equal moves
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write the game to this transcript, also when it is stopped early
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Let the engine play this side
    #[arg(long, value_parser = sides_parser(), value_name = "SIDE", ignore_case = true, num_args = 0..=1, default_missing_value = "o")]
    engine: Option<&'static [Mark]>,

    #[arg(long, value_parser = choices::rule_parser(), ignore_case = true)]
    #[arg(help = format!("{}: which lines win [default: the first]", titles(has_rules)))]
    rule: Option<&'static str>,

    #[arg(long, value_name = "N", value_parser = choices::side_parser())]
    #[arg(help = choices::size_help("the rows and columns of the board"))]
    size: Option<usize>,

    #[command(flatten)]
    switches: Switches,

    /// The language of the game
    #[arg(long, value_name = "L", default_value = FALLBACK)]
    lang: String,
}

fn sides_parser() -> impl TypedValueParser<Value = &'static [Mark]> {
    let sides: [(_, &[_]); 3] = [("x", &[Mark::X]), ("o", &[Mark::O]), ("both", &Mark::BOTH)];
    choices::choice(sides.map(|(name, marks)| (name.into(), marks)).into())
}

/// A game's place in the registry, by its name or its title.
fn game_parser() -> impl TypedValueParser<Value = usize> {
    let values = games::ALL.iter().map(|game| PossibleValue::new(game.name).alias(game.title));
    choices::choice(values.zip(0..).collect())
}

impl Arguments {
    pub(super) fn run(self) -> Result<Exit> {
        let game = games::ALL[self.game];
        self.check_flags(game)?;
        let words = crate::disk::words::load(&self.lang, Path::new("."))?;
        // Short enough to type again, and for any JSON reader to hold exactly.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
        let engine = self.engine.unwrap_or_default();
        let (rule, side, switches) = (self.rule, self.size, &self.switches.0[..]);
        let mut terminal =
            Terminal { keyboard: Keyboard::new()?, save: self.save.as_deref(), has_saved: false };
        let record = play(
            game,
            &mut terminal,
            &Setting { words: &words, seed, engine, rule, side, switches },
        )?;
        if record.result().is_none() {
            terminal.say(&say!(words, "play.stopped"))?;
        }
        if let Some(path) = &self.save {
            terminal.save(path, &*record)?;
            output::tell(say!(words, "play.saved", file = plain::line(&path.to_string_lossy())));
        }
        Ok(Exit::Passed)
    }

    /// Refuses a flag that is for other games.
    fn check_flags(&self, game: &Game) -> Result<()> {
        let check = |flag: &str, given: bool, takes: &dyn Fn(&Game) -> bool| {
            if !given || takes(game) {
                return Ok(());
            }
            Err(Error::new(format!("`--{flag}` is for {} only", titles(takes)))
                .help("leave it out"))
        };
        let knows = |game: &Game| {
            game.variant().zip(self.rule).is_some_and(|(v, name)| v.rule(name).is_some())
        };
        check("rule", self.rule.is_some(), &knows)?;
        check("size", self.size.is_some(), &has_sizes)?;
        for &name in &self.switches.0 {
            check(name, true, &|game| game.switches().iter().any(|(own, _)| *own == name))?;
        }
        check("engine", self.engine.is_some(), &|game| game.variant().is_some())
    }
}
