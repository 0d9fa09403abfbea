//! The `initialize` handshake: the client's capabilities, and the server's.

use std::path::PathBuf;

use line_index::WideEncoding;
use lsp_types::{
    CompletionOptions, InitializeResult, OneOf, PositionEncodingKind, RenameOptions,
    SemanticTokenModifier, SemanticTokenType, SemanticTokensFullOptions, SemanticTokensLegend,
    SemanticTokensOptions, ServerCapabilities, ServerInfo, SignatureHelpOptions,
    TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde_json::Value;

use super::uri;

/// A semantic token gives its type as an index into this list.
pub(super) const TOKEN_TYPES: [SemanticTokenType; 9] = [
    SemanticTokenType::KEYWORD,
    SemanticTokenType::MACRO,
    SemanticTokenType::FUNCTION,
    SemanticTokenType::VARIABLE,
    SemanticTokenType::PARAMETER,
    SemanticTokenType::NUMBER,
    SemanticTokenType::ENUM_MEMBER,
    SemanticTokenType::STRING,
    SemanticTokenType::COMMENT,
];

pub(super) struct Client {
    /// What it counts as one character; `None` is a byte.
    pub(super) encoding: Option<WideEncoding>,
    /// The folders that it has open.
    pub(super) roots: Vec<PathBuf>,
    capabilities: Value,
}

impl Client {
    /// From the parameters of `initialize`. What is missing or odd counts as not offered.
    pub(super) fn new(params: &Value) -> Self {
        let capabilities = params["capabilities"].clone();
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let uris = folders.map(|folder| &folder["uri"]).chain([&params["rootUri"]]);
        let roots = uris.filter_map(|it| uri::path_of(&uri::parse(it.as_str()?)?)).collect();
        let offered = capabilities["general"]["positionEncodings"].as_array();
        let encoding = offered.into_iter().flatten().find_map(|name| match name.as_str()? {
            "utf-8" => Some(None),
            "utf-16" => Some(Some(WideEncoding::Utf16)),
            "utf-32" => Some(Some(WideEncoding::Utf32)),
            _ => None,
        });
        Self { encoding: encoding.unwrap_or(Some(WideEncoding::Utf16)), roots, capabilities }
    }

    /// Whether it has a capability, given by its path, such as `/workspace/applyEdit`.
    pub(super) fn can(&self, capability: &str) -> bool {
        self.capabilities.pointer(capability) == Some(&Value::Bool(true))
    }

    pub(super) fn hovers_in_markdown(&self) -> bool {
        let formats = self.capabilities["textDocument"]["hover"]["contentFormat"].as_array();
        formats.is_some_and(|formats| formats.contains(&"markdown".into()))
    }

    pub(super) fn initialize_result(&self) -> InitializeResult {
        let characters = |all: &str| Some(all.chars().map(String::from).collect());
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(true.into()),
            ..Default::default()
        };
        let tokens = SemanticTokensOptions {
            legend: SemanticTokensLegend {
                token_types: TOKEN_TYPES.into(),
                token_modifiers: vec![SemanticTokenModifier::DEFAULT_LIBRARY],
            },
            full: Some(SemanticTokensFullOptions::Bool(true)),
            ..Default::default()
        };
        let prepared = RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        };
        let capabilities = ServerCapabilities {
            position_encoding: Some(match self.encoding {
                None => PositionEncodingKind::UTF8,
                Some(WideEncoding::Utf32) => PositionEncodingKind::UTF32,
                Some(_) => PositionEncodingKind::UTF16,
            }),
            text_document_sync: Some(sync.into()),
            completion_provider: Some(CompletionOptions {
                trigger_characters: characters("\"/"),
                ..Default::default()
            }),
            signature_help_provider: Some(SignatureHelpOptions {
                trigger_characters: characters("(, "),
                ..Default::default()
            }),
            rename_provider: Some(match self.can("/textDocument/rename/prepareSupport") {
                true => OneOf::Right(prepared),
                false => OneOf::Left(true),
            }),
            hover_provider: Some(true.into()),
            definition_provider: Some(OneOf::Left(true)),
            references_provider: Some(OneOf::Left(true)),
            document_highlight_provider: Some(OneOf::Left(true)),
            document_symbol_provider: Some(OneOf::Left(true)),
            document_formatting_provider: Some(OneOf::Left(true)),
            code_action_provider: Some(true.into()),
            inlay_hint_provider: Some(OneOf::Left(true)),
            semantic_tokens_provider: Some(tokens.into()),
            ..Default::default()
        };
        let version = Some(env!("CARGO_PKG_VERSION").into());
        InitializeResult {
            capabilities,
            server_info: Some(ServerInfo { name: "pz".into(), version }),
        }
    }
}
