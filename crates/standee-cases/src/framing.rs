//! A character's maps follow what the camera sees of it.

use glam::Vec3;

use crate::close_ups::{
    ARMOR_Z, STRAP_Y, armored, assert_gradual, knights_face, strap_shadow_bottom,
};
use crate::models::Piece;
use crate::picture::Picture;
use crate::{Host, Set};

/// From a whole body down to 4 cm, from near by and through a long lens.
pub fn an_edge_is_within_a_pixel_however_close_the_camera(host: &mut dyn Host) {
    let on_edge = Vec3::new(0.1, strap_shadow_bottom(), ARMOR_Z);
    for (distance, height) in [(0.6, 0.3_f32), (0.08, 0.04), (1.0, 0.04)] {
        let fov = 2.0 * (height / 2.0 / distance).atan().to_degrees();
        let set = armored().perspective(on_edge, distance * Vec3::Z, fov).size([640, 480]);
        let (picture, pixel) = (set.shoot(host), height / 480.0);
        for column in -20..=20 {
            let middle = on_edge + Vec3::X * column as f32 * 3.0 * pixel;
            let reach = 8.0 * pixel;
            let shaded =
                picture.profile(middle - reach * Vec3::Y, middle + reach * Vec3::Y).shaded_length();
            assert!(
                (shaded - reach).abs() < pixel,
                "off by {} px in {set}",
                (shaded - reach) / pixel
            );
        }
    }
}

/// By a third of a millimetre in each frame.
pub fn edges_keep_still_on_a_character_who_walks_with_the_camera(host: &mut dyn Host) {
    let mut scene = knights_face().scene();
    host.cut();
    let mut frame = || {
        let step = Vec3::new(0.00025, 0.0, 0.00025);
        scene.meshes[1].position += step;
        scene.viewpoints[0].position += step;
        scene.viewpoints[0].target += step;
        Picture::take(host, scene.pose(0.0), [192, 192])
    };
    let first = frame();
    for _ in 0..4 {
        let changed = frame()
            .shadow
            .iter()
            .zip(first.shadow.iter())
            .filter(|(a, b)| a.abs_diff(**b) > 12)
            .count();
        assert!(changed < 20, "{changed} pixels");
    }
}

/// A post's thin shadow lies in a giant's map.
pub fn a_coarser_map_never_replaces_a_finer_one(host: &mut dyn Host) {
    let set = Set::plain()
        .block("giant", [10.0, 36.0, 6.0], [0.0, 18.0, -12.0])
        .block("post", [0.02, 1.2, 0.02], [0.0, 0.6, 0.0])
        .sun(20.0, 55.0)
        .overhead([0.0; 3], 2.0);
    let with = set.set("mesh.1.unique_shadow={ activation = 'on' }").shoot(host);
    assert_eq!(with.greatest_change(&set.shoot(host)), 0.0);
}

/// It is still a node of his model, 25 m away.
pub fn a_thrown_prop_costs_its_character_no_detail(host: &mut dyn Host) {
    let body = || Piece::block("body", [0.6, 1.8, 0.3], [0.0, 0.9, 0.0]);
    let strap = || Piece::block("strap", [0.6, 0.02, 0.002], [0.0, STRAP_Y, ARMOR_Z + 0.011]);
    let prop = Piece::block("prop", [0.2; 3], [25.0, 1.0, 0.0]);
    let [thrown, without] = [&[body(), strap(), prop][..], &[body(), strap()]].map(|pieces| {
        let set = Set::plain().model("hero", pieces, "unique_shadow = {},").sun(30.0, 65.0);
        set.view(Vec3::Y, 4.0 * Vec3::Z, 2.0).shoot(host)
    });
    assert_eq!(thrown.greatest_change(&without), 0.0);
}

/// From around his feet to the whole of him, and back.
pub fn a_change_of_focus_cross_fades(host: &mut dyn Host) {
    let set = armored().set("mesh.1.unique_shadow={ resolution = 512, foci.feet = { radius = 0.2, offset = [0, -0.7, 0] } }");
    let [on_feet, on_all] = [set.set("mesh.1.unique_shadow.focus=feet"), set].map(|set| set.pose());
    host.cut();
    let poses = [&on_feet].into_iter().chain([&on_all; 26]).chain([&on_feet; 52]);
    let frames = Vec::from_iter(poses.map(|pose| Picture::take(host, pose.clone(), [48, 48])));
    assert_gradual(&frames[..27]);
    assert_gradual(&frames[26..]);
}

/// From a wide shot to a close one, with no word of it.
pub fn the_first_frame_after_a_cut_is_right(host: &mut dyn Host) {
    let close = armored();
    close.perspective(Vec3::Y, [0.0, 2.0, 20.0], 40.0).shoot(host);
    let first = close.next_frame(host);
    assert_eq!(first.greatest_change(&close.shoot(host)), 0.0);
}
