//! Characters that ask for a map of their own.

use glam::{Mat3, Vec3};

use crate::error::{LENGTHS, require, require_within};
use crate::grid::Basis;
use crate::modes::Activation;
use crate::{Aabb, Filter, Quality, RESOLUTIONS, SettingError};

/// The most lamps under which one character has a map.
pub(crate) const MOST_LAMPS: usize = 4;
/// A part is a stray if the gap to the rest is over this share of their size, or of the largest part's.
const STRAY_GAP: f32 = 0.5;

/// The settings of a character's own map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UniqueShadow {
    /// Texels along the map's side. It is halved as the character shrinks on screen, or when the
    /// budget runs short. Default 2048.
    pub resolution: u32,
    /// How edges are smoothed. Default [`Filter::Pcss`].
    pub filter: Filter,
    /// Samples for [`Filter::Pcss`].
    pub quality: Quality,
    /// Casters further toward the sun count as this far, so the widest penumbra is this times the
    /// sun's angular diameter. Default 100 m.
    pub max_blocker_distance: f32,
    /// Whether it gets a map of what lies between it and the sun. If not, it draws fewer casters,
    /// and the sun's own map supplies those shadows. Default true.
    pub outside_casters: bool,
    /// How many of the casting lamps that light it most give it a map too, up to 4. Default 2.
    pub lamps: u32,
    /// When it is in use.
    pub activation: Activation,
    /// [`Activation::Auto`] fades it out over the last quarter of this distance from the camera.
    pub max_distance: Option<f32>,
    /// [`Activation::Auto`] has faded it out when the focus is this share of the picture's height.
    /// Default 0.04.
    pub min_screen_share: f32,
    /// Multiplies the screen share when characters compete for maps or memory. Default 1.
    pub priority: f32,
}

impl Default for UniqueShadow {
    fn default() -> Self {
        Self {
            resolution: 2048,
            filter: Filter::Pcss,
            quality: Quality::Medium,
            max_blocker_distance: 100.0,
            outside_casters: true,
            lamps: 2,
            activation: Activation::Auto,
            max_distance: None,
            min_screen_share: 0.04,
            priority: 1.0,
        }
    }
}

impl UniqueShadow {
    /// Checks every setting's range.
    pub fn validate(&self) -> Result<(), SettingError> {
        require_within("resolution", self.resolution, RESOLUTIONS)?;
        require_within("max_blocker_distance", self.max_blocker_distance, LENGTHS)?;
        require_within("lamps", self.lamps, 0..=MOST_LAMPS as u32)?;
        if let Some(distance) = self.max_distance {
            require_within("max_distance", distance, LENGTHS)?;
        }
        require_within("min_screen_share", self.min_screen_share, 0.0..=1.0)?;
        require_within("priority", self.priority, 0.001..=1000.0)
    }
}

/// The part of the world that a unique shadow is fitted to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Focus {
    /// The posed character's bounds.
    Bounds(Aabb),
    /// A ball, such as one around the head.
    Sphere {
        /// Its middle.
        center: [f32; 3],
        /// Its radius.
        radius: f32,
    },
    /// A cylinder along the sunlight: see [`Focus::around`].
    Cylinder {
        /// Its middle.
        center: [f32; 3],
        /// Its radius.
        radius: f32,
        /// Half of its length.
        half_length: f32,
    },
}

impl Focus {
    /// The tightest focus on some world points, such as posed vertices. A box's corners waste
    /// about a third of a map's side.
    pub fn around<P: Into<[f32; 3]>>(
        points: impl Iterator<Item = P> + Clone,
        toward_sun: [f32; 3],
    ) -> Self {
        let basis = Basis::upright(toward_sun.into());
        let world_from_sun = Mat3::from_cols(basis.right, basis.down, basis.toward_sun);
        let points = points.map(|point| Vec3::from(point.into()));
        let origin = points.clone().next().unwrap_or(Vec3::NAN);
        let to_sun_space = |point| world_from_sun.transpose() * (point - origin);
        let bounds = Aabb::around(points.clone().map(to_sun_space));
        let middle = Vec3::from(bounds.center());
        let squared = |point| (to_sun_space(point) - middle).truncate().length_squared();
        Self::Cylinder {
            center: (origin + world_from_sun * middle).into(),
            radius: points.map(squared).fold(0.0, f32::max).sqrt(),
            half_length: bounds.half_size()[2],
        }
    }

    /// The centre and radius of a ball that holds it.
    pub fn bounding_sphere(&self) -> ([f32; 3], f32) {
        match *self {
            Self::Bounds(bounds) => (bounds.center(), Vec3::from(bounds.half_size()).length()),
            Self::Sphere { center, radius } => (center, radius),
            Self::Cylinder { center, radius, half_length } => (center, radius.hypot(half_length)),
        }
    }

    /// A box that holds it.
    fn world_bounds(&self) -> Aabb {
        let center = Vec3::from(self.bounding_sphere().0);
        match *self {
            Self::Bounds(bounds) => bounds,
            _ => Aabb::new(center - self.apparent_radius(), center + self.apparent_radius()),
        }
    }

    /// About half of its greatest length. A cylinder's rims are mostly empty.
    pub(crate) fn apparent_radius(&self) -> f32 {
        match *self {
            Self::Cylinder { radius, half_length, .. } => radius.max(half_length),
            _ => self.bounding_sphere().1,
        }
    }

    /// How far it reaches from its centre: across a map, and along the sunlight.
    pub(crate) fn reach(&self, basis: &Basis) -> [f32; 2] {
        match *self {
            Self::Bounds(bounds) => {
                let across = bounds.reach_along(basis.right).max(bounds.reach_along(basis.down));
                [across, bounds.reach_along(basis.toward_sun)]
            }
            Self::Sphere { radius, .. } => [radius; 2],
            Self::Cylinder { radius, half_length, .. } => [radius, half_length],
        }
    }
}

/// A character that asks for a unique shadow in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// Tells it from the others, and stays the same from frame to frame.
    pub id: u64,
    /// What its map covers, in world space.
    pub focus: Focus,
    /// Its settings.
    pub shadow: UniqueShadow,
    /// Holds all of it that is drawn, whatever the focus. With it, the maps fit what is in view more
    /// tightly. See [`bounds_without_strays`](Self::bounds_without_strays).
    pub world_bounds: Option<Aabb>,
    /// A point that moves as it walks, but not as it breathes, such as its root. Its maps' texels go
    /// with that, so that their edges don't crawl. By default they stay put.
    pub origin: [f32; 3],
    /// Whether its maps serve nothing else, since they hold meshes that [cast only on
    /// it](crate::Cast::OnSelf). Default false.
    pub keeps_maps_to_itself: bool,
}

impl Character {
    /// A character with the given focus and settings.
    pub fn new(id: u64, focus: Focus, shadow: UniqueShadow) -> Self {
        Self {
            id,
            focus,
            shadow,
            world_bounds: None,
            origin: [0.0; 3],
            keeps_maps_to_itself: false,
        }
    }

    /// Holds the part that is nearest to `origin`, and all that hang together with it. A prop that
    /// has been thrown is left out.
    pub fn bounds_without_strays(origin: [f32; 3], parts: &[Aabb]) -> Aabb {
        let parts = parts.iter().copied().filter(Aabb::is_valid);
        let largest = parts.clone().map(|part| part.diagonal()).fold(0.0, f32::max);
        let origin = Aabb::new(origin, origin);
        let nearest = parts.clone().min_by(|a, b| a.gap_to(&origin).total_cmp(&b.gap_to(&origin)));
        let grown = |held: &Aabb| {
            let near = parts
                .clone()
                .filter(|part| part.gap_to(held) <= STRAY_GAP * held.diagonal().max(largest));
            Some(near.fold(*held, Aabb::union)).filter(|grown| grown != held)
        };
        std::iter::successors(nearest, grown).last().unwrap_or(Aabb::EMPTY)
    }

    /// Itself as it is, but where it has gone in a later frame.
    pub(crate) fn following(self, later: &Self) -> Self {
        let step = Vec3::from(later.body().center()) - Vec3::from(self.body().center());
        let moved =
            |bounds: Aabb| Aabb::new(Vec3::from(bounds.min) + step, Vec3::from(bounds.max) + step);
        let mut focus = self.focus;
        match &mut focus {
            Focus::Bounds(bounds) => *bounds = moved(*bounds),
            Focus::Sphere { center, .. } | Focus::Cylinder { center, .. } => {
                *center = (Vec3::from(*center) + step).into()
            }
        }
        Self { focus, world_bounds: self.world_bounds.map(moved), origin: later.origin, ..self }
    }

    /// Holds all of it.
    pub(crate) fn body(&self) -> Aabb {
        self.world_bounds.filter(Aabb::is_valid).unwrap_or_else(|| self.focus.world_bounds())
    }

    /// Holds what its maps are for: all of it, unless its focus is a ball.
    pub(crate) fn subject(&self) -> Aabb {
        match self.focus {
            Focus::Sphere { .. } => self.focus.world_bounds(),
            _ => self.body(),
        }
    }

    /// Checks the focus and every setting's range. A character that fails gets no map.
    pub fn validate(&self) -> Result<(), SettingError> {
        let (center, radius) = self.focus.bounding_sphere();
        let is_finite = Vec3::from(center).is_finite();
        require(is_finite, "focus", "must be finite and not empty")?;
        require(Vec3::from(self.origin).is_finite(), "origin", "must be finite")?;
        require_within("radius", radius, LENGTHS)?;
        self.shadow.validate()
    }
}
