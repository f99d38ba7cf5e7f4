//! Which pieces of a caster the walls cut off.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::{Quat, Vec2, Vec3};
use proptest::prelude::*;
use standee::gpu::SpriteData;
use standee::{Aabb, Frame, MeshCard, Sprite, Sun, TurningCard, TurningLight, Wall, Walls};

use crate::{point, seeded, upward};

/// A box's triangles, facing out.
fn block(min: [f32; 3], max: [f32; 3]) -> Vec<[[f32; 3]; 3]> {
    let corners = Aabb::new(min, max).corners();
    let faces =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    triangles.map(|indices: [usize; 3]| indices.map(|index| corners[index])).collect()
}

fn walls_of(blocks: &[([f32; 3], [f32; 3])]) -> Walls {
    let mut walls = Walls::default();
    (0..).zip(blocks).for_each(|(id, &(min, max))| walls.insert(id, Wall::new(block(min, max))));
    walls
}

fn card(pivot: Vec3, reach: [f32; 2]) -> TurningCard {
    let mut card = MeshCard::new(pivot);
    card.reach = reach;
    TurningCard::of_mesh_card(&card).unwrap()
}

fn sun(toward_sun: impl Into<[f32; 3]>) -> TurningLight<'static> {
    TurningLight::sun(&Sun::new(toward_sun)).unwrap()
}

fn cut(
    walls: &mut Walls,
    cards: impl IntoIterator<Item = TurningCard>,
    lights: &[TurningLight],
) -> bool {
    walls.cut(cards, true, lights, &|_| Vec::new(), |_| ())
}

/// Reads the table as `walls.wgsl` does.
fn is_cut(walls: &Walls, pivot: Vec3, light: &TurningLight, place: Vec2) -> bool {
    let entries: &[[u32; 20]] = bytemuck::cast_slice(walls.entries());
    let front = Vec3::from(light.front(pivot.into()));
    let [x, z] = [pivot.x, pivot.z].map(|at| (at * 4.0 + 0.37).floor() as i32 as u32);
    let mixed = x.wrapping_mul(0x2c1b_3c6d) ^ z.wrapping_mul(0x297a_2d39);
    let tried = entries.iter().cycle().skip((mixed ^ mixed >> 15) as usize % entries.len());
    let is_own = |entry: &&[u32; 20]| {
        let own_pivot = Vec3::from_array([0, 1, 2].map(|axis| f32::from_bits(entry[axis])));
        let own_front = Vec3::new((entry[3] as i16).into(), 0.0, ((entry[3] >> 16) as i16).into());
        own_pivot.distance(pivot) / 0.01 + front.distance(own_front / 32767.0) / 0.02 < 1.0
    };
    let Some(entry) = tried.take_while(|entry| entry[3] != 0).find(is_own) else {
        return false;
    };
    entry[4..].as_chunks().0.iter().any(|cut: &[u32; 8]| {
        let [rightward, upward, distance, far, bottom, top, least, most] = cut.map(f32::from_bits);
        Vec2::new(rightward, upward).dot(place) > distance
            && (bottom..top).contains(&place.y)
            && (least..most).contains(&(place.x / place.y.max(1e-6)))
            && place.x.abs() < far
    })
}

/// Which of some places are cut from a card at the origin, 2 m wide and 3 m tall.
fn cut_among<const N: usize>(
    mut walls: Walls,
    light: TurningLight,
    places: [[f32; 2]; N],
) -> [bool; N] {
    cut(&mut walls, [card(Vec3::ZERO, [1.0, 3.0])], &[light]);
    places.map(|place| is_cut(&walls, Vec3::ZERO, &light, place.into()))
}

/// From +Z, so that a caster's right is +X.
const ALONG_WALL: [f32; 3] = [0.0, 1.0, 1.4];
const TALL_WALL: ([f32; 3], [f32; 3]) = ([0.3, 0.0, -20.0], [0.4, 4.0, 20.0]);

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn all_beyond_a_long_wall_is_cut_and_nothing_before_it(
        pivot in point(200.0),
        toward_light in upward(),
        lamp_distance in prop::option::of(2.0..8.0_f32),
        (yaw, gap, thickness) in (0.0..6.3_f32, 0.02..1.5_f32, 0.001..0.5_f32),
        reach in (0.3..3.0_f32, 0.5..6.0_f32),
    ) {
        let turn = Quat::from_rotation_y(yaw);
        let triangles = block([gap, 0.0, -60.0], [gap + thickness, 7.0, 60.0]).into_iter();
        let mut walls = Walls::default();
        let placed = |corner| (pivot + turn * Vec3::from(corner)).into();
        walls.insert(0, Wall::new(triangles.map(|corners| corners.map(placed))));
        let mut settings = Sun::new(toward_light);
        (settings.shadow.min_length, settings.shadow.max_length) = (0.5, None);
        let light = match lamp_distance {
            Some(far) => TurningLight::lamp((pivot + toward_light * far).into(), 20.0, 0.5, &[]),
            None => TurningLight::sun(&settings).unwrap(),
        };
        cut(&mut walls, [card(pivot, reach.into())], &[light]);

        // The caster's top casts half of its height away, or else it is upright. Nearer the zenith
        // than this, the shadow may be drawn in.
        prop_assume!(toward_light.y < 0.97 || toward_light.z >= 0.0);
        let front = Vec3::from(light.front(pivot.into()));
        let natural = toward_light.with_y(0.0) / toward_light.y.max(1e-5);
        let up = if natural.length() < 0.5 { Vec3::Y + natural - front * 0.5 } else { Vec3::Y };
        let right = Vec3::Y.cross(front);
        for (column, row) in (-8..=8).flat_map(|column| (1..=8).map(move |row| (column, row))) {
            let offset = right * reach.0 * column as f32 / 8.0 + up * reach.1 * row as f32 / 8.0;
            let beyond = offset.dot(turn * Vec3::X) - gap;
            let is_cut = is_cut(&walls, pivot, &light, Vec2::new(offset.dot(right), offset.y));
            // What is inside the wall casts nothing that the wall doesn't.
            if !(-0.01..thickness + 0.01).contains(&beyond) {
                prop_assert_eq!(is_cut, beyond > 0.0, "{} m beyond, at {}", beyond, offset);
            }
        }
    }
}

#[test]
fn a_crown_above_a_low_wall_casts() {
    let walls = walls_of(&[([0.3, 0.0, -20.0], [0.4, 1.1, 20.0])]);
    let places = [[0.6, 0.05], [0.6, 1.09], [0.6, 1.12], [0.29, 0.5], [-0.6, 0.5]];
    assert_eq!(cut_among(walls, sun(ALONG_WALL), places), [true, true, false, false, false]);
}

#[test]
fn a_corridor_cuts_both_sides() {
    let walls = walls_of(&[TALL_WALL, ([-0.7, 0.0, -20.0], [-0.6, 4.0, 20.0])]);
    let places = [[-0.8, 2.0], [-0.5, 2.0], [0.2, 2.0], [0.5, 2.0]];
    assert_eq!(cut_among(walls, sun(ALONG_WALL), places), [true, false, false, true]);
}

#[test]
fn a_post_and_a_crate_cut_nothing_that_is_beyond_them() {
    for (min, max) in [([0.3, 0.0, -0.1], [0.5, 4.0, 0.1]), ([0.3, 0.0, -0.25], [0.7, 0.9, 0.25])] {
        let places = [[0.75, 0.05], [0.9, 0.1], [0.8, 0.8], [0.9, 2.0], [0.2, 0.5]];
        assert_eq!(cut_among(walls_of(&[(min, max)]), sun(ALONG_WALL), places), [false; 5]);
    }
}

#[test]
fn the_light_through_a_doorway_keeps_its_shadow() {
    // The sun is beyond the wall, and the caster's right runs along (1, 0, −1). Light that passes
    // it more than 0.8 m out comes in by the door.
    let jamb = 0.3 - 0.8 * 2.0_f32.sqrt();
    let walls = walls_of(&[
        ([0.3, 0.0, jamb], [0.31, 4.0, 20.0]),
        ([0.3, 0.0, -20.0], [0.31, 4.0, jamb - 1.0]),
    ]);
    let places = [[0.4, 1.5], [0.5, 1.5], [0.75, 1.5], [0.85, 1.5], [0.95, 2.5]];
    assert_eq!(cut_among(walls, sun([1.0; 3]), places), [false, true, true, false, false]);
}

#[test]
fn a_wall_is_cut_above_and_below_its_window() {
    let walls = walls_of(&[
        ([0.3, 0.0, -0.4], [0.4, 1.0, 0.4]),
        ([0.3, 1.8, -0.4], [0.4, 4.0, 0.4]),
        ([0.3, 0.0, 0.4], [0.4, 4.0, 20.0]),
        ([0.3, 0.0, -20.0], [0.4, 4.0, -0.4]),
    ]);
    assert_eq!(cut_among(walls, sun(ALONG_WALL), [[0.7, 0.5], [0.7, 2.5]]), [true; 2]);
}

#[test]
fn the_way_out_of_a_solid_is_no_wall_but_the_back_of_a_quad_is() {
    let around = block([-0.4, 0.0, -20.0], [0.4, 4.0, 20.0]);
    let is_cut_by = |wall| {
        let mut walls = Walls::default();
        walls.insert(0, wall);
        cut_among(walls, sun(ALONG_WALL), [[0.7, 1.0]])[0]
    };
    assert!(!is_cut_by(Wall::new(around.clone())));
    assert!(is_cut_by(Wall::new(around[2..4].to_vec())));
    assert!(is_cut_by(Wall::new(around).two_sided(true)));
}

#[test]
fn a_lamp_passes_the_walls_that_it_ignores_and_cuts_nothing_out_of_range() {
    let lamp = |range, ignored| TurningLight::lamp([0.0, 2.0, 8.0], range, 0.5, ignored);
    for (light, is_cut) in
        [(lamp(9.0, &[]), true), (lamp(9.0, &[0]), false), (lamp(2.0, &[]), false)]
    {
        assert_eq!(cut_among(walls_of(&[TALL_WALL]), light, [[0.7, 1.0]]), [is_cut]);
    }
}

#[test]
fn each_card_of_a_crowd_finds_its_own_cut_for_each_light_from_a_rounded_pivot() {
    let mut walls = walls_of(&[([0.0, 0.0, -200.0], [0.1, 4.0, 200.0])]);
    let gap = |index: usize| 0.1 + (index % 7) as f32 * 0.1;
    let pivot = |index: usize| Vec3::new(-gap(index), 0.0, index as f32 * 0.113 - 50.0);
    let lights = [sun(ALONG_WALL), sun([0.0, 1.0, -1.4])];
    cut(&mut walls, (0..900).map(|index| card(pivot(index), [1.0, 2.0])), &lights);
    for index in 0..900 {
        for (light, side) in lights.iter().zip([1.0, -1.0]) {
            let found = [-0.9, gap(index) - 0.02, gap(index) + 0.02]
                .map(|x| is_cut(&walls, pivot(index) + 0.004, light, Vec2::new(side * x, 1.0)));
            assert_eq!(found, [false, false, true], "card {index}");
        }
    }
}

#[test]
fn a_mesh_is_read_once_when_a_card_comes_near_and_the_table_tells_when_it_changes() {
    let (reads, mut walls) = (Arc::new(AtomicUsize::new(0)), Walls::default());
    let (counter, (min, max)) = (reads.clone(), TALL_WALL);
    let read = move || {
        counter.fetch_add(1, Ordering::Relaxed);
        block(min, max)
    };
    walls.insert(7, Wall::lazy(Aabb::new(min, max), read));
    let step = |walls: &mut Walls, x: f32| {
        let has_changed = cut(walls, [card(Vec3::X * x, [1.0, 2.0])], &[sun(ALONG_WALL)]);
        (has_changed, walls.entries().len() > 1, reads.load(Ordering::Relaxed))
    };
    assert_eq!(step(&mut walls, -30.0), (false, false, 0));
    assert_eq!(step(&mut walls, 0.0), (true, true, 1));
    assert_eq!(step(&mut walls, 0.0), (false, true, 1));
    assert_eq!(step(&mut walls, 0.1), (true, true, 1));
    assert_eq!(step(&mut walls, f32::NAN), (true, false, 1));
    assert_eq!(step(&mut walls, 0.1), (true, true, 1));
    walls.remove(7);
    assert_eq!(step(&mut walls, 0.1), (true, false, 1));
}

#[test]
fn a_still_sprite_follows_walls_that_come_and_go_in_a_town() {
    let frames = [Frame::new([0, 0], [32, 48])];
    let sprite = SpriteData::new(&Sprite::new([0.0; 3]), 1).turning_card(None, &frames);
    let (light, mut walls) = (sun(ALONG_WALL), Walls::default());
    for round in 0..80_u8 {
        let (far, gap) = (30.0 + 3.0 * f32::from(round), 0.2 + 0.25 * f32::from(round % 3));
        walls
            .insert(1 + u64::from(round), Wall::new(block([far, 0.0, 0.0], [far + 2.0, 3.0, 2.0])));
        let is_there = round % 4 > 0;
        match is_there {
            true => walls.insert(0, Wall::new(block([gap, 0.0, -20.0], [gap + 0.1, 4.0, 20.0]))),
            false => walls.remove(0),
        }
        walls.cut(sprite, false, &[light], &|_| Vec::new(), |_| ());
        let found =
            [gap - 0.02, gap + 0.12].map(|x| is_cut(&walls, Vec3::ZERO, &light, Vec2::new(x, 2.9)));
        assert_eq!(found, [false, is_there], "in round {round}");
    }
}
