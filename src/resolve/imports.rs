//! Resolves a script and, before it, each file that it imports.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::declarations::Declarations;
use super::resolution::{File, Import, Resolution};
use super::signature::Builtins;
use super::top_level::{Module, Names, TopLevel};
use super::walk::{NameWalk, PoisonedNames, RunMode};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::syntax::tree::{Expr, StatementKind};
use crate::syntax::{self, MAX_NESTING};

/// Where imports come from.
pub(crate) trait Sources {
    /// The same path for all the names of one file.
    fn identity(&self, path: &Path) -> PathBuf;

    fn read(&self, path: &Path) -> Result<Arc<Source>, Diagnostic>;
}

#[derive(Clone, Copy)]
pub(crate) struct Imports<'a> {
    pub sources: &'a dyn Sources,
    /// Where the script's relative paths start.
    pub folder: &'a Path,
}

/// Resolves a script that follows those of `earlier`.
pub(crate) fn resolve(
    source: &Arc<Source>,
    mode: RunMode,
    earlier: &TopLevel,
    builtins: &Builtins,
    Imports { sources, folder }: Imports<'_>,
) -> Resolution {
    let mut top_level = earlier.clone();
    top_level.earlier_modules = top_level.modules.len();
    let mut names = std::mem::take(&mut top_level.names);
    let mut resolver = Resolver {
        builtins,
        sources,
        importing: vec![sources.identity(Path::new(&source.name))],
        found: Resolution {
            files: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
            top_level,
            locals: Vec::new(),
        },
    };
    resolver.file(source, mode, folder, &mut names);
    resolver.found.top_level.names = names;
    resolver.found
}

struct Resolver<'a> {
    builtins: &'a Builtins,
    sources: &'a dyn Sources,
    /// The files that are being resolved, each imported by the one before it.
    importing: Vec<PathBuf>,
    found: Resolution,
}

impl Resolver<'_> {
    fn file(&mut self, source: &Arc<Source>, mode: RunMode, folder: &Path, names: &mut Names) {
        let parsed = syntax::parse_after(&source.text, &names.aliases);
        let mut declarations = Declarations::new(source, names);
        let mut poisoned = PoisonedNames {
            is_every_name: parsed.poisoned_names.contains("import"),
            names: parsed.poisoned_names,
        };
        let mut imports = Vec::new();
        for statement in &parsed.statements {
            let StatementKind::Import { path, alias } = &statement.kind else { continue };
            let prefix = alias.map(|alias| declarations.add_alias(alias)).unwrap_or_default();
            match self.import(path, &prefix, folder, &mut declarations) {
                Ok(import) => imports.push(import),
                Err(_) if statement.is_broken => {}
                Err(error) => {
                    declarations.errors.push(error.label(path.span, "imported here"));
                    poisoned.is_every_name = true;
                }
            }
        }
        let found = &mut self.found;
        poisoned.is_every_name |= !found.errors.is_empty();
        declarations.declare(&parsed.statements, &mut found.top_level);
        let walk = NameWalk::new(
            declarations,
            poisoned,
            mode,
            self.builtins,
            &found.top_level,
            &mut found.locals,
        );
        let (file, errors, warnings) = walk.file(parsed.statements, self.importing.len() > 1);
        let errors = parsed.errors.sorted_with(errors);
        found.errors.extend(errors.into_iter().map(|error| error.in_source(source)));
        found.warnings.extend(warnings.into_iter().map(|warning| warning.in_source(source)));
        found.files.push(File { imports, ..file });
    }

    /// Shares a file's names with `into`.
    fn import(
        &mut self,
        path: &Expr,
        prefix: &str,
        folder: &Path,
        into: &mut Declarations<'_>,
    ) -> Result<Import, Diagnostic> {
        let written = &into.source.text[path.span.range()];
        let example = if written.ends_with(".pz") { written } else { "helpers.pz" };
        let path_text = path.as_text().ok_or_else(|| {
            Diagnostic::new(Code::Syntax, "`import` takes a plain path in quotes")
                .help(format!("write it as `import \"{example}\"`"))
        })?;
        let full_path = folder.join(path_text);
        let identity = self.sources.identity(&full_path);
        if self.importing.contains(&identity) {
            return Err(Diagnostic::new(
                Code::ImportCycle,
                format!("{path_text} is already being imported: the imports form a cycle"),
            )
            .help("move what the files share into one that imports neither"));
        }
        if self.importing.len() > MAX_NESTING {
            return Err(Diagnostic::new(
                Code::Limit,
                format!("imports are nested more than {MAX_NESTING} levels deep"),
            ));
        }
        let mut runs = None;
        if !self.found.top_level.modules.contains_key(&identity) {
            let source = self.sources.read(&full_path)?;
            let mut names = Names::default();
            self.importing.push(identity.clone());
            self.file(&source, RunMode::File, full_path.parent().unwrap_or(folder), &mut names);
            self.importing.pop();
            runs = Some(self.found.files.len() - 1);
            self.found.top_level.modules.insert(identity.clone(), Module { source, names });
        }
        let Module { source, names } = self.found.top_level.modules[&identity].clone();
        into.share(names, prefix, path.span, &mut self.found.top_level);
        Ok(Import { path: path.span, source, runs })
    }
}
