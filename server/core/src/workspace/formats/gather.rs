//! All the formats that the files of a folder see, with open buffers over the saved files.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::scan::Scan;
use crate::document::{ProjectFormats, Protocol};
use crate::schema::Format;
use crate::schema::settings::Settings;
use crate::workspace::overlay::Overlay;

/// `scans` and `protocols` are nearest first.
pub fn gather(
    scans: &[Arc<Scan>],
    protocols: &[Protocol],
    settings: &Settings,
    files: &Overlay,
) -> ProjectFormats {
    let mut formats = Vec::new();
    let mut seen = FxHashSet::default();
    let mut add = |path: &Path, identity: &Path, declared: &[Arc<Format>]| {
        if !settings.excludes(path) && seen.insert(identity.to_path_buf()) {
            formats.extend_from_slice(declared);
        }
    };
    for scan in scans {
        let saved = scan.declaring.iter();
        let mut paths: Vec<&Path> = saved.clone().map(|file| file.path.as_path()).collect();
        paths.extend(
            files
                .declaring_buffers()
                .filter(|it| scan.place_of(it).is_some()),
        );
        let mut saved = saved.fuse();
        for path in paths {
            match saved.next() {
                Some(file) if files.uses_saved(path, &file.identity) => {
                    add(path, &file.identity, &file.formats);
                }
                _ => {
                    let text = files.read(path).unwrap_or_default();
                    let file = scan.declared_in(path.into(), &text, files);
                    add(path, &file.identity, &file.formats);
                }
            }
        }
    }
    for protocol in protocols {
        if seen.insert(protocol.identity.to_path_buf()) {
            formats.extend_from_slice(&protocol.formats);
        }
    }

    let places = scans.iter().flat_map(|scan| &scan.places);
    let unread = scans.iter().flat_map(|scan| &scan.unread);
    ProjectFormats {
        all: Arc::new(formats.into_iter().collect()),
        places: places.map(|place| place.path.clone()).collect(),
        unread: unread.cloned().collect(),
    }
}
