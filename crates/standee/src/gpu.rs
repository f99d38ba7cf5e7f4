//! The structs that the [`wgsl`](crate::wgsl) reads, for hosts to upload.
//!
//! Each has the layout of the WGSL struct of the same name, with `Standee` or `Stnd` in front and
//! without `Data`. The fields are described there.

mod bands;
mod casting;
mod fields;
pub mod gl;
mod maps;
mod pages;
mod quads;
mod sprites;
mod table;

use glam::{Vec2, Vec3};

pub use crate::chunks::{Spread, SpriteChunks};
pub use crate::depth_pass::DepthPass;
#[doc(hidden)]
pub use crate::overlays::{Overlaid, Overlays, Texels};
pub use crate::packer::Packer;
pub use crate::peaks::PeakCells;
pub use crate::tile::Tile;
pub use crate::walls::CutData;
pub(crate) use bands::BANDS;
pub use bands::BandData;
pub use casting::CastingData;
#[doc(hidden)]
pub use fields::{Field, FieldType, Scalar, Shared};
pub use maps::MapData;
pub use pages::changed_slots;
pub use quads::{Quad, index_range, quad_of};
pub use sprites::{FrameData, MeshCardData, SpriteData, StyleData};
pub use table::{Table, TablePatch};

use crate::sun_maps::FADE_START;
use crate::{Blob, Plan, Role};

crate::shared_struct! {
    /// The sun, as the lookup needs it.
    pub struct SunData as StandeeSun {
        toward_sun: Vec3,
        strength: f32,
        tint: Vec3,
        spread: f32,
        fade_center: Vec3,
        fade_end: f32,
        cookie_offset: Vec2,
        cookie_tiles_per_meter: f32,
        pixel_grid: f32,
        depth_bias: f32,
        normal_bias: f32,
        map_count: u32,
        blob_count: u32,
        fade_start: f32,
        daylight: f32,
        outside_count: u32,
        _padding: f32,
    }
}

impl SunData {
    /// The sun of a plan.
    pub fn new(plan: &Plan) -> Self {
        let (sun, shadow) = (&plan.sun, &plan.sun.shadow);
        Self {
            toward_sun: Vec3::from(sun.toward_sun).normalize(),
            strength: shadow.strength,
            tint: shadow.tint.into(),
            spread: sun.spread(),
            fade_center: plan.shadowed.0,
            fade_start: plan.shadowed.1 * FADE_START,
            fade_end: plan.shadowed.1,
            cookie_offset: sun.cookie.map_or(Vec2::ZERO, |cookie| cookie.offset.into()),
            cookie_tiles_per_meter: sun.cookie.map_or(0.0, |cookie| 1.0 / cookie.size),
            pixel_grid: shadow.pixel_grid.unwrap_or(0.0),
            depth_bias: shadow.depth_bias,
            normal_bias: shadow.normal_bias,
            map_count: plan.serving_maps().count() as u32,
            blob_count: plan.blobs.len() as u32,
            daylight: sun.daylight(),
            outside_count: plan
                .maps
                .iter()
                .filter(|map| matches!(map.role, Role::Outside { .. }))
                .count() as u32,
            _padding: 0.0,
        }
    }
}

crate::shared_struct! {
    /// A blob.
    pub struct BlobData as StndBlob {
        position: Vec3,
        radius: f32,
        reach: f32,
        strength: f32,
        _padding: [f32; 2],
    }
}

impl BlobData {
    /// Packs a blob.
    pub fn new(blob: &Blob) -> Self {
        Self {
            position: blob.position.into(),
            radius: blob.radius,
            reach: blob.reach,
            strength: blob.strength.min(1.0),
            _padding: [0.0; 2],
        }
    }
}

crate::shared_struct! {
    /// What turns sprites to the camera and the sun.
    pub struct StanceData as StandeeStance {
        camera_position: Vec3,
        half_height_at_camera: f32,
        camera_right: Vec3,
        half_height_per_meter: f32,
        camera_up: Vec3,
        min_length: f32,
        level_right: Vec3,
        caster_mirror: f32,
        toward_sun: Vec3,
        camera_azimuth: f32,
        level_toward_sun: Vec3,
        sun_azimuth: f32,
        caster_up: Vec3,
        _padding: f32,
    }
}

impl StanceData {
    /// Its sun's [`min_length`](crate::SunShadow::min_length), by which lamps' casters lean too.
    pub fn min_length(&self) -> f32 {
        self.min_length
    }

    /// The camera and sun of a plan.
    pub fn new(plan: &Plan) -> Self {
        let (camera, toward_sun) = (&plan.camera, Vec3::from(plan.sun.toward_sun));
        let (level_right, facing) = (camera.level_right(), plan.sun.facing());
        let half_height_at_camera = camera.lens.half_height_at(0.0);
        Self {
            camera_position: camera.position,
            half_height_at_camera,
            camera_right: camera.right,
            half_height_per_meter: camera.lens.half_height_at(1.0) - half_height_at_camera,
            camera_up: camera.up,
            min_length: plan.sun.shadow.min_length,
            level_right,
            caster_mirror: plan.caster_mirror(),
            toward_sun: toward_sun.normalize(),
            camera_azimuth: camera.azimuth(),
            level_toward_sun: facing.front,
            sun_azimuth: facing.front.x.atan2(facing.front.z),
            caster_up: facing.up,
            _padding: 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wgsl::tests::wgsl_layout;

    #[test]
    fn layouts_match_the_shaders() {
        assert_fields_match::<SunData>();
        assert_fields_match::<MapData>();
        assert_fields_match::<BlobData>();
        assert_fields_match::<StanceData>();
        assert_fields_match::<MeshCardData>();
    }

    fn assert_fields_match<T: Shared>() {
        let fields = T::fields().map(|field| (field.name.to_owned(), field.offset));
        let layout: Vec<_> = fields.chain([("size".into(), size_of::<T>())]).collect();
        assert_eq!(wgsl_layout(T::WGSL_NAME), layout);
    }
}
