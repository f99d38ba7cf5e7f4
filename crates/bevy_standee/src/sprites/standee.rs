//! The sprite's component.

use bevy::asset::HandleTemplate;
use bevy::camera::visibility::NoCpuCulling;
use bevy::ecs::template::OptionTemplate;
use bevy::image::TextureAtlasTemplate;
use bevy::prelude::*;

use crate::base::components::templated;
use crate::base::modes::{Billboard, Caster, Lookup, Side};

templated! {
    /// A cut-out card that stands in the 3D world, is lit by its lights, and casts and receives
    /// shadows. The fields that it shares with Bevy's `Sprite` work the same way.
    ///
    /// Its [`Transform`] gives where its pivot stands, its scale along X and Y, and its heading: the
    /// way that its +Z points. Tilt is ignored, unless a [`SpritePose`](crate::SpritePose) asks for it.
    /// It obeys [`Visibility`], `VisibilityRange`, `RenderLayers`, `NotShadowCaster` and
    /// `NotShadowReceiver`. One whose image or frame is missing, or whose transform isn't finite, is not
    /// drawn.
    #[derive(Component, Clone, Debug, PartialEq, Reflect)]
    #[reflect(Component, Clone, Debug, Default, PartialEq)]
    #[type_path = "bevy_standee::sprite"]
    // Sprites are culled in chunks, so testing each against each camera would be wasted.
    #[require(Transform, Visibility, NoCpuCulling)]
    pub struct Standee as StandeeTemplate {
        /// The art. It is read as pixel art and cut out at half alpha, unless a
        /// [`SpriteArt`](crate::SpriteArt) says otherwise.
        pub image: Handle<Image> => HandleTemplate<Image>,
        /// The frame to show, if the image is a sheet.
        pub texture_atlas: Option<TextureAtlas> => OptionTemplate<TextureAtlasTemplate>,
        /// Multiplies the art, and above 1 brightens it. Alpha fades it and, under a soft filter, its shadow.
        pub color: Color,
        /// Mirrors it about the pivot.
        pub flip_x: bool,
        /// Turns it upside down within its frame.
        pub flip_y: bool,
        /// Default 16.
        pub pixels_per_meter: f32,
        /// The point that stands on the entity's position, in pixels from the frame's top left.
        /// `None` is the middle of the bottom edge.
        pub pivot: Option<Vec2>,
        /// How it is turned when drawn.
        pub billboard: Billboard,
        /// What casts its shadow. `None` picks [`Caster::FaceSun`] for a card that turns to the
        /// camera, and [`Caster::AsDrawn`] for a fixed or flat one.
        pub caster: Option<Caster>,
        /// Where it receives shadows.
        pub lookup: Lookup,
        /// The sides that its sheet shows. The camera and the sun each get the one that they see.
        pub directions: Option<Directions>,
        /// Above 0, it makes this sprite a layer of its parent, such as armour or a hat. They cast
        /// their union and never shade each other, and higher layers draw over lower ones. It follows
        /// its parent wherever its own settings are the defaults, unless a
        /// [`SpriteLayer`](crate::SpriteLayer) says otherwise. Its transform moves and turns it within
        /// the parent's card.
        pub layer: u8,
        /// Normals laid out like the image, +Y up. Load it with `is_srgb` off.
        pub normal_map: Option<Handle<Image>> => OptionTemplate<HandleTemplate<Image>>,
        /// Shows the art's own colours whatever the light. It still casts.
        pub unlit: bool,
    }
}

impl Default for Standee {
    fn default() -> Self {
        Self {
            image: Handle::default(),
            texture_atlas: None,
            color: Color::WHITE,
            flip_x: false,
            flip_y: false,
            pixels_per_meter: standee::Sprite::new(Vec3::ZERO).pixels_per_meter,
            pivot: None,
            billboard: default(),
            caster: None,
            lookup: default(),
            directions: None,
            layer: 0,
            normal_map: None,
            unlit: false,
        }
    }
}

impl Standee {
    /// An upright sprite that shows a whole image.
    pub fn from_image(image: Handle<Image>) -> Self {
        Self { image, ..default() }
    }

    /// An upright sprite that shows one frame of a sheet.
    pub fn from_atlas_image(image: Handle<Image>, atlas: TextureAtlas) -> Self {
        Self { image, texture_atlas: Some(atlas), ..default() }
    }

    #[inline]
    pub(crate) fn to_sprite(&self, transform: &GlobalTransform) -> standee::Sprite {
        let axes = transform.affine().matrix3;
        let is_fixed = matches!(self.billboard, Billboard::Fixed | Billboard::Flat);
        let color = self.color.to_linear();
        let mut sprite = standee::Sprite::new(transform.translation());
        let index = self.texture_atlas.as_ref().map_or(0, |atlas| atlas.index);
        sprite.frame = index.try_into().unwrap_or(u32::MAX);
        sprite.pixels_per_meter = self.pixels_per_meter;
        let upright = if axes.y_axis.y < 0.0 { -1.0 } else { 1.0 };
        sprite.scale = [
            axes.x_axis.length() * upright * axes.determinant().signum(),
            axes.y_axis.length() * upright,
        ];
        sprite.pivot = self.pivot.map(Into::into);
        (sprite.flip_x, sprite.flip_y) = (self.flip_x, self.flip_y);
        (sprite.color, sprite.opacity) = (color.to_f32_array_no_alpha(), color.alpha);
        sprite.billboard = self.billboard.into();
        if is_fixed || self.directions.is_some() {
            sprite.yaw = axes.z_axis.x.atan2(axes.z_axis.z);
        }
        sprite.caster = self.caster.map(Into::into);
        sprite.lookup = self.lookup.into();
        sprite.directions = self.directions.and_then(Directions::to_core);
        sprite.layer = self.layer;
        sprite
    }
}

/// The sides that a sheet shows, `stride` frames apart from the [`TextureAtlas::index`] on. A
/// missing side is served by its mirror image, or else by the nearest side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Clone, Debug, PartialEq)]
pub struct Directions {
    order: [Option<Side>; 8],
    stride: u32,
    #[reflect(default)]
    is_along_view_axis: bool,
}

impl Directions {
    /// For a layer that shows one frame from every side, though its parent has directions.
    pub const NONE: Self = Self { order: [None; 8], stride: 1, is_along_view_axis: false };

    /// A sheet with the sides in `order`. If it names a side twice, or `stride` is 0, the sprite
    /// shows its own frame from every side.
    pub fn new(order: impl IntoIterator<Item = Side>, stride: u32) -> Self {
        let mut sides = order.into_iter().fuse();
        Self { order: std::array::from_fn(|_| sides.next()), stride, is_along_view_axis: false }
    }

    /// By default a perspective camera sees the side on the line from the sprite to it. With true,
    /// it sees the side that faces along its axis, wherever the sprite stands.
    #[must_use]
    pub fn along_view_axis(self, is_along_view_axis: bool) -> Self {
        Self { is_along_view_axis, ..self }
    }

    /// These sides, seen as any `older` ones were.
    #[cfg(feature = "sheets")]
    pub(crate) fn from_core(sides: standee::Directions, older: Option<Self>) -> Self {
        let is_along_view_axis = older.is_some_and(|older| older.is_along_view_axis);
        Self::new(sides.order().map(Into::into), sides.stride()).along_view_axis(is_along_view_axis)
    }

    fn to_core(self) -> Option<standee::Directions> {
        self.order[0]?;
        let count = self.order.iter().map_while(|side| *side).count();
        let order = self.order.map(|side| side.unwrap_or_default().into());
        standee::Directions::new(&order[..count], self.stride)
            .inspect_err(|error| warn_once!("A sprite's `Directions` are ignored: {error}."))
            .ok()
            .map(|directions| directions.along_view_axis(self.is_along_view_axis))
    }
}
