//! A small client for `pz lsp`.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use super::{Folder, PZ};

pub(crate) struct Client<'a> {
    folder: &'a Folder,
    server: Child,
    output: BufReader<ChildStdout>,
    /// The latest for each URI.
    diagnostics: BTreeMap<String, Value>,
}

impl<'a> Client<'a> {
    pub(crate) fn uninitialized(folder: &'a Folder) -> Self {
        let mut command = folder.command(PZ);
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        Self { folder, server, output, diagnostics: BTreeMap::new() }
    }

    pub(crate) fn new(folder: &'a Folder, capabilities: &Value) -> Self {
        let mut client = Self::uninitialized(folder);
        client.request(
            "initialize",
            &json!({ "rootUri": client.uri(""), "capabilities": capabilities }),
        );
        client
    }

    pub(crate) fn uri(&self, name: &str) -> String {
        format!("file://{}", self.folder.path(name).display()).replace(' ', "%20")
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub(crate) fn send<Body: ToString>(&mut self, body: &Body) {
        let body = body.to_string();
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub(crate) fn notify(&mut self, method: &str, params: &Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    pub(crate) fn open(&mut self, name: &str, text: &str) {
        let item = json!({ "uri": self.uri(name), "version": 1, "text": text });
        self.notify("textDocument/didOpen", &json!({ "textDocument": item }));
    }

    pub(crate) fn next_response(&mut self) -> Value {
        loop {
            let mut header = String::new();
            while !header.ends_with("\r\n\r\n") {
                assert!(self.output.read_line(&mut header).unwrap() > 0, "the server has left");
            }
            let mut body = vec![0; header.split_whitespace().nth(1).unwrap().parse().unwrap()];
            self.output.read_exact(&mut body).unwrap();
            let message: Value = serde_json::from_slice(&body).unwrap();
            let Some(uri) = message["params"]["uri"].as_str() else { return message };
            self.diagnostics.insert(uri.into(), message["params"]["diagnostics"].clone());
        }
    }

    pub(crate) fn request(&mut self, method: &str, params: &Value) -> Value {
        self.send(&json!({ "jsonrpc": "2.0", "id": 0, "method": method, "params": params }));
        self.next_response()
    }

    /// The result, or else the error, of a request about a document.
    pub(crate) fn ask(&mut self, method: &str, name: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": self.uri(name) });
        let response = self.request(&format!("textDocument/{method}"), &params);
        response.get("result").unwrap_or(&response["error"]).clone()
    }

    /// A file's problems, each as its code and range.
    pub(crate) fn problems(&mut self, name: &str) -> Vec<String> {
        // They are published before any later request is answered.
        self.request("none", &Value::Null);
        let all = self.diagnostics[&self.uri(name)].as_array().unwrap();
        all.iter()
            .map(|it| format!("{} {}", it["code"].as_str().unwrap(), brief(&it["range"])))
            .collect()
    }

    pub(crate) fn exit(mut self) -> Option<i32> {
        self.notify("exit", &Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        self.server.wait().ok();
    }
}

pub(crate) fn at(line: u32, character: u32) -> Value {
    json!({ "position": { "line": line, "character": character } })
}

pub(crate) fn between(start: (u32, u32), end: (u32, u32)) -> Value {
    json!({ "range": { "start": at(start.0, start.1)["position"], "end": at(end.0, end.1)["position"] } })
}

/// A range on one line, as `LINE:FROM-TO`.
pub(crate) fn brief(range: &Value) -> String {
    format!(
        "{}:{}-{}",
        range["start"]["line"], range["start"]["character"], range["end"]["character"]
    )
}

/// One field of each item of a list.
pub(crate) fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
