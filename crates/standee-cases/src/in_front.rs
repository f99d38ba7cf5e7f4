//! What hides a sprite, and what is drawn in spite of that.

use glam::Vec3;
use image::RgbaImage;

use crate::art::CELL;
use crate::lamps::with_lamp;
use crate::picture::is_mostly;
use crate::set::{TEXEL, toward};
use crate::{Host, Set};

const SIZE: [u32; 2] = [192; 2];
const RED: usize = 0;
const BLUE: usize = 2;

/// A red figure, seen from the front and a little above.
fn red_hero() -> Set {
    Set::with_hero().set("sprite.0.color=[1, 0, 0]").view(Vec3::Y, 10.0 * toward(0.0, 20.0), 3.0)
}

fn colors(set: &Set, host: &mut dyn Host) -> RgbaImage {
    host.cut();
    host.color(&set.pose(), SIZE)
}

fn count(set: &Set, host: &mut dyn Host, channel: usize) -> usize {
    colors(&set.set("sky={ zenith = '#000', horizon = '#000' }"), host)
        .pixels()
        .filter(|own| is_mostly(own, channel))
        .count()
}

/// Neither its own layer nor the ground that buries its feet gives it one.
pub fn a_silhouette_shows_where_scenery_hides_a_sprite(host: &mut dyn Host) {
    let set = red_hero().set("sprite.0.silhouette='#00f'").set("sprite.0.pivot=[12, 28]");
    let set = set.set("sprite.0.layer=[{ image = 'figure.png', offset = [3, 0] }]");
    let whole = count(&set, host, RED);
    assert_eq!(count(&set, host, BLUE), 0);
    let hidden = set.block("wall", [3.0, 1.2, 0.1], [0.0, 0.6, 0.5]);
    let [seen, outlined] = [RED, BLUE].map(|channel| count(&hidden, host, channel));
    assert!(
        outlined > whole / 3 && (seen + outlined).abs_diff(whole) < whole / 20,
        "{seen} + {outlined} of {whole}"
    );
}

/// Its staff is inside a wall that it stands beside.
pub fn a_depth_offset_rescues_art_and_lights_it(host: &mut dyn Host) {
    let alone = red_hero().view(Vec3::Y, 10.0 * toward(-45.0, 20.0), 3.0).sun(-20.0, 40.0);
    let cut = alone.block("wall", [6.0, 3.0, 1.0], [0.0, 1.5, -0.75]);
    let rescued = cut.set("sprite.0.depth_offset=0.8");
    let [whole, left, shown] = [&alone, &cut, &rescued].map(|set| count(set, host, RED));
    assert!(left < whole * 9 / 10 && shown.abs_diff(whole) < whole / 50, "{whole} {left} {shown}");
    assert_eq!(rescued.assert_as_traced(host, 4.0 * TEXEL).darkened_share("hero"), 0.0);
    assert_eq!(with_lamp(&rescued, [-1.0, 2.5, 3.0], "").lamps(host).darkened_share("hero"), 0.0);
    assert_eq!(
        rescued.sun(180.0, 30.0).shoot(host).darkened_share("hero"),
        1.0,
        "in the wall's shade"
    );
}

/// It is over a wall and a pane, the same size from twice as far, and casts nothing.
pub fn a_marker_is_over_all_and_may_keep_its_size(host: &mut dyn Host) {
    let from = |distance: f32| red_hero().perspective(Vec3::Y, distance * toward(0.0, 20.0), 30.0);
    let marker = |distance| {
        let hidden = from(distance).block("wall", [3.0, 3.0, 0.1], [0.0, 1.5, 1.0]);
        hidden
            .sprite("image = 'figure.png', opacity = 0.9, scale = 2, position = [0, 0, 2]")
            .set("sprite.0.marker=6")
    };
    let [near, far] = [8.0, 16.0].map(|distance| count(&marker(distance), host, RED) as f32);
    let expected = crate::art::area(crate::art::figure) * (SIZE[1] as f32 / 6.0).powi(2);
    assert!(
        [near, far].iter().all(|own| (own / expected - 1.0).abs() < 0.1),
        "{near} {far} {expected}"
    );
    assert!(
        from(8.0).set("sprite.0.marker=true").shoot(host).shadow.iter().all(|&light| light == 255)
    );
}

/// A tree and a roof, half faded and gone.
pub fn what_fades_for_the_camera_keeps_its_whole_shadow(host: &mut dyn Host) {
    let set = red_hero().sun(90.0, 45.0).block("roof", [0.8, 0.1, 0.8], [1.0, 1.0, 1.5]);
    let set = set.set("mesh.1.color=[0, 0, 1]").view(Vec3::ZERO, 10.0 * toward(0.0, 50.0), 5.0);
    let solid = colors(&set, host);
    for opacity in [0.4, 0.0] {
        let faded = set
            .set(format!("sprite.0.seen_opacity={opacity}"))
            .set(format!("mesh.1.seen_opacity={opacity}"));
        let picture = faded.shoot(host);
        assert_eq!(
            [[-1.0, 0.0, 0.0], [0.0, 0.0, 1.5]].map(|at| picture.light_at(at)),
            [0.0; 2],
            "{faded}"
        );
        let seen = colors(&faded, host);
        for (at, absent) in [([0.0, 1.0, 0.0], BLUE), ([1.0, 1.05, 1.5], RED)] {
            let at = picture.pixel_of(at).as_uvec2().into();
            assert!(seen[at][absent] > solid[at][absent].saturating_add(40), "{faded}");
        }
    }
}

/// It is under a roof, and still casts.
pub fn a_sprite_may_take_no_shadows(host: &mut dyn Host) {
    let set = red_hero().sun(0.0, 50.0).block("roof", [2.0, 0.1, 1.0], [0.0, 2.5, 1.2]);
    assert!(set.shoot(host).darkened_share("hero") > 0.3);
    let spared = set.set("sprite.0.receive=false");
    assert_eq!(spared.assert_as_traced(host, 4.0 * TEXEL).darkened_share("hero"), 0.0);
}

/// With no sun and no ambient light.
pub fn a_blob_darkens_a_lamps_light(host: &mut dyn Host) {
    let set = Set::with_hero()
        .set("sprite.0.position=[0, 1, 0]")
        .overhead(Vec3::ZERO, 3.0)
        .sun(0.0, -30.0);
    let set = set
        .set("ambient.intensity=0")
        .set("light=[{ kind = 'point', position = [1, 2, 1], intensity = 4 }]");
    let [plain, under] = [set.clone(), set.set("sprite.0.blob=0.5")].map(|set| colors(&set, host));
    assert!(under[(96, 100)][0] < plain[(96, 100)][0] - 20 && under[(20, 20)] == plain[(20, 20)]);
}

/// A blue shield is before its bearer from the front, and behind and to the other side from the back.
pub fn a_layers_place_follows_the_side_that_shows(host: &mut dyn Host) {
    let places = "{ side = 'down', offset = [4, 10] }, { side = 'up', offset = [-4, 10], layer = -1 }, { side = 'left', offset = [-9, 10] }";
    let set = red_hero()
        .art("sides.png", [3 * CELL[0], CELL[1]], |x, y| crate::art::cut_out(crate::art::figure(x % CELL[0], y)))
        .art("shield.png", [8, 8], |_, _| [0, 0, 255, 255])
        .set("sprite.0={ name = 'hero', image = 'sides.png', frame_size = [24, 32], color = [1, 0, 0] }")
        .set("sprite.0.directions={ order = ['down', 'up', 'left'] }")
        .set(format!("sprite.0.layer=[{{ image = 'shield.png', frame_size = 8, color = [1, 1, 1], place = [{places}] }}]"));
    for (yaw, on_shield, off_shield) in
        [(0, 2.0, -6.0), (180, -6.0, -2.0), (-90, -7.0, 7.0), (90, 7.0, -7.0)]
    {
        let set = set.set(format!("sprite.0.yaw={yaw}"));
        let (picture, seen) = (set.assert_as_traced(host, 4.0 * TEXEL), colors(&set, host));
        let is_shield = |x: f32| {
            is_mostly(&seen[picture.pixel_of([x / 16.0, 0.9, 0.0]).as_uvec2().into()], BLUE)
        };
        assert!(is_shield(on_shield) && !is_shield(off_shield), "{set}");
    }
    let turned = set.set("sprite.0.layer.0.turn=40").set("sprite.0.layer.0.offset=[6, 3]");
    turned.set("sprite.0.yaw=90").sun(60.0, 40.0).assert_as_traced(host, 4.0 * TEXEL);
}

/// The pond's middle is nearer than the character, who is layered.
pub fn a_fading_character_stays_over_a_pond_and_leaves_no_hole(host: &mut dyn Host) {
    let set = red_hero().set("sprite.0.layer=[{ image = 'figure.png', offset = [3, 0] }]");
    let set = set.mesh("shape = 'plane', size = 12, position = [0, 0.02, 2], color = [0, 0, 1], seen_opacity = 0.7, cast = false");
    let set = set.view(Vec3::Y, 10.0 * toward(0.0, 35.0), 3.0).set("sprite.0.caster=none");
    for pair in [[1.0, 0.99], [0.01, 0.0]] {
        let [a, b] =
            pair.map(|opacity| colors(&set.set(format!("sprite.0.opacity={opacity}")), host));
        let changed = a.iter().zip(b.iter()).filter(|(a, b)| a.abs_diff(**b) > 40).count();
        assert!(changed < 400, "{changed} from {pair:?}");
    }
}
