//! What the tracer draws, against geometry.

use std::sync::Arc;

use crate::{BAKER, lamplit, light_at, plain, shade_where, traced, veil};

#[test]
fn the_sun_is_one_disc_under_any_filter_and_in_a_characters_map() {
    let roof = "mesh.1={ shape = 'plane', size = [9, 40], position = [-4.5, 100, 0] }";
    let character = "mesh.2={ shape = 'box', size = 1, position = [0, 1, 3], unique_shadow = {} }";
    let under = |more| traced(&plain(&[roof, "sun.elevation=90", character, more]));
    let picture = under("sun.shadow.filter=soft");
    // The penumbra is 0.925 m wide. Half-way from its middle, a fifth of the disc is hidden.
    for (x, light) in [(-0.475, 0.0), (-0.225, 0.2), (0.225, 0.8), (0.475, 1.0)] {
        assert!((light_at(&picture, x, 0.0) - light).abs() < 0.02, "at {x}");
    }
    for other in ["sun.shadow.filter=pcss", "mesh.2.unique_shadow=false"] {
        assert!(under(other) == picture, "{other}");
    }
}

#[test]
fn a_far_wire_dims_a_wide_band_whichever_way_it_runs() {
    for size in ["[0.1, 40]", "[40, 0.1]"] {
        let wire = format!("mesh.1={{ shape = 'plane', size = {size}, position = [0, 100, 0] }}");
        let area = shade_where(&traced(&plain(&[&wire, "sun.elevation=90"])), |_, _| true);
        assert!((area - 0.8).abs() < 0.05, "{area} m² for {size}");
    }
}

#[test]
fn a_models_half_clear_layers_multiply_under_any_filter() {
    let sheets = [1, 2, 3].map(|index| {
        format!("mesh.{index}={{ shape = 'plane', size = [2, 2], position = [0, {index}, 0] }}")
    });
    for filter in ["sun.shadow.filter=soft", "sun.shadow.filter=hard"] {
        let mut pose = plain(&[&sheets[0], &sheets[1], &sheets[2], "sun.elevation=90", filter]);
        pose.parts[1..].iter_mut().for_each(|part| part.object = 1);
        veil(&mut pose, 1, 0.4);
        let picture = traced(&pose);
        // These lie on the sheets' diagonals, where a ray meets two triangles.
        for z in [-0.275, 0.275] {
            assert!((light_at(&picture, 0.275, z) - 0.216).abs() < 0.005, "{filter}");
        }
    }
}

#[test]
fn a_turned_caster_ends_at_a_wall() {
    let wall = "mesh.1={ shape = 'box', size = [0.1, 3, 20], position = [0, 1.5, 0] }";
    let lamp = "light=[{ kind = 'point', position = [-0.15, 5, 6], range = 30, shadow = true }]";
    let sprite = format!("sprite.0={{ {BAKER}, position = [-0.15, 0, 1] }}");
    let doll = "mesh.2={ shape = 'box', size = [1.5, 2, 0.1], position = [-0.15, 1, 1], billboard = 'upright' }";
    for card in [&sprite, doll] {
        for draw in [traced, lamplit] {
            let [open, walled] = ["mesh.1.visible=false", "mesh.1.visible=true"]
                .map(|shown| draw(&plain(&[wall, lamp, card, shown])));
            let bare = draw(&plain(&[wall, lamp]));
            let beyond = |picture| shade_where(picture, |x, _| x > 0.1);
            assert!(beyond(&open) > 0.1, "{card}");
            assert_eq!(beyond(&walled), beyond(&bare), "{card}");
            let before = |picture| shade_where(picture, |x, _| x < -0.15);
            assert!((before(&walled) - before(&open)).abs() < 0.02, "{card}");
        }
    }
}

#[test]
fn a_sprite_that_stands_wholly_in_shade_adds_none() {
    // The house's shadow covers the drawn card, and ends 0.2 m in front of it.
    let house = "mesh.1={ shape = 'box', size = [1, 9, 4], position = [5, 4.5, -1.8] }";
    let sprite = format!("sprite.0={{ {BAKER} }}");
    let with = |more| traced(&plain(&[house, "sun.azimuth=90", &sprite, more]));
    assert!(with("sprite.0.caster=face-sun") == with("sprite.0.caster=none"));
    // With his head in the sun, he casts.
    assert!(shade_where(&with("mesh.1.size=[1, 3.6, 4]"), |_, z| z > 0.3) > 0.05);
}

#[test]
fn a_post_between_a_sprite_and_its_caster_shades_it() {
    let view = "camera={ position = [0, 1, 9], target = [0, 1, 0], height = 8 }";
    let post = "mesh.1={ shape = 'box', size = [0.06, 4, 0.06], position = [-0.1, 2, 0.035] }";
    let sprite = format!("sprite.0={{ {BAKER} }}");
    let picture = traced(&plain(&[view, post, &sprite, "sun.azimuth=80"]));
    assert_eq!([-0.225, 0.125].map(|x| light_at(&picture, x, 0.3)), [0.0, 1.0]);
}

#[test]
fn a_lamp_within_a_sprites_body_shines_out_of_it() {
    let sprite = format!("sprite.0={{ {BAKER} }}");
    let shade = |z: f32| {
        let lamp = format!("light=[{{ kind = 'point', position = [0, 0.7, {z}], shadow = true }}]");
        shade_where(&lamplit(&plain(&[&sprite, &lamp])), |_, _| true)
    };
    assert_eq!(shade(0.1), 0.0);
    assert!(shade(1.0) > 2.0);
}

#[test]
fn one_sided_faces_cast_from_behind_but_for_shells_and_skies() {
    let light_under = |room: &str, is_unlit: bool| {
        let body = "mesh.2={ shape = 'box', size = [1, 1, 1], position = [0, 1, 0] }";
        let room = format!("mesh.1={{ shape = 'box', size = {room}, position = [0, 1, 0] }}");
        let view = "camera={ position = [0, 9, 0], target = [0, 0, 0], height = 8 }";
        let mut pose = plain(&[&room, body, view]);
        let part = &mut pose.parts[1];
        Arc::make_mut(&mut part.geometry).indices.reverse();
        Arc::make_mut(&mut part.material).unlit = is_unlit;
        light_at(&traced(&pose), 0.0, 0.3)
    };
    assert_eq!(light_under("[6, 4, 6]", false), 0.0, "a room");
    assert_eq!(light_under("[6, 4, 6]", true), 1.0, "an unlit sky");
    assert_eq!(light_under("[900, 900, 900]", false), 1.0, "a lit sky");
    assert_eq!(light_under("[1.1, 1.1, 1.1]", false), 1.0, "an outline");
}

#[test]
fn a_smooth_balls_facets_dont_shade_it() {
    let view = "camera={ position = [0, 9, 0], target = [0, 0, 0], height = 8 }";
    let ball = "mesh.0={ shape = 'sphere', size = 8 }";
    // From above, the line between light and shade runs straight through the middle, at any turn.
    for yaw in [2, 5, 9] {
        let turn = format!("mesh.0.rotation=[{yaw}, {yaw}, 0]");
        let pose = plain(&[view, ball, &turn, "sun.elevation=0", "sun.shadow.sunset=0"]);
        assert!(shade_where(&traced(&pose), |x, z| z > 0.05 && x.abs() < 3.5) < 0.005, "{turn}");
    }
}

#[test]
fn past_the_suns_distance_only_a_character_casts() {
    let beam = "mesh.1={ shape = 'box', size = [20, 0.1, 0.4], position = [0, 1, 3.5] }";
    let post =
        "mesh.2={ shape = 'box', size = [1, 1, 1], position = [2, 0.5, 3.5], unique_shadow = {} }";
    let picture = traced(&plain(&[beam, post, "sun.shadow.distance=1"]));
    assert_eq!([light_at(&picture, 2.0, 2.8), light_at(&picture, 2.6, 2.5)], [0.0, 1.0]);
}
