//! Renames a symbol everywhere, unless that would change what any script means.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::environment::{Environment, Workspace};
use super::navigation::{Place, identity, importers, uses};
use crate::diagnostic::{Diagnostic, Source};
use crate::resolve::{File, Resolution, Sources, Use};
use crate::syntax::{self, TokenKind};

/// The use at `offset`, or why it can't be renamed.
pub(crate) fn renameable(resolution: &Resolution, offset: usize) -> Result<&Use, String> {
    let found = resolution.script().use_at(offset).ok_or("there is no name here to rename")?;
    let name = &resolution.script().source.text[found.span.range()];
    let own = resolution.definition(found.symbol).map(|_| found);
    own.ok_or_else(|| format!("`{name}` is built in, so it can't be renamed"))
}

/// The places that must become `new_name`, or why they can't.
pub(crate) fn rename(
    resolution: &Resolution,
    offset: usize,
    new_name: &str,
    other_scripts: &[PathBuf],
    workspace: &dyn Workspace,
) -> Result<Vec<Place>, String> {
    let found = renameable(resolution, offset)?;
    let old_name = &resolution.script().source.text[found.span.range()];
    match syntax::tokens(new_name)[..] {
        [word] if word.kind == TokenKind::Name && word.text(new_name) == new_name => {}
        [word] if word.kind.is_word() && word.text(new_name) == new_name => {
            return Err(format!("`{new_name}` is reserved, so it can't be a name"));
        }
        _ => return Err(format!("`{new_name}` is not a valid name: use letters, digits and `_`")),
    }
    if let Some(error) = other_scripts.iter().find_map(|path| workspace.read(path).err()) {
        return Err(format!("{}, so pz can't tell whether it uses `{old_name}`", error.message));
    }
    let others = importers(resolution, found.symbol, other_scripts, workspace);
    let users = others.iter().map(|(other, symbol)| (other, *symbol));
    let users = [(resolution, found.symbol)].into_iter().chain(users);
    let places: Vec<Place> =
        uses(users.clone(), workspace).into_iter().map(|it| it.place).collect();
    let renamed = Renamed::new(&places, new_name, workspace);
    for (before, _) in users {
        let script = &before.script().source;
        if let Some(file) = before.files.iter().find(|file| has_unread(file, old_name)) {
            let name = &file.source.name;
            return Err(format!(
                "`{old_name}` is in a statement of {name} that has a syntax error: fix that first"
            ));
        }
        let text = &renamed.sources.get(&identity(script, workspace)).unwrap_or(script).text;
        let after = Environment::of_file(Path::new(&script.name)).resolve(text, &renamed);
        if !means_the_same(before, &after) {
            return Err(format!("`{new_name}` would clash with a name in {}", script.name));
        }
    }
    Ok(places)
}

/// Whether a syntax error hides a word that may be a use of `name`.
fn has_unread(file: &File, name: &str) -> bool {
    let text = &file.source.text;
    let is_unread = |token: &syntax::Token| {
        token.text(text) == name && file.use_at(token.span.start()).is_none()
    };
    syntax::parse(text).poisoned_names.contains(name)
        && syntax::tokens(text).iter().filter(|it| it.kind != TokenKind::StringText).any(is_unread)
}

/// Symbols are numbered in the order of their definitions, which a new name leaves as it is.
fn means_the_same(before: &Resolution, after: &Resolution) -> bool {
    let symbols = |resolution: &Resolution| -> Vec<_> {
        resolution.files.iter().flat_map(|file| &file.uses).map(|it| it.symbol).collect()
    };
    after.errors.len() <= before.errors.len() && symbols(before) == symbols(after)
}

/// A workspace as it would be after a renaming.
struct Renamed<'a> {
    sources: FxHashMap<PathBuf, Arc<Source>>,
    workspace: &'a dyn Workspace,
}

impl<'a> Renamed<'a> {
    /// `places` come file by file, each file's in order.
    fn new(places: &[Place], new_name: &str, workspace: &'a dyn Workspace) -> Self {
        let files = places.chunk_by(|a, b| Arc::ptr_eq(&a.source, &b.source));
        let sources = files.map(|places| {
            let (old, mut text, mut copied) = (&places[0].source, String::new(), 0);
            for Place { span, .. } in places {
                text.extend([&old.text[copied..span.start()], new_name]);
                copied = span.end();
            }
            (identity(old, workspace), Source::new(&old.name, text + &old.text[copied..]))
        });
        Self { sources: sources.collect(), workspace }
    }
}

impl Sources for Renamed<'_> {
    fn identity(&self, path: &Path) -> PathBuf {
        self.workspace.identity(path)
    }

    fn read(&self, path: &Path) -> Result<Arc<Source>, Diagnostic> {
        let renamed = self.sources.get(&self.identity(path));
        renamed.map_or_else(|| self.workspace.read(path), |source| Ok(Arc::clone(source)))
    }
}
