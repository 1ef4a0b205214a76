//! Editors send URIs that are not valid, and expect to get the same ones back.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;
use tower_lsp_server::ls_types::Uri;

/// Wraps a URI that the protocol types would refuse, for as long as it is inside the server.
const WRAPPER: &str = "liacl-as-sent:";

pub fn wrap_if_invalid(uri: &mut String) {
    if Uri::from_str(uri).is_err() {
        *uri = format!("{WRAPPER}{}", utf8_percent_encode(uri, NON_ALPHANUMERIC));
    }
}

/// Unwraps the URIs of an outgoing message.
pub fn restore(json: String) -> String {
    let mark = format!("\"{WRAPPER}");
    let (mut restored, mut done) = (String::new(), 0);
    for (at, _) in json.match_indices(&mark) {
        let rest = &json[at + mark.len()..];
        let encoded = &rest[..rest
            .find(|c: char| !c.is_ascii_alphanumeric() && c != '%')
            .unwrap_or(0)];
        if at >= done && !json[..at].ends_with('\\') && rest[encoded.len()..].starts_with('"') {
            restored += &json[done..at];
            restored += &Value::from(percent_decode_str(encoded).decode_utf8_lossy()).to_string();
            done = at + mark.len() + encoded.len() + 1;
        }
    }
    if done == 0 {
        json
    } else {
        restored + &json[done..]
    }
}

pub enum Place {
    /// A file, whether or not it has been saved yet.
    File(PathBuf),
    /// Another version of a file, as in a git diff.
    VersionOf(PathBuf),
    /// Only a name, as for an unsaved buffer.
    Named(String),
}

/// The path of a file on this machine.
pub fn file(uri: &Uri) -> Option<PathBuf> {
    match place(uri) {
        Place::File(path) => Some(path),
        Place::VersionOf(_) | Place::Named(_) => None,
    }
}

pub fn place(uri: &Uri) -> Place {
    let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let sent = uri
        .as_str()
        .strip_prefix(WRAPPER)
        .map_or_else(|| uri.as_str().to_owned(), decode);
    let (scheme, rest) = sent.split_once(':').unwrap_or(("file", &sent));
    let (host, path) = rest.strip_prefix("//").map_or(("", rest), |rest| {
        rest.split_at(rest.find('/').unwrap_or(rest.len()))
    });
    let is_file = scheme.eq_ignore_ascii_case("file");
    let mut path = decode(if is_file {
        path
    } else {
        path.split(['?', '#']).next().unwrap_or(path)
    });
    // Fugitive writes repository/.git//revision/file.
    if let Some((repository, inside)) = path.split_once("/.git//").filter(|_| !is_file) {
        path = format!(
            "{repository}/{}",
            inside.split_once('/').map_or(inside, |(_, file)| file)
        );
    }
    let local = liacl_core::base::text::normalize(&local_path(host, &path));
    match path.rsplit('/').next().unwrap_or_default() {
        name if !local.is_absolute() || local.file_name().is_none() || scheme == "untitled" => {
            Place::Named(name.into())
        }
        _ if is_file => Place::File(local),
        _ => Place::VersionOf(local),
    }
}

fn local_path(host: &str, path: &str) -> PathBuf {
    match path.as_bytes() {
        [b'/', drive, b':', ..] if cfg!(windows) => {
            format!("{}{}", drive.to_ascii_uppercase() as char, &path[2..]).into()
        }
        _ if cfg!(windows) && !host.is_empty() && host != "localhost" => {
            format!("//{host}{path}").into()
        }
        _ => path.into(),
    }
}

pub fn of_path(path: &Path) -> Option<Uri> {
    let path = crate::disk::percent_encoded(
        &path
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/"),
    );
    let slashes = if path.starts_with("//") {
        ""
    } else if path.starts_with('/') {
        "//"
    } else {
        "///"
    };
    Uri::from_str(&format!("file:{slashes}{path}")).ok()
}
