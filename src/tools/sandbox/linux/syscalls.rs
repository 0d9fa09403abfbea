//! The seccomp filters: which system calls are refused, and which succeed but do nothing.
//!
//! The kernel takes about a millisecond to compile them all. So pz filters its own calls once, as far
//! as it can do without them, and each child inherits that and adds only the rest.

use std::collections::BTreeMap;

use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter,
};

/// The network, and the kernel's stores that outlast a run or escape the count of memory.
#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    libc::SYS_socket, libc::SYS_connect, libc::SYS_bind, libc::SYS_io_uring_setup,
    libc::SYS_shmget, libc::SYS_shmat, libc::SYS_shmctl, libc::SYS_semget, libc::SYS_semop,
    libc::SYS_semtimedop, libc::SYS_semctl, libc::SYS_msgget, libc::SYS_msgsnd, libc::SYS_msgrcv,
    libc::SYS_msgctl, libc::SYS_mq_open, libc::SYS_mq_unlink, libc::SYS_memfd_create,
    libc::SYS_add_key, libc::SYS_request_key, libc::SYS_keyctl, libc::SYS_bpf,
    libc::SYS_perf_event_open, libc::SYS_syslog,
];

/// Refused where Landlock can't keep signals inside the sandbox, which is before Linux 6.12.
#[rustfmt::skip]
const SIGNALS: &[c_long] = &[
    libc::SYS_kill, libc::SYS_tkill, libc::SYS_tgkill, libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo, libc::SYS_pidfd_send_signal,
];

/// Leaving the process group, and slowing other processes. Honest programs make these calls too,
/// and give up if one fails.
#[rustfmt::skip]
const IGNORED: &[c_long] = &[
    libc::SYS_setsid, libc::SYS_setpriority, libc::SYS_ioprio_set,
    libc::SYS_sched_setaffinity, libc::SYS_sched_setscheduler, libc::SYS_sched_setparam,
    libc::SYS_sched_setattr,
];

/// Ignored too, once the child has used them to enter its group and its namespaces.
const SET_UP: &[c_long] = &[libc::SYS_setpgid, libc::SYS_unshare];

/// Changes to a file's mode, owner, times or attributes. Ignored where no mount namespace protects
/// other people's files. The numbers are fchmodat2, setxattrat, removexattrat and file_setattr.
#[rustfmt::skip]
const METADATA: &[c_long] = &[
    libc::SYS_fchmod, libc::SYS_fchmodat, libc::SYS_fchown, libc::SYS_fchownat, libc::SYS_utimensat,
    libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr, libc::SYS_removexattr,
    libc::SYS_lremovexattr, libc::SYS_fremovexattr, 452, 463, 466, 469,
];
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLD_METADATA: &[c_long] = &[
    libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLD_METADATA: &[c_long] = &[];

/// For each system call, the conditions under which it is filtered. With none, it always is.
type Calls = BTreeMap<c_long, Vec<SeccompRule>>;

/// The filters that pz applies to itself.
pub(super) fn inherited_filters() -> Result<[BpfProgram; 3], BackendError> {
    let when = |argument, test, value: libc::c_int| {
        let condition =
            SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64);
        SeccompRule::new(vec![condition?])
    };
    let mut refused = always(&[REFUSED]);
    // Node's pipes are pairs of sockets. A pair for datagrams could also send to other sockets.
    let of_type = |kind| when(1, SeccompCmpOp::MaskedEq(0xf), kind);
    let pairs = [
        when(0, SeccompCmpOp::Ne, libc::AF_UNIX)?,
        of_type(libc::SOCK_DGRAM)?,
        of_type(libc::SOCK_RAW)?,
    ];
    refused.insert(libc::SYS_socketpair, pairs.into());
    // Another process's limits.
    refused.insert(libc::SYS_prlimit64, vec![when(0, SeccompCmpOp::Ne, 0)?]);
    Ok([compile(refused, libc::EPERM)?, compile(always(&[IGNORED]), 0)?, refuse_x32()])
}

/// The filters that each child adds.
pub(super) fn child_filters(
    has_namespaces: bool,
    can_scope_signals: bool,
) -> Result<Vec<BpfProgram>, BackendError> {
    let ignored =
        always(if has_namespaces { &[SET_UP] } else { &[SET_UP, METADATA, OLD_METADATA] });
    let signals = (!can_scope_signals).then(|| compile(always(&[SIGNALS]), libc::EPERM));
    [compile(ignored, 0)].into_iter().chain(signals).collect()
}

fn always(lists: &[&[c_long]]) -> Calls {
    lists.concat().into_iter().map(|call| (call, Vec::new())).collect()
}

/// A filter under which the calls do nothing, and fail with `errno`, or succeed if that is 0.
fn compile(calls: Calls, errno: libc::c_int) -> Result<BpfProgram, BackendError> {
    let rules = calls.into_iter().map(|(call, rules)| (call as _, rules)).collect();
    let (action, arch) = (SeccompAction::Errno(errno as u32), std::env::consts::ARCH.try_into()?);
    SeccompFilter::new(rules, SeccompAction::Allow, action, arch)?.try_into()
}

/// On x86-64, every call also has an x32 number, with bit 30 set, which the other filters would
/// let through. seccompiler can't match a range of numbers.
fn refuse_x32() -> BpfProgram {
    let instruction = |code: u32, k: u32| sock_filter { code: code as u16, jt: 0, jf: 0, k };
    vec![
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0),
        sock_filter { jf: 1, ..instruction(libc::BPF_JMP | libc::BPF_JGE, 1 << 30) },
        instruction(libc::BPF_RET, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
        instruction(libc::BPF_RET, libc::SECCOMP_RET_ALLOW),
    ]
}
