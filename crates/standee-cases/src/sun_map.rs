//! The sun's map and its cascades, on meshes.

use std::sync::Arc;

use glam::Vec3;

use crate::picture::{Picture, assert_near};
use crate::set::{TEXEL, toward};
use crate::{Host, Set};

/// Straight up, the usual way of making the light's axes gives NaN, or spins.
pub fn the_zenith_and_the_horizon_are_finite_and_steady(host: &mut dyn Host) {
    let table =
        Set::plain().mesh(r#"shape = "box", size = [1, 0.1, 1], position = [0, 1, 0], yaw = 20"#);
    let under_table = table.view(Vec3::ZERO, 0.5 * Vec3::Y, 2.0);
    let overhead = under_table.sun(0.0, 90.0).shoot(host);
    assert_near(overhead.shade_on_ground().0, 1.0, 0.01, "the table's shadow");
    for (azimuth, elevation) in [(77.0, 90.0), (0.0, 89.99), (130.0, 89.99), (-100.0, 89.99)] {
        // The true edge moves by a sixtieth of a texel, which flips one texel of a few.
        let change = under_table.sun(azimuth, elevation).shoot(host).greatest_change(&overhead);
        assert!(change < 0.125, "{change} at azimuth {azimuth} and elevation {elevation}");
    }

    let walls = Set::plain().block("back", [3.0, 2.0, 0.2], [0.0, 1.0, -1.0]).block(
        "front",
        [1.0, 1.0, 0.2],
        [0.0, 0.5, 1.5],
    );
    let level = walls.sun(0.0, 0.0).set("sun.shadow.sunset=0").assert_as_traced(host, 3.0 * TEXEL);
    assert_eq!([0.5, 1.5].map(|y| level.light_at([0.0, y, -0.9])), [0.0, 1.0]);
    let night = walls.sun(0.0, -5.0).set("sun.shadow.strength=0.5");
    assert!(night.shoot(host).samples("back").iter().all(|sample| sample.light == 0.0));
    assert!(night.color(host) == walls.set("sun.intensity=0").color(host));
}

/// Both at once, at any scale, with nothing tuned.
pub fn default_biases_give_no_acne_and_no_gap(host: &mut dyn Host) {
    for (index, elevation) in
        [5.0, 15.0, 30.0, 50.0, 70.0, 85.0, 5.0, 40.0, 85.0].into_iter().enumerate()
    {
        let scale = [1.0, 0.05, 100.0][index % 3];
        let filter = ["soft", "hard"][index % 2];
        let scaled = |vector: [f32; 3]| (Vec3::from(vector) * scale).to_array();
        let set = Set::plain()
            .set(format!("mesh.0.scale={scale}"))
            .block("box", scaled([1.0, 2.0, 1.0]), scaled([-1.5, 1.0, 0.5]))
            .block("wall", scaled([1.0, 2.0, 0.005]), scaled([0.0, 1.0, 0.0025]))
            .mesh(format!(
                r#"shape = "sphere", size = {}, position = {:?}"#,
                1.4 * scale,
                scaled([1.4, 0.7, 0.0])
            ))
            .set(format!("sun.shadow.distance={}", 6.0 * scale))
            .set(format!("sun.shadow.filter={filter}"));
        let texel = TEXEL * scale;

        let seen = set.sun(25.0 + 40.0 * index as f32, elevation).perspective(
            scaled([0.0, 0.7, 0.0]),
            scaled([1.0, 4.0, 7.0]),
            35.0,
        );
        seen.size([256, 192]).assert_as_traced(host, 3.0 * texel);
        // Acne too faint to count as wrong is still ugly.
        let empty =
            set.set("mesh.1.visible=false").set("mesh.2.visible=false").set("mesh.3.visible=false");
        let empty = empty.sun(25.0, elevation).overhead(Vec3::ZERO, 4.0 * scale);
        assert_eq!(empty.shoot(host).darkened_share("ground"), 0.0, "{empty}");

        for x in [0.0, -1.5 * scale] {
            let foot = Vec3::new(x, 0.0, 0.0);
            let behind =
                set.sun(0.0, elevation).view(foot, 3.0 * scale * Vec3::Y, 40.0 * texel).shoot(host);
            for sideways in [-7.3, 0.0, 4.1].map(|texels| foot + Vec3::X * texels * texel) {
                let ground = behind
                    .profile(sideways - Vec3::Z * 2.0 * texel, sideways - Vec3::Z * 11.0 * texel);
                assert!(
                    ground.brightest() < 0.1,
                    "a gap of {} at x = {x} in {set}",
                    ground.brightest()
                );
            }
        }
    }
}

/// Foliage, and some exporters, give normals that are far from their triangles'.
pub fn bent_normals_give_no_acne(host: &mut dyn Host) {
    // There, `f32` world positions step by half a millimetre, which hides a close triangle's slope.
    let far_out = Vec3::new(5000.0, 0.0, -9000.0);
    for (azimuth, lean) in [(0.0, -10.0), (50.0, -20.0), (-30.0, 10.0)] {
        let far = Set::plain().set(format!("mesh.0.position={far_out}")).perspective(
            far_out,
            2.0 * toward(0.0, 50.0),
            30.0,
        );
        for set in [Set::plain(), far] {
            let mut pose = set.sun(azimuth, 35.0).pose();
            let ground = &mut pose.parts[0];
            let local_normal = ground.world_from_local.matrix3.transpose() * toward(0.0, lean);
            for vertex in &mut Arc::make_mut(&mut ground.geometry).vertices {
                vertex.normal = local_normal.normalize().into();
            }
            host.cut();
            let darkened = Picture::take(host, pose, [96, 96]).darkened_share("ground");
            assert_eq!(darkened, 0.0, "with normals {lean}° above {set}");
        }
    }
}

/// Off screen, past the pullback, and across the near plane.
pub fn casters_far_toward_the_sun_still_cast(host: &mut dyn Host) {
    let set = Set::plain().sun(30.0, 40.0).view(Vec3::ZERO, 3.0 * Vec3::Y, 4.0);
    for distance in [20.0, 59.0, 70.0, 200.0, 900.0] {
        let position = (distance * toward(30.0, 40.0)).to_array();
        let far = [
            set.block("cloud", [1.0; 3], position),
            set.sprite(format!(
                r#"image = "figure.png", pivot = [12, 20], position = {position:?}"#
            )),
        ];
        for set in far {
            assert_eq!(set.assert_as_traced(host, 3.0 * TEXEL).light_at(Vec3::ZERO), 0.0, "{set}");
        }
    }
    // Pressing only the vertices onto the near plane would bend this wall away from its own foot.
    let cliff = set.mesh(r#"shape = "box", scale = [0.1, 800, 1600], position = [1, 400, 0]"#);
    let cliff = cliff.view(Vec3::ZERO, [-1.0, 3.0, 0.0], 4.0).assert_as_traced(host, 3.0 * TEXEL);
    assert_eq!(cliff.light_at([0.8, 0.0, 0.0]), 0.0);
}

/// What each of the sun's plain settings promises.
pub fn filters_strength_and_distance_are_as_set(host: &mut dyn Host) {
    let roof = Set::plain().sun(0.0, 90.0).block("roof", [30.0, 0.1, 2.0], [0.0, 9.0, -1.0]);
    let close = roof.overhead(Vec3::ZERO, 0.3);
    let hard = close.set("sun.shadow.filter=hard").shoot(host);
    assert!(hard.shadow.iter().all(|light| [0, 255].contains(light)));
    let across =
        |picture: &crate::picture::Picture| picture.profile([0.0, 0.0, -0.1], [0.0, 0.0, 0.1]);
    assert_near(across(&hard).shaded_length(), 0.1, 0.6 * TEXEL, "the hard edge");
    let soft = across(&close.shoot(host));
    assert_near(soft.shaded_length(), 0.1, 0.3 * TEXEL, "the soft edge");
    assert_near(
        soft.penumbra_width() * 0.687 / 0.8,
        3.0 * TEXEL,
        0.3 * TEXEL,
        "a box 3 texels wide",
    );
    assert_near(
        across(&close.set("sun.shadow.strength=0.5").shoot(host)).darkest(),
        0.5,
        0.005,
        "strength",
    );

    let wide = roof.overhead([0.0, 0.0, -1.0], 14.0).shoot(host);
    for (x, expected) in [(5.3, 0.0), (5.7, 0.5), (6.1, 1.0)] {
        assert_near(
            wide.light_at([x, 0.0, -1.0]),
            expected,
            0.03,
            format!("{x} m from the target"),
        );
    }
}

/// From the feet to the far hills, steadily, and with no seam between cascades.
pub fn cascades_shade_a_large_world(host: &mut dyn Host) {
    let mut set = Set::plain()
        .set("mesh.0.size=[6000, 6000]")
        .set("sun.shadow={ resolution = 1024, cascades = 4, distance = 3000 }")
        .sun(70.0, 35.0)
        .size([384, 256]);
    let distances = [12.0, 80.0, 400.0, 2000.0];
    for (index, z) in distances.into_iter().enumerate() {
        let x = z * (0.14 * index as f32 - 0.21);
        set = set.block(&format!("tower {z}"), [0.08 * z, 0.15 * z, 0.02 * z], [x, 0.075 * z, -z]);
        set = set.block(&format!("eaves {z}"), [0.1 * z, 0.01 * z, 0.2 * z], [x, 0.15 * z, -z]);
    }
    let seen = set.perspective([0.0, 2.0, -10.0], [0.0, 0.0, 10.0], 30.0);
    let picture = seen.shoot(host);
    for z in distances {
        let tower = picture.samples(&format!("tower {z}"));
        let has = |light: f32| tower.iter().any(|sample| sample.light == light);
        assert!(has(0.0) && has(1.0), "the eaves cast nothing at {z} m");
    }
    let tracer = standee_trace::Tracer::new(&picture.pose, [384, 256]);
    let errors = tracer.compare(&picture.shadow, standee_trace::EdgeWidth::default()).total;
    assert!(errors.clear > 1000 && errors.wrong_share() < 0.001, "{errors:?}");

    // One long shadow runs through every cascade, and stays whole.
    let avenue = set.block("roof", [400.0, 1.0, 5000.0], [0.0, 300.0, 0.0]).sun(0.0, 90.0);
    let avenue = avenue.perspective([0.0, 0.0, -100.0], [0.0, 20.0, 100.0], 60.0).shoot(host);
    assert_eq!(avenue.profile([0.0, 0.0, -25.0], [0.0, 0.0, -1500.0]).brightest(), 0.0);
}
