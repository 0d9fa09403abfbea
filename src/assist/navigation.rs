//! From a name to its definition and its uses, across files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::environment::{Environment, Workspace};
use crate::diagnostic::{Source, Span};
use crate::resolve::{Access, Definition, File, Resolution, Symbol, Use};
use crate::syntax;
use crate::syntax::tree::Call;

#[derive(Clone)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Span,
}

pub(crate) struct Occurrence {
    pub place: Place,
    pub access: Access,
}

/// Where the name at `offset` is defined or, in an `import`, the start of its file.
pub(crate) fn definition(resolution: &Resolution, offset: usize) -> Option<Place> {
    let script = resolution.script();
    if let Some(import) = script.imports.iter().find(|it| it.path.range().contains(&offset)) {
        return Some(Place { source: Arc::clone(&import.source), span: Span::default() });
    }
    let definition = resolution.definition(script.use_at(offset)?.symbol)?;
    Some(Place { source: Arc::clone(&definition.source), span: definition.span })
}

/// Every use of the name at `offset`, in the script, its imports and `other_scripts`.
pub(crate) fn references(
    resolution: &Resolution,
    offset: usize,
    other_scripts: &[PathBuf],
    workspace: &dyn Workspace,
) -> Vec<Occurrence> {
    let Some(found) = resolution.script().use_at(offset) else { return Vec::new() };
    let others = importers(resolution, found.symbol, other_scripts, workspace);
    let users = others.iter().map(|(other, symbol)| (other, *symbol));
    uses([(resolution, found.symbol)].into_iter().chain(users), workspace)
}

/// The uses of a symbol in each resolution. A file that several of them hold counts once.
pub(super) fn uses<'a>(
    users: impl IntoIterator<Item = (&'a Resolution, Symbol)>,
    workspace: &dyn Workspace,
) -> Vec<Occurrence> {
    let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
    for (resolution, symbol) in users {
        for file in &resolution.files {
            if seen.insert(identity(&file.source, workspace)) {
                let mut uses: Vec<Use> =
                    file.uses.iter().filter(|it| it.symbol == symbol).copied().collect();
                uses.extend(labels_in_importer(resolution, symbol, file));
                found.extend(uses.iter().map(|it| Occurrence {
                    place: Place { source: Arc::clone(&file.source), span: it.span },
                    access: it.access,
                }));
            }
        }
    }
    found
}

/// Where `file` gives a parameter of another file's function by name. The resolver notes these
/// only in the function's own file.
fn labels_in_importer(resolution: &Resolution, symbol: Symbol, file: &File) -> Vec<Use> {
    let mut labels = Vec::new();
    let parameter =
        resolution.definition(symbol).filter(|it| !Arc::ptr_eq(&it.source, &file.source));
    let Some(parameter) = parameter else { return labels };
    let is_its_function = |function: &Definition| {
        Arc::ptr_eq(&function.source, &parameter.source)
            && function.parameters().iter().any(|it| it.name == parameter.span)
    };
    let callee = |call: &Call| resolution.definition(file.use_at(call.name.start())?.symbol);
    syntax::walk(&file.statements, &mut |node| {
        let call = node.as_call().filter(|call| callee(call).is_some_and(is_its_function));
        let given = call.iter().flat_map(|call| &call.arguments).filter_map(|it| it.label);
        let own = given.filter(|label| file.source.text[label.range()] == *parameter.name());
        labels.extend(own.map(|span| Use { span, symbol, access: Access::Read }));
        true
    });
    labels
}

pub(super) fn identity(source: &Source, workspace: &dyn Workspace) -> PathBuf {
    workspace.identity(Path::new(&source.name))
}

/// The scripts that import the file which defines `symbol`, each with its own id for that symbol.
pub(super) fn importers(
    resolution: &Resolution,
    symbol: Symbol,
    scripts: &[PathBuf],
    workspace: &dyn Workspace,
) -> Vec<(Resolution, Symbol)> {
    let Some(definition) = resolution.definition(symbol) else { return Vec::new() };
    let home = identity(&definition.source, workspace);
    let in_script = |path: &PathBuf| {
        let source = workspace.read(path).ok().filter(|it| it.text.contains("import"))?;
        let other = Environment::of_file(path).resolve(&source.text, workspace);
        let file = other.files.iter().find(|it| identity(&it.source, workspace) == home)?;
        let symbol = file.use_at(definition.span.start())?.symbol;
        Some((other, symbol))
    };
    scripts.iter().filter_map(in_script).collect()
}
