//! Grades programming coursework against the rules of the game, and replays game logs.
//!
//! The product is the `grader` command, and [`run`] is all that the library offers. Each module
//! below imports only from those listed before it.

// The page uses only a part of what it is compiled from.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, unused_macros))]

mod base;

mod spec;

mod judge;

mod languages;

mod games;

mod report;

mod class;

// The judge's entry in a web page. On a machine, only its tests use it.
#[cfg(any(test, target_family = "wasm"))]
mod browser;

// From here on, modules use the machine: its files, processes and threads. In a web page, `disk`
// keeps the files in memory.

mod disk;

#[cfg(not(target_family = "wasm"))]
mod machine;

#[cfg(not(target_family = "wasm"))]
mod author;

mod course;

#[cfg(target_family = "wasm")]
mod desk;

#[cfg(not(target_family = "wasm"))]
mod cli;

#[cfg(not(target_family = "wasm"))]
pub use cli::run;
#[cfg(fuzzing)]
pub use games::fuzz;
