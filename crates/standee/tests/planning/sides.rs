//! Telling walls from shells.

use std::f32::consts::{PI, TAU};

use glam::{Mat4, Quat, Vec3};
use standee::sides::{Bodies, Form, Surface};

/// A ball of radius 1, down to some rings of its 16. Its seam and poles meet only within rounding.
fn ball(rings: u8) -> Form {
    let at = |ring: u8, spoke: u8| {
        let (down, around) = (PI * f32::from(ring) / 16.0, TAU * f32::from(spoke) / 24.0);
        [down.sin() * around.sin(), down.cos(), down.sin() * around.cos()]
    };
    let facets = (0..rings).flat_map(|ring| (0..24).map(move |spoke| (ring, spoke)));
    Form::of(facets.flat_map(|(y, x)| {
        [[at(y, x), at(y + 1, x), at(y + 1, x + 1)], [at(y, x), at(y + 1, x + 1), at(y, x + 1)]]
    }))
}

/// Turned, so that its bounds are loose.
fn placed(form: Form, size: impl Into<Vec3>, middle: Vec3) -> Form {
    let turn = Quat::from_rotation_y(0.8);
    form.placed(
        &Mat4::from_scale_rotation_translation(size.into(), turn, middle).to_cols_array_2d(),
    )
}

fn casts(form: Form, others: &[Form]) -> bool {
    form.casts_from_behind(Surface::Opaque, &Bodies::new(others.iter().copied().chain([form])))
}

#[test]
fn a_seam_is_no_gap_and_a_small_hole_is() {
    assert!(ball(16).is_closed_body() && !casts(ball(16), &[]));
    assert!(!ball(15).is_closed_body() && casts(ball(15), &[]));
    assert!(ball(16).casts_from_behind(Surface::CutOut, &Bodies::default()));
}

#[test]
fn a_dome_is_a_sky_only_if_it_is_large_each_way() {
    let dome = |size: [f32; 3]| placed(ball(8).reversed(), size, Vec3::ZERO);
    assert!(!casts(dome([50.0; 3]), &[]), "a sky");
    assert!(casts(dome([10.0; 3]), &[]), "a cupola");
    assert!(casts(dome([200.0, 20.0, 200.0]), &[]), "a hangar");
    assert!(casts(dome([5.0, 200.0, 5.0]), &[]), "a tower");
}

#[test]
fn an_outline_may_wrap_several_parts_but_not_furniture() {
    let middle = Vec3::new(900.0, 1.0, -40.0);
    let shell = placed(ball(16).reversed(), [0.4, 1.0, 0.3], middle);
    let halves = |size: [f32; 3], apart: Vec3| {
        [-1.0, 1.0].map(|way| placed(ball(16), size, middle + way * apart))
    };
    assert!(!casts(shell, &halves([0.36, 0.48, 0.26], 0.48 * Vec3::Y)), "a head and a body");
    assert!(casts(shell, &halves([0.05, 0.95, 0.05], Vec3::new(0.4, 0.0, 0.4))), "two pillars");
    assert!(casts(shell, &halves([0.36, 0.95, 0.26], Vec3::X)), "two neighbours");
}

#[test]
fn a_mesh_with_no_size_is_a_sheet() {
    for triangles in [&[][..], &[[[1.0; 3]; 3]], &[[[f32::NAN; 3], [f32::INFINITY; 3], [0.0; 3]]]] {
        assert_eq!(Form::of(triangles.iter().copied()), Form::default());
    }
}
