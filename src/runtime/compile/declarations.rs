use super::names::{Definition, Names};
use crate::diagnostic::{Code, Diagnostic, Errors, Source, Span};
use crate::runtime::program::{Function, Program};
use crate::syntax::tree::{Statement, StatementKind};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// A file whose top-level names are being gathered.
pub struct Declarations<'a> {
    source: &'a Arc<Source>,
    /// All that it sees. At the prompt, that includes earlier inputs' names, which may be replaced.
    pub names: &'a mut Names,
    /// Those that it defines or imports itself, which may not.
    own: Names,
    pub errors: Errors,
}

type Namespace = fn(&mut Names) -> &mut FxHashMap<String, Definition>;
const VARIABLES: Namespace = |names| &mut names.variables;
const FUNCTIONS: Namespace = |names| &mut names.functions;

impl<'a> Declarations<'a> {
    pub fn new(source: &'a Arc<Source>, names: &'a mut Names) -> Self {
        Self { source, names, own: Names::default(), errors: Errors::default() }
    }

    pub fn share(&mut self, module: &Names, place: Span) {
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
    pub fn declare(
        &mut self,
        statements: &[Statement],
        program: &mut Program,
    ) -> FxHashSet<&'a str> {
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
