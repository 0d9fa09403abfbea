//! The seccomp filters: which system calls are refused, and which succeed but do nothing.

use std::collections::BTreeMap;

use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// The network, and the kernel's stores that outlast a run or escape the count of memory.
#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    libc::SYS_socket, libc::SYS_connect, libc::SYS_bind, libc::SYS_io_uring_setup,
    libc::SYS_shmget, libc::SYS_shmat, libc::SYS_shmctl, libc::SYS_semget, libc::SYS_semop,
    libc::SYS_semtimedop, libc::SYS_semctl, libc::SYS_msgget, libc::SYS_msgsnd, libc::SYS_msgrcv,
    libc::SYS_msgctl, libc::SYS_mq_open, libc::SYS_mq_unlink, libc::SYS_memfd_create,
    libc::SYS_add_key, libc::SYS_request_key, libc::SYS_keyctl, libc::SYS_bpf,
    libc::SYS_perf_event_open, libc::SYS_syslog, libc::SYS_unshare,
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
    libc::SYS_setsid, libc::SYS_setpgid, libc::SYS_setpriority, libc::SYS_ioprio_set,
    libc::SYS_sched_setaffinity, libc::SYS_sched_setscheduler, libc::SYS_sched_setparam,
    libc::SYS_sched_setattr,
];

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

/// On x86-64, a call can also be made by its number with this bit set.
const X32: c_long = 0x4000_0000;

pub(super) fn filters(
    has_namespaces: bool,
    can_scope_signals: bool,
) -> Result<Vec<BpfProgram>, BackendError> {
    let when = |argument, test, value: libc::c_int| {
        SeccompRule::new(vec![SeccompCondition::new(
            argument,
            SeccompCmpArgLen::Dword,
            test,
            value as u64,
        )?])
    };
    let always = |calls: &[&[c_long]]| -> BTreeMap<c_long, Vec<SeccompRule>> {
        calls.concat().into_iter().map(|call| (call, Vec::new())).collect()
    };
    let mut refused = always(&[REFUSED, if can_scope_signals { &[] } else { SIGNALS }]);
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
    let ignored =
        always(if has_namespaces { &[IGNORED] } else { &[IGNORED, METADATA, OLD_METADATA] });

    let compile = |(calls, errno): (BTreeMap<c_long, Vec<SeccompRule>>, libc::c_int)| {
        let both = calls
            .into_iter()
            .flat_map(|(call, rules)| [(call | X32, rules.clone()), (call, rules)]);
        let rules = both.map(|(call, rules)| (call as _, rules)).collect();
        let (action, arch) =
            (SeccompAction::Errno(errno as u32), std::env::consts::ARCH.try_into()?);
        SeccompFilter::new(rules, SeccompAction::Allow, action, arch)?.try_into()
    };
    [(refused, libc::EPERM), (ignored, 0)].into_iter().map(compile).collect()
}
