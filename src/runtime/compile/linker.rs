//! Brings a script and the files that it imports into one program.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::declarations::Declarations;
use super::names::Names;
use super::{Compiler, Frame, Mode};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::runtime::program::{Function, Program};
use crate::runtime::{FileKind, Files, Library, Result};
use crate::syntax::tree::{Expr, StatementKind};
use crate::syntax::{self, MAX_NESTING};

pub struct Linker {
    pub library: Library,
    pub program: Program,
    /// The names of the scripts added so far.
    pub names: Names,
    /// Each imported file by its identity, with its names.
    modules: IndexMap<PathBuf, Names>,
    /// How many of them came before the latest script.
    earlier_modules: usize,
}

/// One call of [`Linker::add`].
struct Job<'a> {
    linker: &'a mut Linker,
    files: &'a dyn Files,
    /// The files that are being compiled, each imported by the one before it.
    importing: Vec<PathBuf>,
    errors: Vec<Diagnostic>,
}

impl Linker {
    pub fn new(library: Library) -> Self {
        Self {
            library,
            program: Program::default(),
            names: Names::default(),
            modules: IndexMap::new(),
            earlier_modules: 0,
        }
    }

    /// Compiles a script, and returns its top level. One with errors defines nothing.
    pub fn add(
        &mut self,
        source: &Arc<Source>,
        mode: Mode,
        folder: &Path,
        files: &dyn Files,
    ) -> std::result::Result<Function, Vec<Diagnostic>> {
        self.earlier_modules = self.modules.len();
        let (mut names, functions) = (self.names.clone(), self.program.functions.clone());
        let importing = vec![files.identity(Path::new(&source.name))];
        let mut job = Job { linker: self, files, importing, errors: Vec::new() };
        let main = job.file(source, mode, folder, &mut names);
        let errors = job.errors;
        if errors.is_empty() {
            self.names = names;
            return Ok(main);
        }
        self.program.functions = functions;
        self.forget_latest_imports();
        Err(errors)
    }

    /// Lets the files that the latest script imported be read and run again.
    pub fn forget_latest_imports(&mut self) {
        self.modules.truncate(self.earlier_modules);
    }
}

impl Job<'_> {
    fn file(
        &mut self,
        source: &Arc<Source>,
        mode: Mode,
        folder: &Path,
        names: &mut Names,
    ) -> Function {
        let mut parsed = syntax::parse(&source.text);
        parsed.statements.retain(|statement| !statement.is_broken);
        let mut file = Declarations::new(source, names);
        let mut all_doubtful = parsed.doubtful_names.contains("import");
        let mut imports = Vec::new();
        for statement in &parsed.statements {
            if let StatementKind::Import(path) = &statement.kind {
                match self.import(path, folder, &mut file) {
                    Ok(top_level) => {
                        imports.extend(top_level.map(|function| (statement.span, function)))
                    }
                    Err(error) => {
                        file.errors.push(error.label(path.span, "imported here"));
                        all_doubtful = true;
                    }
                }
            }
        }
        let program = &mut self.linker.program;
        let ahead = file.declare(&parsed.statements, program);
        program.sources.push((program.ops.len() as u32, Arc::clone(source)));
        let mut compiler = Compiler {
            source: &source.text,
            mode,
            library: self.linker.library,
            program,
            names: file.names,
            ahead,
            doubtful: parsed.doubtful_names,
            all_doubtful: all_doubtful || !self.errors.is_empty(),
            imports: &imports,
            errors: file.errors,
            frame: Frame::default(),
        };
        let top_level = compiler.top_level(&parsed.statements);
        for statement in &parsed.statements {
            if let StatementKind::Function(function) = &statement.kind {
                let id = compiler.names.functions[compiler.text(function.name)].id;
                compiler.program.functions[id as usize] = compiler.function(function);
            }
        }
        let errors = parsed.errors.sorted_with(compiler.errors);
        self.errors.extend(errors.into_iter().map(|error| error.in_source(source)));
        top_level
    }

    /// Shares a file's names with `into`. Returns its top level, unless that has run already.
    fn import(
        &mut self,
        path: &Expr,
        folder: &Path,
        into: &mut Declarations<'_>,
    ) -> Result<Option<u32>> {
        let path_text = path.as_text().ok_or_else(|| {
            Diagnostic::new(Code::Syntax, "`import` takes a plain path in quotes")
                .help(r#"write it as `import "helpers.pz"`"#)
        })?;
        let full_path = folder.join(path_text);
        let identity = self.files.identity(&full_path);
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
        let mut top_level = None;
        if !self.linker.modules.contains_key(&identity) {
            let source = self.files.read_source(&full_path, FileKind::Script)?;
            let mut names = Names::default();
            self.importing.push(identity.clone());
            let function =
                self.file(&source, Mode::File, full_path.parent().unwrap_or(folder), &mut names);
            self.importing.pop();
            top_level = Some(self.linker.program.functions.len() as u32);
            self.linker.program.functions.push(function);
            self.linker.modules.insert(identity.clone(), names);
        }
        into.share(&self.linker.modules[&identity], path.span);
        Ok(top_level)
    }
}
