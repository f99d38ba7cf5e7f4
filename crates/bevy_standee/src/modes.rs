//! The core's enums again, since Bevy can reflect only its own crate's types.

use bevy::prelude::*;

/// Each by the name that it has here. Bevy's prelude has an `Alpha` of its own.
mod core_modes {
    pub use standee::{
        Activation, Alpha as SpriteAlpha, Billboard, Caster, Filter, Lookup, Quality, Sampling,
        Side,
    };
}

/// Defines an enum with the variants of the core's, and converts both ways.
macro_rules! reflected_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
        #[reflect(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl From<$name> for core_modes::$name {
            #[inline]
            fn from(mode: $name) -> Self {
                match mode {
                    $($name::$variant => Self::$variant,)*
                }
            }
        }

        impl From<core_modes::$name> for $name {
            fn from(mode: core_modes::$name) -> Self {
                let modes = [$(Self::$variant),*];
                modes.into_iter().find(|&own| mode == own.into()).unwrap_or_default()
            }
        }
    };
}

reflected_enum! {
    /// How a shadow's edge is smoothed.
    Filter {
        /// One texel, with no blending: crisp stepped edges beside pixel art.
        Hard,
        /// 3 × 3 texels.
        #[default]
        Soft,
        /// Sharp at the caster and wider with distance, as the sun's size dictates.
        Pcss,
    }
}

reflected_enum! {
    /// How many samples [`Filter::Pcss`] may take. Too few show as bands in wide penumbrae.
    Quality {
        /// The fewest.
        Low,
        /// Enough for the real sun.
        #[default]
        Medium,
        /// For a large sun or a cut-scene.
        High,
    }
}

reflected_enum! {
    /// When a unique shadow is in use. It always fades in and out, and costs nothing while off.
    Activation {
        /// While the character is near enough and large enough on screen.
        #[default]
        Auto,
        /// Always, at full resolution and ahead of any `Auto` character: for cut-scenes.
        On,
        /// Never.
        Off,
    }
}

reflected_enum! {
    /// How a sprite's card is turned when drawn.
    Billboard {
        /// Vertical, along the camera's right.
        #[default]
        Upright,
        /// Parallel to the screen, but as deep as an upright card, so it doesn't sink into walls.
        Full,
        /// Vertical, facing the entity's +Z: fences and signs.
        Fixed,
        /// Lying on the ground, its bottom edge toward the entity's +Z.
        Flat,
    }
}

reflected_enum! {
    /// What casts a sprite's shadow.
    Caster {
        /// A copy that stands on the sprite's feet and turns to the light: the full silhouette.
        #[default]
        FaceSun,
        /// The card as it is drawn. Right for fixed and flat cards; a billboard thins to a line.
        AsDrawn,
        /// Nothing.
        None,
    }
}

reflected_enum! {
    /// Where a sprite's pixels ask whether the sun reaches them.
    Lookup {
        /// At the matching point on its own caster, which may pierce a wall close by.
        Caster,
        /// At the drawn point, slid toward the sun until it clears its own caster. Shadows on the
        /// sprite line up with those on the ground.
        #[default]
        Drawn,
    }
}

reflected_enum! {
    /// Which way the art faces on screen.
    Side {
        /// Toward the viewer.
        #[default]
        Down,
        /// Toward the viewer's right.
        DownRight,
        /// In profile, to the right.
        Right,
        /// Away, to the right.
        UpRight,
        /// Away from the viewer.
        Up,
        /// Away, to the left.
        UpLeft,
        /// In profile, to the left.
        Left,
        /// Toward the viewer's left.
        DownLeft,
    }
}

reflected_enum! {
    /// How a sprite's pixels are read.
    Sampling {
        /// The nearest pixel. Edges hop from one screen pixel to the next as the sprite moves.
        #[default]
        Nearest,
        /// For pixel art: crisp pixels, whose edges blend over one screen pixel and so move steadily.
        Sharp,
        /// For painted art: filtered, with reductions that Standee makes for the distance.
        Smooth,
    }
}

reflected_enum! {
    /// What the art's alpha does.
    SpriteAlpha {
        /// A pixel shows and casts if its alpha reaches the cutoff.
        #[default]
        Cutout,
        /// A pixel blends with what is behind it, and casts in proportion under a soft filter.
        Blend,
        /// A pixel adds its light to what is behind it, and casts nothing.
        Add,
    }
}
