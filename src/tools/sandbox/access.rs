//! Works out what a confined program may read.
//!
//! Landlock can only grant, and a grant covers a whole folder. So a granted folder that holds
//! something hidden is replaced by its other entries, level by level.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The system's programs and libraries, and the settings that they need in order to start.
const SYSTEM: &str = "/usr /bin /sbin /lib* /nix/store /gnu/store /snap /var/lib/ghc \
    /etc/ld.so.* /etc/localtime /etc/locale.alias /etc/passwd /etc/group /etc/nsswitch.conf \
    /etc/java* /etc/python* /etc/perl /etc/crypto-policies /etc/ssl/openssl.cnf \
    /etc/pki/tls/openssl.cnf /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo \
    /proc/stat /sys/devices/system/cpu";

/// What belongs to an installation, beside its `bin` or `shims`. Its other files, such as
/// `~/.cargo/credentials.toml`, stay hidden.
const INSTALLATION: &str = "bin shims lib lib64 libexec include share conf versions version \
    plugins installs pyenv.d pyvenv.cfg ghc Cellar";

/// What a teacher's command line says about files.
pub(crate) struct FileAccess<'a> {
    /// Every word of the commands that build and run.
    pub words: Vec<&'a str>,
    /// The paths of `--allow`.
    pub allowed: &'a [PathBuf],
    /// Hidden whatever is granted: the submissions, the answers and the grades.
    pub secrets: Vec<&'a Path>,
}

#[derive(Default)]
pub(super) struct Grants {
    /// Files to read or run, and folders with all that is in them.
    pub readable: BTreeSet<PathBuf>,
    /// Folders whose entries may only be listed.
    pub listable: BTreeSet<PathBuf>,
}

impl FileAccess<'_> {
    pub(super) fn grants(&self) -> Grants {
        let (named, allowed) = (real(self.named_paths()), real(self.allowed));
        let mut secrets = real(&self.secrets);
        // These are hidden too, unless the teacher asks for exactly that folder.
        let mut private = real(env::home_dir().into_iter().chain([".".into(), env::temp_dir()]));
        private.extend(secrets.iter().filter_map(|secret| secret.parent().map(Path::to_owned)));
        let pz = search_path().map(|folder| folder.join("pz")).chain(env::current_exe());
        let pz = real(pz);
        let is_pz_named = self.tokens().any(|token| token == "pz")
            || pz.iter().any(|pz| named.contains(pz) || allowed.contains(pz));

        let mut roots = installed(&named, &private);
        for path in named {
            // If /course holds the submissions too, `-i/course` grants only the files directly in it.
            if secrets.iter().any(|secret| secret.starts_with(&path)) {
                roots.extend(entries(&path).filter(|entry| is_plain_file(entry)));
            } else {
                roots.insert(path);
            }
        }
        roots.extend(allowed);
        if is_pz_named { &mut roots } else { &mut secrets }.extend(pz);

        let mut grants = Grants::default();
        for root in roots.iter().filter(|root| !secrets.contains(*root)) {
            let is_inside = |path: &&PathBuf| path.starts_with(root) && *path != root;
            grants.add(root, &secrets.iter().chain(&private).filter(is_inside).collect::<Vec<_>>());
        }
        grants
    }

    /// The words, also split as in `sh -c 'a b'` and `-cp /a:/b`.
    fn tokens(&self) -> impl Iterator<Item = &str> {
        let parts = self.words.iter().flat_map(|word| word.split([' ', ':', ';', ',', '"', '\'']));
        self.words.iter().copied().chain(parts)
    }

    /// The absolute paths in the commands, as in `/course/build.sh` and `-i/course`.
    fn named_paths(&self) -> impl Iterator<Item = &str> {
        self.tokens().filter_map(|token| {
            let (flag, path) = token.split_at(token.find('/')?);
            let is_flag = flag.is_empty() || flag.starts_with('-') || flag.ends_with('=');
            (is_flag && !flag.ends_with('.') && path != "/" && !path.starts_with("/dev/"))
                .then_some(path)
        })
    }
}

impl Grants {
    /// Grants a path, except for the `hidden` paths inside it.
    fn add(&mut self, path: &Path, hidden: &[&PathBuf]) {
        let hidden: Vec<_> = hidden.iter().copied().filter(|one| one.starts_with(path)).collect();
        if hidden.is_empty() {
            if !path.ancestors().any(|folder| self.readable.contains(folder)) {
                self.readable.insert(path.into());
            }
        } else if hidden.iter().all(|one| *one != path) {
            if hidden.iter().all(|one| one.is_file()) {
                self.listable.insert(path.into());
            }
            // A link is skipped, since granting it would grant its target, which may be hidden.
            entries(path)
                .filter(|entry| !entry.is_symlink())
                .for_each(|entry| self.add(&entry, &hidden));
        }
    }
}

/// The system, the programs on the `PATH`, and the installations that those and the `named`
/// programs belong to.
fn installed(named: &BTreeSet<PathBuf>, private: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    let folders = &real(search_path()) - private;
    let links =
        folders.iter().flat_map(|folder| entries(folder)).filter(|entry| entry.is_symlink());
    let mut programs = real(links);
    programs.retain(|program| program.is_file());
    let homes = programs.iter().chain(named).filter_map(|program| program.parent());
    let prefixes: BTreeSet<&Path> = homes
        .chain(folders.iter().map(PathBuf::as_path))
        .filter(|folder| folder.ends_with("bin") || folder.ends_with("shims"))
        .filter_map(Path::parent)
        .filter(|prefix| !private.contains(*prefix))
        .collect();
    let parts = prefixes
        .iter()
        .flat_map(|prefix| INSTALLATION.split_whitespace().map(|name| prefix.join(name)))
        // Every desktop program keeps its user's data here.
        .filter(|part| !part.ends_with(".local/share"));
    let system = SYSTEM.split_whitespace().flat_map(glob::glob).flatten().flatten();
    &real(parts.chain(system).chain(folders.clone()).chain(programs.clone())) - private
}

/// The folders of the `PATH`. A relative one would be taken from the submission's own folder.
pub(super) fn search_path() -> impl Iterator<Item = PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    folders.into_iter().filter(|folder| folder.is_absolute())
}

/// Those of the paths that exist, with their links resolved.
fn real(paths: impl IntoIterator<Item = impl AsRef<OsStr>>) -> BTreeSet<PathBuf> {
    paths.into_iter().filter_map(|path| fs::canonicalize(path.as_ref()).ok()).collect()
}

/// Whether it is a file, and neither a link nor one of a home folder's dot files.
fn is_plain_file(path: &Path) -> bool {
    let is_dotted = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    path.is_file() && !path.is_symlink() && !is_dotted
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
