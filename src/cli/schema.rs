//! `grader schema`: JSON Schemas, made from the types that read and write the files.

use schemars::generate::SchemaSettings;

use super::{Exit, output};
use crate::base::Result;
use crate::course;
use crate::games::schemas::{Case, Spec, Transcript};
use crate::judge::results::Results;
use crate::spec::fixture::Written;
use crate::spec::survivors::Survivors;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  grader schema spec > spec.schema.json")]
pub struct Args {
    #[arg(value_enum)]
    file: File,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum File {
    /// exercise.toml
    Spec,
    /// Boards and codes
    Fixture,
    /// A recorded game
    Transcript,
    /// What `grade --format json` writes
    Results,
    /// survivors.toml
    Survivors,
    /// course.toml
    Course,
    /// The grades.json that `course` writes
    Grades,
}

pub fn run(args: &Args) -> Result<Exit> {
    // Draft 7 is the newest that the common TOML and JSON editors all read.
    let generator = SchemaSettings::draft07().into_generator();
    let schema = match args.file {
        File::Spec => generator.into_root_schema_for::<Spec>(),
        File::Fixture => generator.into_root_schema_for::<Written<Case>>(),
        File::Transcript => generator.into_root_schema_for::<Transcript>(),
        File::Results => generator.into_root_schema_for::<Results>(),
        File::Survivors => generator.into_root_schema_for::<Survivors>(),
        File::Course => generator.into_root_schema_for::<course::Written>(),
        File::Grades => generator.into_root_schema_for::<course::Term>(),
    };
    output::print(&format!("{:#}\n", schema.as_value())).map(|()| Exit::Passed)
}
