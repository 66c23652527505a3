//! The flags and examples that the games bring to `play`.

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::games;

/// The games' own flags that were given.
#[derive(Debug)]
pub struct Switches(pub Vec<&'static str>);

impl clap::Args for Switches {
    fn augment_args(command: Command) -> Command {
        command.args(games::ALL.iter().flat_map(|game| {
            game.switches().iter().map(|&(name, help)| {
                let help = format!("{}: {help}", game.title);
                Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
            })
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Switches {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let names = games::ALL.iter().flat_map(|game| game.switches()).map(|(name, _)| *name);
        Ok(Self(names.filter(|name| matches.get_flag(name)).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

pub fn examples() -> String {
    let examples = games::ALL.iter().flat_map(|game| {
        game.examples.iter().map(|(flags, effect)| (format!("{} {flags}", game.name), effect))
    });
    let width = examples.clone().map(|(command, _)| command.len()).max().unwrap_or(0);
    let lines: String = examples
        .map(|(command, effect)| format!("\n  grader play {command:width$}   {effect}"))
        .collect();
    format!("Rows and columns count from 0. Ctrl-C or Ctrl-D stops the game.\n\nExamples:{lines}")
}
