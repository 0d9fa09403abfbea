//! Keeps the client's list of problems current.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_server::Notification;
use lsp_types::notification::{Notification as _, PublishDiagnostics};
use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString,
    PublishDiagnosticsParams, Uri,
};

use super::documents::{Document, Documents};
use super::positions::Lines;
use super::transport::send;
use crate::assist::{self, Place, Problem};
use crate::diagnostic::Label;

#[derive(Default)]
pub(super) struct Diagnostics {
    /// For each open document whose check is still current, by URI.
    checks: BTreeMap<Uri, Check>,
    /// What the client has last been sent for each URI.
    published: BTreeMap<Uri, Vec<Diagnostic>>,
}

struct Check {
    /// The identities of the document and of all that it tried to import.
    reads: Vec<PathBuf>,
    /// Its own problems and those of its imports, by URI.
    found: BTreeMap<Uri, Vec<Diagnostic>>,
}

impl Diagnostics {
    /// Drops the checks that depend on a file's text.
    pub(super) fn invalidate(&mut self, identity: &Path) {
        self.checks.retain(|_, check| !check.reads.iter().any(|read| read == identity));
    }

    /// Makes the next `publish` send the closed document's problems again, which clears them.
    pub(super) fn close(&mut self, uri: Uri) {
        self.published.insert(uri, Vec::new());
    }

    pub(super) fn invalidate_all(&mut self) {
        self.checks.clear();
    }

    pub(super) fn publish(&mut self, documents: &Documents) {
        let mut checked = BTreeSet::new();
        for (uri, document) in &documents.open {
            self.checks.entry(uri.clone()).or_insert_with(|| {
                checked.insert(uri);
                check(document, documents)
            });
        }
        // An open document's own check overrules those of the documents that import it.
        let mut current: BTreeMap<&Uri, &Vec<Diagnostic>> = BTreeMap::new();
        for (own_uri, check) in &self.checks {
            let is_reported = |uri: &Uri| uri == own_uri || !documents.open.contains_key(uri);
            current.extend(check.found.iter().filter(|(uri, _)| is_reported(uri)));
        }
        let uris = current.keys().copied().chain(self.published.keys()).chain(checked.clone());
        for uri in uris.collect::<BTreeSet<_>>() {
            let found = current.get(uri).copied();
            if checked.contains(uri) || found != self.published.get(uri) {
                let version = documents.open.get(uri).and_then(|it| it.version);
                let found = found.cloned().unwrap_or_default();
                let params = PublishDiagnosticsParams::new(uri.clone(), found, version);
                send(Notification::new(PublishDiagnostics::METHOD.into(), params));
            }
        }
        self.published = current.into_iter().map(|(uri, all)| (uri.clone(), all.clone())).collect();
    }
}

fn check(document: &Document, documents: &Documents) -> Check {
    documents.files_read.replace(vec![document.identity.clone()]);
    let resolution = documents.resolve(document);
    let problems = assist::problems(&resolution);
    let mut found = BTreeMap::new();
    for file in &resolution.files {
        let is_here = |it: &&Problem| it.place().is_some_and(|it| Arc::ptr_eq(it.0, &file.source));
        if problems.iter().any(|problem| is_here(&problem)) {
            let lines = Lines::new(&file.source.text, documents.client.encoding);
            let here = problems.iter().filter(is_here).map(|it| to_lsp(it, &lines, documents));
            found.extend(documents.uri_of(&file.source).map(|uri| (uri, here.collect())));
        }
    }
    Check { reads: documents.files_read.take(), found }
}

/// `lines` are those of the problem's own file.
pub(super) fn to_lsp(problem: &Problem, lines: &Lines<'_>, documents: &Documents) -> Diagnostic {
    let related =
        problem.diagnostic.labels.iter().skip(1).filter_map(|Label { source, span, text }| {
            let place = Place { source: source.clone()?, span: *span };
            let location = documents.locations(&[place]).pop()?;
            Some(DiagnosticRelatedInformation { location, message: text.clone() })
        });
    Diagnostic::new(
        lines.range(problem.place().map(|(_, span)| span).unwrap_or_default()),
        Some(if problem.is_warning {
            DiagnosticSeverity::WARNING
        } else {
            DiagnosticSeverity::ERROR
        }),
        Some(NumberOrString::String(problem.diagnostic.code.name().into())),
        Some("pz".into()),
        problem.words(),
        Some(related.collect()),
        None,
    )
}
