//! How a part takes part in light and shadow.

use std::sync::Arc;

use standee::Cast;

use crate::Texture;

/// How a [`Part`](crate::Part) takes part in light and shadow, beyond what its material says.
#[derive(Clone, Debug, PartialEq)]
pub struct Finish {
    /// What it casts.
    pub cast: Cast,
    /// Whether shadows fall on it. Default true.
    pub receives: bool,
    /// Overrules [what its form and material say](crate::Part::casts_from_behind).
    pub casts_from_behind: Option<bool>,
    /// Whether it is drawn blended and casts in proportion to its alpha, in place of being cut out.
    pub blends: bool,
    /// Multiplies its alpha while it blends. Default 1.
    pub opacity: f32,
    /// Its shading, if that is VRM's MToon.
    pub toon: Option<Arc<Toon>>,
}

impl Finish {
    /// What its alpha is multiplied by.
    pub fn alpha_factor(&self) -> f32 {
        if self.blends { self.opacity } else { 1.0 }
    }

    /// Whether the views of shadows show it. They cut out at half alpha whatever blends.
    pub fn is_in_shadow_views(&self) -> bool {
        self.cast.is_drawn() && self.alpha_factor() >= 0.5
    }
}

impl Default for Finish {
    fn default() -> Self {
        Self {
            cast: Cast::Yes,
            receives: true,
            casts_from_behind: None,
            blends: false,
            opacity: 1.0,
            toon: None,
        }
    }
}

/// Two colours, with a short ramp between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Toon {
    /// Linear. It takes the place of the material's colour where a light doesn't reach.
    pub shade_color: [f32; 3],
    /// Multiplies that, at the material's own texture coordinates.
    pub shade_texture: Option<Texture>,
    /// The cosines of a light's angle at which the shade starts and ends its turn to the colour.
    pub ramp: [f32; 2],
}
