//! One look at the saved files in a site's places. It outlives edits, and is dropped when the disk changes.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::places::{Place, Site, plugin_name};
use crate::base::locked;
use crate::base::text::UnreadFile;
use crate::document::kind::is_markdown;
use crate::document::places::MAX_FORMAT_DEPTH;
use crate::document::{Document, may_declare};
use crate::schema::Format;
use crate::workspace::files::{Files, Node, Stamped};
use crate::workspace::overlay::Overlay;

/// So many files and folders of a site are looked at several times a second. A change in any other
/// is noticed when the editor reports it.
const MAX_POLLED: usize = 4096;

pub struct Scan {
    site: Site,
    pub places: Vec<Place>,
    pub declaring: Vec<DeclaringFile>,
    pub unread: Vec<UnreadFile>,
    stamps: Vec<Stamped>,
}

pub struct DeclaringFile {
    pub path: PathBuf,
    pub identity: PathBuf,
    pub formats: Vec<Arc<Format>>,
}

/// By the folder of their site.
#[derive(Default)]
pub struct Scans(Mutex<FxHashMap<PathBuf, Arc<Scan>>>);

impl Scans {
    pub fn of(&self, site: Site, files: &Overlay) -> Arc<Scan> {
        let known = locked(&self.0).get(&site.folder).cloned();
        if let Some(scan) = known.filter(|scan| scan.site == site) {
            return scan;
        }
        let scan = Arc::new(Scan::new(site, files));
        locked(&self.0).insert(scan.site.folder.clone(), Arc::clone(&scan));
        scan
    }

    /// A quick look, which may miss a change in a very large site.
    pub fn seem_changed(&self, disk: &dyn Files) -> bool {
        self.all().iter().any(|it| it.has_changed(MAX_POLLED, disk))
    }

    pub fn have_changed(&self, disk: &dyn Files) -> bool {
        self.all().iter().any(|it| it.has_changed(usize::MAX, disk))
    }

    pub fn cover(&self, path: &Path) -> bool {
        self.all().iter().any(|scan| scan.place_of(path).is_some())
    }

    fn all(&self) -> Vec<Arc<Scan>> {
        locked(&self.0).values().cloned().collect()
    }
}

impl Scan {
    fn new(site: Site, files: &Overlay) -> Self {
        let disk = files.disk.as_ref();
        let mut scan = Self {
            places: site.places(disk),
            site,
            declaring: Vec::new(),
            unread: Vec::new(),
            stamps: Vec::new(),
        };
        let (markdown, mut watched) = scan.list(disk);
        let paths: Vec<&Path> = markdown.iter().map(PathBuf::as_path).collect();
        // The stamps come first, so that a change during a read shows later.
        if files.is_long_lived {
            watched.extend(scan.site.plugins_folder());
            watched.extend_from_slice(&markdown);
            let stamps = disk.stamps(&Vec::from_iter(watched.iter().map(PathBuf::as_path)));
            scan.stamps = watched.into_iter().zip(stamps).collect();
        }
        for (path, text) in paths.iter().zip(disk.read_where(&paths, may_declare)) {
            let path = path.to_path_buf();
            match text {
                Ok(None) => {}
                Ok(Some(text)) => scan.declaring.push(scan.declared_in(path, &text, files)),
                Err(cause) if cause.is_missing() => {}
                Err(cause) => scan.unread.push(UnreadFile { path, cause }),
            }
        }
        scan
    }

    /// The Markdown files in its places, and the folders in which others could appear.
    fn list(&mut self, disk: &dyn Files) -> (Vec<PathBuf>, Vec<PathBuf>) {
        let places = self.places.iter().map(|place| place.path.clone());
        let (mut markdown, mut level): (Vec<_>, Vec<_>) = places.partition(|it| is_markdown(it));
        let mut folders = Vec::new();
        for _ in 0..MAX_FORMAT_DEPTH {
            let mut below = Vec::new();
            for (folder, entries) in level.iter().zip(disk.list_each(&level)) {
                match entries {
                    Ok(entries) => sort_entries(folder, entries, &mut markdown, &mut below),
                    Err(cause) if cause.is_missing() => {}
                    Err(cause) => self.unread.push(UnreadFile {
                        path: folder.clone(),
                        cause,
                    }),
                }
            }
            folders.append(&mut level);
            level = below;
        }
        (markdown, folders)
    }

    pub fn place_of(&self, file: &Path) -> Option<&Place> {
        let mut places = self.places.iter();
        places.find(|place| file.starts_with(&place.path))
    }

    /// The formats of a file in one of its places, if it has this text.
    pub fn declared_in(&self, path: PathBuf, text: &str, files: &Overlay) -> DeclaringFile {
        let identity = files.identity(&path);
        let plugin = self.place_of(&path).and_then(|place| place.plugin.as_ref());
        let plugin = plugin.and_then(|folder| plugin_name(folder, files.disk.as_ref()));
        let inside = path.strip_prefix(&self.site.folder).unwrap_or(&path);
        DeclaringFile {
            formats: Document::formats_of(&path, &identity, inside, plugin, text),
            path,
            identity,
        }
    }

    fn has_changed(&self, most: usize, disk: &dyn Files) -> bool {
        let stamps = &self.stamps[..self.stamps.len().min(most)];
        let paths: Vec<&Path> = stamps.iter().map(|(path, _)| path.as_path()).collect();
        let mut pairs = stamps.iter().zip(disk.stamps(&paths));
        pairs.any(|((_, before), now)| {
            before.map(|stamp| stamp.fingerprint) != now.map(|stamp| stamp.fingerprint)
        })
    }
}

fn sort_entries(
    folder: &Path,
    entries: Vec<(String, Node)>,
    markdown: &mut Vec<PathBuf>,
    folders: &mut Vec<PathBuf>,
) {
    for (name, node) in entries {
        let holds_no_prompts = name.starts_with('.') || name == "node_modules";
        match node {
            Node::File if is_markdown(Path::new(&name)) => markdown.push(folder.join(name)),
            Node::Folder if !holds_no_prompts => folders.push(folder.join(name)),
            _ => {}
        }
    }
}
