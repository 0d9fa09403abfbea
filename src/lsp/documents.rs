//! The texts that the client has open. They stand in for their files, saved or not.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::client::Client;
use super::positions::{LineIndex, Position, Range};
use super::transport::{Answer, ErrorCode, Failure};
use super::uri;
use crate::assist::{Environment, FolderEntry, Place, Workspace};
use crate::diagnostic::{Diagnostic, Source};
use crate::resolve::{Resolution, Sources};
use crate::tools::{DiskWorkspace, find_scripts};

pub(super) struct Document {
    pub(super) uri: String,
    pub(super) path: PathBuf,
    pub(super) identity: PathBuf,
    pub(super) version: Value,
    pub(super) text: String,
}

pub(super) struct Documents {
    pub(super) client: Client,
    /// By URI.
    pub(super) open: BTreeMap<String, Document>,
    /// The identity of each file that has been asked for, until someone takes them.
    pub(super) asked_for: RefCell<Vec<PathBuf>>,
}

/// The document that a request is about.
pub(super) struct Subject<'a> {
    pub(super) documents: &'a Documents,
    pub(super) document: &'a Document,
    pub(super) lines: LineIndex<'a>,
    pub(super) params: &'a Value,
}

#[derive(Deserialize)]
struct Change {
    range: Option<Range>,
    text: String,
}

impl Documents {
    pub(super) fn new(client: Client) -> Self {
        Self { client, open: BTreeMap::new(), asked_for: RefCell::default() }
    }

    pub(super) fn add(&mut self, params: &Value) -> Option<&Document> {
        let item = &params["textDocument"];
        let (uri, text) = (item["uri"].as_str()?, item["text"].as_str()?);
        // One that has no file imports from the first open folder.
        let unsaved =
            || self.client.roots.first().cloned().unwrap_or_default().join(uri.replace('/', " "));
        let path = uri::path_of(uri).unwrap_or_else(unsaved);
        let (identity, version) = (self.identity(&path), item["version"].clone());
        let document = Document { uri: uri.into(), path, identity, version, text: text.into() };
        self.open.insert(uri.into(), document);
        self.open.get(uri)
    }

    pub(super) fn change(&mut self, params: &Value) -> Option<&Document> {
        let document = self.open.get_mut(params["textDocument"]["uri"].as_str()?)?;
        for Change { range, text } in Vec::deserialize(&params["contentChanges"]).ok()? {
            match range
                .map(|range| LineIndex::new(&document.text, self.client.encoding).span(range))
            {
                Some(span) => document.text.replace_range(span.range(), &text),
                None => document.text = text,
            }
        }
        document.version = params["textDocument"]["version"].clone();
        Some(document)
    }

    pub(super) fn remove(&mut self, params: &Value) -> Option<Document> {
        self.open.remove(params["textDocument"]["uri"].as_str()?)
    }

    /// `None` if the document is not open.
    pub(super) fn subject<'a>(&'a self, params: &'a Value) -> Answer<Option<Subject<'a>>> {
        let uri = params["textDocument"]["uri"].as_str().ok_or_else(|| {
            Failure(ErrorCode::InvalidParams, "`textDocument` lacks its `uri`".into())
        })?;
        Ok(self.open.get(uri).map(|document| {
            let lines = LineIndex::new(&document.text, self.client.encoding);
            Subject { documents: self, document, lines, params }
        }))
    }

    pub(super) fn resolve(&self, document: &Document) -> Resolution {
        Environment::of_file(&document.path).resolve(&document.text, self)
    }

    /// The client's own spelling, if it has the file open.
    pub(super) fn uri_of(&self, source: &Source) -> String {
        let path = Path::new(&source.name);
        let identity = self.identity(path);
        let is_plain = path.components().all(|part| part != Component::ParentDir);
        match self
            .open
            .values()
            .find(|it| it.path == path)
            .or_else(|| self.with_identity(&identity))
        {
            Some(document) => document.uri.clone(),
            None if is_plain => uri::uri_of(&path.components().collect::<PathBuf>()),
            None => uri::uri_of(&identity),
        }
    }

    /// Places that come file by file, as each file's URI and ranges.
    pub(super) fn ranges_by_file(&self, places: &[Place]) -> Vec<(String, Vec<Range>)> {
        let files = places.chunk_by(|a, b| Arc::ptr_eq(&a.source, &b.source));
        let in_file = |places: &[Place]| {
            let lines = LineIndex::new(&places[0].source.text, self.client.encoding);
            (self.uri_of(&places[0].source), places.iter().map(|it| lines.range(it.span)).collect())
        };
        files.map(in_file).collect()
    }

    pub(super) fn locations(&self, places: &[Place]) -> Vec<Value> {
        let files = self.ranges_by_file(places).into_iter();
        files
            .flat_map(|(uri, ranges)| {
                ranges.into_iter().map(move |it| json!({ "uri": uri, "range": it }))
            })
            .collect()
    }

    fn with_identity(&self, identity: &Path) -> Option<&Document> {
        self.open.values().find(|document| document.identity == identity)
    }
}

impl Subject<'_> {
    pub(super) fn offset(&self) -> Answer<usize> {
        Ok(self.lines.offset(Position::deserialize(&self.params["position"])?))
    }

    pub(super) fn environment(&self) -> Environment {
        Environment::of_file(&self.document.path)
    }

    pub(super) fn resolve(&self) -> Resolution {
        self.documents.resolve(self.document)
    }

    /// Those that may import it: the open ones, those under the open folders, and those beside it.
    pub(super) fn other_scripts(&self) -> Vec<PathBuf> {
        let documents = self.documents;
        let under = |root| find_scripts(std::slice::from_ref(root)).unwrap_or_default();
        let under_roots = documents.client.roots.iter().flat_map(under).map(|found| found.path);
        let folder = self.document.path.parent().unwrap_or(&self.document.path);
        let beside = documents.entries(folder).into_iter().map(|entry| folder.join(entry.name));
        let beside = beside.filter(|path| path.extension().is_some_and(|it| it == "pz"));
        let open = documents.open.values().map(|document| document.path.clone());
        let mut scripts: Vec<PathBuf> = open.chain(under_roots).chain(beside).collect();
        scripts.sort();
        scripts.dedup();
        scripts
    }
}

impl Sources for Documents {
    /// A file that is yet to be saved goes by its folder's identity.
    fn identity(&self, path: &Path) -> PathBuf {
        match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) if !path.exists() => {
                DiskWorkspace.identity(folder).join(name)
            }
            _ => DiskWorkspace.identity(path),
        }
    }

    fn read(&self, path: &Path) -> Result<Arc<Source>, Diagnostic> {
        let identity = self.identity(path);
        let open = self.with_identity(&identity);
        self.asked_for.borrow_mut().push(identity);
        match open {
            Some(document) => Ok(Source::new(path.display().to_string(), &document.text)),
            None => DiskWorkspace.read(path),
        }
    }
}

impl Workspace for Documents {
    fn entries(&self, folder: &Path) -> Vec<FolderEntry> {
        DiskWorkspace.entries(folder)
    }
}
