//! How to speak to the Python side of a runner, wherever that runs: in a fork or in a web page.

pub mod journal;
pub mod marshal;
pub mod progress;
pub mod reading;
pub mod spent;
pub mod tidy;
pub mod turn;
pub mod wire;

/// Python modules of the runner, each with its name.
macro_rules! modules {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"), "/src/languages/python/inside/", $name, ".py"
        )))),*]
    };
}
pub(crate) use modules;

/// What every runner runs. Each imports only from those before it, and none forks, maps memory or
/// sets a signal.
pub const MODULES: &[(&str, &str)] = &modules!(
    "values" "places" "loops" "watch" "streams" "chance" "clock" "system" "program"
    "journal" "quiet" "loading" "copying" "purity" "world" "nesting"
    "remembering" "outcomes" "effects" "seal" "steps" "calls"
    "console"
);
