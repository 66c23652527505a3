//! Confines the processes that run students' code. `docs/safety.md` has the threat model.
//!
//! A [`Cell`] starts processes under a [`Policy`], and [`gaps`] lists what this machine lacks.

mod folder;
mod janitor;
mod limits;
mod policy;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;
mod usage;

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process_group};

pub use folder::Scratch;
pub use limits::LARGEST_FILE;
pub use policy::{Forks, Policy};
pub use usage::{cpu_time, family, is_asleep, is_ending, resident_memory};

use crate::base::{Error, Result};

/// One thing that the sandbox is there to ensure.
#[derive(Clone, Debug)]
pub struct Protection {
    pub name: &'static str,
    /// What holds while it is in force.
    pub promise: &'static str,
    /// What programs can do on this machine for want of it, and why.
    pub gap: Option<String>,
}

/// What a system lacks, as the reason for each.
struct Lacks {
    files: Option<&'static str>,
    calls: Option<&'static str>,
    forks: Option<&'static str>,
    memory: Option<&'static str>,
}

pub fn protections() -> Vec<Protection> {
    let Lacks { files, calls, forks, memory } = system::lacks();
    let protection = |name, promise, danger: &str, reason: Option<&str>| Protection {
        name,
        promise,
        gap: reason.map(|reason| format!("programs can {danger} ({reason})")),
    };
    vec![
        protection(
            "files",
            "a program sees only its own folder and its language",
            "read and change your files, model solutions and other submissions included",
            files,
        ),
        protection("network", "a program cannot open a socket", "use the network", calls),
        protection(
            "other processes",
            "a program cannot signal or trace them",
            "signal and trace your other processes",
            calls,
        ),
        protection(
            "new processes",
            "their number is capped, and none outlives its program",
            "start any number of processes, and leave them running",
            forks,
        ),
        protection("memory", "it is capped for each process", "use any amount of memory", memory),
        protection(
            "interruptions",
            "a grader that is killed leaves no process or scratch folder",
            "outlive a grader that is killed",
            janitor::lack(),
        ),
    ]
}

/// Each protection that this machine does not enforce, in a sentence.
pub fn gaps() -> Vec<String> {
    protections().into_iter().filter_map(|protection| protection.gap).collect()
}

/// One worker's place to run programs: a scratch folder that is theirs alone.
#[derive(Debug)]
pub struct Cell {
    scratch: Scratch,
    #[cfg(target_os = "linux")]
    rules: system::Rules,
}

impl Cell {
    pub fn new() -> Result<Self> {
        Ok(Self {
            scratch: Scratch::new()?,
            #[cfg(target_os = "linux")]
            rules: system::Rules::default(),
        })
    }

    /// The scratch folder. Its path stays the same for the life of the cell.
    pub fn folder(&self) -> &Path {
        self.scratch.path()
    }

    /// Empties the folder, whatever the last program left in it, and puts `files` there.
    pub fn furnish(&self, files: &[(String, Vec<u8>)]) -> Result<()> {
        self.scratch.empty()?;
        files.iter().try_for_each(|(name, bytes)| self.put(name, bytes))
    }

    pub fn put(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.scratch.put(name, bytes)
    }

    /// A plain file directly in the folder. A link is none, since it could lead anywhere.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.scratch.read(name)
    }

    /// Marks a file that was built in the folder as a program, as its first start would.
    pub fn let_run(&self, name: &str) {
        self.scratch.let_run(&self.folder().join(name));
    }

    /// A command that starts in the folder, with none of the grader's environment.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder()).env_clear();
        command.env("HOME", self.folder()).env("TMPDIR", self.folder()).env("LANG", "C.UTF-8");
        command
    }

    /// Starts a command from [`Cell::command`] under `policy`. It inherits only its three
    /// standard streams.
    pub fn spawn(&self, mut command: Command, policy: &Policy) -> Result<Confined> {
        let program = PathBuf::from(command.get_program());
        self.scratch.let_run(&program);
        let limits = limits::of(policy);
        // SAFETY: the closure makes system calls only, and allocates nothing.
        unsafe { command.pre_exec(move || limits::enter(&limits)) };
        let pending = system::confine(&mut command, policy, self)?;
        let child = command.spawn().map_err(|error| Error::io("start it", &program, &error))?;
        let pid = Pid::from_child(&child);
        let mut confined =
            Confined { child, _ward: self.scratch.janitor().ward(pid), _supervisor: None };
        confined._supervisor = pending.supervise(pid)?;
        Ok(confined)
    }

    /// Fails unless there is room for all that a program may write. Only writing shows a quota.
    pub fn has_room(&self) -> Result<()> {
        self.furnish(&[("room".to_owned(), vec![1; 1 << 20])])?;
        self.scratch.has_room(folder::MOST_BYTES)
    }

    /// Fails unless there is room for the largest file that a program may write.
    pub fn has_some_room(&self) -> Result<()> {
        let ask = || self.scratch.has_room(limits::LARGEST_FILE);
        ask().or_else(|_| self.scratch.empty().and_then(|()| ask()))
    }

    /// Whether the folder holds more than a program may write. Asked while a program runs long.
    pub fn is_overfull(&self) -> bool {
        self.scratch.is_overfull()
    }
}

/// A confined process. Dropping it ends the process and all that it started.
#[derive(Debug)]
pub struct Confined {
    child: Child,
    _ward: janitor::Ward,
    _supervisor: Option<system::Supervisor>,
}

impl Confined {
    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }
}

impl Drop for Confined {
    fn drop(&mut self) {
        let _ = kill_process_group(self.pid(), Signal::KILL);
        let _ = self.child.wait();
    }
}
