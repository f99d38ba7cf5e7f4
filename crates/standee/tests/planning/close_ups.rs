use std::collections::BTreeMap;

use glam::Vec3;
use proptest::prelude::*;
use standee::{
    Activation, Camera, Character, Focus, Lens, Map, Plan, Planner, Role, Shot, Sun, UniqueShadow,
};

use crate::{clip, holds, point, seeded, upward};

fn camera() -> Camera {
    Camera::looking_at([0.0, 1.0, 4.0], Vec3::Y, Lens::Perspective { fov_y: 0.6 }, 1.8)
}

fn standing(id: u64, center: Vec3) -> Character {
    let focus = Focus::Sphere { center: center.into(), radius: 1.0 };
    Character::new(id, focus, UniqueShadow::default())
}

fn unique_maps(plan: &Plan) -> impl Iterator<Item = (u64, &Map)> {
    plan.maps().iter().filter_map(|map| match map.role() {
        Role::Unique { character } => Some((character, map)),
        _ => None,
    })
}

fn resolutions(sun: &Sun, characters: &[Character]) -> BTreeMap<u64, u32> {
    let mut planner = Planner::default();
    let plan = planner.plan(Shot::new(&camera(), sun).characters(characters));
    unique_maps(plan).map(|(id, map)| (id, map.resolution())).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..seeded() })]

    #[test]
    fn a_map_holds_its_character_tightly(points in prop::collection::vec(point(1.0), 4..20), toward_sun in upward()) {
        let mut character = Character::new(1, Focus::around(points.iter().copied(), toward_sun.into()), Default::default());
        character.shadow.activation = Activation::On;
        let mut planner = Planner::default();
        let plan = planner.plan(Shot::new(&camera(), &Sun::new(toward_sun)).characters(&[character]));
        let map = unique_maps(plan).next().unwrap().1;
        prop_assert!(points.iter().all(|&point| holds(map, point)));
        let reach = points.iter().map(|&point| clip(map, point).truncate().length()).fold(0.0, f64::max);
        prop_assert!((0.6..0.93).contains(&reach), "{reach}");
    }

    #[test]
    fn a_crowd_stays_within_the_budget_and_fades_gently(
        crowd in prop::collection::vec((point(6.0), point(0.3)), 1..40), budget_mib in 1..200_u64,
    ) {
        let mut sun = Sun::new(Vec3::ONE);
        sun.shadow.unique_budget = budget_mib << 20;
        let mut planner = Planner::default();
        let mut last: Option<BTreeMap<u64, f32>> = None;
        for frame in 0..80 {
            let place = |(id, &(start, step)): (u64, &(Vec3, Vec3))| standing(id, start + step * frame as f32);
            let characters: Vec<_> = (0..).zip(&crowd).map(place).collect();
            let plan = planner.plan(Shot::new(&camera(), &sun).characters(&characters));
            let bytes: u64 = plan.maps().iter().filter(|map| !matches!(map.role(), Role::Sun { .. })).map(Map::bytes).sum();
            // What is left of the sun's map, once each of a character's maps has taken its share.
            let mut left = BTreeMap::new();
            unique_maps(plan).for_each(|(id, map)| *left.entry(id).or_insert(1.0) *= 1.0 - map.weight());
            prop_assert!(bytes <= sun.shadow.unique_budget && left.len() <= standee::MAX_CHARACTERS);
            prop_assert!(plan.maps().len() <= standee::MAX_MAPS);
            for id in (0..crowd.len() as u64).filter(|_| last.is_some()) {
                let of = |left: &BTreeMap<u64, f32>| left.get(&id).copied().unwrap_or(1.0);
                prop_assert!((of(&left) - of(last.as_ref().unwrap())).abs() <= 0.1);
            }
            last = Some(left);
        }
    }
}

#[test]
fn resolution_follows_screen_size_and_priority() {
    let mut sun = Sun::new(Vec3::ONE);
    let mut characters = [(1, 0.0), (2, -6.0), (3, -16.0), (4, -900.0)]
        .map(|(id, z)| standing(id, Vec3::new(0.0, 1.0, z)));
    assert_eq!(resolutions(&sun, &characters), [(1, 2048), (2, 1024), (3, 512)].into());

    sun.shadow.unique_budget = 7 << 20;
    characters[1].shadow.priority = 10.0;
    let short = resolutions(&sun, &characters);
    assert!(short[&2] == 1024 && short[&1] < 1024, "{short:?}");
}

#[test]
fn a_crowd_gets_smaller_maps_than_a_lone_character() {
    let sun = Sun::new(Vec3::ONE);
    let place = |id| Vec3::new(0.1 * id as f32, 1.0, -2.0);
    let crowd: Vec<_> = (0..16).map(|id| standing(id, place(id))).collect();
    assert_eq!(resolutions(&sun, &crowd[..1])[&0], 2048);
    assert!(resolutions(&sun, &crowd).values().all(|&side| side == 1024));
}

#[test]
fn a_map_that_is_off_or_out_of_view_or_bad_costs_nothing() {
    let mut characters =
        [standing(1, Vec3::Y), standing(2, Vec3::Z * 30.0), standing(3, Vec3::NAN)];
    characters[0].shadow.activation = Activation::Off;
    let mut planner = Planner::default();
    let plan = planner.plan(Shot::new(&camera(), &Sun::new(Vec3::ONE)).characters(&characters));
    assert!(plan.maps().iter().all(|map| matches!(map.role(), Role::Sun { .. })));
    assert_eq!(plan.error().map(|error| error.setting), Some("focus"));
}

#[test]
fn an_idle_animation_keeps_its_texels() {
    let (mut planner, sun) = (Planner::default(), Sun::new(Vec3::ONE));
    let mut frame = |frame: u16| {
        let sway = (f32::from(frame) / 9.0).sin();
        let focus = Focus::Sphere { center: [0.03 * sway, 1.0, 0.0], radius: 1.0 + 0.08 * sway };
        let characters = [Character::new(1, focus, Default::default())];
        let plan = planner.plan(Shot::new(&camera(), &sun).characters(&characters));
        unique_maps(plan).map(|(_, map)| *map).collect::<Vec<_>>()
    };
    let frames: Vec<_> = (0..240).map(&mut frame).skip(80).collect();
    for maps in &frames {
        let texels = (clip(&maps[0], Vec3::Y) - clip(&frames[0][0], Vec3::Y)).truncate() * 1024.0;
        assert_eq!((maps.len(), maps[0].texel_size()), (1, frames[0][0].texel_size()));
        assert!((texels - texels.round()).length() < 0.01);
    }
}

#[test]
fn a_character_who_rocks_where_its_map_would_halve_keeps_one_size() {
    let sun = Sun::new(Vec3::ONE);
    // One of these distances is within the rocking of the limit, wherever in this octave that is.
    for distance in (0..16).map(|step| 7.0 * (step as f32 / 16.0).exp2()) {
        let mut planner = Planner::default();
        let mut frame = |frame: u16| {
            let z = 4.0 - distance * (1.0 + 0.05 * (f32::from(frame) / 9.0).sin());
            let characters = [standing(1, Vec3::new(0.0, 1.0, z))];
            let plan = planner.plan(Shot::new(&camera(), &sun).characters(&characters));
            Vec::from_iter(unique_maps(plan).map(|(_, map)| map.resolution()))
        };
        let sizes: Vec<_> = (0..200).map(&mut frame).skip(100).collect();
        assert!(sizes.iter().all(|own| own[..] == sizes[0][..1]), "at {distance} m");
    }
}

/// Or that fringe would show around the sharp shadow, as a blurred double.
#[test]
fn a_map_covers_the_fringe_of_its_characters_shadow_in_a_coarse_sun_map() {
    let texel_size = |sun_distance: f32| {
        let mut sun = Sun::new(Vec3::ONE);
        (sun.shadow.resolution, sun.shadow.distance) = (256, Some(sun_distance));
        let (mut planner, characters) = (Planner::default(), [standing(1, Vec3::Y)]);
        let plan = planner.plan(Shot::new(&camera(), &sun).characters(&characters));
        unique_maps(plan).next().unwrap().1.texel_size()
    };
    assert!(texel_size(300.0) > 1.15 * texel_size(1.0));
}

#[test]
fn a_warm_planner_allocates_nothing() {
    let mut sun = Sun::new([0.3, 0.8, 0.5]);
    (sun.shadow.cascades, sun.shadow.distance) = (4, Some(3000.0));
    let (camera, mut planner) = (camera(), Planner::default());
    // More than get a map, and walking past the camera, so that maps come, go and change size.
    let walk = |planner: &mut Planner| {
        for frame in 0..200 {
            let characters: [_; 20] = std::array::from_fn(|id| {
                let depth = (id as f32 + frame as f32 / 10.0) % 20.0;
                standing(id as u64, Vec3::new(0.0, 1.0, 2.0 - depth))
            });
            planner.plan(Shot::new(&camera, &sun).characters(&characters));
        }
    };
    assert!(allocation_counter::measure(|| walk(&mut planner)).count_total > 0);
    assert_eq!(allocation_counter::measure(|| walk(&mut planner)).count_total, 0);
    assert!(unique_maps(planner.last_plan()).count() >= 16);
}

#[test]
fn a_long_box_that_passes_a_characters_map_is_culled() {
    let (sun, characters) = (Sun::new([0.6, 0.6, 0.5]), [standing(1, Vec3::Y)]);
    let mut planner = Planner::default();
    let plan = planner.plan(Shot::new(&camera(), &sun).characters(&characters));
    let may_hold = plan.maps()[0].may_hold();
    let wall = |z: f32| standee::Aabb::new([-100.0, 0.0, z], [100.0, 1.0, z + 1.0]);
    assert_eq!([-8.0, 0.0, 8.0].map(|z| may_hold(&wall(z))), [false, true, false]);
}
