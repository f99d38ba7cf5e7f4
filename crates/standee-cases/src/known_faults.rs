//! Scenes that are drawn wrong today, and the fault that the check must find in each.
//!
//! When a change mends one, the test here says so. Make that scene a case that expects a pass, and
//! take it off this list and the one in `docs/check.md`.

use standee_scene::{Pose, Scene};
use standee_trace::{Fault, Standard, Tracer};

use crate::Host;

const SIZE: [u32; 2] = [240, 135];

/// What is wrong, the fault that it is found as, and a scene that shows it.
type KnownFault = (&'static str, Fault, fn() -> Pose);

const KNOWN: &[KnownFault] =
    &[("the close-up's right knight has no map of his own, on purpose", Fault::Missing, || {
        close_up(&[])
    })];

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
