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
    reuse: Reuse,
}

/// What became of one map's still casters in the last frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReuseHistory(Option<Seen>);

impl ReuseHistory {
    /// Decides for this frame, and takes it that the decision is carried out. `version` changes
    /// whenever a still caster does.
    pub fn decide(&mut self, map: &Map, version: u64) -> Reuse {
        let scroll = |seen: Seen| map.scroll_from(&seen.map).filter(|_| seen.version == version);
        let reuse = match self.0.map(|seen| (scroll(seen), seen.reuse)) {
            // While the sun or the scenery changes in every frame, keeping it would only add copies.
            Some((None, before)) if !before.reads_cache() => Reuse::None,
            None | Some((_, Reuse::None)) => Reuse::Renew { scroll: None },
            Some((Some([0, 0]), _)) => Reuse::Held,
            Some((scroll, _)) => Reuse::Renew { scroll },
        };
        self.0 = Some(Seen { map: *map, version, reuse });
        reuse
    }
}
