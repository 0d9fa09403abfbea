//! Keeps the client's list of problems current.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::documents::{Document, Documents};
use super::positions::LineIndex;
use super::transport::Outbox;
use crate::assist::{self, Place, Problem};
use crate::diagnostic::Label;

#[derive(Default)]
pub(super) struct Diagnostics {
    /// For each open document whose findings still hold, by URI.
    checks: BTreeMap<String, Check>,
    /// What the client has last been sent for each URI.
    published: BTreeMap<String, Vec<Value>>,
}

struct Check {
    /// The identities of the document and of all that it tried to import.
    reads: Vec<PathBuf>,
    /// Its own problems and those of its imports, by URI.
    found: BTreeMap<String, Vec<Value>>,
}

impl Diagnostics {
    /// Drops the findings that rest on a file's text.
    pub(super) fn outdate(&mut self, identity: &Path) {
        self.checks.retain(|_, check| !check.reads.iter().any(|read| read == identity));
    }

    /// Makes sure that the client hears of a closed document once more.
    pub(super) fn close(&mut self, uri: String) {
        self.published.insert(uri, Vec::new());
    }

    pub(super) fn outdate_all(&mut self) {
        self.checks.clear();
    }

    pub(super) fn publish(&mut self, documents: &Documents, outbox: &Outbox) {
        let mut checked = BTreeSet::new();
        for (uri, document) in &documents.open {
            self.checks.entry(uri.clone()).or_insert_with(|| {
                checked.insert(uri);
                check(document, documents)
            });
        }
        // An open document has the last word on itself.
        let mut current: BTreeMap<&String, &Vec<Value>> = BTreeMap::new();
        for (own_uri, check) in &self.checks {
            let is_told = |uri: &String| uri == own_uri || !documents.open.contains_key(uri);
            current.extend(check.found.iter().filter(|(uri, _)| is_told(uri)));
        }
        let uris = current.keys().copied().chain(self.published.keys()).chain(checked.clone());
        for uri in uris.collect::<BTreeSet<_>>() {
            let found = current.get(uri).copied();
            if checked.contains(uri) || found != self.published.get(uri) {
                let mut params = json!({ "uri": uri, "diagnostics": found.unwrap_or(&Vec::new()) });
                if let Some(document) = documents.open.get(uri).filter(|it| it.version.is_number())
                {
                    params["version"] = document.version.clone();
                }
                outbox.notify("textDocument/publishDiagnostics", params);
            }
        }
        self.published = current.into_iter().map(|(uri, all)| (uri.clone(), all.clone())).collect();
    }
}

fn check(document: &Document, documents: &Documents) -> Check {
    documents.asked_for.replace(vec![document.identity.clone()]);
    let resolution = documents.resolve(document);
    let problems = assist::problems(&resolution);
    let mut found = BTreeMap::new();
    for file in &resolution.files {
        let is_here = |it: &&Problem| it.place().is_some_and(|it| Arc::ptr_eq(it.0, &file.source));
        if problems.iter().any(|problem| is_here(&problem)) {
            let lines = LineIndex::new(&file.source.text, documents.client.encoding);
            let here = problems.iter().filter(is_here).map(|it| to_json(it, &lines, documents));
            found.insert(documents.uri_of(&file.source), here.collect());
        }
    }
    Check { reads: documents.asked_for.take(), found }
}

/// `lines` are those of the problem's own file.
pub(super) fn to_json(problem: &Problem, lines: &LineIndex<'_>, documents: &Documents) -> Value {
    let related =
        problem.diagnostic.labels.iter().skip(1).filter_map(|Label { source, span, text }| {
            let place = Place { source: source.clone()?, span: *span };
            Some(json!({ "location": documents.locations(&[place]).pop()?, "message": text }))
        });
    json!({
        "range": lines.range(problem.place().map(|(_, span)| span).unwrap_or_default()),
        "severity": if problem.is_warning { 2 } else { 1 },
        "code": problem.diagnostic.code.name(),
        "source": "pz",
        "message": problem.words(),
        "relatedInformation": related.collect::<Vec<_>>(),
    })
}
