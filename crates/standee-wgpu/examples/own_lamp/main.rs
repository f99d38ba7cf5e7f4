//! A renderer with a spot light and a shadow map of its own, in which sprites cast and receive. The
//! one that carries the lamp doesn't cast for it. It writes `own_lamp.png`.

#[path = "../own_renderer/plumbing.rs"]
mod plumbing;

use glam::{Mat4, Vec3};
use standee::{Camera, Frame, Lens, Planner, Shot, Sprite, Sun};
use standee_wgpu::{Shadows, SpriteBatch};

use crate::plumbing::{Gpu, Mesh, SIZE, Stages};

const EYE: Vec3 = Vec3::new(0.0, 6.0, 9.0);
const FOV_Y: f32 = 0.7;
const LAMP: Vec3 = Vec3::new(-2.7, 1.8, 0.0);
/// The lamp shines through the first, who carries it. The third stands in the second's shadow.
const FEET: [Vec3; 3] =
    [Vec3::new(-2.5, 0.0, 0.0), Vec3::new(-0.5, 0.0, 0.0), Vec3::new(2.0, 0.0, 0.0)];
const BEARER: usize = 0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    render()?.save("own_lamp.png")?;
    println!("Wrote own_lamp.png");
    Ok(())
}

fn clip_from_world() -> Mat4 {
    Mat4::perspective_rh(FOV_Y, 1.0, 0.1, 100.0) * Mat4::look_at_rh(EYE, Vec3::ZERO, Vec3::Y)
}

fn render() -> Result<image::RgbaImage, Box<dyn std::error::Error>> {
    let gpu = Gpu::new(standee_wgpu::OPTIONAL_FEATURES)?;
    let floor = Mesh::floor_and_ball(&gpu, Vec3::NEG_Y * 9.0);
    // From a point's offset from the lamp, which stays precise far from the origin.
    let clip_from_lamp = Mat4::perspective_rh(2.0, 1.0, 0.05, 30.0)
        * Mat4::look_to_rh(Vec3::ZERO, Vec3::new(1.0, -0.5, 0.0), Vec3::Y);
    let (view_layout, view) =
        gpu.uniform([clip_from_world(), clip_from_lamp, Mat4::from_translation(LAMP)]);

    let mut shadows = Shadows::new(&gpu.device, &gpu.queue);
    let mut sprites =
        SpriteBatch::new(&shadows, &gpu.figure_texture(), &[Frame::new([0, 0], [16, 32])]);
    sprites.set(&FEET.map(Sprite::new))?;
    let source =
        standee_wgpu::lookup_wgsl(1) + &standee_wgpu::sprite_wgsl(2) + include_str!("lamp.wgsl");

    // The plan turns the sprites, so it is needed at night too. A sun that has set draws no map.
    let camera = Camera::looking_at(EYE, Vec3::ZERO, Lens::Perspective { fov_y: FOV_Y }, 1.0);
    let mut planner = Planner::default();
    let plan = planner.plan(Shot::new(&camera, &Sun::new(Vec3::NEG_Y)));
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    shadows.draw(&mut encoder, plan, [&sprites], |_, _| ())?;

    let layouts = [&view_layout, shadows.lookup_layout(), shadows.sprite_layout()];
    let casters = gpu.pipeline(source.clone(), &layouts, Stages::CardCaster);
    let (map_layout, map) = gpu.depth_map(&mut encoder, |pass| {
        pass.set_bind_group(0, &view, &[]);
        pass.set_bind_group(1, shadows.bind_group(), &[]);
        pass.set_pipeline(&casters);
        sprites.draw_except(pass, 2, &[BEARER]);
    });

    let layouts = [layouts[0], layouts[1], layouts[2], &map_layout];
    let [cards, meshes] =
        [Stages::Card, Stages::Mesh].map(|stages| gpu.pipeline(source.clone(), &layouts, stages));
    gpu.picture(encoder, SIZE, |pass| {
        pass.set_bind_group(0, &view, &[]);
        pass.set_bind_group(1, shadows.bind_group(), &[]);
        pass.set_bind_group(3, &map, &[]);
        pass.set_pipeline(&cards);
        sprites.draw(pass, 2);
        pass.set_pipeline(&meshes);
        floor.draw(pass);
    })
}

#[test]
fn all_but_the_bearer_cast_and_none_darkens_itself() {
    let picture = render().unwrap();
    let is_lit = |point: Vec3| {
        let clip = clip_from_world().project_point3(point);
        picture[[clip.x, -clip.y].map(|at| ((at + 1.0) / 2.0 * SIZE as f32) as u32).into()][0] > 100
    };
    assert!(is_lit(Vec3::new(-1.4, 0.0, 0.0)) && !is_lit(Vec3::new(0.8, 0.0, 0.2)));
    for side in [-0.2, 0.2] {
        let chest = Vec3::new(side, 0.6, 0.0);
        assert!(is_lit(FEET[1] + chest) && !is_lit(FEET[2] + chest), "{side}");
    }
}
