//! Editors send URIs that are not valid, and expect to get the same ones back.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::str::FromStr;

use liacl_core::base::text::normalize;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;
use tower_lsp_server::ls_types::Uri;

use crate::disk;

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
    let mut restored = String::new();
    let mut done = 0;
    for (at, _) in json.match_indices(&mark) {
        let rest = &json[at + mark.len()..];
        let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '%');
        let is_whole_string = at >= done && !json[..at].ends_with('\\') && after.starts_with('"');
        if is_whole_string {
            let encoded = &rest[..rest.len() - after.len()];
            restored += &json[done..at];
            restored += &Value::from(decode(encoded)).to_string();
            done = json.len() - after.len() + 1;
        }
    }
    if done == 0 {
        json
    } else {
        restored + &json[done..]
    }
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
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
    let sent = match uri.as_str().strip_prefix(WRAPPER) {
        Some(wrapped) => decode(wrapped),
        None => uri.as_str().to_owned(),
    };
    let (scheme, rest) = sent.split_once(':').unwrap_or(("file", &sent));
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
        None => ("", rest),
    };
    let is_file = scheme.eq_ignore_ascii_case("file");
    let path = if is_file {
        decode(path)
    } else {
        path_of_version(path)
    };

    let local = normalize(&local_path(host, &path));
    if !local.is_absolute() || local.file_name().is_none() || scheme == "untitled" {
        let name = path.rsplit('/').next().unwrap_or_default();
        return Place::Named(name.into());
    }
    if is_file {
        Place::File(local)
    } else {
        Place::VersionOf(local)
    }
}

/// The file in a URI that also names a revision of it.
fn path_of_version(path: &str) -> String {
    let path = decode(path.split(['?', '#']).next().unwrap_or(path));
    // Fugitive writes repository/.git//revision/file.
    let Some((repository, inside)) = path.split_once("/.git//") else {
        return path;
    };
    let file = inside
        .split_once('/')
        .map_or(inside, |(_revision, file)| file);
    format!("{repository}/{file}")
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
    let with_slashes = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    let path = disk::percent_encoded(&with_slashes);
    let slashes = if path.starts_with("//") {
        ""
    } else if path.starts_with('/') {
        "//"
    } else {
        "///"
    };
    Uri::from_str(&format!("file:{slashes}{path}")).ok()
}
