//! Enforces a policy with what Linux offers a user who has no privileges.
//!
//! - Landlock limits which files can be opened, and which processes can be signalled or traced.
//! - seccomp refuses sockets, and keeps every process in the group that is killed at the end.
//! - A read-only mount namespace protects files' modes and times, which Landlock does not.
//! - Resource limits bound each process. pz adds up the whole group's memory and processes itself,
//!   since no limit covers a group, and root is exempt from the one on processes.

mod syscalls;

use std::ffi::{CStr, CString};
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::{fs, ptr};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{Resource as Limit, Rlimit, Signal, getrlimit, setrlimit};
use seccompiler::BpfProgram;

use super::access::Grants;
use super::{Policy, ProcessSandbox, Resource};

const MAX_FILE_SIZE: u64 = 256 << 20;
const MAX_PROCESSES: usize = 64;
const MAX_THREADS: u64 = 512;
const SHARED_MEMORY: &CStr = c"/dev/shm";

pub(super) struct Enforcer {
    grants: Grants,
    memory: u64,
    /// Containers and some distributions forbid user namespaces.
    has_namespaces: bool,
    filters: Vec<BpfProgram>,
}

/// An [`Enforcer`]'s rules for one sandbox. They are prepared once, for all of its runs.
pub(super) struct Confinement {
    ruleset: RulesetCreated,
    /// The sandbox's root, working folder and home. `None` without namespaces.
    mounts: Option<[CString; 3]>,
    memory: u64,
    filters: Vec<BpfProgram>,
}

impl Enforcer {
    /// The strongest confinement that works when it is tried in `scratch`. From here on, pz itself
    /// can't use the network either.
    pub(super) fn new(grants: Grants, memory: u64, scratch: &Path) -> io::Result<Self> {
        let required = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        required()
            .handle_access(AccessFs::from_all(ABI::V3))
            .map_err(|_| io::Error::other("Landlock is missing, turned off or too old"))?;
        let can_scope_signals = required().scope(Scope::Signal).is_ok();
        for filter in syscalls::inherited_filters().map_err(io::Error::other)? {
            seccompiler::apply_filter_all_threads(&filter).map_err(io::Error::other)?;
        }
        let policy = Policy::unconfined(&[]);
        let sandbox = ProcessSandbox::new(&policy, &scratch.join("trial"))?;
        let mut enforcer = Self { grants, memory, has_namespaces: true, filters: Vec::new() };
        for has_namespaces in [true, false] {
            enforcer.has_namespaces = has_namespaces;
            enforcer.filters = syscalls::child_filters(has_namespaces, can_scope_signals)
                .map_err(io::Error::other)?;
            // A child that gets as far as looking for its program has been confined.
            let mut command = Command::new(sandbox.work.join("nothing"));
            enforcer.prepare(&sandbox)?.apply(&mut command)?;
            if command.status().is_err_and(|cause| cause.kind() == ErrorKind::NotFound) {
                return Ok(enforcer);
            }
        }
        Err(io::Error::other("the system refuses Landlock or seccomp"))
    }

    pub(super) fn prepare(&self, sandbox: &ProcessSandbox<'_>) -> io::Result<Confinement> {
        let [root, work, home] = [&sandbox.root, &sandbox.work, &sandbox.home]
            .map(|path| CString::new(path.as_os_str().as_bytes()));
        Ok(Confinement {
            ruleset: self.ruleset(sandbox).map_err(io::Error::other)?,
            mounts: self.has_namespaces.then_some([root?, work?, home?]),
            memory: self.memory,
            filters: self.filters.clone(),
        })
    }

    fn ruleset(&self, sandbox: &ProcessSandbox<'_>) -> Result<RulesetCreated, RulesetError> {
        let (all, read) = (AccessFs::from_all(ABI::V5), AccessFs::from_read(ABI::V5));
        let write = all & !(AccessFs::MakeChar | AccessFs::MakeBlock);
        Ruleset::default()
            .handle_access(all)?
            .scope(Scope::Signal)?
            .create()?
            .add_rules(path_beneath_rules(&self.grants.readable, read))?
            .add_rules(path_beneath_rules(&self.grants.listable, AccessFs::ReadDir))?
            .add_rules(path_beneath_rules([&sandbox.inputs], read))?
            .add_rules(path_beneath_rules(
                [&sandbox.work, &sandbox.home, Path::new("/dev/null")],
                write,
            ))
    }
}

impl Confinement {
    /// Makes the command's process confine itself before it starts its program.
    pub(super) fn apply(&self, command: &mut Command) -> io::Result<()> {
        let mut ruleset = Some(self.ruleset.try_clone()?);
        let (mounts, memory, filters) = (self.mounts.clone(), self.memory, self.filters.clone());
        let mut enter = move || -> Option<()> {
            if let Some([root, work, home]) = &mounts {
                mount_read_only_except(root)?;
                // Semaphores, which Python's multiprocessing needs, are files in this folder.
                if !root.to_bytes().starts_with(SHARED_MEMORY.to_bytes()) {
                    bind(home, SHARED_MEMORY);
                }
                rustix::process::chdir(&**work).ok()?;
                // Outside a namespace this would count all of the user's processes.
                lower(Limit::Nproc, 2 * MAX_THREADS)?;
            }
            // Java and Node reserve much more than they use.
            lower(Limit::Data, memory.saturating_mul(2))?;
            lower(Limit::Fsize, MAX_FILE_SIZE)?;
            lower(Limit::Core, 0)?;
            drop_what_is_inherited()?;
            // pz may be killed before it has set the group's dead man's switch.
            rustix::process::set_parent_process_death_signal(Some(Signal::KILL)).ok()?;
            ruleset.take()?.restrict_self().ok()?;
            filters.iter().try_for_each(|filter| seccompiler::apply_filter(filter).ok())
        };
        // The safe way is a second pz that confines itself and then starts the program. That would
        // add pz's start-up, about 1 ms, to every run.
        // SAFETY: between fork and exec, `enter` only makes system calls on data that was made
        // beforehand. It allocates nothing and takes no lock that another thread could have held.
        unsafe { command.pre_exec(move || enter().ok_or(rustix::io::Errno::CANCELED.into())) };
        Ok(())
    }

    pub(super) fn overuse(&self, group: u32) -> Option<Resource> {
        let pids = fs::read_dir("/proc").ok()?.flatten();
        let pids = pids.filter_map(|entry| entry.file_name().to_str()?.parse::<i32>().ok());
        // rustix's getpgid can't return the 0 of a kernel thread, whose group is none.
        // SAFETY: the call takes a number and returns one. It touches no memory.
        let members = pids.filter(|&pid| unsafe { libc::getpgid(pid) } == group as i32);
        let (mut threads, mut memory) = (0, 0);
        for (earlier, pid) in members.enumerate() {
            let status = fs::read(format!("/proc/{pid}/status")).unwrap_or_default();
            let status = String::from_utf8_lossy(&status);
            let number = |key: &str| -> Option<u64> {
                let value = status.lines().find_map(|line| line.strip_prefix(key))?;
                value.split_whitespace().next()?.parse().ok()
            };
            threads += number("Threads:").unwrap_or(0);
            let kilobytes = ["RssAnon:", "RssShmem:", "VmSwap:"].into_iter().filter_map(number);
            memory += 1024 * kilobytes.sum::<u64>();
            if earlier >= MAX_PROCESSES || threads > MAX_THREADS {
                return Some(Resource::Processes);
            }
        }
        (memory > self.memory).then_some(Resource::Memory)
    }
}

fn lower(limit: Limit, most: u64) -> Option<()> {
    let most = Some(getrlimit(limit).current.map_or(most, |current| current.min(most)));
    setrlimit(limit, Rlimit { current: most, maximum: most }).ok()
}

/// Moves this process to a view of the file system in which only `folder` can be changed.
fn mount_read_only_except(folder: &CStr) -> Option<()> {
    let change = |path: &CStr, flags: libc::c_int, [set, clear]: [u64; 2]| {
        // The fields of the kernel's `mount_attr`.
        let attributes = [set, clear, libc::MS_PRIVATE as _, 0];
        let (path, size) = (path.as_ptr(), size_of_val(&attributes));
        // Neither libc nor rustix wraps mount_setattr.
        // SAFETY: the path ends in NUL, `size` is that of the attributes, and both outlive the call,
        // which only reads them.
        unsafe {
            libc::syscall(libc::SYS_mount_setattr, libc::AT_FDCWD, path, flags, &attributes, size)
                == 0
        }
    };
    // unshare has no safe wrapper, since with other flags it would take files from other threads.
    // SAFETY: these flags leave the open files alone, and a forked child has just one thread.
    let is_unshared = unsafe { libc::unshare(libc::CLONE_NEWUSER | libc::CLONE_NEWNS) == 0 };
    (is_unshared
        && bind(folder, folder)
        && change(c"/", libc::AT_RECURSIVE, [libc::MOUNT_ATTR_RDONLY, 0])
        && change(folder, 0, [0, libc::MOUNT_ATTR_RDONLY]))
    .then_some(())
}

/// Makes the folder `from` appear at `to`, and tells whether that worked.
fn bind(from: &CStr, to: &CStr) -> bool {
    // rustix's safe wrapper is behind a feature that nothing else needs.
    // SAFETY: both paths end in NUL and outlive the call. A bind mount reads no type and no data.
    unsafe { libc::mount(from.as_ptr(), to.as_ptr(), ptr::null(), libc::MS_BIND, ptr::null()) == 0 }
}

/// Gives up root's capabilities, and any open files that pz was started with.
fn drop_what_is_inherited() -> Option<()> {
    const CAPABILITY_VERSION_3: u32 = 0x2008_0522;
    let (mut header, no_capabilities) = ([CAPABILITY_VERSION_3, 0], [0_u32; 6]);
    // libc wraps neither call on every Linux that pz runs on.
    // SAFETY: the arrays have the layouts that capset(2) gives, and outlive the call. close_range
    // only marks the files to be closed by exec, so every descriptor that Rust owns stays valid.
    let is_done = unsafe {
        libc::syscall(libc::SYS_capset, &raw mut header, &no_capabilities) == 0
            && libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) == 0
    };
    is_done.then_some(())
}
