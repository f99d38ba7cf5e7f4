//! Which pixel of a sprite a ray from the camera meets. It is the twin of `cards.wgsl`, and a
//! rendered test holds the two together.

use glam::{Mat3, Quat, UVec2, Vec2, Vec3};

use crate::{Billboard, Camera, Frame, Lens, SidePlace, Sprite};

/// The sines of 50° and 75°. Looking down between them, a camera goes over from seeing sprites' sides
/// along the line to each, which swings wildly below it, to seeing them along its axis.
const STEEP_VIEW: [f32; 2] = [0.766, 0.966];
/// The sine of 10°. A card is never taken to be nearer edge-on than this, nor the ground.
const LEAST_GLANCE: f32 = 0.17;
/// Steps of depth by which one `order` is in front of the last. A layer is one step, so a character
/// of four layers stays whole.
const ORDER_STEPS: f32 = 4.0;
/// Metres in such a step. In the shaders it is about half a screen pixel.
const LAYER_STEP: f32 = 1e-3;

/// The constants that the shaders share with this file.
pub(crate) fn card_constants_wgsl() -> String {
    let [start, end] = STEEP_VIEW;
    format!(
        "const STND_STEEP_VIEW = vec2f({start:?}, {end:?});
        const STND_LEAST_GLANCE = {LEAST_GLANCE:?};
        const STND_ORDER_STEPS = {ORDER_STEPS:?};\n"
    )
}

/// Where a ray meets a sprite's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteHit {
    /// The point of the card as it is drawn.
    pub world_position: [f32; 3],
    /// The card's unit normal, on the ray's side.
    pub world_normal: [f32; 3],
    /// The distance along the ray at which it hides other things, by its billboard, layer and order.
    pub depth: f32,
    /// The pixel of the atlas that it shows there, which may be clear.
    pub atlas_pixel: [u32; 2],
}

/// A sprite as one camera sees it.
struct Seen {
    frame: u32,
    /// In the world, a metre to the art's right and a metre up it.
    axes: [Vec3; 2],
    /// The metres along those by which this side moves it.
    shift: Vec2,
    layer: f32,
}

impl Sprite {
    /// Where a ray meets its frame, as `camera` sees it. `direction` is a unit vector. Outlines and
    /// shader hooks play no part.
    pub fn hit(
        &self,
        frames: &[Frame],
        camera: &Camera,
        origin: impl Into<[f32; 3]>,
        direction: impl Into<[f32; 3]>,
    ) -> Option<SpriteHit> {
        let (origin, direction) = (Vec3::from(origin.into()), Vec3::from(direction.into()));
        let style = self.style.unwrap_or_default();
        let seen = self.seen_by(camera, frames.len());
        let frame = frames.get(seen.frame as usize)?;
        let from_pivot = origin - Vec3::from(self.position);
        let solved = Mat3::from_cols(seen.axes[0], seen.axes[1], -direction).inverse() * from_pivot;

        let in_art = solved.truncate() - seen.shift;
        let steps = in_art * Vec2::new(1.0, -1.0) / Vec2::from(self.pixel_size());
        let mut in_cell = Vec2::from(self.pivot.unwrap_or(frame.pivot)) + steps;
        if self.flip_y {
            in_cell.y = frame.cell_size[1] as f32 - in_cell.y;
        }
        let pixel = in_cell - UVec2::from(frame.trim_offset).as_vec2();
        let is_inside =
            pixel.cmpge(Vec2::ZERO).all() && pixel.cmplt(UVec2::from(frame.size).as_vec2()).all();
        let is_drawn = self.opacity * style.seen_opacity > 0.0 && !style.cast_only;
        let [right, up] = self.drawn_axes(camera);
        let front = right.cross(up);
        (is_inside && is_drawn && solved.z > 0.0).then(|| SpriteHit {
            world_position: (origin + direction * solved.z).into(),
            world_normal: (front * -front.dot(direction).signum()).into(),
            depth: match style.is_marker {
                true => 0.0,
                false => self.depth_along(camera, from_pivot, direction, solved.z, seen.layer),
            },
            atlas_pixel: frame.atlas_pixel(pixel.as_uvec2()).into(),
        })
    }

    /// Where `camera` sees a point of its art, at the depth that the art has there. `offset` is in
    /// metres right and up from where it stands, before any mirroring or turning.
    pub fn point_seen(&self, frames: &[Frame], camera: &Camera, offset: [f32; 2]) -> [f32; 3] {
        let seen = self.seen_by(camera, frames.len());
        let offset = Vec2::from(offset) + seen.shift;
        let drawn = seen.axes[0] * offset.x + seen.axes[1] * offset.y;
        let direction = match camera.lens {
            Lens::Perspective { .. } => Vec3::from(self.position) + drawn - camera.position,
            _ => camera.forward,
        };
        let direction = direction.normalize_or(camera.forward);
        let depth = self.depth_along(camera, drawn, direction, 0.0, seen.layer);
        (Vec3::from(self.position) + drawn + direction * depth).into()
    }

    fn seen_by(&self, camera: &Camera, frame_count: usize) -> Seen {
        let style = self.style.unwrap_or_default();
        let turns = !self.billboard.is_placed();
        let (mut frame, mut side_mirror, mut place) = (self.frame, 1.0, SidePlace::default());
        let flip = if self.flip_x { -1.0 } else { 1.0 };
        if let Some(sides) = self.directions_within(frame_count).filter(|_| turns) {
            let turn = flip * (self.yaw - self.azimuth_seen(camera, sides.is_along_view_axis()));
            let (offset, is_mirrored) = sides.pick(turn);
            (frame, side_mirror) = (frame + offset, if is_mirrored { -1.0 } else { 1.0 });
            place = style.side_places.on(sides.side_at(turn));
        }
        let depth = (Vec3::from(self.position) - camera.position).dot(camera.forward);
        let height = style.screen_height.filter(|_| style.is_marker);
        let scale = height.map_or(1.0, |height| 2.0 * camera.lens.half_height_at(depth) / height);
        let ([right, up], mirror) = (self.drawn_axes(camera), flip * side_mirror);
        let bent = [mirror * Vec2::X, Vec2::Y].map(|axis| scale * style.bend(axis, mirror));
        Seen {
            frame,
            axes: bent.map(|bent| right * bent.x + up * bent.y),
            shift: Vec2::from(place.offset.map(f32::from))
                * Vec2::new(side_mirror, 1.0)
                * Vec2::from(self.pixel_size()),
            layer: if place.layer == 0 { self.layer.into() } else { place.layer.into() },
        }
    }

    fn drawn_axes(&self, camera: &Camera) -> [Vec3; 2] {
        let heading = Quat::from_rotation_y(self.yaw);
        let pitch = self.style.map_or(0.0, |style| style.pitch);
        match self.billboard {
            Billboard::Upright => [camera.level_right(), Vec3::Y],
            Billboard::Full => [camera.axes()[0].into(), camera.axes()[1].into()],
            Billboard::Fixed => {
                [Vec3::X, Vec3::Y].map(|axis| heading * Quat::from_rotation_x(pitch) * axis)
            }
            Billboard::Flat => [Vec3::X, Vec3::NEG_Z].map(|axis| heading * axis),
        }
    }

    /// The azimuth from which a camera sees its sides.
    fn azimuth_seen(&self, camera: &Camera, is_along_view_axis: bool) -> f32 {
        let right = camera.level_right();
        let mut azimuth = camera.azimuth();
        if matches!(camera.lens, Lens::Perspective { .. }) && !is_along_view_axis {
            let to_camera = Vec3::from(camera.position()) - Vec3::from(self.position);
            let off_axis = to_camera.dot(right).atan2(to_camera.dot(right.cross(Vec3::Y)));
            let ([start, end], descent) = (STEEP_VIEW, -camera.axes()[2][1]);
            let share = ((end - descent) / (end - start)).clamp(0.0, 1.0);
            azimuth += off_axis * share * share * (3.0 - 2.0 * share);
        }
        azimuth
    }

    fn depth_along(
        &self,
        camera: &Camera,
        from_pivot: Vec3,
        direction: Vec3,
        drawn: f32,
        layer: f32,
    ) -> f32 {
        let style = self.style.unwrap_or_default();
        let (mut depth, mut drop) = (drawn, style.over_ground);
        if self.billboard == Billboard::Full {
            let upright = camera.level_right().cross(Vec3::Y);
            let normal = upright - direction * (LEAST_GLANCE + upright.dot(direction)).max(0.0);
            depth = -from_pivot.dot(normal) / direction.dot(normal);
            drop /= camera.axes()[1][1].max(LEAST_GLANCE);
        }
        let lies_on_ground = self.billboard == Billboard::Flat || drop > 0.0;
        let steps = layer + f32::from(lies_on_ground) + ORDER_STEPS * f32::from(style.order);
        depth - drop / (-direction.y).max(LEAST_GLANCE) - steps * LAYER_STEP - style.depth_offset
    }
}
