//! Systems other than Linux, where only the resource limits apply.

use std::process::Command;

use rustix::process::Pid;

use super::{Cell, Lacks, Policy};
use crate::base::Result;

pub(super) fn lacks() -> Lacks {
    let reason = Some("the sandbox needs Linux");
    Lacks { files: reason, calls: reason, forks: reason, memory: reason }
}

pub struct Pending;

#[derive(Debug)]
pub enum Supervisor {}

pub fn confine(_: &mut Command, _: &Policy, _: &Cell) -> Result<Pending> {
    Ok(Pending)
}

impl Pending {
    pub fn supervise(self, _: Pid) -> Result<Option<Supervisor>> {
        Ok(None)
    }
}
