//! Which files a program may reach, enforced by Landlock.

use std::cell::RefCell;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    path_beneath_rules,
};

use crate::base::Result;
use crate::disk::files;
use crate::machine::sandbox::Policy;

/// Older kernels enforce the part that they know, and seccomp covers the rest.
const NEWEST: ABI = ABI::V5;

/// Not all of `/usr`: containers often keep a project in `/usr/src`.
const SYSTEM: &[&str] = &[
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/share/locale",
    "/usr/share/terminfo",
    "/usr/share/zoneinfo",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/pki/tls/openssl.cnf",
    "/etc/ssl/openssl.cnf",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
];

fn handled() -> Result<landlock::RulesetCreated, RulesetError> {
    Ruleset::default().handle_access(AccessFs::from_all(NEWEST))?.create()
}

pub fn is_available() -> bool {
    handled().is_ok_and(|rules| Option::<OwnedFd>::from(rules).is_some())
}

/// The last rules for one folder, with what they let a program read. All runs of a program share
/// them, since making them takes hundreds of system calls.
#[derive(Debug, Default)]
pub struct Rules(RefCell<Option<(Vec<PathBuf>, Shared)>>);

/// None where there is no Landlock.
type Shared = Option<Arc<OwnedFd>>;

impl Rules {
    pub(super) fn of(&self, policy: &Policy, folder: &Path) -> Result<Shared> {
        let mut last = self.0.borrow_mut();
        let rules = match last.take() {
            Some((readable, rules)) if readable == policy.readable => rules,
            _ => make(policy, folder)?.map(Arc::new),
        };
        *last = Some((policy.readable.clone(), rules.clone()));
        Ok(rules)
    }
}

fn make(policy: &Policy, folder: &Path) -> Result<Option<OwnedFd>> {
    if !is_available() {
        return Ok(None);
    }
    // The grader's own file holds the built-in model solutions.
    let hidden = std::env::current_exe().unwrap_or_default();
    let granted = SYSTEM.iter().map(Path::new).chain(policy.readable.iter().map(PathBuf::as_path));
    let granted = granted.flat_map(Path::canonicalize).flat_map(|path| without(path, &hidden));
    let own = AccessFs::from_all(NEWEST) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let add = || {
        handled()?
            .add_rules(path_beneath_rules(granted, AccessFs::from_read(NEWEST)))?
            .add_rules(path_beneath_rules([folder], own))?
            .add_rules(path_beneath_rules(["/dev/null"], AccessFs::from_file(NEWEST)))
    };
    add().map(Into::into).map_err(super::failed)
}

/// Paths that cover all of `path` except `hidden`, since Landlock can only grant.
fn without(path: PathBuf, hidden: &Path) -> Vec<PathBuf> {
    if !hidden.starts_with(&path) {
        return vec![path];
    }
    let entries = files::list(&path).unwrap_or_default().into_iter();
    entries.filter(|entry| !entry.is_symlink()).flat_map(|entry| without(entry, hidden)).collect()
}

/// Runs between fork and exec.
pub fn enter(rules: &OwnedFd) -> io::Result<()> {
    // SAFETY: the call takes an open file and a number.
    match unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hidden_file_is_cut_out_of_its_folders() {
        let top = tempfile::tempdir().unwrap();
        let at = |name: &str| top.path().join(name);
        for name in ["bin/cc", "bin/grader", "lib/a.so"] {
            files::write(&at(name), "").unwrap();
        }
        std::os::unix::fs::symlink(at("bin/grader"), at("bin/link")).unwrap();
        assert_eq!(without(top.path().into(), &at("bin/grader")), [at("bin/cc"), at("lib")]);
    }
}
