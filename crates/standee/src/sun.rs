//! The sun and its settings.

use glam::{Vec2, Vec3};

use crate::error::{LENGTHS, require, require_within};
use crate::facing::Facing;
use crate::modes::{Filter, Quality};
use crate::{MAX_CASCADES, RESOLUTIONS, SettingError};

/// A directional light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sun {
    /// Points at the sun; any length. It [sets](SunShadow::sunset) as it nears the horizon.
    pub toward_sun: [f32; 3],
    /// Sets the width of [`Filter::Pcss`] penumbrae. The default is the real sun's 0.53°.
    pub angular_diameter: f32,
    /// How it casts shadows.
    pub shadow: SunShadow,
    /// Places a tiling texture that dims it, such as clouds.
    pub cookie: Option<Cookie>,
}

impl Sun {
    /// A sun with default shadows.
    pub fn new(toward_sun: impl Into<[f32; 3]>) -> Self {
        Self {
            toward_sun: toward_sun.into(),
            angular_diameter: 0.53_f32.to_radians(),
            shadow: SunShadow::default(),
            cookie: None,
        }
    }

    /// Checks every setting's range.
    pub fn validate(&self) -> Result<(), SettingError> {
        let has_direction = Vec3::from(self.toward_sun).try_normalize().is_some();
        require(has_direction, "toward_sun", "must be finite and not zero")?;
        require(
            (0.0..=30_f32.to_radians()).contains(&self.angular_diameter),
            "angular_diameter",
            "must be from 0° to 30°",
        )?;
        if let Some(cookie) = self.cookie {
            require_within("size", cookie.size, LENGTHS)?;
            let is_finite = Vec2::from(cookie.offset).is_finite();
            require(is_finite, "offset", "must be finite")?;
        }
        self.shadow.validate()
    }

    /// The share of its light that is left as it sets: 1 by day, and 0 below the horizon.
    pub fn daylight(&self) -> f32 {
        let elevation = Vec3::from(self.toward_sun).normalize().y.clamp(-1.0, 1.0).asin();
        if elevation >= self.shadow.sunset || !self.shadow.sets {
            return 1.0;
        }
        let risen = (elevation / self.shadow.sunset).max(0.0);
        risen * risen * (3.0 - 2.0 * risen)
    }

    /// Whether it shines at all: it is above the horizon, or never sets.
    pub fn is_up(&self) -> bool {
        self.toward_sun[1] >= 0.0 || !self.shadow.sets
    }

    /// How casters stand under it.
    pub(crate) fn facing(&self) -> Facing {
        let toward_sun = Vec3::from(self.toward_sun).normalize();
        Facing::new(toward_sun, self.shadow.min_length, self.shadow.max_length)
    }

    /// How far a penumbra spreads to each side, per metre from its caster.
    pub(crate) fn spread(&self) -> f32 {
        (self.angular_diameter / 2.0).tan()
    }
}

/// Where the sun's cookie lies. It tiles the plane y = 0 and is cast from there along the sunlight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cookie {
    /// One tile's side.
    pub size: f32,
    /// The X and Z of a tile's top left corner. Move it to scroll the cookie.
    pub offset: [f32; 2],
}

impl Cookie {
    /// A cookie that repeats every `size` metres.
    pub fn new(size: f32, offset: impl Into<[f32; 2]>) -> Self {
        Self { size, offset: offset.into() }
    }
}

/// How a sun casts shadows. The defaults need no tuning.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SunShadow {
    /// Texels along each map's side. Raise it if edges look blocky. Default 2048.
    pub resolution: u32,
    /// With one map, the radius covered around the camera's target; with cascades, how far from
    /// the camera. Shadows fade over the outer tenth. `None`, the default, fits what is visible.
    pub distance: Option<f32>,
    /// How many maps share the distance, up to 4. Default 1, which leaves the number to the
    /// planner while there is no `distance`.
    pub cascades: u32,
    /// With no `distance` and one cascade, the maps follow the view: one for a diorama, and
    /// several when the camera is near something and sees far. False always keeps one map, around the
    /// camera's target, which is cheapest but coarse at eye level. Default true.
    pub follow_view: bool,
    /// Where each cascade but the last ends, in metres from the camera; further entries are
    /// ignored. `None`, the default, grows them evenly in ratio.
    pub splits: Option<[f32; MAX_CASCADES - 1]>,
    /// How much further toward the sun casters keep their true depth. Those beyond still cast,
    /// with the penumbra of one this far. Default 60 m.
    pub pullback: f32,
    /// How edges are smoothed.
    pub filter: Filter,
    /// Samples for [`Filter::Pcss`].
    pub quality: Quality,
    /// The share of the sun that shade takes away, in unique shadows too. Default 1.
    pub strength: f32,
    /// The linear colour of sunlight left in the shade. Default black.
    pub tint: [f32; 3],
    /// The elevation below which the sun's light fades, to nothing at the horizon. At 0 it goes
    /// out at once. Default 3°.
    pub sunset: f32,
    /// Whether it goes out at the horizon. Turn it off for a key light that is level, or shines from
    /// below. Default true.
    pub sets: bool,
    /// How much nearer the sun a caster must be, in texels. Too much parts shadows from feet.
    /// Default 0.5.
    pub depth_bias: f32,
    /// How far meshes move their lookup along the normal, in texels. Too little stripes curved
    /// surfaces; too much shifts shadows. [`Filter::Pcss`] doesn't use it. Default 0.75.
    pub normal_bias: f32,
    /// The shortest shadow of a [`Caster::FaceSun`](crate::Caster::FaceSun) sprite, as a share of
    /// its height. At 0, characters seem to float at noon. Default 0.35.
    pub min_length: f32,
    /// The longest shadow of such a sprite, as a multiple of its height. Under a lower sun its
    /// caster is squashed. `None`, the default, lets shadows stretch as real ones do.
    pub max_length: Option<f32>,
    /// Gives each art pixel one shadow value: sprites use their own pixels, and meshes a world
    /// grid of this many to the metre.
    pub pixel_grid: Option<f32>,
    /// The bytes that all unique shadows' maps may fill together. Default 320 MiB.
    pub unique_budget: u64,
    /// Lets a host that knows its still casters skip redrawing them. Default true.
    pub cache: bool,
}

impl Default for SunShadow {
    fn default() -> Self {
        Self {
            resolution: 2048,
            distance: None,
            cascades: 1,
            follow_view: true,
            splits: None,
            pullback: 60.0,
            filter: Filter::Soft,
            quality: Quality::Medium,
            strength: 1.0,
            tint: [0.0; 3],
            sunset: 3_f32.to_radians(),
            sets: true,
            depth_bias: 0.5,
            normal_bias: 0.75,
            min_length: 0.35,
            max_length: None,
            pixel_grid: None,
            unique_budget: 320 << 20,
            cache: true,
        }
    }
}

impl SunShadow {
    /// Whether the planner chooses the number of maps and their places.
    pub fn follows_view(&self) -> bool {
        self.follow_view && self.distance.is_none() && self.cascades == 1
    }

    /// Checks every setting's range.
    pub fn validate(&self) -> Result<(), SettingError> {
        require_within("resolution", self.resolution, RESOLUTIONS)?;
        require_within("cascades", self.cascades, 1..=MAX_CASCADES as u32)?;
        if let Some(distance) = self.distance {
            require_within("distance", distance, LENGTHS)?;
        }
        if let Some(splits) = &self.splits {
            let splits = &splits[..self.cascades as usize - 1];
            let ends = splits.iter().copied();
            let ends = ends.chain([self.distance.unwrap_or(*LENGTHS.end())]);
            require(
                [0.0].into_iter().chain(ends).is_sorted_by(|a, b| a < b),
                "splits",
                "must rise from above 0 to below the distance, one for each cascade but the last",
            )?;
        }
        require_within("pullback", self.pullback, 0.0..=*LENGTHS.end())?;
        require_within("strength", self.strength, 0.0..=1.0)?;
        for channel in self.tint {
            require_within("tint", channel, 0.0..=1.0)?;
        }
        require(
            (0.0..=90_f32.to_radians()).contains(&self.sunset),
            "sunset",
            "must be from 0° to 90°",
        )?;
        require_within("depth_bias", self.depth_bias, -1000.0..=1000.0)?;
        require_within("normal_bias", self.normal_bias, -1000.0..=1000.0)?;
        require_within("min_length", self.min_length, 0.0..=2.0)?;
        if let Some(longest) = self.max_length {
            require_within("max_length", longest, 0.01..=10_000.0)?;
            let is_in_order = longest >= self.min_length;
            require(is_in_order, "max_length", "must not be under `min_length`")?;
        }
        if let Some(pixels_per_meter) = self.pixel_grid {
            require_within("pixel_grid", pixels_per_meter, 0.01..=10_000.0)?;
        }
        Ok(())
    }
}
