//! `grader play`.

mod keyboard;
mod table;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, TypedValueParser};

use self::keyboard::Keyboard;
use self::table::Terminal;
use super::choices::{self, has_pegs, has_rules, has_sizes, titles};
use crate::base::boards::{BuiltIn, Mark};
use crate::base::words::{FALLBACK, say};
use crate::base::{Error, Result, plain};
use crate::cli::{Exit, output};
use crate::games::replay::play::{Setting, Table, play};
use crate::games::{self, Game};

/// Play a built-in game in the terminal
#[derive(Debug, clap::Args)]
#[command(after_help = examples())]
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

    #[arg(long, help = format!("{}: answer with black and white pegs, for digits from 0 to 5", titles(has_pegs)))]
    pegs: bool,

    /// The language of the game
    #[arg(long, value_name = "L", default_value = FALLBACK)]
    lang: String,
}

fn examples() -> String {
    let examples = games::ALL.iter().flat_map(|game| {
        game.examples.iter().map(|(flags, effect)| (format!("{} {flags}", game.name), effect))
    });
    let width = examples.clone().map(|(command, _)| command.len()).max().unwrap_or(0);
    let line = |(command, effect)| format!("\n  grader play {command:width$}   {effect}");
    let lines: String = examples.map(line).collect();
    format!("Rows and columns count from 0. Ctrl-C or Ctrl-D stops the game.\n\nExamples:{lines}")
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
        let Self { rule, size: side, pegs, .. } = self;
        let setting = Setting { words: &words, seed, engine, rule, side, pegs };
        let mut terminal =
            Terminal { keyboard: Keyboard::new()?, save: self.save.as_deref(), has_saved: false };
        let record = play(game, &mut terminal, &setting)?;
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
        check("pegs", self.pegs, &has_pegs)?;
        check("engine", self.engine.is_some(), &|game| game.variant().is_some())
    }
}
