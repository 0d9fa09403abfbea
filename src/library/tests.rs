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
fn help_fits_one_screen_and_its_index_names_every_word() {
    let overview = manual::overview(None);
    assert!(overview.lines().count() <= 22, "{overview}");
    assert!(overview.lines().all(|line| line.chars().count() <= 80), "{overview}");
    let index = manual::explain("index", None).unwrap();
    for entry in manual::entries() {
        assert!(index.split_whitespace().any(|word| word == entry.name), "{}", entry.name);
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
