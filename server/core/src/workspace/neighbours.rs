//! What a workspace remembers of the files around those that it was asked about.

use std::sync::{Arc, Mutex};

use super::agents::{Importers, Scopes, Starts};
use super::cache::Cache;
use super::contexts::Contexts;
use super::files::OptionalTest;
use super::references::{Definitions, Inventory};
use super::repeats::Repeats;
use crate::base::text::ReadError;
use crate::document::Document;

const MAX_NEIGHBOURS: usize = 1 << 16;

/// What single files have needed so far.
pub struct Neighbours {
    pub contexts: Contexts,
    pub documents: Cache<Result<Arc<Document>, ReadError>>,
    /// These five are by folder.
    pub scopes: Cache<Arc<Scopes>>,
    pub importers: Cache<Arc<Importers>>,
    pub starts: Cache<Arc<Starts>>,
    pub repeats: Cache<Arc<Repeats>>,
    pub inventories: Cache<Arc<Inventory>>,
    pub is_optional: Mutex<Option<OptionalTest>>,
    /// By file, and for an old text by file and blob.
    pub definitions: Cache<Option<Arc<Definitions>>>,
}

impl Neighbours {
    pub fn new(contexts: Contexts) -> Arc<Self> {
        Arc::new(Self {
            contexts,
            documents: Cache::with_limit(MAX_NEIGHBOURS),
            scopes: Cache::with_limit(MAX_NEIGHBOURS),
            importers: Cache::with_limit(MAX_NEIGHBOURS),
            starts: Cache::with_limit(MAX_NEIGHBOURS),
            repeats: Cache::with_limit(MAX_NEIGHBOURS),
            inventories: Cache::with_limit(MAX_NEIGHBOURS),
            is_optional: Mutex::default(),
            definitions: Cache::with_limit(MAX_NEIGHBOURS),
        })
    }
}
