//! Gathers a file's top-level names, which its functions see wherever they stand.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::resolution::{Access, Use};
use super::top_level::{Binding, Definition, DefinitionKind, Names, Symbol, TopLevel};
use crate::diagnostic::{Code, Diagnostic, Errors, Source, Span};
use crate::syntax::tree::{Statement, StatementKind};
use crate::syntax::{self, TokenKind};

pub(super) struct Declarations<'a> {
    pub(super) source: &'a Arc<Source>,
    /// All that it sees. At the prompt, that includes earlier inputs' names, which may be replaced.
    pub(super) names: &'a mut Names,
    /// Those that it defines or imports itself, which may not.
    own: Names,
    /// The variables that are new with this file.
    pub(super) new_variables: FxHashSet<&'a str>,
    pub(super) uses: Vec<Use>,
    pub(super) errors: Errors,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Namespace {
    Variables,
    Functions,
}

impl Namespace {
    const fn of(self, names: &mut Names) -> &mut FxHashMap<String, Binding> {
        match self {
            Self::Variables => &mut names.variables,
            Self::Functions => &mut names.functions,
        }
    }

    const fn definitions(self, top_level: &mut TopLevel) -> &mut Vec<Definition> {
        match self {
            Self::Variables => &mut top_level.globals,
            Self::Functions => &mut top_level.functions,
        }
    }
}

impl<'a> Declarations<'a> {
    pub(super) fn new(source: &'a Arc<Source>, names: &'a mut Names) -> Self {
        let (own, new_variables, uses, errors) = Default::default();
        Self { source, names, own, new_variables, uses, errors }
    }

    /// Notes the name after an import's `as`, and returns the prefix that its names get.
    pub(super) fn add_alias(&mut self, span: Span) -> String {
        let alias = &self.source.text[span.range()];
        if syntax::tokens(alias).iter().any(|token| token.kind != TokenKind::Name) {
            let message = format!("`{alias}` is reserved, so it can't be a name");
            self.errors.push(Diagnostic::at(Code::Syntax, span, message));
        }
        self.names.aliases.push(alias.into());
        format!("{alias}.")
    }

    /// Brings in the names that a module defines itself, each after `prefix`.
    pub(super) fn share(
        &mut self,
        mut module: Names,
        prefix: &str,
        place: Span,
        top_level: &mut TopLevel,
    ) {
        for namespace in [Namespace::Variables, Namespace::Functions] {
            let mut shared: Vec<_> =
                namespace.of(&mut module).drain().filter(|(_, it)| !it.is_imported).collect();
            shared.sort_by_key(|(_, binding)| binding.id);
            for (name, Binding { id, .. }) in shared {
                self.bind(
                    namespace,
                    &[prefix, &name].concat(),
                    Binding { id, is_imported: true },
                    place,
                    top_level,
                );
            }
        }
    }

    /// Defines the file's functions and variables. A broken statement takes no name from a sound one.
    pub(super) fn declare(&mut self, statements: &[Statement], top_level: &mut TopLevel) {
        let those = |is_broken| statements.iter().filter(move |it| it.is_broken == is_broken);
        for statement in those(false).chain(those(true)) {
            let source = self.source;
            let mut define = |namespace, definition| {
                let definition = Definition { is_broken: statement.is_broken, ..definition };
                self.define(namespace, definition, top_level);
            };
            match &statement.kind {
                StatementKind::Function(function) => {
                    define(Namespace::Functions, Definition::of_function(function, source));
                }
                StatementKind::Let(binding) => {
                    for name in binding.0.names() {
                        let global = Definition::at_top_level(name, DefinitionKind::Global, source);
                        define(Namespace::Variables, global);
                    }
                }
                _ => {}
            }
        }
    }

    fn define(&mut self, namespace: Namespace, definition: Definition, top_level: &mut TopLevel) {
        let span = definition.span;
        let name = &self.source.text[span.range()];
        let is_taken = namespace.of(&mut self.own).contains_key(name);
        if name.is_empty() || is_taken && definition.is_broken {
            return;
        }
        let earlier = namespace.of(self.names).get(name).filter(|binding| !binding.is_imported);
        let definitions = namespace.definitions(top_level);
        let id = match earlier.map(|binding| binding.id) {
            // A second `let` is the same variable.
            Some(id) if is_taken && namespace == Namespace::Variables => id,
            // A name given again at the prompt keeps its id, so that its users follow.
            Some(id) if !is_taken => {
                definitions[id as usize] = definition;
                id
            }
            _ => {
                self.new_variables.extend((namespace == Namespace::Variables).then_some(name));
                definitions.push(definition);
                definitions.len() as u32 - 1
            }
        };
        let symbol = match namespace {
            Namespace::Variables => Symbol::Global(id),
            Namespace::Functions => Symbol::Function(id),
        };
        self.uses.push(Use { span, symbol, access: Access::Define });
        self.bind(namespace, name, Binding { id, is_imported: false }, span, top_level);
    }

    fn bind(
        &mut self,
        namespace: Namespace,
        name: &str,
        binding: Binding,
        place: Span,
        top_level: &mut TopLevel,
    ) {
        let first = namespace.of(&mut self.own).entry(name.into()).or_insert(binding).id;
        if first != binding.id {
            let first = &namespace.definitions(top_level)[first as usize];
            let message = format!("`{name}` is defined twice: the names clash");
            let again = if binding.is_imported { "this brings it in again" } else { "again here" };
            let error = Diagnostic::new(Code::DuplicateName, message)
                .label(place, again)
                .help("rename one of them");
            self.errors.push(error.label_in(&first.source, first.span, "first here"));
        }
        namespace.of(self.names).insert(name.into(), binding);
    }
}
