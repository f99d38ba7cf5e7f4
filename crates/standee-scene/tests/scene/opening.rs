//! Built-in scenes, bare files, overrides and settings.

use glam::Vec3;
use serde_json::json;
use standee::{Activation, Filter, Lens, Quality, SunShadow, UniqueShadow};
use standee_scene::Scene;

use crate::fixtures::*;

#[test]
fn every_built_in_scene_opens_without_the_disk() {
    assert!(Scene::built_in_names().contains(&"demo"));
    for name in Scene::built_in_names() {
        let scene = Scene::open(name.as_ref(), &[]).unwrap_or_else(|error| panic!("{error}"));
        assert!(scene.files().is_empty(), "{name} read {:?}", scene.files());
        assert_eq!(scene.warnings(), [""; 0], "{name}");
        assert_sound(&scene.pose(1.0));
    }
    assert_mentions(
        &Scene::open("dmeo".as_ref(), &[]).unwrap_err().to_string(),
        &["did you mean `demo`"],
    );
}

#[test]
fn a_bare_model_stands_in_view_whatever_its_units() {
    for unit in [0.001, 1.0, 2500.0] {
        let mut gltf = Gltf::triangle();
        gltf.json["nodes"][0]["scale"] = json!([unit, unit, unit]);
        gltf.json["nodes"][0]["translation"] = json!([7.0 * unit, -3.0 * unit, unit]);
        let folder = Folder::new();
        let scene = Scene::open(
            &folder.write("it's \"mine\".GLB", gltf.glb()),
            &["sun.elevation=10".into()],
        )
        .unwrap();
        let pose = scene.pose(0.0);
        assert_near(pose.parts[0].world_bounds.min, [-1.0, 0.0, 0.0]);
        assert_near(pose.parts[0].world_bounds.max, [1.0, 2.0, 0.0]);
        let camera = pose.viewpoints[0].camera(1.0);
        assert!(
            triangles(&pose.parts[0])[0]
                .iter()
                .all(|&corner| camera.may_see()(&standee::Aabb::new(corner, corner)))
        );
        assert_eq!((pose.names[1].as_str(), scene.sun.elevation), ("floor", 10.0));
    }
}

#[test]
fn a_bare_sheet_stands_on_its_feet() {
    let folder = Folder::new();
    let path = folder.image("tree.PNG", [40, 100], |_, y| y < 90);
    let scene = Scene::open(&path, &[]).unwrap();
    assert_eq!(
        (scene.sprites[0].pixels_per_meter, scene.sprites[0].pivot),
        (50.0, Some([20.0, 90.0]))
    );
    assert_eq!(scene.files(), [path]);
}

#[test]
fn a_scene_reads_as_a_windows_editor_saves_it() {
    let folder = Folder::new();
    let image = folder.image("mes héros/Hero One.PNG", [8, 8], |_, _| true);
    let text = format!(
        "\u{feff}{HEAD}[[sprite]]\nimage = 'mes héros\\Hero One.PNG'\ncaster = 'As_Drawn'\nframe = 0.0\n"
    );
    let path = folder.write("Scene.TOML", text.replace('\n', "\r\n"));
    let scene = Scene::open(&path, &[]).unwrap();
    assert_eq!(scene.sprites[0].caster, standee::Caster::AsDrawn);
    assert_eq!(scene.files(), [path, image]);
}

#[test]
fn overrides_reach_into_lists_and_make_what_is_missing() {
    let overrides = [
        "sun.shadow.filter=Hard",
        "camera.position.1 = 2",
        "mesh.0.color=#ffffff",
        "mesh.0.unique_shadow=false",
        "mesh.1.shape=sphere",
        "light.0={ kind = 'spot', position = [0, 1, 0], intensity = 2, color = [1, 0, 0], direction = [0, 0, 9], shadow = true }",
    ];
    let scene =
        Folder::new().open("[[mesh]]\nshape = 'box'\nunique_shadow = {}", &overrides).unwrap();
    assert_eq!((scene.sun.shadow.filter, scene.viewpoints[0].position.y), (Filter::Hard, 2.0));
    assert_eq!(
        (scene.meshes.len(), scene.meshes[0].color, &scene.meshes[0].unique_shadow),
        (2, Vec3::ONE, &None)
    );
    let light = &scene.lights[0].light;
    let cone = light.cone.unwrap();
    assert_eq!(
        (light.color, light.shadow, cone.direction, cone.angle),
        (2.0 * Vec3::X, true, Vec3::Z, 45_f32.to_radians())
    );
}

#[test]
fn a_dolly_goes_there_and_back_unless_the_camera_is_placed() {
    let body = "[dolly]\nposition = [0, 1, 2]\ntarget = [0, 1, 0]\nseconds = 3\n";
    let places = |overrides| {
        let scene = Folder::new().open(body, overrides).unwrap();
        [0.0, 1.5, 3.0, 6.0].map(|seconds| scene.pose(seconds).viewpoints[0].position)
    };
    let [start, halfway, end, back] = places(&[]);
    assert!(end.abs_diff_eq([0.0, 1.0, 2.0].into(), 1e-5) && back == start, "{end} {back}");
    assert!(halfway.abs_diff_eq(start.midpoint(end), 1e-5), "{halfway}");
    assert_eq!(places(&["dolly=false"]), [start; 4]);
    assert_eq!(places(&["camera.position=[1, 2, 3]"]), [[1.0, 2.0, 3.0].into(); 4]);
}

#[test]
fn an_override_switches_a_lens_either_way() {
    let body = "[[split_screen]]\nposition = [1, 1, 1]\ntarget = [0, 0, 0]\nheight = 8\n";
    let lenses = |overrides| {
        Folder::new()
            .open(body, overrides)
            .unwrap()
            .viewpoints
            .iter()
            .map(|view| view.lens)
            .collect::<Vec<_>>()
    };
    let (perspective, orthographic) =
        (Lens::Perspective { fov_y: 35_f32.to_radians() }, Lens::Orthographic { height: 8.0 });
    assert_eq!(lenses(&[]), [perspective, orthographic]);
    assert_eq!(lenses(&["camera.height=8", "split_screen.0.fov=35"]), [orthographic, perspective]);
}

#[test]
fn every_shadow_setting_reaches_the_core() {
    assert_eq!(overridden(&[]).pose(0.0).sun.shadow, SunShadow::default());
    let keys = "resolution = 1024, distance = 800, cascades = 2, splits = [100], pullback = 9, filter = 'pcss', quality = 'high', \
        strength = 0.5, tint = [0, 0, 0.25], depth_bias = -1, normal_bias = 2, min_length = 0, pixel_grid = true, unique_budget = 3, cache = false";
    let mut expected = SunShadow::default();
    (expected.resolution, expected.distance, expected.cascades) = (1024, Some(800.0), 2);
    (expected.pullback, expected.filter, expected.quality) = (9.0, Filter::Pcss, Quality::High);
    (expected.strength, expected.tint, expected.depth_bias, expected.normal_bias) =
        (0.5, [0.0, 0.0, 0.25], -1.0, 2.0);
    (expected.min_length, expected.pixel_grid, expected.unique_budget, expected.cache) =
        (0.0, Some(16.0), 3 << 20, false);
    let mut shadow = overridden(&[&format!("sun.shadow={{ {keys} }}")]).pose(0.0).sun.shadow;
    assert_near(shadow.splits.take().unwrap(), [100.0, 200.0, 400.0]);
    assert_eq!(shadow, expected);
}

#[test]
fn every_unique_shadow_setting_reaches_the_core() {
    let keys = "resolution = 4096, filter = 'soft', quality = 'low', max_blocker_distance = 2, outside_casters = false, \
        activation = 'on', max_distance = 30, min_screen_share = 0.5, priority = 3, radius = 2, offset = [0, 1, 0]";
    let mut expected = UniqueShadow::default();
    (expected.resolution, expected.filter, expected.quality) = (4096, Filter::Soft, Quality::Low);
    (expected.max_blocker_distance, expected.outside_casters, expected.activation) =
        (2.0, false, Activation::On);
    (expected.max_distance, expected.min_screen_share, expected.priority) = (Some(30.0), 0.5, 3.0);
    let character = overridden(&[&format!(
        "mesh=[{{ shape = 'box', position = [4, 0, 0], unique_shadow = {{ {keys} }} }}]"
    )])
    .pose(0.0)
    .characters[0];
    assert_eq!(
        (character.shadow, character.focus.bounding_sphere()),
        (expected, ([4.0, 1.0, 0.0], 2.0))
    );
}

#[test]
fn a_colour_may_be_written_as_paint_programs_copy_it() {
    let color = |text| overridden(&[&format!("sun.color='{text}'")]).sun.color;
    for text in ["#8b7", "88bb77", "#88BB77FF"] {
        assert_eq!(color(text), color("#88bb77"), "{text}");
    }
    assert_near(color("#ff0080"), [1.0, 0.0, 0.21586]);
}
