//! All the formats that the files of a folder see, with open buffers over the saved files.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::scan::{DeclaringFile, Scan};
use crate::document::{ProjectFormats, Protocol};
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
    let mut add = |file: &DeclaringFile| {
        if !settings.excludes(&file.path) && seen.insert(file.identity.clone()) {
            formats.extend_from_slice(&file.formats);
        }
    };
    for scan in scans {
        let as_edited = |path: &Path| {
            let text = files.read(path).unwrap_or_default();
            scan.declared_in(path.into(), &text, files)
        };
        for saved in &scan.declaring {
            if files.uses_saved(&saved.path, &saved.identity) {
                add(saved);
            } else {
                add(&as_edited(&saved.path));
            }
        }
        let buffers = files.declaring_buffers();
        for path in buffers.filter(|path| scan.place_of(path).is_some()) {
            add(&as_edited(path));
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
