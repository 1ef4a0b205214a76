//! An editor that talks to the real `liacl lsp` over standard input and output.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};

use serde_json::{Value, json};

use crate::Folder;
use crate::folder::PATIENCE;

pub struct Editor {
    pub folder: Folder,
    pub server: Child,
    /// What the server offered.
    pub offer: Value,
    /// Messages from the server that no one has asked for yet.
    pub backlog: Vec<Value>,
    inbox: Receiver<Value>,
    documents: HashMap<String, (i64, String)>,
    last_id: i64,
}

/// Those of a modern editor.
pub fn full_capabilities() -> Value {
    json!({
        "workspace": {
            "workspaceEdit": { "documentChanges": true, "resourceOperations": ["create"] },
            "inlayHint": { "refreshSupport": true },
        },
        "textDocument": {
            "hover": { "contentFormat": ["markdown"] },
            "completion": { "completionItem": { "snippetSupport": true } },
            "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } } },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            "rename": { "prepareSupport": true },
        },
    })
}

impl Editor {
    pub fn with(files: &[(&str, &str)]) -> Self {
        Self::start(files, json!({ "capabilities": full_capabilities() }))
    }

    /// `params` are those of `initialize`. The root is the folder unless they name one.
    pub fn start(files: &[(&str, &str)], mut params: Value) -> Self {
        let folder = Folder::with(files);
        let mut server = folder.command("lsp --stdio").spawn().unwrap();
        let (sender, inbox) = mpsc::channel();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        std::thread::spawn(move || {
            while read_frame(&mut output).is_some_and(|message| sender.send(message).is_ok()) {}
        });
        let mut editor = Self {
            folder,
            server,
            offer: Value::Null,
            backlog: Vec::new(),
            inbox,
            documents: HashMap::new(),
            last_id: 0,
        };
        params
            .as_object_mut()
            .unwrap()
            .entry("rootUri")
            .or_insert(editor.uri("").into());
        editor.offer = editor.request("initialize", params)["capabilities"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    /// A name with a colon is a URI already.
    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') {
            name.into()
        } else {
            format!("file://{}", self.folder.path(name).display())
        }
    }

    pub fn send_frame(&mut self, body: &[u8]) {
        let stdin = self.server.stdin.as_mut().unwrap();
        stdin
            .write_all(
                &[
                    format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(),
                    body,
                ]
                .concat(),
            )
            .unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_frame(
            json!({ "jsonrpc": "2.0", "method": method, "params": params })
                .to_string()
                .as_bytes(),
        );
    }

    /// The first message, read or not, that is `wanted`.
    pub fn wait(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.backlog.iter().position(&wanted) {
            return self.backlog.remove(index);
        }
        loop {
            let message = self
                .inbox
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|error| panic!("{error}; unread: {:?}", self.backlog));
            if message.get("method").is_some() && message.get("id").is_some() {
                self.send_frame(
                    json!({ "jsonrpc": "2.0", "id": message["id"], "result": null })
                        .to_string()
                        .as_bytes(),
                );
            }
            if wanted(&message) {
                return message;
            }
            self.backlog.push(message);
        }
    }

    /// Returns the request's id, and does not wait for the reply.
    pub fn send_request(&mut self, method: &str, params: Value) -> i64 {
        self.last_id += 1;
        let request =
            json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params });
        self.send_frame(request.to_string().as_bytes());
        self.last_id
    }

    /// The whole reply, which may be an error.
    pub fn reply_to(&mut self, id: i64) -> Value {
        self.wait(|message| message["id"] == id && message.get("method").is_none())
    }

    pub fn try_request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send_request(method, params);
        self.reply_to(id)
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.try_request(method, params);
        assert!(reply.get("error").is_none(), "{method}: {reply}");
        reply["result"].take()
    }

    /// `params` with the document added.
    pub fn about(&self, name: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": self.uri(name) });
        params
    }

    /// A `textDocument/` request.
    pub fn ask(&mut self, method: &str, name: &str, params: Value) -> Value {
        self.request(&format!("textDocument/{method}"), self.about(name, params))
    }

    /// A request at the `¦` in `needle`, which is found in the text without it.
    pub fn ask_at(&mut self, method: &str, name: &str, needle: &str) -> Value {
        self.ask(method, name, json!({ "position": self.position_of(name, needle), "context": { "includeDeclaration": true, "triggerKind": 1 } }))
    }

    pub fn position_of(&self, name: &str, needle: &str) -> Value {
        let (text, (before, after)) = (self.text(name), needle.split_once('¦').expect("a cursor"));
        self.position(
            &text,
            text.find(&format!("{before}{after}"))
                .unwrap_or_else(|| panic!("no {needle} in {text}"))
                + before.len(),
        )
    }

    pub fn open(&mut self, name: &str, text: &str) {
        self.open_as(name, "plaintext", text);
    }

    pub fn open_as(&mut self, name: &str, language: &str, text: &str) {
        self.documents.insert(self.uri(name), (1, text.into()));
        self.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": self.uri(name), "languageId": language, "version": 1, "text": text } }),
        );
    }

    pub fn close(&mut self, name: &str) {
        self.documents.remove(&self.uri(name));
        self.notify("textDocument/didClose", self.about(name, json!({})));
    }

    /// The open text, or else the file's.
    pub fn text(&self, name: &str) -> String {
        let on_disk = || {
            std::fs::read_to_string(self.uri(name).trim_start_matches("file://"))
                .unwrap_or_default()
        };
        self.documents
            .get(&self.uri(name))
            .map_or_else(on_disk, |(_, text)| text.clone())
    }

    pub fn edit(&mut self, name: &str, bytes: std::ops::Range<usize>, new: &str) {
        let (uri, text) = (self.uri(name), self.text(name));
        let range = json!({ "start": self.position(&text, bytes.start), "end": self.position(&text, bytes.end) });
        let (version, text) = self.documents.get_mut(&uri).unwrap();
        *version += 1;
        text.replace_range(bytes, new);
        let params = json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [{ "range": range, "text": new }] });
        self.notify("textDocument/didChange", params);
    }

    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        let start = self.text(name).find(old).unwrap();
        self.edit(name, start..start + old.len(), new);
    }

    /// The next diagnostics for the current version that satisfy `until`.
    pub fn diagnostics_until(
        &mut self,
        name: &str,
        until: impl Fn(&[Value]) -> bool,
    ) -> Vec<Value> {
        let uri = self.uri(name);
        let version = json!(self.documents.get(&uri).map(|(version, _)| version));
        let list = |message: &Value| message["params"]["diagnostics"].as_array().cloned();
        list(&self.wait(|it| {
            it["params"]["uri"] == uri
                && it["params"]["version"] == version
                && list(it).is_some_and(|list| until(&list))
        }))
        .unwrap()
    }

    /// The next diagnostics, each as `rule text`.
    pub fn findings(&mut self, name: &str) -> Vec<String> {
        let diagnostics = self.diagnostics_until(name, |_| true);
        diagnostics
            .iter()
            .map(|it| {
                format!(
                    "{} {}",
                    it["code"].as_str().unwrap(),
                    self.slice(name, &it["range"])
                )
            })
            .collect()
    }

    pub fn hints(&mut self, name: &str) -> Vec<Value> {
        let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 1_000_000, "character": 0 } });
        self.ask("inlayHint", name, json!({ "range": range }))
            .as_array()
            .unwrap()
            .clone()
    }

    /// Asks again each time that the server says they have changed.
    pub fn hints_until(&mut self, name: &str, until: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        loop {
            let hints = self.hints(name);
            if until(&hints) {
                return hints;
            }
            self.wait(|message| message["method"] == "workspace/inlayHint/refresh");
        }
    }

    /// Waits for a hint whose label ends so.
    pub fn hint_ending(&mut self, name: &str, ending: &str) -> Value {
        let ends_so = |hint: &Value| hint["label"].as_str().unwrap().ends_with(ending);
        let hints = self.hints_until(name, |hints| hints.iter().any(ends_so));
        hints.into_iter().find(ends_so).unwrap()
    }

    /// Sends the editor's settings, in place of all earlier ones.
    pub fn configure(&mut self, settings: Value) {
        let params = json!({ "settings": { "liacl": settings } });
        self.notify("workspace/didChangeConfiguration", params);
    }

    pub fn actions(&mut self, name: &str, needle: &str, only: &str) -> Vec<Value> {
        let at = self.position_of(name, needle);
        let params = json!({ "range": { "start": at, "end": at }, "context": { "diagnostics": [], "only": [only] } });
        self.ask("codeAction", name, params)
            .as_array()
            .unwrap()
            .clone()
    }

    fn width(&self, text: &str) -> usize {
        if self.offer["positionEncoding"] == "utf-8" {
            text.len()
        } else {
            text.encode_utf16().count()
        }
    }

    pub fn position(&self, text: &str, offset: usize) -> Value {
        let before = text[..offset].replace("\r\n", "\n").replace('\r', "\n");
        json!({ "line": before.matches('\n').count(), "character": self.width(before.rsplit('\n').next().unwrap()) })
    }

    /// Fails on a position that is not exactly between two characters.
    pub fn offset(&self, text: &str, position: &Value) -> usize {
        let ends = text
            .match_indices(['\n', '\r'])
            .filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        let mut starts = std::iter::once(0).chain(ends.map(|(at, _)| at + 1));
        let start = starts
            .nth(position["line"].as_u64().unwrap() as usize)
            .expect("a line of the text");
        let end = text[start..]
            .find(['\n', '\r'])
            .map_or(text.len(), |length| start + length);
        (start..=end)
            .find(|&at| {
                text.is_char_boundary(at) && position["character"] == self.width(&text[start..at])
            })
            .expect("a column of the line")
    }

    pub fn slice(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        text[self.offset(&text, &range["start"])..self.offset(&text, &range["end"])].into()
    }

    /// The text of `name` after a list of text edits.
    pub fn with_edits(&self, name: &str, edits: &Value) -> String {
        let (text, mut result, mut done) = (self.text(name), String::new(), 0);
        for edit in edits.as_array().unwrap() {
            result += &text[done..self.offset(&text, &edit["range"]["start"])];
            result += edit["newText"].as_str().unwrap();
            done = self.offset(&text, &edit["range"]["end"]);
        }
        result + &text[done..]
    }

    /// The text of `name` after a workspace edit.
    pub fn after(&self, name: &str, edit: &Value) -> String {
        let changes = edit["documentChanges"].as_array().into_iter().flatten();
        let mut edits = changes
            .filter(|change| change["textDocument"]["uri"] == self.uri(name))
            .map(|change| &change["edits"]);
        edits
            .next()
            .or(edit["changes"].get(self.uri(name)))
            .map_or_else(|| self.text(name), |edits| self.with_edits(name, edits))
    }

    /// The exit code, once the server has ended by itself.
    pub fn wait_for_exit(&mut self) -> Option<i32> {
        while self
            .inbox
            .recv_timeout(PATIENCE)
            .inspect_err(|error| assert_ne!(*error, mpsc::RecvTimeoutError::Timeout))
            .is_ok()
        {}
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

fn read_frame(output: &mut impl BufRead) -> Option<Value> {
    let mut lines = output.lines();
    let length = lines
        .next()?
        .ok()?
        .strip_prefix("Content-Length: ")
        .expect("only frames on standard output")
        .parse()
        .ok()?;
    lines.next();
    serde_json::from_reader(output.take(length)).ok()
}
