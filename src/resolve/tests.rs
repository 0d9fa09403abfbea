use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::*;
use crate::diagnostic::{Diagnostic, Source};

/// Every import is this one file.
struct OneFile(&'static str);

impl Sources for OneFile {
    fn identity(&self, path: &Path) -> PathBuf {
        path.into()
    }

    fn read(&self, path: &Path) -> Result<Arc<Source>, Diagnostic> {
        Ok(Source::new(path.to_string_lossy(), self.0))
    }
}

fn resolved(script: &str) -> Resolution {
    const VALUES: &[Parameter] = &[Parameter::new("VALUE").optional().repeated()];
    let print =
        Signature { name: "print", kind: BuiltinKind::Command, parameters: VALUES, is_word: false };
    let imports = Imports { sources: &OneFile("fn twice(n) { 2 * n }"), folder: Path::new("") };
    let (source, builtins) = (Source::new("script", script), Builtins::new(vec![print]));
    resolve(&source, RunMode::File, &TopLevel::default(), &builtins, imports)
}

/// The file and the offset of the definition of the name at which `marker` starts.
fn definition_of(marker: &str, script: &str) -> (String, usize) {
    let found = resolved(script);
    let symbol = found.script().use_at(script.find(marker).unwrap()).unwrap().symbol;
    let definition = found.definition(symbol).unwrap();
    (definition.source.name.clone(), definition.span.start())
}

#[test]
fn a_use_leads_to_the_innermost_definition() {
    let script = "let x = 1\nfn f(x) { let x = x + 1; x * 2 }\nprint x / 3";
    for (marker, at) in [("x + 1", 15), ("x * 2", 24), ("x / 3", 4)] {
        assert_eq!(definition_of(marker, script), ("script".into(), at), "{marker}");
    }
}

#[test]
fn a_use_leads_into_an_import() {
    assert_eq!(definition_of("twice", "import \"m.pz\"\nprint twice(1)"), ("m.pz".into(), 3));
}

#[test]
fn a_local_is_visible_from_its_let_to_the_end_of_its_block() {
    let script = "for i in 1..2 { print 1; let n = i; print 2 }\nprint 3";
    let found = resolved(script);
    for (marker, names) in [("print 1", "i"), ("print 2", "n i"), ("print 3", "")] {
        let visible = found.visible_at(script.find(marker).unwrap());
        let visible: Vec<_> = visible.iter().map(|&(name, _)| name).collect();
        assert_eq!(visible.join(" "), names);
    }
}

#[test]
fn a_broken_script_is_resolved_and_gets_no_further_errors() {
    let script = "fn f(a) {\n  let b = a +\n  let c = [b, unknown";
    assert_eq!(definition_of("a +", script), ("script".into(), 5));
    let errors = resolved(script).errors;
    assert!(errors.iter().all(|error| matches!(error.code.name(), "syntax" | "unclosed")));
}
