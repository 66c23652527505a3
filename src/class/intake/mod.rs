//! Files, folders, archives and notebooks turned into named submissions.
//!
//! [`find`] takes [`Input`]s, on disk or in memory. It works out who is in the class from names,
//! and reads next to nothing. Each [`Submission`] is opened when its turn comes, so a large class
//! is never in memory at once.

mod archive;
mod attempt;
mod candidate;
mod choose;
mod class;
mod classmates;
mod digest;
mod error;
mod file_list;
mod fit;
mod groups;
mod helpers;
mod layout;
mod limits;
mod lms;
mod months;
pub mod names;
mod namesakes;
pub mod node;
mod opening;
mod picking;
pub mod source;
mod submission;
#[cfg(test)]
mod tests;
mod time;
mod tree;

pub use class::{Input, find, find_students};
pub use classmates::learn_names;
#[cfg(target_family = "wasm")]
pub use error::NO_ANSWER;
pub use error::{IntakeError, Refusal};
pub use groups::join_groups;
pub use helpers::source_in_use;
pub use limits::RIVALS;
pub use opening::{Answer, Opened};
pub use picking::pick;
pub use submission::Submission;
pub use time::Time;
