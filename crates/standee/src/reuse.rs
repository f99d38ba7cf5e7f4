//! When a map's still casters can be kept from one frame to the next.

use crate::Map;

/// How one map gets its still casters in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reuse {
    /// They are drawn with the rest, and not kept.
    None,
    /// They are drawn and kept.
    Renew {
        /// The texels by which the kept ones can be moved, so that only those that come in are drawn.
        scroll: Option<[i32; 2]>,
    },
    /// The kept ones serve as they are.
    Held,
}

impl Reuse {
    /// Whether any of them come from the cache.
    pub fn reads_cache(self) -> bool {
        matches!(self, Self::Held | Self::Renew { scroll: Some(_) })
    }
}

#[derive(Clone, Copy, Debug)]
struct Seen {
    map: Map,
    version: u64,
    is_kept: bool,
}

/// What became of one map's still casters in the last frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReuseHistory(Option<Seen>);

impl ReuseHistory {
    /// Decides for this frame, and takes it that the decision is carried out. `version` changes
    /// whenever a still caster does.
    pub fn decide(&mut self, map: &Map, version: u64) -> Reuse {
        let scroll = |seen: Seen| map.scroll_from(&seen.map).filter(|_| seen.version == version);
        let reuse = match self.0.map(|seen| (scroll(seen), seen.is_kept)) {
            Some((Some([0, 0]), true)) => Reuse::Held,
            Some((scroll @ Some(_), true)) => Reuse::Renew { scroll },
            Some((Some(_), false)) | None => Reuse::Renew { scroll: None },
            // While the sun or the scenery keeps changing, keeping it would only add copies.
            Some((None, _)) => Reuse::None,
        };
        self.0 = Some(Seen { map: *map, version, is_kept: reuse != Reuse::None });
        reuse
    }
}
