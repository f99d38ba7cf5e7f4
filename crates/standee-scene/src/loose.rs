//! Files that were handed over in memory, as in a browser.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::Arc,
};

use standee_sheets::plumbing::identity;

use crate::error::Cause;

/// Files' contents by their paths, which have `/` between any folders that came with them.
pub type LooseFiles = BTreeMap<String, Arc<[u8]>>;

/// Finds the loose file that each of a scene's paths means.
pub(crate) struct Finder {
    files: LooseFiles,
    /// For each file that has been found, the path that it was found by.
    claims: HashMap<String, PathBuf>,
}

impl Finder {
    pub fn new(files: &LooseFiles) -> Self {
        Self { files: files.clone(), claims: HashMap::new() }
    }

    /// Its name among the files, and its contents. Files come without some or all of their folders,
    /// so it is the one whose path ends most like this. One file never serves two paths.
    pub fn find(&mut self, path: &Path) -> Result<(&str, &[u8]), Cause> {
        const ADVICE: &str = "open the folder that holds them all";
        let path = identity(path);
        let likeness = |name: &str| {
            let parts = name.rsplit('/').zip(path.iter().rev());
            (parts.take_while(|(own, wanted)| wanted == own).count(), path == Path::new(name))
        };
        let best = self.files.keys().map(|name| likeness(name)).max().filter(|best| best.0 > 0);
        let mut found = self.files.iter().filter(|(name, _)| Some(likeness(name)) == best);
        let (name, bytes) =
            found.next().ok_or("it isn't among the files that were opened; open it too")?;
        if let Some((other, _)) = found.next() {
            return Err(format!("it could be {name} or {other}; {ADVICE}"));
        }
        let claim = self.claims.entry(name.clone()).or_insert_with(|| path.clone());
        if *claim != path {
            let claim = claim.display();
            return Err(format!("{name} can't be both it and {claim}; {ADVICE}"));
        }
        Ok((name, bytes))
    }
}
