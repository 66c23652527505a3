//! Linux: Landlock for files, seccomp for system calls, and a supervisor for forks and signals.
//!
//! None of it needs root, a namespace or a control group, and root gains nothing inside it.

mod calls;
mod files;
mod filters;
mod supervisor;

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use rustix::process::{Pid, Signal, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};

pub use files::Rules;
pub use supervisor::Supervisor;

use super::{Cell, Forks, Lacks, Policy};
use crate::base::{Error, Result};

pub(super) fn lacks() -> Lacks {
    let filters = filters::available();
    let calls = filters.is_none().then_some("seccomp is not available here");
    let unsupervised = filters.is_some_and(|filters| !filters.is_supervised());
    let files = (!files::is_available())
        .then_some("Landlock is not available here; it needs Linux 5.13 or later");
    Lacks {
        // Landlock alone leaves permissions and, on older kernels, truncation open.
        files: files.or(calls),
        calls,
        forks: calls.or(unsupervised.then_some("seccomp cannot notify the grader here")),
        memory: None,
    }
}

/// The grader's part of confining a process, which has to wait until the process is there.
pub struct Pending {
    /// The process sends its seccomp listener over this.
    socket: Option<UnixStream>,
    forks: Forks,
}

pub fn confine(command: &mut Command, policy: &Policy, cell: &Cell) -> Result<Pending> {
    let rules = cell.rules.of(policy, cell.folder())?;
    let filters = filters::available();
    let (ours, theirs) = UnixStream::pair().map_err(failed)?;
    let enter = move || {
        set_parent_process_death_signal(Some(Signal::KILL))?;
        // With the same addresses on each run, sets that hold `None` keep one order.
        // SAFETY: the call takes a number. Containers may refuse it, which does no harm.
        unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
        drop_privileges(rules.is_some())?;
        rules.as_deref().map_or(Ok(()), files::enter)?;
        match filters.map(filters::Filters::enter).transpose()?.flatten() {
            Some(listener) => hand_over(&theirs, &listener),
            None => Ok(()),
        }
    };
    // SAFETY: the closure makes system calls only, and allocates nothing.
    unsafe { command.pre_exec(enter) };
    let is_supervised = filters.is_some_and(filters::Filters::is_supervised);
    Ok(Pending { socket: is_supervised.then_some(ours), forks: policy.forks })
}

impl Pending {
    pub fn supervise(self, first: Pid) -> Result<Option<Supervisor>> {
        let start = |socket| Supervisor::start(take_over(&socket)?, first, self.forks);
        self.socket.map(start).transpose().map_err(failed)
    }
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot set up the sandbox: {error}")).help("run `grader doctor`")
}

fn drop_privileges(has_landlock: bool) -> io::Result<()> {
    rustix::thread::set_no_new_privs(true)?;
    // Under sudo, Python may be in a private home folder. Landlock still decides what is read.
    // Without it, the files' permissions have to, and an exported autograder relies on that.
    let mut kept = capabilities(None)?.permitted & CapabilitySet::DAC_READ_SEARCH;
    if !has_landlock {
        kept = CapabilitySet::empty();
    }
    let sets =
        CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() };
    Ok(set_capabilities(None, sets)?)
}

fn hand_over(socket: &UnixStream, listener: &OwnedFd) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut attached = SendAncillaryBuffer::new(&mut space);
    let files = [listener.as_fd()];
    attached.push(SendAncillaryMessage::ScmRights(&files));
    sendmsg(socket, &[IoSlice::new(b"L")], &mut attached, SendFlags::empty())?;
    Ok(())
}

fn take_over(socket: &UnixStream) -> io::Result<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut attached = RecvAncillaryBuffer::new(&mut space);
    let flags = RecvFlags::CMSG_CLOEXEC | RecvFlags::DONTWAIT;
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut attached, flags)?;
    let listener = attached.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut files) => files.next(),
        _ => None,
    });
    listener.ok_or_else(|| io::Error::other("the process sent no listener"))
}
