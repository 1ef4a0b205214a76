//! History as the core asks for it.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use liacl_core::base::locked;
use liacl_core::base::text::decode;
use liacl_core::workspace::history::{BlobId, Gap, Git, Moment, Page, Repository};

use super::objects::{Objects, TreeEntry};

const PAGE_COMMITS: usize = 4096;

type Renames = Arc<BTreeMap<String, String>>;
/// `None` past the oldest commit.
type PageOrEnd = Option<Arc<Page>>;
/// By root and number, each with the commit that it was counted from.
type KnownPages = HashMap<(PathBuf, usize), (String, PageOrEnd)>;

/// Its clones share the commits that were read, so an editor reads them again only after a new one.
#[derive(Clone, Default)]
pub struct GitProgram {
    /// History ends at this commit, and not at the working files.
    pub tip: Option<String>,
    pages: Arc<Mutex<KnownPages>>,
}

pub struct NotTrusted;

impl Git for NotTrusted {
    fn open(&self, _: &Path) -> Result<Arc<dyn Repository>, Gap> {
        Err(Gap::Untrusted)
    }
}

impl Git for GitProgram {
    fn open(&self, root: &Path) -> Result<Arc<dyn Repository>, Gap> {
        let objects = Objects::new(root);
        let tip = objects.tip(self.tip.as_deref().unwrap_or("HEAD"))?;
        if tip.is_shallow {
            return Err(Gap::Shallow);
        }
        Ok(Arc::new(OpenRepository {
            program: self.clone(),
            objects,
            tip: tip.commit.ok_or(Gap::NoCommits)?,
            tree: OnceLock::new(),
            pages: Mutex::default(),
            renames: Mutex::default(),
        }))
    }
}

struct OpenRepository {
    program: GitProgram,
    objects: Objects,
    tip: String,
    tree: OnceLock<Result<HashMap<String, TreeEntry>, Gap>>,
    pages: Mutex<BTreeMap<usize, Result<PageOrEnd, Gap>>>,
    renames: Mutex<HashMap<Moment, Renames>>,
}

impl OpenRepository {
    fn read_page(&self, number: usize) -> Result<PageOrEnd, Gap> {
        let Some(earlier_pages) = number.checked_sub(1) else {
            let commits = match self.program.tip {
                Some(_) => Vec::new(),
                None => self.objects.uncommitted(&self.tip)?,
            };
            return Ok(Some(Arc::new(Page::new(commits))));
        };
        let key = (self.objects.root.clone(), number);
        if let Some((tip, page)) = locked(&self.program.pages).get(&key)
            && *tip == self.tip
        {
            return Ok(page.clone());
        }
        let commits =
            self.objects
                .commits(&self.tip, earlier_pages * PAGE_COMMITS, PAGE_COMMITS)?;
        let page = (!commits.is_empty()).then(|| Arc::new(Page::new(commits)));
        locked(&self.program.pages).insert(key, (self.tip.clone(), page.clone()));
        Ok(page)
    }
}

impl Repository for OpenRepository {
    fn page(&self, number: usize) -> Result<PageOrEnd, Gap> {
        let mut pages = locked(&self.pages);
        let page = pages
            .entry(number)
            .or_insert_with(|| self.read_page(number));
        page.clone()
    }

    fn texts(&self, blobs: &[&str]) -> Result<Vec<String>, Gap> {
        let text = |bytes: &Vec<u8>| decode(bytes).map(|(text, _)| text).unwrap_or_default();
        Ok(self.objects.contents(blobs)?.iter().map(text).collect())
    }

    fn object(&self, commit: Option<&str>, path: &str) -> Result<Option<BlobId>, Gap> {
        let Some(commit) = commit else {
            let tree = self.tree.get_or_init(|| self.objects.tree(&self.tip));
            let entry = tree.as_ref().map_err(Gap::clone)?.get(path);
            return Ok(entry.map(|entry| entry.id.clone()));
        };
        let id = self.objects.id(&format!("{commit}:{path}"))?;
        Ok(id.map(BlobId::from))
    }

    fn renames(&self, moment: &Moment) -> Result<Renames, Gap> {
        let mut known = locked(&self.renames);
        if let Some(renames) = known.get(moment) {
            return Ok(Arc::clone(renames));
        }
        let renames = match self.objects.renames(moment, &self.tip) {
            // A clone without its large files cannot compare them. What was removed is known all the same.
            Err(Gap::Partial | Gap::Failed(_)) => Renames::default(),
            renames => Arc::new(renames?),
        };
        known.insert(moment.clone(), Arc::clone(&renames));
        Ok(renames)
    }
}
