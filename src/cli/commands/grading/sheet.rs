//! The class's sheet, `grades.csv`. A run changes the cells that it has graded, and keeps all other
//! rows and columns. It also keeps a teacher's own changes to the points, where they still apply.

use std::collections::BTreeSet;
use std::path::Path;

use super::feedback::Feedback;
use super::gradebook::RESERVED_NAMES;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::CourseFunction;
use crate::runtime::{FileKind, Files, Result};
use crate::tools::grading::{Submission, hundredths};

pub(super) struct GradeSheet {
    /// Excel saves with `;` where numbers have a decimal comma.
    delimiter: u8,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    /// How many of the rows were there before this run.
    earlier_rows: usize,
}

impl GradeSheet {
    /// The sheet at `path`, or a new one, with a column for each of the functions.
    pub(super) fn open(
        path: &Path,
        functions: &[CourseFunction],
        files: &dyn Files,
    ) -> Result<Self> {
        let source = path.exists().then(|| files.read_source(path, FileKind::Data)).transpose()?;
        let text = source.as_ref().map_or("", |source| &source.text);
        let first_line = text.lines().next().unwrap_or_default();
        let delimiter =
            b",;\t".iter().rev().max_by_key(|&&byte| first_line.matches(char::from(byte)).count());
        let delimiter = delimiter.copied().unwrap_or(b',');
        let mut reader = csv::ReaderBuilder::new();
        let mut reader = reader
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        // Any text reads as CSV, once rows may differ in length.
        let mut rows = reader.records().flatten().map(|row| row.iter().map(String::from).collect());
        let header = rows.next().unwrap_or_else(|| vec!["submission".into()]);
        let rows: Vec<Vec<String>> = rows.collect();
        let mut sheet = Self { delimiter, header, earlier_rows: rows.len(), rows };
        if sheet.column("submission").is_none() {
            let message = format!("{} has no column `submission` in its first row", path.display());
            return Err(Diagnostic::new(Code::CannotRead, message)
                .help("add that column again, or give --out another folder"));
        }
        let width = sheet.rows.iter().map(Vec::len).fold(sheet.header.len(), usize::max);
        sheet
            .rows
            .iter_mut()
            .chain([&mut sheet.header])
            .for_each(|row| row.resize(width, String::new()));
        for title in ["total", "id", "late", "status"] {
            sheet.add_column(title, sheet.header.len());
        }
        for &function in functions {
            // A new part goes before the total, and before the later parts of earlier runs.
            let later = CourseFunction::ALL.into_iter().skip_while(|&other| other != function);
            let later = later.filter(|other| !functions.contains(other)).map(CourseFunction::name);
            let place = later.chain(["total"]).filter_map(|title| sheet.column(title)).min();
            sheet.add_column(function.name(), place.unwrap_or(sheet.header.len()));
        }
        Ok(sheet)
    }

    /// Does nothing if the sheet has that column already.
    fn add_column(&mut self, title: &str, place: usize) {
        if self.column(title).is_none() {
            self.header.insert(place, title.into());
            self.rows.iter_mut().for_each(|row| row.insert(place, String::new()));
        }
    }

    /// Finds or adds each submission's row, by its ID or else its name. Each submission is renamed
    /// after its row, so that its name is unlike any other's and fit for a folder.
    pub(super) fn enrol(&mut self, class: &mut [Submission]) -> Vec<usize> {
        let mut taken = BTreeSet::new();
        let mut enrol = |submission: &mut Submission| {
            // A spreadsheet drops a number's leading zeros.
            let id_of = |row: usize| self.get(row, "id").trim_start_matches('0');
            let name_of = |row: usize| folder_name(self.get(row, "submission"));
            let (id, mut name) =
                (submission.id.trim_start_matches('0'), folder_name(&submission.name));
            let free = || (0..self.rows.len()).filter(|row| !taken.contains(row));
            let namesakes = free().filter(|&row| {
                name_of(row).to_lowercase() == name.to_lowercase()
                    && (id.is_empty() || id_of(row).is_empty())
            });
            let by_name = namesakes.min_by_key(|&row| name_of(row) != name);
            let row = free().find(|&row| !id.is_empty() && id_of(row) == id).or(by_name);
            // Some systems take names that differ only in case for one.
            let names = (0..self.rows.len()).map(name_of).chain(RESERVED_NAMES.map(String::from));
            let names: BTreeSet<String> = names.map(|name| name.to_lowercase()).collect();
            while names.contains(&name.to_lowercase()) {
                name = folder_name(&format!("{name}_{}", submission.id));
            }
            submission.name = row.map_or(name, name_of);
            let row = row.unwrap_or_else(|| {
                self.rows.push(vec![String::new(); self.header.len()]);
                self.set(self.rows.len() - 1, "submission", &submission.name);
                self.rows.len() - 1
            });
            taken.insert(row);
            row
        };
        class.iter_mut().map(&mut enrol).collect()
    }

    /// How many rows have points for a part, apart from the `regraded` ones.
    pub(super) fn others_graded(&self, part: &str, regraded: &[usize]) -> usize {
        let others = (0..self.rows.len()).filter(|row| !regraded.contains(row));
        others.filter(|&row| self.points(row, part).is_some()).count()
    }

    /// Fills in a student's row. Returns a line for the teacher if, in a sheet from an earlier run,
    /// the row is new, its points change, or some were kept.
    pub(super) fn record(&mut self, row: usize, feedback: &mut Feedback<'_>) -> String {
        let Submission { name, id, is_late, .. } = feedback.submission;
        if !id.is_empty() {
            self.set(row, "id", id);
        }
        if let Some(is_late) = is_late {
            self.set(row, "late", if *is_late { "yes" } else { "no" });
        }
        let mut news: Vec<String> = Vec::new();
        // A student who hands in one part again keeps the points of the others.
        feedback.graded.retain(|part| {
            let kept = self.points(row, &part.name).filter(|&old| part.is_absent && old > 0.0);
            let note = |old| format!("{} stays {old}, as there was nothing to run", part.name);
            news.extend(kept.map(note));
            kept.is_none()
        });
        self.set(row, "status", &feedback.status());
        let old_sum = self.sum(row);
        for part in &feedback.graded {
            // If pz's verdict is the same as last time, so is the teacher's correction of it.
            let is_same =
                feedback.previous.iter().any(|it| it.name == part.name && it.score == part.score);
            match self.get(row, &part.name) {
                old if is_same
                    && !old.is_empty()
                    && self.points(row, &part.name) != Some(part.score) =>
                {
                    news.push(format!(
                        "{} stays at your {old}; pz gives {}",
                        part.name, part.score
                    ));
                }
                _ => news.extend(self.set_points(row, &part.name, part.score)),
            }
        }
        let previous_sum = hundredths(feedback.previous.iter().map(|part| part.score).sum());
        news.extend(self.update_total(row, old_sum, previous_sum));
        let id = Some(self.get(row, "id")).filter(|id| !id.is_empty());
        let id = id.map(|id| format!(" ({id})")).unwrap_or_default();
        match self.earlier_rows {
            0 => String::new(),
            earlier if row >= earlier => format!("added {name}{id}\n"),
            _ if news.is_empty() => String::new(),
            _ => format!("updated {name}{id}: {}\n", news.join("; ")),
        }
    }

    /// A teacher's formula stays, and so does a penalty or a bonus. The total has one of those if it
    /// is neither the `old_sum` of the row's cells nor the sum that pz gave the `previous` time.
    fn update_total(&mut self, row: usize, old_sum: f64, previous: f64) -> Option<String> {
        let adjustment = match self.points(row, "total") {
            None if !self.get(row, "total").trim().is_empty() => return None,
            Some(total) if total != previous => hundredths(total - old_sum),
            _ => 0.0,
        };
        let change =
            self.set_points(row, "total", hundredths(self.sum(row) + adjustment).max(0.0))?;
        Some(if adjustment == 0.0 { change } else { format!("{change}, with your {adjustment:+}") })
    }

    fn sum(&self, row: usize) -> f64 {
        let points = CourseFunction::ALL.iter().filter_map(|it| self.points(row, it.name()));
        hundredths(points.fold(0.0, |sum, points| sum + points))
    }

    fn points(&self, row: usize, title: &str) -> Option<f64> {
        self.get(row, title).trim().replace(',', ".").parse().ok()
    }

    /// With a byte order mark, without which Excel would not read it as UTF-8.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::from("\u{feff}"));
        for row in [&self.header].into_iter().chain(&self.rows) {
            writer.write_record(row).expect("the rows are of one length");
        }
        writer.into_inner().expect("memory takes any write")
    }

    fn column(&self, title: &str) -> Option<usize> {
        self.header.iter().position(|one| one.trim().eq_ignore_ascii_case(title))
    }

    fn get(&self, row: usize, title: &str) -> &str {
        let cell = self.column(title).map_or("", |column| &self.rows[row][column]);
        cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
    }

    /// A `'` before the text keeps a spreadsheet from taking it for a formula.
    fn set(&mut self, row: usize, title: &str, text: &str) {
        if let Some(column) = self.column(title) {
            let text = text.replace([';', '\t'], "_");
            self.rows[row][column] = if is_formula(&text) { format!("'{text}") } else { text };
        }
    }

    /// Returns the change in words, if there is one.
    fn set_points(&mut self, row: usize, title: &str, points: f64) -> Option<String> {
        let old = Some(self.get(row, title)).filter(|old| !old.is_empty()).unwrap_or("none");
        let change =
            (self.points(row, title) != Some(points)).then(|| format!("{title} {old} -> {points}"));
        let point = if self.delimiter == b';' { "," } else { "." };
        self.set(row, title, &points.to_string().replace('.', point));
        change
    }
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// A name that is one folder's, and one cell's in any spreadsheet.
fn folder_name(name: &str) -> String {
    let name = name.replace(|c: char| c.is_control() || "/\\:;".contains(c), "_");
    if name.chars().all(|c| c == '.') { name.replace('.', "_") } else { name }
}
