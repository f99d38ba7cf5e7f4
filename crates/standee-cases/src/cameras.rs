//! Games' cameras, with nothing set.

use glam::Vec3;

use crate::models::Piece;
use crate::picture::{assert_near, is_mostly};
use crate::set::toward;
use crate::{Host, Set, art};

/// A quarter of the default, so that small pictures can show the texels.
const RESOLUTION: u32 = 512;
const SIZE: [u32; 2] = [256, 144];

/// A wide plain at `height`, with the hero at the origin above it, and no `distance`.
fn open_country(height: f32) -> Set {
    Set::with_hero()
        .set(format!("sun.shadow={{ resolution = {RESOLUTION} }}"))
        .set("mesh.0.size=[4000, 4000]")
        .set(format!("mesh.0.position=[0, {height}, 0]"))
        .set(format!("sprite.0.position=[0, {height}, 0]"))
        .sun(115.0, 30.0)
        .size(SIZE)
}

/// One map around the target is metres to the texel at eye level, or misses raised ground.
pub fn any_camera_has_sharp_shadows_nearby(host: &mut dyn Host) {
    // Bevy's first cascade is 17 m across, for a 45° view.
    let bevys_texel = 17.0 / RESOLUTION as f32;
    // Each camera's place, and its line of sight.
    let cameras = [
        ("top-down", [-1.0, 8.0, 1.0], [0.0, -8.0, -0.5]),
        ("three-quarter", [0.0, 4.0, 5.5], [-0.5, -4.0, -5.5]),
        ("side-on", [-1.0, 2.5, 7.0], [0.0, -0.9, -7.0]),
        ("over the shoulder", [0.7, 2.2, 4.0], [-3.0, -6.0, -20.0]),
        ("first-person", [-1.0, 1.7, 5.5], [0.0, -1.7, -1000.0]),
    ];
    for (index, (name, position, sight)) in cameras.into_iter().enumerate() {
        for height in [0.0, [30.0, -200.0][index % 2]] {
            let (position, sight) = (Vec3::from(position) + height * Vec3::Y, Vec3::from(sight));
            // Nearer, since hosts place the near plane by the target.
            let sight = sight.clamp_length_max(300.0);
            let set = open_country(height).perspective(position + sight, -sight, 45.0);
            let picture = set.assert_as_traced(host, 3.0 * bevys_texel);
            let waist = Vec3::Y - toward(115.0, 30.0) / toward(115.0, 30.0).y;
            let waist = height * Vec3::Y + 0.6 * waist;
            assert!(picture.light_at(waist) < 0.05, "{name} at {height} m");
        }
    }
}

/// Each change of maps would re-rasterise every edge at once.
pub fn nothing_pops_as_the_camera_pitches(host: &mut dyn Host) {
    let set = Set::plain()
        .set("sun.shadow={ resolution = 256 }")
        .set("mesh.0.size=[4000, 4000]")
        .block("roof", [8.0, 0.1, 8.0], [4.0, 9.0, -3.0])
        .sun(0.0, 90.0)
        .size([256, 256]);
    let pitches = (0..25).map(|step| 69.0 - 2.0 * step as f32);
    host.cut();
    let edges: Vec<_> = pitches
        .clone()
        .chain(pitches.rev())
        .map(|pitch| {
            let sight = -5.0 * toward(0.0, pitch);
            let view = set.perspective(3.0 * Vec3::Y + sight, -sight, 55.0);
            view.next_frame(host).profile([-0.3, 0.0, -3.0], [0.3, 0.0, -3.0])
        })
        .collect();
    let widths = || edges.iter().map(|edge| edge.penumbra_width());
    let (least, most) = (widths().fold(1.0, f32::min), widths().fold(0.0, f32::max));
    assert!(most > 1.5 * least, "the maps never changed");
    for (frame, pair) in edges.windows(2).enumerate() {
        for (before, after) in pair[0].light.iter().zip(&pair[1].light) {
            assert_near(*after, *before, 0.1, format!("frame {frame}"));
        }
    }
}

/// The ground in its view is hundreds of metres long, and the subject only a few.
pub fn a_long_lens_gives_the_same_shadow_from_any_distance(host: &mut dyn Host) {
    let set = open_country(0.0)
        .sun(40.0, 20.0)
        .block("wall", [4.0, 3.0, 0.3], [-1.0, 1.5, -1.5])
        .block("post", [0.3, 2.0, 0.3], [1.8, 1.0, 0.0]);
    let [near, far, furthest] = [15.0_f32, 600.0, 1500.0].map(|distance| {
        let fov = 2.0 * (3.0 / distance).atan().to_degrees();
        let set = set.perspective([0.0, 0.8, 0.0], [0.0, 0.9, distance], fov);
        // Across the post's stripe on the wall.
        let stripe = set.assert_as_traced(host, 0.1).profile([0.3, 1.2, -1.35], [0.95, 1.2, -1.35]);
        assert!(stripe.darkest() < 0.05, "{set}");
        stripe
    });
    for stripe in [far, furthest] {
        assert_near(stripe.shaded_length(), near.shaded_length(), 0.04, "the stripe's width");
        assert!(stripe.penumbra_width() < 1.5 * near.penumbra_width());
    }
}

/// Each cliff has the shadow of a peak beside it.
pub fn far_hills_keep_their_shadows(host: &mut dyn Host) {
    let mut set = open_country(0.0).set("mesh.0.size=[9000, 9000]").sun(50.0, 15.0);
    let distances = [(-0.5, 200.0_f32), (0.0, 900.0), (0.45, 3000.0)];
    for (side, distance) in distances {
        let block = |set: Set, name: &str, size: [f32; 3], position: [f32; 3]| {
            let [size, position] = [size, position].map(|own| own.map(|axis| axis * distance));
            set.block(&format!("{name} at {distance}"), size, position)
        };
        set = block(set, "cliff", [0.3, 0.2, 0.02], [side, 0.1, -1.01]);
        set = block(set, "peak", [0.05, 0.2, 0.05], [side + 0.12, 0.1, -0.9]);
    }
    let picture = set.perspective([0.0, 1.7, -20.0], [0.0, 0.0, 25.0], 45.0).shoot(host);
    for (side, distance) in distances {
        let on_cliff = |x: f32| picture.light_at(distance * Vec3::new(side + x, 0.08, -1.0));
        assert!(on_cliff(0.0) < 0.05 && on_cliff(-0.11) > 0.95, "{distance} m away");
    }
}

/// Not even where it fills half of the picture.
pub fn a_lit_sky_changes_no_shadow(host: &mut dyn Host) {
    let bare = open_country(0.0).set("mesh.0.size=[600, 600]");
    let sky = [Piece::ball("sky").inside_out()];
    let domed = bare.model("sky", &sky, "scale = 500, position = [0, -500, 0],");
    for offset in [[0.0, 1.0, 6.0], [0.0, 14.0, 20.0]] {
        let [bare, domed] =
            [&bare, &domed].map(|set| set.perspective(Vec3::Y, offset, 30.0).shoot(host));
        let on_ground = bare.samples("ground");
        assert!(on_ground.iter().any(|sample| sample.light == 0.0));
        assert!(on_ground.iter().all(|own| bare.shadow[own.pixel] == domed.shadow[own.pixel]));
        let tracer = standee_trace::Tracer::new(&domed.pose, SIZE);
        let judgement = tracer.judge(&domed.shadow, &[], &Default::default());
        assert!(judgement.passed(), "{:?}", judgement.findings);
    }
}

/// Seen along the camera's axis, enemies who face the player would look past them.
pub fn directions_follow_the_line_to_the_camera(host: &mut dyn Host) {
    let names =
        r#"["down", "down-right", "right", "up-right", "up", "up-left", "left", "down-left"]"#;
    // Only the front is red, and the sides differ in shape too, for the tracer.
    let sides = |x: u32, y: u32| match x / 24 {
        0 => [255, 0, 0, 255],
        _ if y >= 12 => [0, 0, 255, 255],
        _ => art::CLEAR,
    };
    let eye = Vec3::new(0.0, 1.5, 0.0);
    let azimuths = [140.0, 160.0, 180.0, 200.0, 220.0];
    let ring = |along_view_axis: bool, faces_eye: bool| {
        let plain = Set::plain().art("sides.png", [8 * 24, 32], sides);
        azimuths.into_iter().fold(plain, |set, azimuth| {
            set.sprite(format!(
                r#"image = "sides.png", frame_size = [24, 32], position = {}, yaw = {},
                directions = {{ order = {names}, along_view_axis = {along_view_axis} }}"#,
                5.0 * toward(azimuth, 0.0),
                if faces_eye { azimuth + 180.0 } else { 0.0 },
            ))
        })
    };
    let mut fronts_seen = |set: &Set| {
        let (color, picture) = (set.color(host), set.assert_as_traced(host, 0.1));
        let chest = |azimuth| 5.0 * toward(azimuth, 0.0) + 0.8 * Vec3::Y;
        azimuths.map(|azimuth| {
            let pixel = picture.pixel_of(chest(azimuth)).as_uvec2();
            is_mostly(&color[pixel.into()], 0)
        })
    };
    let looking = |set: Set, azimuth: f32| {
        let sight = 5.0 * toward(azimuth, 0.0);
        set.perspective(eye + sight, -sight, 100.0).size(SIZE).set("sun.shadow={}")
    };
    for azimuth in [180.0, 165.0, 200.0] {
        let set = looking(ring(false, true), azimuth);
        assert_eq!(fronts_seen(&set), [true; 5], "{set}");
    }
    let along_axis = fronts_seen(&looking(ring(true, true), 180.0));
    assert_eq!(along_axis, [false, true, true, true, false]);
    // From overhead, all who walk down the screen show their fronts, on every side of the camera.
    let overhead = ring(false, false).perspective([0.0, 0.0, -6.0], 12.0 * toward(0.0, 80.0), 50.0);
    let overhead =
        (0..5).fold(overhead, |set, index| set.set(format!("sprite.{index}.billboard=full")));
    assert_eq!(fronts_seen(&overhead), [true; 5]);
}
