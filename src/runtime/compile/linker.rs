//! Brings a script and the files that it imports into one program.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::names::{Definition, Names};
use super::{Compiler, Frame, Mode};
use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::runtime::program::{Function, Program};
use crate::runtime::{FileKind, Files, Library, Result};
use crate::syntax::tree::{Expr, Statement, StatementKind};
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
        let parsed = syntax::parse(&source.text);
        let mut file = File { source, names, own: Names::default(), errors: parsed.errors };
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
        compiler.errors.sort_by_key(|error| error.labels.first().map(|label| label.span));
        self.errors.extend(compiler.errors.into_iter().map(|error| error.in_source(source)));
        top_level
    }

    /// Shares a file's names with `into`. Returns its top level, unless that has run already.
    fn import(&mut self, path: &Expr, folder: &Path, into: &mut File<'_>) -> Result<Option<u32>> {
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

/// A file whose top-level names are being gathered.
struct File<'a> {
    source: &'a Arc<Source>,
    /// All that it sees. At the prompt, that includes earlier inputs' names, which may be replaced.
    names: &'a mut Names,
    /// Those that it defines or imports itself, which may not.
    own: Names,
    errors: Vec<Diagnostic>,
}

type Namespace = fn(&mut Names) -> &mut FxHashMap<String, Definition>;
const VARIABLES: Namespace = |names| &mut names.variables;
const FUNCTIONS: Namespace = |names| &mut names.functions;

impl<'a> File<'a> {
    fn share(&mut self, module: &Names, place: Span) {
        for (namespace, definitions) in
            [(VARIABLES, &module.variables), (FUNCTIONS, &module.functions)]
        {
            let mut definitions: Vec<_> =
                definitions.iter().filter(|(_, definition)| !definition.is_imported).collect();
            definitions.sort_by_key(|(_, definition)| definition.span);
            for (name, definition) in definitions {
                self.define(
                    namespace,
                    name,
                    Definition { is_imported: true, ..definition.clone() },
                    place,
                );
            }
        }
    }

    /// Defines the file's functions and variables; returns the variables that are new.
    fn declare(&mut self, statements: &[Statement], program: &mut Program) -> FxHashSet<&'a str> {
        let source = self.source;
        let definition =
            |id, span| Definition { id, source: Arc::clone(source), span, is_imported: false };
        let own_id = |definition: &Definition| (!definition.is_imported).then_some(definition.id);
        let mut new_variables = FxHashSet::default();
        for statement in statements {
            match &statement.kind {
                StatementKind::Function(function) => {
                    let name = &source.text[function.name.range()];
                    // One given again at the prompt keeps its id, so that its callers follow.
                    let earlier = self
                        .names
                        .functions
                        .get(name)
                        .filter(|_| !self.own.functions.contains_key(name));
                    let id = earlier.and_then(own_id).unwrap_or_else(|| {
                        program.functions.push(Function::default());
                        program.functions.len() as u32 - 1
                    });
                    program.functions[id as usize].parameters = function.parameters.len() as u32;
                    self.define(FUNCTIONS, name, definition(id, function.name), function.name);
                }
                StatementKind::Let(binding) => {
                    for span in binding.0.names() {
                        let name = &source.text[span.range()];
                        let id =
                            self.names.variables.get(name).and_then(own_id).unwrap_or_else(|| {
                                new_variables.insert(name);
                                program.global_names.push(name.into());
                                program.global_names.len() as u32 - 1
                            });
                        self.define(VARIABLES, name, definition(id, span), span);
                    }
                }
                _ => {}
            }
        }
        new_variables
    }

    fn define(&mut self, namespace: Namespace, name: &str, definition: Definition, place: Span) {
        let first =
            namespace(&mut self.own).entry(name.into()).or_insert_with(|| definition.clone());
        if first.id != definition.id {
            let error = Diagnostic::new(
                Code::DuplicateName,
                format!("`{name}` is defined twice: the names clash"),
            )
            .label(
                place,
                if definition.is_imported { "this brings it in again" } else { "again here" },
            )
            .help("rename one of them");
            self.errors.push(error.label_in(&first.source, first.span, "first here"));
        }
        namespace(self.names).insert(name.into(), definition);
    }
}
