//! Gathers an atlas's images, and the other files of a multipack with theirs.

use std::{
    collections::{HashSet, VecDeque},
    path::{Path, PathBuf},
};

use super::{
    json,
    pages::Pages,
    parts::{Atlas, Parser},
};
use crate::{
    error::{Cause, unreadable},
    limits,
    paths::{beside, identity},
};

/// One atlas's text, and its images.
pub(super) struct Pack {
    pub atlas: Atlas,
    pub pages: Pages,
}

/// An atlas, while the files that it needs are fetched one by one.
///
/// It can do without any other pack, so one that can't be read or doesn't fit gives a warning.
pub(crate) struct AtlasFile {
    pub(super) whole: Pack,
    /// The packs that have yet to join it.
    waiting: VecDeque<PathBuf>,
    /// The first of those, once its text is in.
    arriving: Option<Pack>,
    /// Packs name each other.
    known: HashSet<PathBuf>,
}

impl Pack {
    /// Parses an atlas's text, and holds it to the limits.
    fn read(path: &Path, bytes: &[u8], parse: Parser) -> Result<Self, Cause> {
        limits::ATLAS_BYTES.check(bytes.len())?;
        // Adobe Animate saves its atlases as UTF-16.
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            return Err("it isn't text in UTF-8 or UTF-16".into());
        }
        let atlas = parse(&text)?;
        if atlas.regions.is_empty() {
            return Err("it has no frames".into());
        }
        limits::FRAMES.check(atlas.pages.len())?;
        Ok(Self { pages: Pages::new(path, &atlas.pages), atlas })
    }

    /// It is as it was if this fails.
    fn append(&mut self, other: Self) -> Result<(), Cause> {
        limits::FRAMES.check(self.atlas.regions.len() + other.atlas.regions.len())?;
        self.pages.append(other.pages)?;
        self.atlas.append(other.atlas);
        Ok(())
    }
}

impl AtlasFile {
    pub fn read(path: &Path, bytes: &[u8], parse: Parser) -> Result<Self, Cause> {
        let whole = Pack::read(path, bytes, parse)?;
        let related = whole.atlas.related.clone();
        let known = HashSet::from([identity(path)]);
        let mut file = Self { whole, waiting: VecDeque::new(), arriving: None, known };
        file.expect(path, &related)?;
        Ok(file)
    }

    pub fn wanted(&self) -> Option<&Path> {
        let image = self.arriving.as_ref().unwrap_or(&self.whole).pages.wanted();
        image.or(self.waiting.front().map(PathBuf::as_path))
    }

    pub fn supply(&mut self, fetched: Result<Vec<u8>, Cause>) -> Result<(), Cause> {
        let is_own_image = self.whole.pages.wanted().is_some();
        let Some(path) = self.waiting.front().filter(|_| !is_own_image).cloned() else {
            return self.whole.pages.supply(fetched);
        };
        if let Err(cause) = self.supply_other(&path, fetched).map_err(unreadable(&path)) {
            self.whole.atlas.warnings.push(format!("a part of its multipack is left out: {cause}"));
        }
        if self.arriving.is_none() {
            self.waiting.pop_front();
        }
        Ok(())
    }

    /// The pack is `arriving` afterward only if it wants more.
    fn supply_other(&mut self, path: &Path, fetched: Result<Vec<u8>, Cause>) -> Result<(), Cause> {
        let pack = match self.arriving.take() {
            Some(mut pack) => pack.pages.supply(fetched).map(|()| pack)?,
            None => {
                let pack = Pack::read(path, &fetched?, json::parse)?;
                self.expect(path, &pack.atlas.related)?;
                pack
            }
        };
        if pack.pages.wanted().is_none() {
            return self.whole.append(pack);
        }
        self.arriving = Some(pack);
        Ok(())
    }

    /// Adds the packs that the one at `path` names.
    fn expect(&mut self, path: &Path, related: &[String]) -> Result<(), Cause> {
        for other in related.iter().map(|name| beside(path, name)) {
            if self.known.insert(identity(&other)) {
                limits::PACKS.check(self.known.len())?;
                self.waiting.push_back(other);
            }
        }
        Ok(())
    }
}
