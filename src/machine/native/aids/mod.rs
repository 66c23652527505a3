//! The files that make a run repeatable: no sleeps, no held-back output, a seeded clock.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crate::base::{Error, Result};
use crate::disk::files;
use crate::languages::javascript::SEEDING;
use crate::machine::sandbox::Scratch;

/// `preload.rs` and `forks.rs`, compiled. Empty where the target has no such libraries.
const PRELOAD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/preload.so"));
const FORKS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/forks.so"));
const PRELUDE: &[u8] = include_bytes!("prelude.cjs");

/// Commands that programs call to clear the screen or to wait for a key.
const IDLE_COMMANDS: [&str; 3] = ["clear", "cls", "pause"];

/// A folder that programs can read and not change. It is also the start of their `PATH`.
#[derive(Debug)]
pub struct Aids(Scratch);

impl Aids {
    pub fn new() -> Result<Self> {
        let folder = Scratch::new()?;
        let open = |path: &Path| {
            std::fs::set_permissions(path, Permissions::from_mode(0o755))
                .map_err(|error| Error::io("set the permissions", path, &error))
        };
        let commands = IDLE_COMMANDS.map(|name| (name, &b"#!/bin/sh\n"[..]));
        let loaded = [
            ("preload.so", PRELOAD),
            ("forks.so", FORKS),
            ("prelude.cjs", PRELUDE),
            ("seeding.cjs", SEEDING.as_bytes()),
        ];
        for (name, bytes) in loaded.iter().chain(&commands) {
            files::write(&folder.path().join(name), bytes)?;
            open(&folder.path().join(name))?;
        }
        Ok(Self(folder))
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn apply(&self, command: &mut Command, seed: u64) {
        let prelude = self.folder().join("prelude.cjs");
        command.env("GRADER_SEED", seed.to_string()).env("TERM", "dumb");
        command.env("NODE_OPTIONS", format!("--require {prelude:?}"));
        // The sandbox keeps addresses the same, and some programs take their seed from one.
        command.env("GRADER_PADDING", " ".repeat(seed as usize % 4096 * 16));
        self.preload(command, &["preload.so", "forks.so"]);
    }

    /// For a course's own command, which keeps the real clock.
    pub fn mend_forks(&self, command: &mut Command) {
        self.preload(command, &["forks.so"]);
    }

    fn preload(&self, command: &mut Command, libraries: &[&str]) {
        if !PRELOAD.is_empty() {
            let paths = libraries.iter().map(|name| self.folder().join(name));
            command.env("LD_PRELOAD", std::env::join_paths(paths).unwrap_or_default());
        }
    }
}
