//! Files: careful reading and writing, exercises' folders and courses' messages.
//!
//! [`exercises::load`] opens an exercise. A path that the user names is written through
//! [`output_file`] or [`output_folder`], which never destroy a person's work. All of [`files`] rests
//! on `system`, which is the machine's disk, or in a web page files in memory.

#[cfg_attr(target_family = "wasm", path = "page/built_in.rs")]
pub mod built_in;
pub mod contents;
pub mod destination;
pub mod exercises;
pub mod files;
#[cfg(not(target_family = "wasm"))]
pub mod logs;
#[cfg(not(target_family = "wasm"))]
pub mod output_file;
#[cfg(not(target_family = "wasm"))]
pub mod output_folder;
#[cfg_attr(target_family = "wasm", path = "page/submissions.rs")]
pub mod submissions;
#[cfg_attr(target_family = "wasm", path = "page/system.rs")]
pub mod system;
pub mod words;
