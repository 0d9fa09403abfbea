use super::manual;

#[test]
fn the_reference_page_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference.md");
    if std::env::var_os("PZ_UPDATE").is_some() {
        std::fs::write(path, manual::reference::page()).unwrap();
    }
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(
        page == manual::reference::page(),
        "docs/reference.md is stale: run `PZ_UPDATE=1 cargo test`"
    );
}

#[test]
fn help_names_every_word_and_ends_in_one_screen_of_samples() {
    let overview = manual::overview(None);
    assert!(overview.split_once("\n\n").unwrap().1.lines().count() <= 22, "{overview}");
    assert!(overview.lines().all(|line| line.chars().count() <= 80), "{overview}");
    for entry in manual::entries() {
        assert!(overview.split([' ', '(', '\n']).any(|word| word == entry.name), "{}", entry.name);
    }
}

#[test]
fn a_handler_can_tell_its_parameters_apart() {
    for builtin in super::LIBRARY.all() {
        let ids: std::collections::HashSet<_> =
            builtin.parameters().iter().map(|parameter| parameter.id).collect();
        assert_eq!(ids.len(), builtin.parameters().len(), "{}", builtin.name);
    }
}

#[test]
fn help_breaks_no_word_in_a_narrow_window() {
    for width in [30, 50, 70] {
        let pages =
            manual::entries().map(|entry| manual::explain(entry.name, Some(width)).unwrap());
        for page in pages.chain([manual::overview(Some(width))]) {
            let fits =
                |line: &str| line.chars().count() <= width || line.split_whitespace().count() <= 2;
            assert!(page.lines().all(fits), "{page}");
        }
    }
}
