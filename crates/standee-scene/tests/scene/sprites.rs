//! What sprites show, and where.

use std::sync::Arc;

use glam::Vec3;
use standee::{Billboard, Caster, Directions, Lookup, Side, Sprite};

use crate::fixtures::*;

const SPRITE: &str = "[[sprite]]\nimage = 'sheet.png'\nframe_size = [8, 12]\n";

fn card(keys: &str, seconds: f32) -> Sprite {
    Folder::new().scene(&format!("{SPRITE}{keys}")).pose(seconds).crowds[0].sprites[0]
}

#[test]
fn every_setting_reaches_the_core() {
    let mut plain = Sprite::new(Vec3::ZERO);
    plain.caster = Some(plain.caster_in_use());
    assert_eq!(card("", 0.0), plain);
    let keys = "position = [1, 2, 3]\nframe = 1\npixels_per_meter = 32\npivot = [1, 2.5]\nflip_x = true\nflip_y = true\n\
        color = [1, 0, 0]\nopacity = 0.5\nbillboard = 'full'\nyaw = 90\ncaster = 'none'\nlookup = 'drawn'\n\
        directions = { order = ['down', 'up-left'], stride = 2 }";
    let mut expected = Sprite::new([1.0, 2.0, 3.0]);
    (expected.frame, expected.pixels_per_meter, expected.pivot) = (1, 32.0, Some([1.0, 2.5]));
    (expected.flip_x, expected.flip_y, expected.color, expected.opacity) =
        (true, true, [1.0, 0.0, 0.0], 0.5);
    (expected.billboard, expected.caster, expected.lookup) =
        (Billboard::Full, Some(Caster::None), Lookup::Drawn);
    (expected.yaw, expected.directions) =
        (90_f32.to_radians(), Directions::new(&[Side::Down, Side::UpLeft], 2).ok());
    assert_eq!(card(keys, 0.0), expected);
}

#[test]
fn cards_that_never_turn_cast_as_drawn() {
    let casters = ["upright", "full", "fixed", "flat"]
        .map(|billboard| card(&format!("billboard = '{billboard}'"), 0.0).caster_in_use());
    assert_eq!(casters, [Caster::FaceSun, Caster::FaceSun, Caster::AsDrawn, Caster::AsDrawn]);
}

#[test]
fn an_animation_loops_until_the_sprite_stands() {
    let mut scene = Folder::new()
        .scene(&format!("{SPRITE}animation = {{ frames = [4, 5, 6], fps = 10 }}\nidle = 2"));
    let frames = [0.0, 0.09, 0.1, 0.29, 0.7, -0.05]
        .map(|seconds| scene.pose(seconds).crowds[0].sprites[0].frame);
    assert_eq!(frames, [4, 4, 5, 6, 5, 6]);
    scene.sprites[0].standing = true;
    assert_eq!(scene.pose(0.1).crowds[0].sprites[0].frame, 2);
}

#[test]
fn a_path_sets_the_heading_unless_it_only_jumps() {
    let walker = card("yaw = 10\npath = [[-4, 0, 0]]", 1.0);
    assert_eq!((walker.position, walker.yaw), ([-1.0, 0.0, 0.0], -90_f32.to_radians()));
    let jumper = card("yaw = 10\npath = [[0, 2, 0]]", 3.0);
    assert_eq!((jumper.position, jumper.yaw), ([0.0, 1.0, 0.0], 10_f32.to_radians()));
}

#[test]
fn crowds_are_grouped_by_sheet_and_normal_map() {
    let scene = Folder::new().scene(&format!(
        "{SPRITE}[[sprite]]\nimage = 'sheet.png'\n{SPRITE}{SPRITE}normal_map = 'sheet.png'"
    ));
    let crowds = scene.pose(0.0).crowds;
    assert_eq!(
        crowds.iter().map(|crowd| &crowd.objects[..]).collect::<Vec<_>>(),
        [&[0, 2][..], &[1], &[3]]
    );
    assert!(
        Arc::ptr_eq(&crowds[0].sheet, &crowds[2].sheet)
            && Arc::ptr_eq(&crowds[0].sheet.image, &crowds[1].sheet.image)
    );
}

#[test]
fn layers_follow_their_sprite_and_share_its_reach() {
    let folder = Folder::new();
    folder.image("hat.png", [4, 4], |_, _| true);
    let layers = "[[sprite.layer]]\nimage = 'sheet.png'\n[[sprite.layer]]\nimage = 'hat.png'\nframe_size = [4, 4]\noffset = [1, 12]\ncolor = [0, 1, 0]";
    let keys = "animation.frames = [0, 4]\npivot = [4, 10]\ndirections.order = ['down', 'up']";
    let crowds = folder.scene(&format!("{SPRITE}{keys}\n{layers}")).pose(0.2).crowds;
    let (body, mut armor, hat) = (crowds[0].sprites[0], crowds[0].sprites[1], crowds[1].sprites[0]);
    assert_eq!((body.frame, body.layer, armor.layer, hat.layer), (4, 0, 1, 2));
    armor.layer = 0;
    assert_eq!(armor, body);
    assert_eq!(
        (hat.frame, hat.directions, hat.pivot, hat.color),
        (0, None, Some([1.0, 16.0]), [0.0, 1.0, 0.0])
    );
    assert_eq!([body.group_reach, hat.group_reach], [[0.25, 1.0]; 2]);
}

#[test]
fn a_blob_suits_the_art_and_fades_with_it() {
    let folder = Folder::new();
    folder.image("thin.png", [32, 32], |x, _| (12..20).contains(&x));
    let blobs = folder.scene("sprite = [{ image = 'thin.png', blob = true }, { image = 'thin.png', blob = 2, opacity = 0.5, position = [0, 1, 0] }]").pose(0.0).blobs;
    assert_eq!((blobs[0].radius, blobs[1].radius, blobs[1].position), (0.25, 2.0, [0.0, 1.0, 0.0]));
    assert_eq!(blobs[1].strength, blobs[0].strength / 2.0);
}
