//! One of a character's maps, as it is wished for and as it lives from frame to frame.

use glam::Vec3;

use crate::Character;
use crate::grid::Grid;
use crate::steps::stepped_size;

/// A map whose middle or focus moves over its character by this share of its half-size in one frame is
/// replaced, so that the change fades.
const JUMP: f32 = 0.3;

/// One of the stretches of depth into which the view of a character is cut.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slice {
    pub index: u8,
    pub count: u8,
}

/// Which of a character's maps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Whole,
    Outside,
    Seen(Slice),
    /// By the lamp's identity.
    UnderLamp(u64),
}

impl Kind {
    /// Whether one takes over from the other.
    pub fn is_like(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::Seen(_), Self::Seen(_)))
    }
}

/// A map that a character should have in this frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wish {
    pub character: Character,
    pub kind: Kind,
    pub resolution: u32,
    /// How far it should be faded in.
    pub weight: f32,
    /// What it must cover: a middle, from that of the character's body, and how far around that.
    pub offset: Vec3,
    pub half_size: f32,
    /// Metres around its character's shadow over which the sun's own map blurs that.
    pub fringe: f32,
}

/// A map that is in use, or fading.
#[derive(Clone, Copy, Debug)]
pub(super) struct Live {
    /// The last that it met.
    pub wish: Wish,
    pub half_size: f32,
    pub offset: Vec3,
    pub weight: f32,
    /// If not, it is on its way out.
    pub is_wanted: bool,
    pub grid: Option<Grid>,
    /// Where its character's origin was when that grid was made.
    pub origin: Vec3,
}

impl Live {
    pub fn is_like(&self, wish: &Wish) -> bool {
        self.wish.character.id == wish.character.id && self.wish.kind.is_like(wish.kind)
    }

    pub fn meets(&self, wish: &Wish) -> bool {
        let [was, is] = [&self.wish, wish].map(|own| own.character.subject());
        let [least, most] =
            [(was.min, is.min), (was.max, is.max)].map(|(a, b)| Vec3::from(a).distance(b.into()));
        self.is_like(wish)
            && least.max(most) <= JUMP * is.diagonal() / 2.0
            && (self.wish.kind, self.wish.resolution) == (wish.kind, wish.resolution)
            && stepped_size(Some(self.half_size), wish.half_size) == self.half_size
            && self.wish.offset.distance(wish.offset) <= JUMP * self.half_size
    }

    pub fn center(&self) -> Vec3 {
        Vec3::from(self.wish.character.body().center()) + self.offset
    }
}
