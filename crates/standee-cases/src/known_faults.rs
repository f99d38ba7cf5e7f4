//! Scenes that are drawn wrong today, and the fault that the check must find in each.
//!
//! When a change mends one, the test here says so. Make that scene a case that expects a pass, and
//! take it off this list and the one in `docs/check.md`.

use std::sync::Arc;

use glam::Vec3;
use standee_scene::{Pose, Scene};
use standee_trace::{Fault, Standard, Tracer};

use crate::models::Piece;
use crate::{Host, Set};

const SIZE: [u32; 2] = [240, 135];

/// What is wrong, the fault that it is found as, and a scene that shows it.
type KnownFault = (&'static str, Fault, fn() -> Pose);

const KNOWN: &[KnownFault] = &[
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

fn close_up(overrides: &[&str]) -> Pose {
    let overrides: Vec<_> = overrides.iter().map(ToString::to_string).collect();
    Scene::open("closeup".as_ref(), &overrides).expect("it is built in").pose(0.0)
}

/// For the stage to run.
pub fn the_check_finds_each_known_fault(host: &mut dyn Host) {
    let not_found = KNOWN.iter().filter_map(|&(what, fault, pose)| {
        let (pose, standard) = (pose(), Standard::default());
        let tracer = Tracer::new(&pose, SIZE);
        host.cut();
        let judgement = tracer.judge(&host.shadow(&pose, SIZE), &[], &standard);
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
