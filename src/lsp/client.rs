//! What a client says of itself when it starts, and what the server says in return.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

use super::positions::Encoding;
use super::uri;

/// The names of the semantic tokens' kinds and modifiers. A token gives each by its place here.
pub(super) const TOKEN_TYPES: [&str; 9] = [
    "keyword",
    "macro",
    "function",
    "variable",
    "parameter",
    "number",
    "enumMember",
    "string",
    "comment",
];
const TOKEN_MODIFIERS: [&str; 1] = ["defaultLibrary"];

pub(super) struct Client {
    pub(super) encoding: Encoding,
    /// The folders that it has open.
    pub(super) roots: Vec<PathBuf>,
    capabilities: Value,
}

impl Client {
    /// From the parameters of `initialize`. What is missing or odd counts as not offered.
    pub(super) fn new(params: &Value) -> Self {
        let items = |list: &'_ Value| list.as_array().cloned().unwrap_or_default();
        let capabilities = params["capabilities"].clone();
        let offered = items(&capabilities["general"]["positionEncodings"]);
        let folders = items(&params["workspaceFolders"]);
        let uris = folders.iter().map(|folder| &folder["uri"]).chain([&params["rootUri"]]);
        let mut roots: Vec<_> = uris.filter_map(|uri| uri::path_of(uri.as_str()?)).collect();
        roots.dedup();
        let encoding = offered.iter().find_map(|name| Encoding::deserialize(name).ok());
        Self { encoding: encoding.unwrap_or_default(), roots, capabilities }
    }

    /// Whether it has a capability, given by its path, such as `/workspace/applyEdit`.
    pub(super) fn can(&self, capability: &str) -> bool {
        self.capabilities.pointer(capability) == Some(&Value::Bool(true))
    }

    pub(super) fn hovers_in_markdown(&self) -> bool {
        let formats = self.capabilities["textDocument"]["hover"]["contentFormat"].as_array();
        formats.is_some_and(|formats| formats.contains(&"markdown".into()))
    }

    /// The result of `initialize`.
    pub(super) fn greeting(&self) -> Value {
        const INCREMENTAL: u8 = 2;
        let rename = match self.can("/textDocument/rename/prepareSupport") {
            true => json!({ "prepareProvider": true }),
            false => json!(true),
        };
        json!({
            "serverInfo": { "name": "pz", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": self.encoding,
                "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": true },
                "completionProvider": { "triggerCharacters": ["\"", "/"] },
                "signatureHelpProvider": { "triggerCharacters": ["(", ",", " "] },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "documentHighlightProvider": true,
                "renameProvider": rename,
                "documentSymbolProvider": true,
                "documentFormattingProvider": true,
                "codeActionProvider": true,
                "inlayHintProvider": true,
                "semanticTokensProvider": {
                    "legend": { "tokenTypes": TOKEN_TYPES, "tokenModifiers": TOKEN_MODIFIERS },
                    "full": true,
                },
            },
        })
    }
}
