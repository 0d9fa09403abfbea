use crate::support::{files_under, repository};

/// Each layer, and those that it may import.
const LAYERS: &[(&str, &str)] = &[
    ("diagnostic", ""),
    ("rules", "diagnostic"),
    ("meter", "diagnostic"),
    ("syntax", "diagnostic meter"),
    ("solve", "diagnostic meter rules"),
    ("formats", "diagnostic meter rules"),
    ("game", "diagnostic rules"),
    ("session", "diagnostic meter rules solve formats game"),
    ("page", "diagnostic meter rules solve formats game session"),
    ("picture", "diagnostic rules game"),
    ("play", "diagnostic meter rules game picture session"),
    ("report", "diagnostic"),
    ("resolve", "diagnostic rules syntax formats"),
    ("runtime", "diagnostic meter rules syntax solve formats game session play resolve"),
    (
        "library",
        "diagnostic meter rules syntax solve formats game session play page resolve runtime",
    ),
    ("assist", "diagnostic meter rules syntax formats game report resolve runtime library"),
    ("tools", "diagnostic meter rules syntax solve formats game resolve runtime library assist"),
    ("lsp", "diagnostic syntax resolve assist tools"),
    (
        "cli",
        "diagnostic meter rules syntax solve formats game session play picture report resolve runtime library assist tools lsp",
    ),
    ("embed", "diagnostic meter syntax report runtime library tools"),
    (
        "browser",
        "diagnostic meter rules syntax formats game session page report resolve runtime library assist embed",
    ),
];

#[test]
fn imports_run_one_way() {
    let sources = files_under("src").into_iter().filter(|path| {
        path.extension().is_some_and(|extension| extension == "rs")
            && path.parent() != Some(&repository("src"))
    });
    for path in sources {
        let layer =
            path.strip_prefix(repository("src")).unwrap().iter().next().unwrap().to_str().unwrap();
        let (_, allowed) = LAYERS
            .iter()
            .find(|(name, _)| *name == layer)
            .expect("a new layer belongs in this table");
        let code = std::fs::read_to_string(&path).unwrap();
        for after in code.split("crate::").skip(1) {
            let import = after.split(|c: char| !c.is_alphabetic()).next().unwrap();
            assert!(
                import == layer || allowed.split_whitespace().any(|name| name == import),
                "{} imports `{import}`",
                path.display()
            );
        }
        let reaches_outside =
            ["std::fs", "std::process", "std::thread", "Instant", "SystemTime", "println!"]
                .iter()
                .any(|call| code.contains(call));
        let may = ["tools", "lsp", "cli"].contains(&layer) || path.ends_with("tests.rs");
        assert!(
            may || !reaches_outside,
            "{} does I/O, starts a thread or reads a clock",
            path.display()
        );
    }
}
