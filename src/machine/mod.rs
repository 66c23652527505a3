//! This machine: its sandbox, and the processes in which programs run.
//!
//! [`Machine`] runs programs under limits. A [`Grader`] grades a class with it, on every core.
//! Nothing here compares an answer. An `Err` is always a fault of the grader or of the machine.

mod grader;
mod native;
mod python;
mod runner;
pub mod sandbox;

pub use grader::{Grader, Pool};
pub use python::{Python, Worker};
pub use runner::Machine;
