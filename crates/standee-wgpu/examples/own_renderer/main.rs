//! A renderer with its own device, meshes and toon shader, which adds Standee's shadows: the sun's
//! map, a sprite, and a map of its own for the statue. It writes `own_renderer.png`.
//!
//! Every line that is there for shadows is in this file; `plumbing.rs` is plain wgpu.

mod plumbing;

use glam::{Mat4, Vec3};
use standee::{Aabb, Camera, Character, Focus, Frame, Lens, Planner, Shot, Sprite, Sun, Wall};
use standee_wgpu::{LookupPipelines, Shadows, SpriteBatch};

use crate::plumbing::{Gpu, Mesh, SIZE, Stages};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    render()?.save("own_renderer.png")?;
    println!("Wrote own_renderer.png");
    Ok(())
}

fn clip_from_world(eye: Vec3, fov_y: f32) -> Mat4 {
    Mat4::perspective_rh(fov_y, 1.0, 0.1, 100.0) * Mat4::look_at_rh(eye, Vec3::Y, Vec3::Y)
}

const EYE: Vec3 = Vec3::new(0.0, 5.0, 8.0);
const FOV_Y: f32 = 0.7;

fn render() -> Result<image::RgbaImage, Box<dyn std::error::Error>> {
    let gpu = Gpu::new(standee_wgpu::OPTIONAL_FEATURES)?;
    let statue = Aabb::new([1.0, 0.0, -0.5], [2.0, 2.0, 0.5]);
    let mesh = Mesh::floor_and_ball(&gpu, statue.center().into());
    let (camera_layout, camera_group) = gpu.uniform(clip_from_world(EYE, FOV_Y));

    // Once: the shadows, the meshes that sprites' shadows mustn't pass through, a batch of sprites,
    // and pipelines whose shaders start with Standee's.
    let mut planner = Planner::default();
    let mut shadows = Shadows::new(&gpu.device, &gpu.queue);
    shadows.walls().insert(0, Wall::new(mesh.triangles.iter().copied()));
    let mut sprites =
        SpriteBatch::new(&shadows, &gpu.figure_texture(), &[Frame::new([0, 0], [16, 32])]);
    let casters = gpu.pipeline(
        standee_wgpu::caster_wgsl() + include_str!("caster.wgsl"),
        &[shadows.caster_layout()],
        Stages::DepthOnly(shadows.caster_primitive_state(), shadows.caster_depth_state()),
    );
    let mut lit = LookupPipelines::new(1);

    // Every frame: say what is where, and draw the maps...
    sprites.set(&[Sprite::new([-1.0, 0.0, 0.0])])?;
    let camera = Camera::looking_at(EYE, Vec3::Y, Lens::Perspective { fov_y: FOV_Y }, 1.0);
    let sun = Sun::new([1.0, 1.0, 0.4]);
    let characters = [Character::new(1, Focus::Bounds(statue), Default::default())];
    // A game passes the time since its last frame, by the real clock.
    let shot = Shot::new(&camera, &sun).delta_seconds(1.0 / 60.0);
    let plan = planner.plan(shot.characters(&characters));
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    shadows.draw(&mut encoder, plan, [&sprites], |pass, _view| {
        pass.set_pipeline(&casters);
        mesh.draw(pass);
    })?;

    // ...then bind them in the main pass. Its pipelines are made again only if a plan needs more.
    let [meshes, cards] = lit.get(&shadows, |lookup_wgsl| {
        let toon = lookup_wgsl + &standee_wgpu::sprite_wgsl(2) + include_str!("toon.wgsl");
        let layouts = [&camera_layout, shadows.lookup_layout(), shadows.sprite_layout()];
        [
            gpu.pipeline(toon.clone(), &layouts[..2], Stages::Mesh),
            gpu.pipeline(toon, &layouts, Stages::Card),
        ]
    });
    gpu.picture(encoder, SIZE, |pass| {
        pass.set_bind_group(0, &camera_group, &[]);
        pass.set_bind_group(1, shadows.bind_group(), &[]);
        pass.set_pipeline(meshes);
        mesh.draw(pass);
        pass.set_pipeline(cards);
        sprites.draw(pass, 2);
    })
}

#[test]
fn the_sprite_and_the_statue_shade_the_floor() {
    let picture = render().unwrap();
    let green_at = |point: Vec3| {
        let clip = clip_from_world(EYE, FOV_Y).project_point3(point);
        picture[[clip.x, -clip.y].map(|at| ((at + 1.0) / 2.0 * SIZE as f32) as u32).into()][1]
    };
    let on_floor = |caster: Vec3| caster - Vec3::new(1.0, 1.0, 0.4) * caster.y;
    let sunlit = green_at(Vec3::new(0.0, 0.0, 2.0));
    for caster in [Vec3::new(-1.0, 1.0, 0.0), Vec3::new(1.5, 1.0, 0.0)] {
        assert!(green_at(on_floor(caster)) < sunlit - 40, "{caster}");
        assert_eq!(green_at(on_floor(caster + Vec3::Z)), sunlit, "{caster}");
    }
}
