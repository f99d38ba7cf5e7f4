//! One pass into one map.

use standee::{Aabb, Map};

/// The kind of meshes that a pass is for. Only [`Solid`](Self::Solid) is asked for until you say
/// that you have others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Casters {
    /// Meshes that are solid or cut out, and no cards.
    Solid,
    /// The solid parts of [mesh cards](crate::Shadows::set_mesh_cards).
    Cards,
    /// [Half-clear meshes](crate::Shadows::set_half_clear_meshes) that are no cards.
    HalfClear,
    /// The half-clear parts of mesh cards.
    HalfClearCards,
    /// Solid meshes that [spare part of their own character](crate::Shadows::set_sparing_meshes).
    Sparing,
}

/// Which of the solid casters a pass is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wanted {
    All,
    /// Those in the texels that a scroll has brought in, or in all of them.
    Still(Option<[i32; 2]>),
    Moving,
}

/// What a pass into a map wants drawn. Its tests save time; drawing more is harmless, unless
/// [`Shadows::cache_still_casters`](crate::Shadows::cache_still_casters) is in use.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(crate) map: &'a Map,
    pub(crate) index: usize,
    pub(crate) casters: Casters,
    pub(crate) wanted: Wanted,
}

impl View<'_> {
    /// The map that is being drawn.
    pub fn map(&self) -> &Map {
        self.map
    }

    /// Its index in the plan. A map may take several passes.
    pub fn map_index(&self) -> usize {
        self.index
    }

    /// The kind of meshes to draw.
    pub fn casters(&self) -> Casters {
        self.casters
    }

    /// A test of a still caster's world bounds, or `None` if the pass wants no still caster.
    pub fn still_casters(&self) -> Option<impl Fn(&Aabb) -> bool + use<>> {
        match self.wanted {
            Wanted::All => Some(self.map.may_hold_beyond(None)),
            Wanted::Still(scroll) => Some(self.map.may_hold_beyond(scroll)),
            Wanted::Moving => None,
        }
    }

    /// A test of a moving caster's world bounds, or `None` if the pass wants no moving caster.
    pub fn moving_casters(&self) -> Option<impl Fn(&Aabb) -> bool + use<>> {
        (!matches!(self.wanted, Wanted::Still(_))).then(|| self.map.may_hold())
    }
}
