//! The texts that the client has open. They stand in for their files, saved or not.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use line_index::WideEncoding;
use lsp_server::ErrorCode;
use lsp_types::{Location, Position, Range, TextDocumentContentChangeEvent, Uri};
use serde::Deserialize;
use serde_json::Value;

use super::client::Client;
use super::positions::Lines;
use super::transport::{Reply, RequestError};
use super::uri;
use crate::assist::{Environment, FolderEntry, Place, Workspace};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::resolve::{Resolution, Sources};
use crate::tools::{DiskWorkspace, scripts_under};

pub(super) struct Document {
    pub(super) uri: Uri,
    pub(super) path: PathBuf,
    pub(super) identity: PathBuf,
    pub(super) version: Option<i32>,
    pub(super) text: String,
    /// A change could not be read, so the client's text may differ from this one.
    is_stale: bool,
}

pub(super) struct Documents {
    pub(super) client: Client,
    pub(super) open: BTreeMap<Uri, Document>,
    /// The identity of each file that has been read since this was last emptied.
    pub(super) files_read: RefCell<Vec<PathBuf>>,
}

/// A request, with the open document that it is about.
pub(super) struct DocumentRequest<'a> {
    pub(super) documents: &'a Documents,
    pub(super) document: &'a Document,
    pub(super) lines: Lines<'a>,
    pub(super) params: &'a Value,
}

fn uri_in(params: &Value) -> Option<Uri> {
    uri::parse(params["textDocument"]["uri"].as_str()?)
}

impl Document {
    fn apply(&mut self, change: TextDocumentContentChangeEvent, encoding: Option<WideEncoding>) {
        let Some(range) = change.range else {
            (self.text, self.is_stale) = (change.text, false);
            return;
        };
        // A client may edit between the halves of a surrogate pair. Each half then becomes U+FFFD.
        for Position { line, character } in [range.start, range.end] {
            let lines = Lines::new(&self.text, encoding);
            let before = Position::new(line, character.saturating_sub(1));
            let at = lines.offset(before);
            let is_pair = self.text[at..].starts_with(|c: char| c.len_utf16() == 2);
            if encoding == Some(WideEncoding::Utf16)
                && character > 0
                && is_pair
                && lines.position(at) == before
            {
                self.text.replace_range(at..at + 4, "\u{fffd}\u{fffd}");
            }
        }
        let span = Lines::new(&self.text, encoding).span(range);
        self.text.replace_range(span.range(), &change.text);
    }
}

impl Documents {
    pub(super) fn new(client: Client) -> Self {
        Self { client, open: BTreeMap::new(), files_read: RefCell::default() }
    }

    pub(super) fn add(&mut self, params: &Value) -> Option<&Document> {
        let (uri, item) = (uri_in(params)?, &params["textDocument"]);
        // A document that has never been saved imports from the first open folder.
        let root = self.client.roots.first().cloned().unwrap_or_default();
        let path = uri::path_of(&uri).unwrap_or_else(|| root.join(uri.as_str().replace('/', " ")));
        let document = Document {
            uri: uri.clone(),
            identity: self.identity(&path),
            path,
            version: i32::deserialize(&item["version"]).ok(),
            text: item["text"].as_str()?.into(),
            is_stale: false,
        };
        self.open.insert(uri.clone(), document);
        self.open.get(&uri)
    }

    pub(super) fn change(&mut self, params: &Value) -> Option<&Document> {
        let document = self.open.get_mut(&uri_in(params)?)?;
        match Vec::deserialize(&params["contentChanges"]) {
            Ok(all) => all.into_iter().for_each(|it| document.apply(it, self.client.encoding)),
            Err(_) => document.is_stale = true,
        }
        document.version = i32::deserialize(&params["textDocument"]["version"]).ok();
        Some(document)
    }

    pub(super) fn remove(&mut self, params: &Value) -> Option<Document> {
        self.open.remove(&uri_in(params)?)
    }

    /// `None` if the document is not open.
    pub(super) fn request<'a>(&'a self, params: &'a Value) -> Reply<Option<DocumentRequest<'a>>> {
        let uri = uri_in(params).ok_or_else(|| {
            RequestError(ErrorCode::InvalidParams, "`textDocument` lacks its `uri`".into())
        })?;
        Ok(self.open.get(&uri).map(|document| {
            let lines = Lines::new(&document.text, self.client.encoding);
            DocumentRequest { documents: self, document, lines, params }
        }))
    }

    /// Edits that were worked out on a stale text would damage the real one.
    pub(super) fn check_current(&self) -> Reply<()> {
        self.open.values().find(|it| it.is_stale).map_or(Ok(()), |stale| {
            let name = stale.path.display();
            Err(RequestError::failed(format!(
                "pz missed a change to {name}: close it and open it again"
            )))
        })
    }

    pub(super) fn resolve(&self, document: &Document) -> Resolution {
        Environment::of_file(&document.path).resolve(&document.text, self)
    }

    /// A source's URI, spelled as the client spells it if the file is open.
    pub(super) fn uri_of(&self, source: &Source) -> Option<Uri> {
        let path = Path::new(&source.name);
        let identity = self.identity(path);
        let is_plain = path.components().all(|part| part != Component::ParentDir);
        match self
            .open
            .values()
            .find(|it| it.path == path)
            .or_else(|| self.with_identity(&identity))
        {
            Some(document) => Some(document.uri.clone()),
            None if is_plain => uri::uri_of(&path.components().collect::<PathBuf>()),
            None => uri::uri_of(&identity),
        }
    }

    /// The places must come file by file.
    pub(super) fn locations(&self, places: &[Place]) -> Vec<Location> {
        let mut locations = Vec::new();
        for places in places.chunk_by(|a, b| Arc::ptr_eq(&a.source, &b.source)) {
            let Some(uri) = self.uri_of(&places[0].source) else { continue };
            let lines = Lines::new(&places[0].source.text, self.client.encoding);
            locations
                .extend(places.iter().map(|it| Location::new(uri.clone(), lines.range(it.span))));
        }
        locations
    }

    fn with_identity(&self, identity: &Path) -> Option<&Document> {
        self.open.values().find(|document| document.identity == identity)
    }
}

impl DocumentRequest<'_> {
    pub(super) fn offset(&self) -> Reply<usize> {
        Ok(self.lines.offset(Position::deserialize(&self.params["position"])?))
    }

    pub(super) fn span(&self) -> Reply<Span> {
        Ok(self.lines.span(Range::deserialize(&self.params["range"])?))
    }

    pub(super) fn environment(&self) -> Environment {
        Environment::of_file(&self.document.path)
    }

    pub(super) fn resolve(&self) -> Resolution {
        self.documents.resolve(self.document)
    }

    /// The scripts that may import the document: the open ones, those under the open folders, and
    /// those beside it. A folder that can't be searched is an error among them.
    pub(super) fn other_scripts(&self) -> Vec<Result<PathBuf, Diagnostic>> {
        let documents = self.documents;
        let under_roots = documents.client.roots.iter().flat_map(|root| scripts_under(root));
        let folder = self.document.path.parent().unwrap_or(&self.document.path);
        let beside = documents.entries(folder).into_iter().map(|entry| folder.join(entry.name));
        let beside = beside.filter(|path| path.extension().is_some_and(|it| it == "pz"));
        let on_disk = under_roots.chain(beside.map(Ok));
        let open = documents.open.values().map(|document| Ok(document.path.clone()));
        // A link that leads nowhere imports nothing.
        let scripts =
            open.chain(on_disk.filter(|it| it.as_ref().map_or(true, |path| path.is_file())));
        let mut seen = BTreeSet::new();
        scripts.filter(|it| it.as_ref().map_or(true, |path| seen.insert(path.clone()))).collect()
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
        self.files_read.borrow_mut().push(identity);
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
