//! The folder that `pz grade` writes in. It remembers the seed and the rubric for later runs, and
//! keeps a backup of each file that a run replaces.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::diagnostic::{Code, Diagnostic, count};
use crate::runtime::{Files, Result};
use crate::tools::grading::RubricPart;

pub(super) const SHEET: &str = "grades.csv";
pub(super) const SEED: &str = "seed.txt";
const RUBRIC: &str = "rubric.json";
const BACKUPS: &str = "backups";
/// No student's folder may have one of these names.
pub(super) const RESERVED_NAMES: [&str; 5] = [SHEET, SEED, RUBRIC, BACKUPS, ""];

pub(super) struct Gradebook<'a> {
    pub folder: &'a Path,
    /// This run's folder of backups, which is made when it is first needed.
    pub backups: PathBuf,
    /// By the name of the part's function.
    rubric: BTreeMap<String, PartRecord>,
    /// Keeps other runs out, since each would undo the other's rows.
    _lock: Option<File>,
}

/// What a part was graded with.
#[derive(PartialEq, Serialize, Deserialize)]
struct PartRecord {
    points: f64,
    cases: usize,
    /// The CRC-32 of all inputs and answers.
    checksum: u32,
}

impl PartRecord {
    fn of(part: &RubricPart<'_>) -> Self {
        let mut crc = flate2::Crc::new();
        part.cases.iter().flat_map(|case| case.files()).for_each(|(_, bytes)| crc.update(bytes));
        Self { points: part.points, cases: part.cases.len(), checksum: crc.sum() }
    }
}

impl<'a> Gradebook<'a> {
    /// Makes the folder, if need be.
    pub(super) fn open(folder: &'a Path) -> Result<Self> {
        let refusal = |reason: &str| {
            let message = format!("can't write in {}: {reason}", folder.display());
            Diagnostic::new(Code::CannotWrite, message)
        };
        // An hour's grading must not end at a folder that can't be written to.
        fs::create_dir_all(folder)
            .and_then(|()| tempfile::tempfile_in(folder))
            .map_err(|cause| refusal(&cause.kind().to_string()))?;
        let lock = File::open(folder).ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            return Err(refusal("another pz grade is using it"));
        }
        let numbers = fs::read_dir(folder.join(BACKUPS)).into_iter().flatten().flatten();
        let last = numbers.filter_map(|it| it.file_name().to_str()?.parse::<u32>().ok()).max();
        let backups = folder.join(BACKUPS).join((u64::from(last.unwrap_or(0)) + 1).to_string());
        let rubric = serde_json::from_slice(&fs::read(folder.join(RUBRIC)).unwrap_or_default());
        Ok(Self { folder, backups, rubric: rubric.unwrap_or_default(), _lock: lock })
    }

    /// The seed of an earlier run into this folder, or one that no student can guess.
    pub(super) fn seed(&self) -> Result<u64> {
        let path = self.folder.join(SEED);
        if !path.exists() {
            return Ok(RandomState::new().hash_one(0));
        }
        fs::read_to_string(&path).ok().and_then(|text| text.trim().parse().ok()).ok_or_else(|| {
            Diagnostic::new(Code::CannotRead, format!("{} holds no seed", path.display()))
                .help("give --seed, or delete the file and grade the whole class again")
        })
    }

    /// Refuses a part whose points or cases differ from those that `others` students were graded with.
    pub(super) fn check_is_fair(&self, part: &RubricPart<'_>, others: usize) -> Result {
        let (name, new) = (part.oracle.plan.function.name(), PartRecord::of(part));
        let Some(old) = self.rubric.get(name).filter(|&old| others > 0 && *old != new) else {
            return Ok(());
        };
        let difference = if old.points != new.points {
            format!("out of {} points, not {}", old.points, new.points)
        } else if old.cases != new.cases {
            format!("on {}, not {}", count(old.cases, "case"), new.cases)
        } else {
            "on other cases".into()
        };
        let (others, folder) = (count(others, "other student"), self.folder.display());
        let message = format!("in {folder}, {name} was graded {difference} for {others}");
        Err(Diagnostic::new(Code::Usage, message).help(
            "give the same points, --count, --seed and --cases as before, or grade the whole class \
             again. --force mixes the old grades with the new",
        ))
    }

    pub(super) fn write_rubric(&mut self, parts: &[RubricPart<'_>], files: &dyn Files) -> Result {
        for part in parts {
            self.rubric.insert(part.oracle.plan.function.name().into(), PartRecord::of(part));
        }
        self.write(RUBRIC.as_ref(), format!("{:#}\n", json!(self.rubric)).as_bytes(), files)
    }

    /// Writes the file at the relative path `name`. If that changes it, a backup is made first.
    pub(super) fn write(&self, name: &Path, bytes: &[u8], files: &dyn Files) -> Result {
        let path = self.folder.join(name);
        match fs::read(&path) {
            Ok(old) if old == bytes => return Ok(()),
            Ok(old) => files.write_bytes(&self.backups.join(name), &old)?,
            Err(_) => {}
        }
        files.write_bytes(&path, bytes)
    }
}
