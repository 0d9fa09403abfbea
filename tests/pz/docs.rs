use std::fs;

use crate::support::manual::run_page;
use crate::support::{files_under, repository};

#[test]
fn every_example_in_the_manual_runs() {
    let pages = files_under("docs")
        .into_iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    for page in pages.chain([repository("README.md")]) {
        run_page(&page);
        // Code such as `steps[1](x)` is no link.
        let text: String = fs::read_to_string(&page).unwrap().split('`').step_by(2).collect();
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                link.is_empty() || page.with_file_name(link).exists(),
                "{} links to {link}",
                page.display()
            );
        }
    }
}
