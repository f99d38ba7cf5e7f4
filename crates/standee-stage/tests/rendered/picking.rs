//! `Sprite::hit` on the CPU, against the shaders that draw a sprite.

use glam::{Mat4, Vec2, Vec3};
use standee::{Billboard, Camera, Directions, Frame, Lens, Shot, Side, Sprite};

use crate::library::{Renderer, SIDE, sun};

const FOV_Y: f32 = 0.9;
const VIEW_HEIGHT: f32 = 5.0;
/// Pixels by which the rasteriser may move an edge.
const ROUNDING: f32 = 1.0 / 32.0;

/// Draws the atlas's pixel that each of the picture's shows.
fn shader(clip_from_world: Mat4) -> String {
    let numbers = clip_from_world.to_cols_array().map(|number| format!("{number:?}"));
    let own = format!(
        "@vertex
        fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> StandeeSpriteVertex {{
            return sprite_vertex(index, instance, mat4x4f({}));
        }}
        @fragment
        fn fragment(in: StandeeSpriteVertex) -> @location(0) vec4f {{
            return vec4f(vec2f(standee_atlas_texel(in.art, in.pixel)) / 255.0, 0.0, 1.0);
        }}",
        numbers.join(", ")
    );
    standee_wgpu::lookup_wgsl(0) + &standee_wgpu::styled_sprite_wgsl(1, &Default::default()) + &own
}

/// Every billboard at every heading, well off the camera's axis, with the rest mixed in.
fn sprite(index: usize) -> Sprite {
    use Billboard::{Fixed, Flat, Full, Upright};
    use Side::{Down, DownRight, Left, Up, UpLeft};
    let mut sprite = Sprite::new([[-1.3, 1.1, 0.2][index % 3], 0.0, 0.4]);
    sprite.billboard = [Upright, Full, Fixed, Flat][index % 4];
    (sprite.yaw, sprite.pixels_per_meter) = (0.37 * index as f32, 6.0);
    (sprite.flip_x, sprite.flip_y) = (index % 5 < 2, index % 7 == 3);
    sprite.pivot = (index % 11 < 3).then_some([2.25, 9.0]);
    let sides = Directions::new(&[Down, DownRight, Left, UpLeft, Up], 1).unwrap();
    sprite.directions = Some(sides.along_view_axis(index % 13 < 3));
    if index % 9 < 4 {
        let style = sprite.style_mut();
        (style.roll, style.shear, style.pitch) = (0.4, -0.2, 0.5);
    }
    sprite
}

#[test]
fn a_ray_hits_the_pixel_that_is_drawn() {
    let mut frames = Frame::grid([12, 12], 5, 1);
    frames[1] = frames[1].cropped([1, 2], [9, 10]);
    (frames[2].rotated, frames[2].size, frames[2].trim_offset) = (true, [8, 10], [3, 1]);
    let mut renderer = Renderer::new(&frames);
    let perspective = Lens::Perspective { fov_y: FOV_Y };
    let orthographic = Lens::Orthographic { height: VIEW_HEIGHT };
    // The second looks down by 62°, where the line to a sprite is giving way to the camera's axis.
    for (eye, lens) in [
        (Vec3::new(2.0, 2.5, 4.5), perspective),
        (Vec3::new(-1.5, 4.7, 2.0), perspective),
        (Vec3::new(4.0, 4.0, -3.0), orthographic),
    ] {
        let camera = Camera::looking_at(eye, Vec3::ZERO, lens, 1.0);
        let half = VIEW_HEIGHT / 2.0;
        let clip_from_view = match lens {
            Lens::Perspective { .. } => Mat4::perspective_rh(FOV_Y, 1.0, 0.5, 20.0),
            Lens::Orthographic { .. } => Mat4::orthographic_rh(-half, half, -half, half, 0.5, 20.0),
        };
        let clip_from_world = clip_from_view * Mat4::look_at_rh(eye, Vec3::ZERO, Vec3::Y);
        let world_from_clip = clip_from_world.inverse();
        let pipeline = renderer.pipeline(shader(clip_from_world));
        renderer.draw_maps(Shot::new(&camera, &sun([0.0, 1.0, 0.0])));
        let mut pixels_shown = 0;
        for sprite in (0..160).map(sprite) {
            renderer.batch.set(&[sprite]).unwrap();
            let hit_at = |pixel: Vec2| {
                let clip = (2.0 * pixel / SIDE as f32 - 1.0) * Vec2::new(1.0, -1.0);
                let [near, far] =
                    [0.0, 1.0].map(|z| world_from_clip.project_point3(clip.extend(z)));
                let hit = sprite.hit(&frames, &camera, near, (far - near).normalize());
                hit.map(|hit| hit.atlas_pixel)
            };
            for (x, y, color) in renderer.picture(&pipeline).enumerate_pixels() {
                let drawn = (color[3] > 0).then(|| [color[0], color[1]].map(u32::from));
                pixels_shown += usize::from(drawn.is_some());
                let middle = Vec2::new(x as f32, y as f32) + 0.5;
                let nudges =
                    (0..9).map(|step| Vec2::new((step % 3 - 1) as f32, (step / 3 - 1) as f32));
                assert!(
                    nudges.map(|nudge| hit_at(middle + ROUNDING * nudge)).any(|hit| hit == drawn),
                    "pixel {x}, {y} from {eye} shows {drawn:?}, not {:?}, of {sprite:?}",
                    hit_at(middle)
                );
            }
        }
        assert!(pixels_shown > 20_000, "{pixels_shown}");
    }
}
