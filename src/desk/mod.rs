//! The desk: the instructor's page, which grades and reviews a class as `grader course` does.
//!
//! All that the page keeps is a course folder in [`crate::disk`]. The [`clerk`] answers the page's
//! questions about it, and runs no program. Each [`cell`] grades one student's files at a time, and
//! sees no other. web/src/desk/protocol.ts has the forms of both.

mod cell;
mod clerk;
mod course_file;
mod decisions;
mod doubts;
mod dropped;
mod examiner;
mod saving;
mod setup;
mod sight;
mod view;
mod wasm;
mod wordings;
