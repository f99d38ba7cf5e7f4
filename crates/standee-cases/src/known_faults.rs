//! Scenes that are drawn wrong today, and the fault that the check must find in each.
//!
//! When a change mends one, the test here says so. Make that scene a case that expects a pass, and
//! take it off this list and the one in `docs/check.md`.

use std::sync::Arc;

use glam::Vec3;
use standee_scene::{Pose, Scene};
use standee_trace::{Fault, Standard, Tracer};

use crate::lamps::{lamplit_yard, with_lamp, with_sides};
use crate::models::Piece;
use crate::what_casts::veil;
use crate::{Host, Set};

const SIZE: [u32; 2] = [240, 135];

/// What is wrong, the fault that it is found as, and a scene that shows it.
type KnownFault = (&'static str, Fault, fn() -> Pose);

/// The wgpu library and the stage have these. Bevy draws with the same code, but for its lamps.
const ON_THE_STAGE: &[KnownFault] = &[
    ("a sprite in a house's shade casts onto sunlit ground", Fault::Stray, || {
        let set = Set::with_hero().block("house", [1.0, 9.0, 4.0], [5.0, 4.5, -1.9]);
        set.sun(90.0, 45.0).pose()
    }),
    ("where half-clear shadows overlap, only the darkest shows", Fault::Depth, || {
        let veils = [1.0, 1.2].map(|y| Piece::sheet("veil", 2.0, [0.0, y, 0.0]).of(veil(0.45)));
        Set::plain().model("veils", &veils, "").pose()
    }),
    ("a half-clear shadow has only nine depths", Fault::Depth, || {
        Set::with_hero().set("sprite.0.opacity=0.5").overhead([-0.5, 0.0, -1.0], 3.0).pose()
    }),
    ("a lamp stripes a floor that it grazes", Fault::Lamps, || {
        with_lamp(&Set::plain(), [0.0, 0.1, 0.0], "").pose()
    }),
    ("a lamp stripes the side of a crate", Fault::Lamps, || {
        lamplit_yard(1.6).view([1.4, 0.6, 0.8], [0.0, 6.0, 8.0], 2.0).pose()
    }),
    ("a lamp in a sprite's body is blocked by it", Fault::Lamps, || {
        with_lamp(&Set::with_hero(), [0.0, 1.0, 0.1], "").pose()
    }),
    ("PCSS lets glints of sun through a solid roof", Fault::Leak, || {
        let roof = "mesh.1={ shape = 'box', size = [12, 0.3, 12], position = [0, 3, 0] }";
        let face = "camera={ position = [-1.1, 1.6, 1], target = [-1.18, 1.6, 0], fov = 27 }";
        close_up(&[roof, face, "mesh.2.visible=false"])
    }),
    ("a unique shadow cuts a far caster's penumbra short", Fault::Wrong, || {
        let set = Set::plain().set("mesh.0.unique_shadow={ radius = 1 }").sun(0.0, 90.0);
        set.block("cloud", [4.0, 0.1, 4.0], [2.0, 50.0, 0.0]).overhead([0.0; 3], 0.6).pose()
    }),
    ("a unique shadow softens the scenery's shadows around it", Fault::Seam, || {
        let slat = |index: u8| {
            Piece::block("slat", [9.0, 0.01, 0.1], [0.0, 5.0, 0.2 * f32::from(index) - 2.0])
        };
        let hero = "shape = 'sphere', size = 1.2, position = [0, 0.6, 0], cast = false, unique_shadow = {}";
        let set = Set::plain().mesh(hero).model("pergola", &Vec::from_iter((0..20).map(slat)), "");
        set.set("sun.shadow.distance=3").sun(0.0, 90.0).view([0.0; 3], [0.0, 1.0, 2.0], 2.5).pose()
    }),
    ("a unique shadow shows a smooth ball's facets", Fault::Stray, || {
        let set = Set::plain().model("ball", &[Piece::ball("ball")], "unique_shadow = {},");
        let mut pose = set.view([0.0, 1.0, 0.0], [0.0, 0.0, 4.0], 2.0).sun(80.0, 25.0).pose();
        for vertex in &mut Arc::make_mut(&mut pose.parts[1].geometry).vertices {
            vertex.normal = (Vec3::from(vertex.position) - Vec3::Y).into();
        }
        pose
    }),
    ("the close-up's right knight has no map of his own, on purpose", Fault::Missing, || {
        close_up(&[])
    }),
];

const ONLY_IN_BEVY: &[KnownFault] =
    &[("a lamp's default bias parts a shadow from its sprite's feet", Fault::Lamps, || {
        with_lamp(&with_sides(), [0.0, 4.0, 4.0], "").overhead([0.0; 3], 2.0).pose()
    })];

fn close_up(overrides: &[&str]) -> Pose {
    let overrides: Vec<_> = overrides.iter().map(ToString::to_string).collect();
    Scene::open("closeup".as_ref(), &overrides).expect("it is built in").pose(0.0)
}

/// For the stage to run.
pub fn the_check_finds_each_known_fault(host: &mut dyn Host) {
    assert_found(host, ON_THE_STAGE);
}

/// For Bevy to run.
pub fn the_check_finds_each_known_fault_of_bevy(host: &mut dyn Host) {
    assert_found(host, ONLY_IN_BEVY);
}

fn assert_found(host: &mut dyn Host, known: &[KnownFault]) {
    let not_found = known.iter().filter_map(|&(what, fault, pose)| {
        let (pose, standard) = (pose(), Standard::default());
        let tracer = Tracer::new(&pose, SIZE);
        host.cut();
        let judgement = match fault {
            Fault::Lamps => tracer.judge_lamps(&host.lamps(&pose, SIZE), &standard),
            _ => tracer.judge(&host.shadow(&pose, SIZE), &[], &standard),
        };
        let found: Vec<_> = judgement.findings.iter().map(|finding| finding.fault).collect();
        (!found.contains(&fault))
            .then(|| format!("{what}: expected {fault:?}, and found {found:?}"))
    });
    let not_found: Vec<_> = not_found.collect();
    assert!(
        not_found.is_empty(),
        "these are mended, or the check is blind to them: {not_found:#?}"
    );
}
