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
use rustix::process::{Resource as Limit, Rlimit, getrlimit, setrlimit};
use seccompiler::BpfProgram;

use super::access::Grants;
use super::{Policy, ProcessSandbox, Resource};

const MAX_FILE_SIZE: u64 = 256 << 20;
const MAX_PROCESSES: usize = 64;
const MAX_THREADS: u64 = 512;

pub(super) struct Enforcer {
    grants: Grants,
    memory: u64,
    /// Containers and some distributions forbid user namespaces.
    has_namespaces: bool,
    filters: Vec<BpfProgram>,
}

impl Enforcer {
    /// The strongest confinement that works when it is tried in `scratch`.
    pub(super) fn new(grants: Grants, memory: u64, scratch: &Path) -> io::Result<Self> {
        let required = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        required()
            .handle_access(AccessFs::from_all(ABI::V3))
            .map_err(|_| io::Error::other("Landlock is missing, turned off or too old"))?;
        let can_scope_signals = required().scope(Scope::Signal).is_ok();
        let policy = Policy::unconfined(&[]);
        let sandbox = ProcessSandbox::new(&policy, &scratch.join("trial"))?;
        let mut enforcer = Self { grants, memory, has_namespaces: true, filters: Vec::new() };
        for has_namespaces in [true, false] {
            enforcer.has_namespaces = has_namespaces;
            enforcer.filters =
                syscalls::filters(has_namespaces, can_scope_signals).map_err(io::Error::other)?;
            // A child that gets as far as looking for its program has been confined.
            let mut command = Command::new(sandbox.work.join("nothing"));
            enforcer.confine(&mut command, &sandbox)?;
            if command.status().is_err_and(|cause| cause.kind() == ErrorKind::NotFound) {
                return Ok(enforcer);
            }
        }
        Err(io::Error::other("the system refuses Landlock or seccomp"))
    }

    pub(super) fn confine(
        &self,
        command: &mut Command,
        sandbox: &ProcessSandbox<'_>,
    ) -> io::Result<()> {
        let mut ruleset = Some(self.ruleset(sandbox).map_err(io::Error::other)?);
        let root = CString::new(sandbox.root.as_os_str().as_bytes())?;
        let work = CString::new(sandbox.work.as_os_str().as_bytes())?;
        let (memory, has_namespaces, filters) =
            (self.memory, self.has_namespaces, self.filters.clone());
        let mut enter = move || -> Option<()> {
            if has_namespaces {
                mount_read_only_except(&root)?;
                rustix::process::chdir(&*work).ok()?;
                // Outside a namespace this would count all of the user's processes.
                lower(Limit::Nproc, 2 * MAX_THREADS)?;
            }
            // Java and Node reserve much more than they use.
            lower(Limit::Data, memory.saturating_mul(2))?;
            lower(Limit::Fsize, MAX_FILE_SIZE)?;
            lower(Limit::Core, 0)?;
            drop_what_is_inherited()?;
            // If pz is killed outright, the program goes with it.
            rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))
                .ok()?;
            ruleset.take()?.restrict_self().ok()?;
            filters.iter().try_for_each(|filter| seccompiler::apply_filter(filter).ok())
        };
        // SAFETY: between fork and exec, `enter` only makes system calls on data made beforehand,
        // and takes no lock. The safe way, a second pz that confines itself and then starts the
        // program, would add pz's start-up time to every run.
        unsafe { command.pre_exec(move || enter().ok_or(rustix::io::Errno::CANCELED.into())) };
        Ok(())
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

    pub(super) fn overuse(&self, group: u32) -> Option<Resource> {
        let pids = fs::read_dir("/proc").ok()?.flatten();
        let pids = pids.filter_map(|entry| entry.file_name().to_str()?.parse::<i32>().ok());
        // SAFETY: it takes and gives plain numbers. rustix's getpgid can't give a kernel thread's 0.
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
        // SAFETY: the path and the attributes outlive the call, which only reads them.
        unsafe {
            libc::syscall(libc::SYS_mount_setattr, libc::AT_FDCWD, path, flags, &attributes, size)
                == 0
        }
    };
    let (path, null) = (folder.as_ptr(), ptr::null());
    // SAFETY: the path outlives the call, and a bind mount takes no type and no data.
    let is_bound = unsafe {
        libc::unshare(libc::CLONE_NEWUSER | libc::CLONE_NEWNS) == 0
            && libc::mount(path, path, null, libc::MS_BIND, null.cast()) == 0
    };
    (is_bound
        && change(c"/", libc::AT_RECURSIVE, [libc::MOUNT_ATTR_RDONLY, 0])
        && change(folder, 0, [0, libc::MOUNT_ATTR_RDONLY]))
    .then_some(())
}

/// Gives up root's capabilities, and any open files that pz was started with.
fn drop_what_is_inherited() -> Option<()> {
    const CAPABILITY_VERSION_3: u32 = 0x2008_0522;
    let (mut header, no_capabilities) = ([CAPABILITY_VERSION_3, 0], [0_u32; 6]);
    // SAFETY: the arrays have the layouts that capset(2) gives. Files are marked, not closed.
    let is_done = unsafe {
        libc::syscall(libc::SYS_capset, &raw mut header, &no_capabilities) == 0
            && libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) == 0
    };
    is_done.then_some(())
}
