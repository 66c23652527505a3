//! A course carried through a term: from `course.toml`, downloads and overrides to final grades.
//!
//! A [`run::Run`] grades each assignment as a [`week::Week`] and weighs those into a [`Term`], of
//! which the [`outputs`] are made. [`on_machine`] does that for the command, and `desk` in a page.
//! Grades never depend on an earlier run; the store only saves time.

mod account;
mod attempts;
mod clock;
mod dating;
pub mod diff;
pub mod doubt;
mod download;
mod handins;
pub mod judging;
pub mod key;
mod late;
#[cfg(not(target_family = "wasm"))]
pub mod on_machine;
pub mod outputs;
pub mod overrides;
pub mod people;
pub mod points;
#[cfg(test)]
mod properties;
mod review;
pub mod run;
pub mod spec;
mod standing;
pub mod store;
pub mod term;
mod total;
pub mod week;

pub use self::outputs::summary;
pub use self::run::Options;
pub use self::spec::{Course, Written};
pub use self::term::Term;
