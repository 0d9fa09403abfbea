//! `pz cases`.

use super::{oracle, plan};
use crate::cli::arguments::Cases;
use crate::cli::{Console, status};
use crate::diagnostic::{count, one_of};
use crate::runtime::{Host, Result};
use crate::tools::Scratch;
use crate::tools::grading::write_cases;

const NAMES_SHOWN: usize = 5;

pub(crate) fn run(options: &Cases, console: &mut Console) -> Result<u8> {
    let plan = plan(&options.case_options, options.function);
    let (oracle, scratch) =
        (oracle(&options.case_options, &plan, console)?, Scratch::new("cases")?);
    let (number, folder) = (options.count.map_or(plan.usual_count(), usize::from), &options.out);
    let written = write_cases(&oracle, number, folder, options.force, console.files(), |index| {
        console.settings.stop.check()?;
        console.progress.update(format_args!("case {} of {number}", index + 1));
        oracle.planned(index, scratch.path())
    })?;
    let mut news =
        format!("wrote {} with answers to {}\n", count(written.cases, "case"), folder.display());
    if written.removed > 0 {
        news += &format!("removed {} of an earlier run\n", count(written.removed, "extra case"));
    }
    if !written.kept.is_empty() {
        let more = written.kept.len().saturating_sub(NAMES_SHOWN);
        let more = (more > 0).then(|| format!("{more} more"));
        let names = written.kept.iter().take(NAMES_SHOWN).chain(&more).map(String::as_str);
        news += &format!(
            "kept {}: edited, or from another set. Add --force to replace or remove such cases\n",
            one_of(names, "and")
        );
    }
    console.tell(&news);
    Ok(status::SUCCESS)
}
