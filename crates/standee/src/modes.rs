//! The settings that pick one of a few modes.

/// Calls a macro with the definition of each mode. Bevy can reflect only the types of a crate that
/// depends on it, so the plugin defines its own from this same list.
#[doc(hidden)]
#[macro_export]
macro_rules! for_each_mode {
    ($define:ident) => {
        $define! {
            /// How a shadow's edge is smoothed.
            #[non_exhaustive]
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

        $define! {
            /// How many samples [`Filter::Pcss`] may take. Too few show as bands in wide penumbrae.
            #[non_exhaustive]
            Quality {
                /// Up to 48 in a penumbra.
                Low,
                /// Up to 192, which is enough for the real sun.
                #[default]
                Medium,
                /// Up to 512, for a large sun or a cut-scene.
                High,
            }
        }

        $define! {
            /// When a unique shadow is in use. It always fades in and out, and costs nothing while
            /// off.
            #[non_exhaustive]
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

        $define! {
            /// How a sprite's card is turned when drawn.
            #[non_exhaustive]
            Billboard {
                /// Vertical, along the camera's right.
                #[default]
                Upright,
                /// Parallel to the screen, but as deep as an upright card, so it doesn't sink into
                /// walls.
                Full,
                /// Vertical, facing its own heading: fences and signs.
                Fixed,
                /// Lying on the ground, its bottom edge toward its heading.
                Flat,
            }
        }

        $define! {
            /// The shape that casts a sprite's shadow.
            #[non_exhaustive]
            Caster {
                /// A copy that stands on the sprite's feet and turns to the light, so the shadow is
                /// always the full silhouette.
                #[default]
                FaceSun,
                /// The card as it is drawn. Right for fixed and flat cards; a billboard's shadow
                /// thins to a line.
                AsDrawn,
                /// Nothing.
                None,
            }
        }

        $define! {
            /// Whether a mesh casts a shadow, and on what.
            #[non_exhaustive]
            Cast {
                /// It casts its shadow.
                #[default]
                Yes,
                /// It casts nothing.
                No,
                /// It casts, but no camera draws it: a roof that is cut away.
                Only,
                /// It casts on everything but itself, and its model's other such meshes: a toon's face.
                NotOnSelf,
                /// No camera draws it, and it casts on everything but its own model: a first-person
                /// body.
                OnlyOnOthers,
                /// It casts on its own model alone: first-person arms.
                OnSelf,
            }
        }

        $define! {
            /// Where a sprite's pixels ask whether the sun reaches them.
            #[non_exhaustive]
            Lookup {
                /// At the matching point on its own caster, which may pierce a wall close by.
                Caster,
                /// At the drawn point, slid toward the sun until it clears its own caster. Shadows
                /// on the sprite line up with those on the ground.
                #[default]
                Drawn,
            }
        }

        $define! {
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

        $define! {
            /// How a sprite's pixels are read.
            #[non_exhaustive]
            Sampling {
                /// The nearest pixel. Edges hop from one screen pixel to the next as the sprite
                /// moves.
                #[default]
                Nearest,
                /// For pixel art: crisp pixels, whose edges blend over one screen pixel and so move
                /// steadily.
                Sharp,
                /// For painted art: filtered, with smaller copies for the distance.
                Smooth,
            }
        }

        $define! {
            /// What the art's alpha does.
            #[non_exhaustive]
            Alpha {
                /// A pixel shows and casts if its alpha reaches the cutoff.
                #[default]
                Cutout,
                /// A pixel blends with what is behind it, and casts in proportion.
                Blend,
                /// A pixel adds its light to what is behind it, and casts nothing.
                Add,
            }
        }
    };
}

macro_rules! plain_enum {
    ($(#[$attribute:meta])* $name:ident $variants:tt) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum $name $variants
    };
}

for_each_mode!(plain_enum);

impl Cast {
    /// Whether cameras draw it.
    pub fn is_drawn(self) -> bool {
        !matches!(self, Self::Only | Self::OnlyOnOthers)
    }

    /// Whether some of its own model is spared its shadow.
    pub fn spares_any(self) -> bool {
        matches!(self, Self::NotOnSelf | Self::OnlyOnOthers)
    }

    /// Whether it casts nothing on another mesh of its model, or on itself.
    pub fn spares(self, receiver: Self) -> bool {
        self == Self::OnlyOnOthers || (self, receiver) == (Self::NotOnSelf, Self::NotOnSelf)
    }
}
