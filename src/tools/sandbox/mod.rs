//! Confines a program that is not trusted.
//!
//! A [`Policy`] holds what every submission of a class may read and use. A [`ProcessSandbox`] is one
//! submission's private folder under that policy. Only Linux can enforce a policy: `linux/` says
//! how. Elsewhere a program gets the clean environment and the limit on its folder, and no more.

mod access;
#[cfg(target_os = "linux")]
mod linux;

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub(crate) use access::FileAccess;
#[cfg(target_os = "linux")]
use linux::{Confinement, Enforcer};
#[cfg(not(target_os = "linux"))]
use unsupported::{Confinement, Enforcer};
use walkdir::WalkDir;

use super::scratch::make_private;
use crate::diagnostic::{Code, Diagnostic};
use crate::runtime::Result;

/// The most that a sandbox's folder may hold.
const MAX_DISK: u64 = 1 << 30;
/// Each file counts as at least this many bytes, so that the number of files is limited too.
const MIN_FILE_SIZE: u64 = 16 << 10;
/// The variables that choose a compiler or an interpreter. Windows starts nothing without the last.
const INHERITED: [&str; 4] = ["JAVA_HOME", "PYENV_ROOT", "PYENV_VERSION", "SystemRoot"];

/// What a program used too much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub(crate) enum Resource {
    Memory,
    Processes,
    Disk,
}

pub(crate) struct Policy {
    environment: Vec<(OsString, OsString)>,
    /// `None` with `--unconfined`.
    enforcer: Option<Enforcer>,
}

impl Policy {
    /// `variables` are added to the clean environment.
    pub(crate) fn unconfined(variables: &[(OsString, OsString)]) -> Self {
        let path = env::join_paths(access::search_path()).unwrap_or_default();
        let mut environment = vec![("PATH".into(), path), ("LANG".into(), "C.UTF-8".into())];
        environment
            .extend(INHERITED.iter().filter_map(|name| Some((name.into(), env::var_os(name)?))));
        environment.extend_from_slice(variables);
        Self { environment, enforcer: None }
    }

    /// The same policy, enforced. `scratch` is a temporary folder to try it in.
    pub(crate) fn confined(
        self,
        access: &FileAccess<'_>,
        memory: u64,
        scratch: &Path,
    ) -> Result<Self> {
        let enforcer = Enforcer::new(access.grants(), memory, scratch).map_err(|cause| {
            Diagnostic::new(Code::Usage, format!("can't confine the submissions here: {cause}")).help(
                "grade on Linux 6.2 or later. Or add --unconfined, which lets a submission read, \
                 change and send whatever you can",
            )
        })?;
        Ok(Self { enforcer: Some(enforcer), ..self })
    }
}

pub(crate) struct ProcessSandbox<'a> {
    policy: &'a Policy,
    /// Holds `work` and `home`, which are all that the program can write to.
    root: PathBuf,
    /// The program's working folder.
    pub work: PathBuf,
    /// Its home, and its temporary folder.
    home: PathBuf,
    /// A folder that it can read, but not change.
    pub inputs: PathBuf,
    confinement: Option<Confinement>,
}

impl<'a> ProcessSandbox<'a> {
    /// `scratch` is an empty temporary folder.
    pub(crate) fn new(policy: &'a Policy, scratch: &Path) -> io::Result<Self> {
        let (root, inputs) = (scratch.join("own"), scratch.join("cases"));
        let (work, home) = (root.join("submission"), root.join("home"));
        let sandbox = Self { policy, root, work, home, inputs, confinement: None };
        sandbox.restore_folders()?;
        let confinement = policy.enforcer.as_ref().map(|enforcer| enforcer.prepare(&sandbox));
        Ok(Self { confinement: confinement.transpose()?, ..sandbox })
    }

    /// Makes the folders. An earlier run may have removed them, or taken their permissions away.
    fn restore_folders(&self) -> io::Result<()> {
        [&self.root, &self.work, &self.home, &self.inputs]
            .into_iter()
            .try_for_each(|folder| fs::create_dir_all(folder).and_then(|()| make_private(folder)))
    }

    /// Makes a command start inside the sandbox.
    pub(super) fn enclose(&self, command: &mut Command) -> io::Result<()> {
        self.restore_folders()?;
        command.env_clear().envs(["HOME", "TMPDIR", "TEMP"].map(|name| (name, &self.home)));
        command.envs(self.policy.environment.iter().cloned());
        // Zips, Canvas and some sandboxes all lose a file's permission to be run.
        let program = self.work.join(command.get_program()).canonicalize();
        if let Some(program) = program.ok().filter(|program| program.starts_with(&self.work)) {
            make_private(&program)?;
        }
        self.confinement.as_ref().map_or(Ok(()), |confinement| confinement.apply(command))
    }

    /// What the processes of a group are using too much of, if anything.
    pub(super) fn overuse(&self, group: u32) -> Option<Resource> {
        self.confinement.as_ref()?.overuse(group)
    }

    pub(super) fn is_overfull(&self) -> bool {
        self.disk_used() > MAX_DISK
    }

    /// The size of the folder, counted until it is past the limit.
    pub(crate) fn disk_used(&self) -> u64 {
        let mut total = 0;
        for entry in WalkDir::new(&self.root) {
            total += match entry.and_then(|entry| entry.metadata()).map_err(io::Error::from) {
                Ok(about) => about.len().max(MIN_FILE_SIZE),
                Err(cause) if cause.kind() == ErrorKind::NotFound => 0,
                // A locked folder could hide any amount.
                Err(_) => MAX_DISK,
            };
            if total > MAX_DISK {
                break;
            }
        }
        total
    }
}

#[cfg(not(target_os = "linux"))]
mod unsupported {
    use super::{Command, Path, ProcessSandbox, Resource, access::Grants, io};

    pub(super) enum Enforcer {}
    pub(super) type Confinement = Enforcer;

    impl Enforcer {
        pub(super) fn new(_: Grants, _: u64, _: &Path) -> io::Result<Self> {
            Err(io::Error::other("only Linux is supported"))
        }

        pub(super) fn prepare(&self, _: &ProcessSandbox<'_>) -> io::Result<Confinement> {
            match *self {}
        }

        pub(super) fn apply(&self, _: &mut Command) -> io::Result<()> {
            match *self {}
        }

        pub(super) fn overuse(&self, _: u32) -> Option<Resource> {
            match *self {}
        }
    }
}
