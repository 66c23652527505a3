//! The seccomp filters. A call passes through them in turn, until one does not allow it.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};
use std::sync::LazyLock;

use itertools::Itertools;
use libc::{c_long, c_ulong};
use seccompiler::SeccompAction::{Allow, Errno, Trace};
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

use super::calls::{self, older};

type Rules = BTreeMap<c_long, Vec<SeccompRule>>;
type Built<T> = Result<T, BackendError>;

/// Not named by the `libc` crate for every C library. They are the same on all of ours.
const F_SETSIG: i32 = 10;
const F_SETOWN_EX: i32 = 15;

/// The crate has no action for asking a supervisor, so this one stands in its place.
const ASK: SeccompAction = Trace(0);

pub struct Filters {
    program: BpfProgram,
    /// Those that give the program a listener, or none where the kernel cannot ask a supervisor.
    flags: c_ulong,
}

/// None where there is no seccomp, or the architecture is not one that we know.
pub fn available() -> Option<&'static Filters> {
    static FILTERS: LazyLock<Option<Filters>> = LazyLock::new(|| {
        let listener = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
        let steady = listener | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
        // Letting a call go ahead came with Linux 5.5, and the flag that is tried here with 5.7.
        let recent = listener | libc::SECCOMP_FILTER_FLAG_TSYNC_ESRCH;
        let flags = [steady, recent, 0].into_iter().find(|&flags| works(flags))?;
        Filters::new(flags).ok()
    });
    FILTERS.as_ref()
}

/// A filter binds only the thread that installs it, so a throwaway thread can try.
fn works(flags: c_ulong) -> bool {
    let allow = sock_filter { code: libc::BPF_RET as u16, jt: 0, jf: 0, k: Allow.into() };
    let attempt =
        move || rustix::thread::set_no_new_privs(true).is_ok() && install(&[allow], flags).is_ok();
    std::thread::spawn(attempt).join().unwrap_or(false)
}

impl Filters {
    fn new(flags: c_ulong) -> Built<Self> {
        let (mut refused, mut asked) = (refused()?, Rules::new());
        if flags == 0 {
            refused.extend(always(&[calls::SIGNALS]));
        } else {
            asked = always(&[calls::FORKS, older::FORKS, calls::SIGNALS]);
        }
        let program = chain([
            compile(known()?, Allow, Errno(libc::ENOSYS as u32))?,
            compile(always(&[calls::IGNORED, older::IGNORED]), Errno(0), Allow)?,
            compile(refused, Errno(libc::EPERM as u32), Allow)?,
            compile(asked, ASK, Allow)?,
        ]);
        Ok(Self { program, flags })
    }

    pub fn is_supervised(&self) -> bool {
        self.flags != 0
    }

    /// Runs between fork and exec, and returns the supervisor's listener.
    pub fn enter(&self) -> io::Result<Option<OwnedFd>> {
        install(&self.program, self.flags)
    }
}

/// One program in which a call that a filter allows goes on to the next filter. The kernel spends
/// much time on each program that it is given.
fn chain(filters: [BpfProgram; 4]) -> BpfProgram {
    let mut program = BpfProgram::new();
    for filter in filters {
        let end = program.len();
        for (at, step) in program.iter_mut().enumerate().filter(|(_, it)| returns(it, Allow)) {
            (step.code, step.k) = ((libc::BPF_JMP | libc::BPF_JA) as u16, (end - at - 1) as u32);
        }
        program.extend(filter);
    }
    for step in program.iter_mut().filter(|step| returns(step, ASK)) {
        step.k = libc::SECCOMP_RET_USER_NOTIF;
    }
    program
}

fn returns(step: &sock_filter, action: SeccompAction) -> bool {
    step.code == libc::BPF_RET as u16 && step.k == u32::from(action)
}

fn install(program: &[sock_filter], flags: c_ulong) -> io::Result<Option<OwnedFd>> {
    let filter = program.as_ptr().cast_mut().cast();
    let program = libc::sock_fprog { len: program.len() as u16, filter };
    let mode = libc::SECCOMP_SET_MODE_FILTER;
    // SAFETY: the kernel only reads the program, whose steps have the layout that it expects.
    match unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program) } {
        ..0 => Err(io::Error::last_os_error()),
        // SAFETY: with flags we ask for a listener, and the result is that new file.
        file => Ok((flags != 0).then(|| unsafe { OwnedFd::from_raw_fd(file as i32) })),
    }
}

/// The crate spends five steps on each call, and the kernel tries a new filter on every call there
/// is. That took a quarter of a short run, so calls with no test on their arguments go in by ranges.
fn compile(rules: Rules, matched: SeccompAction, others: SeccompAction) -> Built<BpfProgram> {
    let (plain, tested): (Rules, Rules) =
        rules.into_iter().partition(|(_, tests)| tests.is_empty());
    let by_range = ranges(plain.into_keys(), matched.clone());
    let filter = SeccompFilter::new(tested, others, matched, std::env::consts::ARCH.try_into()?)?;
    let mut program: BpfProgram = filter.try_into()?;
    // It starts by ending a process that uses the calls of another architecture.
    let start = program.iter().take_while(|step| step.code != libc::BPF_RET as u16).count() + 1;
    program.splice(start..start, by_range);
    Ok(program)
}

/// Steps that answer each of the sorted `calls` with `action`, and go on past their end for others.
fn ranges(calls: impl Iterator<Item = c_long>, action: SeccompAction) -> BpfProgram {
    use libc::{BPF_ABS, BPF_JGE, BPF_JGT, BPF_JMP, BPF_LD, BPF_RET};
    let step = |code: u32, k, jt, jf| sock_filter { code: code as u16, jt, jf, k };
    let join = |one: (u32, u32), next: (u32, u32)| {
        if one.1 + 1 == next.0 { Ok((one.0, next.1)) } else { Err((one, next)) }
    };
    let ranges = calls.map(|call| (call as u32, call as u32)).coalesce(join);
    let steps = ranges.flat_map(|(first, last)| {
        let answer = step(BPF_RET, action.clone().into(), 0, 0);
        [step(BPF_JMP | BPF_JGE, first, 0, 2), step(BPF_JMP | BPF_JGT, last, 1, 0), answer]
    });
    std::iter::once(step(BPF_LD | BPF_ABS, 0, 0, 0)).chain(steps).collect()
}

fn always(lists: &[&[c_long]]) -> Rules {
    lists.concat().into_iter().map(|call| (call, Vec::new())).collect()
}

/// A rule that holds when all the tests on a call's 32-bit arguments do.
fn when(tests: &[(u8, SeccompCmpOp, i32)]) -> Built<SeccompRule> {
    let tests = tests.iter().map(|(argument, test, value)| {
        SeccompCondition::new(*argument, Dword, test.clone(), u64::from(*value as u32))
    });
    SeccompRule::new(tests.collect::<Built<_>>()?)
}

fn one_of(argument: u8, values: &[i32]) -> Built<Vec<SeccompRule>> {
    values.iter().map(|&value| when(&[(argument, Eq, value)])).collect()
}

fn masked(argument: u8, mask: i32, value: i32) -> Built<SeccompRule> {
    when(&[(argument, MaskedEq(mask as u64), value)])
}

/// All calls that exist for a program, whatever the other filters then say. Installing a further
/// filter is not among them.
fn known() -> Built<Rules> {
    use libc::*;
    let mut rules = always(&[calls::ALLOWED, calls::IGNORED, calls::REFUSED, calls::SIGNALS]);
    rules.extend(always(&[calls::FORKS, older::ALLOWED, older::IGNORED, older::FORKS]));
    let terminal = [TCGETS, TCSETS, TCSETSW, TCSETSF, TCGETS2, TCSETS2, TIOCGWINSZ, TIOCGPGRP];
    let requests = [&terminal[..], &[FIONREAD, FIONBIO, FIOCLEX, FIONCLEX]].concat();
    let requests: Vec<_> = requests.into_iter().map(|request| request as i32).collect();
    rules.insert(SYS_ioctl, one_of(1, &requests)?);
    rules.insert(SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME])?);
    // A limit on CPU time ends in SIGKILL, which must only ever come from outside.
    let lowers = when(&[(0, Eq, 0), (1, Ne, RLIMIT_CPU as i32)])?;
    let own = SeccompCondition::new(0, Dword, Eq, 0)?;
    let asks = SeccompRule::new(vec![own, SeccompCondition::new(2, Qword, Eq, 0)?])?;
    rules.insert(SYS_prlimit64, vec![lowers, asks]);
    Ok(rules)
}

fn refused() -> Built<Rules> {
    use libc::*;
    let mut rules = always(&[calls::REFUSED]);
    // Datagram and raw sockets, which share this bit, could send to any socket with a name.
    let datagram = masked(1, SOCK_DGRAM, SOCK_DGRAM)?;
    rules.insert(SYS_socketpair, vec![when(&[(0, Ne, AF_UNIX)])?, datagram]);
    // These have the kernel send a signal, or hold up others who open a file.
    rules.insert(SYS_fcntl, one_of(1, &[F_SETOWN, F_SETOWN_EX, F_SETSIG, F_SETLEASE, F_NOTIFY])?);
    // The limit on memory does not count these two kinds.
    let kinds = [MAP_SHARED | MAP_ANONYMOUS, MAP_GROWSDOWN].map(|kind| masked(3, kind, kind));
    rules.insert(SYS_mmap, kinds.into_iter().collect::<Built<_>>()?);
    let escapes = [CLONE_PARENT, CLONE_NEWUSER].map(|flag| masked(0, flag, flag));
    rules.insert(SYS_clone, escapes.into_iter().collect::<Built<_>>()?);
    // Before Linux 6.2, Landlock lets a file be emptied by opening it without writing.
    for (call, flags) in older::OPENS.iter().map(|&call| (call, 1)).chain([(SYS_openat, 2)]) {
        let modes = [O_RDONLY, 3].map(|mode| masked(flags, O_TRUNC | 3, O_TRUNC | mode));
        rules.insert(call, modes.into_iter().collect::<Built<_>>()?);
    }
    Ok(rules)
}

#[cfg(test)]
mod tests {
    use libc::*;

    use super::*;

    /// What `program` answers to a call of this architecture, as the kernel would work it out.
    fn answer(program: &[seccompiler::sock_filter], call: c_long, arguments: [u32; 4]) -> u32 {
        let (mut at, mut value) = (0, 0);
        loop {
            let step = &program[at];
            let jump = |holds| usize::from(if holds { step.jt } else { step.jf });
            at += 1;
            match u32::from(step.code) {
                BPF_RET => return step.k,
                code if code == BPF_LD | BPF_ABS => {
                    value = match step.k {
                        0 => call as u32,
                        4 => program[1].k,
                        offset if offset % 8 == 0 => arguments[offset as usize / 8 - 2],
                        _ => 0,
                    }
                }
                code if code == BPF_ALU | BPF_AND => value &= step.k,
                code if code == BPF_JMP | BPF_JA => at += step.k as usize,
                code if code == BPF_JMP | BPF_JEQ => at += jump(value == step.k),
                code if code == BPF_JMP | BPF_JGE => at += jump(value >= step.k),
                code if code == BPF_JMP | BPF_JGT => at += jump(value > step.k),
                code => panic!("unknown step {code}"),
            }
        }
    }

    #[test]
    fn each_call_gets_the_answer_of_its_list() {
        let errno = |number: i32| SECCOMP_RET_ERRNO | number as u32;
        for flags in [0, SECCOMP_FILTER_FLAG_NEW_LISTENER] {
            let program = Filters::new(flags).unwrap().program;
            let asked = |otherwise| if flags == 0 { otherwise } else { SECCOMP_RET_USER_NOTIF };
            let lists = [
                ([calls::ALLOWED, older::ALLOWED].concat(), SECCOMP_RET_ALLOW),
                (vec![SYS_prlimit64], SECCOMP_RET_ALLOW),
                ([calls::IGNORED, older::IGNORED].concat(), errno(0)),
                ([calls::FORKS, older::FORKS].concat(), asked(SECCOMP_RET_ALLOW)),
                (calls::SIGNALS.to_vec(), asked(errno(EPERM))),
                (calls::REFUSED.to_vec(), errno(EPERM)),
            ];
            for call in (0..1000).chain([1 << 30, u32::MAX.into()]) {
                let list = lists.iter().find(|(calls, _)| calls.contains(&call));
                let first = if call == SYS_socketpair { AF_UNIX as u32 } else { 0 };
                let due = list.map_or(errno(ENOSYS), |(_, due)| *due);
                assert_eq!(answer(&program, call, [first, 0, 0, 0]), due, "{call}");
            }
            assert_eq!(answer(&program, SYS_clone, [CLONE_PARENT as u32, 0, 0, 0]), errno(EPERM));
            assert_eq!(answer(&program, SYS_socketpair, [AF_INET as u32, 0, 0, 0]), errno(EPERM));
            assert_eq!(answer(&program, SYS_ioctl, [0, TIOCSTI as u32, 0, 0]), errno(ENOSYS));
            assert_eq!(answer(&program, SYS_ioctl, [0, TCGETS as u32, 0, 0]), SECCOMP_RET_ALLOW);
        }
    }
}
