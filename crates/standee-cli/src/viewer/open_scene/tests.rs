use std::fs;

use glam::Vec3;
use standee::{Activation, Alpha, Billboard, Caster, Filter, Lookup, Quality, Sampling};
use standee_scene::CloseUp;
use tempfile::TempDir;

use super::*;

const TABLES: &str = r#"# A yard.
[camera]
position = [0, 6, 8]
target = [0, 0, 0]

[sun]
# Morning.
azimuth = 60   # from the right
elevation = 40

[[mesh]]
shape = "box"

[[sprite]]
image = "hero.png"
hero = true
"#;

const DOTTED: &str = r#"# A yard.
camera = { position = [0, 6, 8], target = [0, 0, 0] }
# Morning.
sun.azimuth = 60   # from the right
sun.elevation = 40
mesh = [{ shape = "box", unique_shadow = false }]
sprite = [
  # Our hero.
  { image = "hero.png", hero = true },
]
"#;

fn open(text: &str, overrides: &[String]) -> (TempDir, OpenScene) {
    let folder = tempfile::tempdir().unwrap();
    let art = image::RgbaImage::from_pixel(4, 4, [255; 4].into());
    art.save(folder.path().join("hero.png")).unwrap();
    let file = folder.path().join("yard.toml");
    fs::write(&file, text).unwrap();
    (folder, OpenScene::new(&file, overrides).unwrap())
}

fn rewrite(open: &mut OpenScene, from: &str, to: &str) {
    fs::write(&open.source, TABLES.replace(from, to)).unwrap();
    open.reload();
}

fn text_of(open: &OpenScene) -> String {
    fs::read_to_string(&open.source).unwrap()
}

#[test]
fn a_reload_keeps_the_camera_unless_the_file_moved_it() {
    let (_folder, mut open) = open(TABLES, &[]);
    open.tuned.viewpoints[0].zoom(2.0);
    let zoomed = open.tuned.viewpoints[0];
    rewrite(&mut open, "box", "sphere");
    assert_eq!(open.tuned.viewpoints[0], zoomed);
    rewrite(&mut open, "[0, 6, 8]", "[1, 2, 3]");
    assert_eq!(open.tuned.viewpoints[0].position, Vec3::new(1.0, 2.0, 3.0));
}

#[test]
fn a_reload_keeps_settings_unless_the_file_changed_them() {
    let (_folder, mut open) = open(TABLES, &[]);
    open.tuned.sun.elevation = 10.0;
    open.tuned.sun.shadow.filter = Filter::Hard;
    open.tuned.sprites[0].opacity = 0.5;
    open.tuned.sprites[0].style.get_or_insert_default().shear = 0.3;
    rewrite(&mut open, "elevation = 40", "elevation = 70");
    assert_eq!(open.tuned.sun.elevation, 70.0);
    assert_eq!(open.tuned.sun.shadow.filter, Filter::Hard);
    assert_eq!(open.tuned.sprites[0].opacity, 0.5);
    assert_eq!(tuning::Look::of(&open.tuned.sprites[0]).shear, 0.3);
    let said = "elevation = 10 on the sun: the file changed it too";
    assert_eq!(open.dropped, [said]);
}

#[test]
fn a_bad_reload_keeps_the_scene_until_a_good_one() {
    let (_folder, mut open) = open(TABLES, &[]);
    rewrite(&mut open, "elevation", "elevatoin");
    assert!(open.reload_error.as_ref().unwrap().contains("elevatoin"));
    assert_eq!(open.pose().names.len(), 2);
    assert!(open.save().is_err());

    rewrite(&mut open, "[[sprite]]\nimage = \"hero.png\"\nhero = true", "");
    open.advance(Steering::default(), 0.1);
    assert!(open.reload_error.is_none() && open.hero.is_none());
}

#[test]
fn saving_touches_only_what_changed() {
    for text in [TABLES, DOTTED] {
        let windows_text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for text in [text, &windows_text] {
            let overrides = ["sun.azimuth=5".into(), "sun.elevation=9".into()];
            let (_folder, mut open) = open(text, &overrides);
            open.tuned.sun.azimuth = 12.3;
            assert_eq!(open.save().unwrap(), 1);
            assert_eq!(text_of(&open), text.replace("= 60", "= 12.3"));
            assert_eq!((open.tuned.sun.azimuth, open.tuned.sun.elevation), (12.3, 9.0));
        }
    }
}

#[test]
fn every_saved_setting_reads_back() {
    for text in [TABLES, DOTTED] {
        let (_folder, mut open) = open(text, &[]);
        let sun = &mut open.tuned.sun;
        (sun.intensity, sun.angular_diameter) = (1.7, 2.5);
        let shadow = &mut sun.shadow;
        (shadow.resolution, shadow.cascades, shadow.cache) = (512, 4, false);
        (shadow.distance, shadow.splits) = (Some(90.0), Some([5.0, 20.0, 40.5]));
        (shadow.filter, shadow.quality) = (Filter::Pcss, Quality::High);
        (shadow.pullback, shadow.strength, shadow.tint) = (7.0, 0.8, [0.1, 0.2, 0.3]);
        (shadow.depth_bias, shadow.normal_bias, shadow.min_length) = (1.1, 1.2, 0.1);
        shadow.max_length = Some(3.0);
        (shadow.pixel_grid, shadow.unique_budget) = (Some(8.0), 64 << 20);
        (shadow.follow_view, shadow.sunset) = (false, 7.3_f32.to_radians());
        let mut close_up = CloseUp::default();
        let unique = &mut close_up.shadow;
        (unique.resolution, unique.filter, unique.quality) = (1024, Filter::Hard, Quality::Low);
        (unique.max_blocker_distance, unique.outside_casters) = (2.0, false);
        (unique.activation, unique.max_distance) = (Activation::On, Some(30.0));
        (unique.min_screen_share, unique.priority) = (0.1, 3.0);
        (close_up.volume.radius, close_up.volume.offset) = (Some(0.4), Vec3::Y);
        open.tuned.meshes[0].unique_shadow = Some(close_up);
        let sprite = &mut open.tuned.sprites[0];
        (sprite.billboard, sprite.lookup) = (Billboard::Fixed, Lookup::Drawn);
        (sprite.opacity, sprite.blob) = (0.25, Some(0.6));
        (sprite.flip_x, sprite.flip_y) = (true, true);
        sprite.unique_shadow = Some(CloseUp::default());
        sprite.over_ground = true;
        let style = sprite.style.get_or_insert_default();
        (style.sampling, style.alpha) = (Sampling::Smooth, Alpha::Blend);
        (style.roll, style.shear) = (33_f32.to_radians(), 0.2);
        let wanted = open.tuned.clone();

        open.save().unwrap();
        assert!(!open.has_unsaved() && open.dropped.is_empty());
        let saved = Scene::open(&open.source, &[]).unwrap();
        assert_eq!(saved.pose(0.0).sun, wanted.pose(0.0).sun);
        assert_eq!(saved.sun.intensity, 1.7);
        assert_eq!(saved.meshes[0].unique_shadow, wanted.meshes[0].unique_shadow);
        let [saved, wanted] = [&saved.sprites[0], &wanted.sprites[0]];
        assert_eq!(tuning::Look::of(saved), tuning::Look::of(wanted));
        assert_eq!(saved.caster, Caster::FaceSun);
        assert_eq!(saved.unique_shadow, wanted.unique_shadow);
        assert_eq!(text_of(&open).matches('#').count(), text.matches('#').count());
    }
}

#[test]
fn settings_that_would_not_read_back_leave_the_file_whole() {
    let (_folder, mut open) = open(TABLES, &[]);
    open.tuned.sun.shadow.cascades = 3;
    open.tuned.sun.shadow.splits = Some([9.0, 2.0, 1.0]);
    assert!(open.save().is_err());
    assert_eq!(text_of(&open), TABLES);
}

#[test]
fn rust_code_has_what_differs_from_the_defaults_and_names_stay_in_comments() {
    let (_folder, mut open) = open(TABLES, &[]);
    open.tuned.sun.shadow.filter = Filter::Hard;
    open.tuned.sun.shadow.distance = Some(12.0);
    open.tuned.meshes[0].name = "crate\npanic!();".into();
    open.tuned.meshes[0].unique_shadow = Some(CloseUp::default());
    let code = tuning::rust_code(&open.pose());
    assert!(code.contains("\nsun.shadow.filter = standee::Filter::Hard;\n"));
    assert!(code.contains("\nsun.shadow.distance = Some(12.0);\n"));
    assert!(!code.contains("resolution") && !code.contains("\npanic"), "{code}");
}

const BIRCH: &str = r#"{ image = "birch.png", position = [4, 0, -4] }"#;
const OAK: &str = r#"{ image = "hero.png", position = [-3, 0, -2] }"#;
const SIGN: &str = r#"{ image = "hero.png", position = [2, 0, 0] }"#;

fn with_sprites(sprites: &[&str]) -> String {
    let (surroundings, _) = DOTTED.split_once("sprite = ").unwrap();
    format!("{surroundings}sprite = [{}]\n", sprites.join(", "))
}

fn with_key(table: &str, key: &str) -> String {
    table.replace(" }", &format!(", {key} }}"))
}

/// Stops the second of the sprites from casting, and then saves over a file that lists others.
/// Returns those that cast nothing in the saved file.
fn follow_second(before: &[&str], after: &[&str]) -> (Vec<usize>, OpenScene) {
    let (folder, mut open) = open(&with_sprites(before), &[]);
    let [hero, birch] = ["hero.png", "birch.png"].map(|name| folder.path().join(name));
    fs::copy(hero, birch).unwrap();
    (open.chosen, open.tuned.sprites[1].caster) = (Some(2), Caster::None);
    fs::write(&open.source, with_sprites(after)).unwrap();
    open.save().unwrap();
    let saved = Scene::open(&open.source, &[]).unwrap().sprites;
    let changed = (0..saved.len()).filter(|&index| saved[index].caster == Caster::None);
    (changed.collect(), open)
}

#[test]
fn a_setting_follows_its_sprite() {
    let named = with_key(SIGN, r#"name = "sign""#);
    let renamed = with_key(SIGN, r#"name = "post""#);
    let remade = with_key(BIRCH, r#"name = "sign""#);
    let namesake = with_key(OAK, r#"name = "sign""#);
    let moved = SIGN.replace("[2,", "[7,");
    let flipped = with_key(SIGN, "flip_x = true");
    let cases: [(&[&str], &[&str], usize); 10] = [
        (&[OAK, SIGN], &[BIRCH, OAK, SIGN], 2),
        (&[OAK, SIGN], &[SIGN], 0),
        (&[OAK, SIGN], &[SIGN, OAK], 0),
        (&[OAK, SIGN], &[&flipped, OAK], 0),
        (&[OAK, SIGN], &[BIRCH, OAK, &moved], 2),
        (&[SIGN, SIGN], &[OAK, SIGN, SIGN], 2),
        (&[OAK, &named], &[BIRCH, OAK, &named], 2),
        (&[OAK, &named], &[&renamed, OAK], 0),
        (&[OAK, &named], &[&remade, OAK, SIGN], 0),
        (&[&namesake, &named], &[&named, &namesake], 0),
    ];
    for (before, after, index) in cases {
        let (changed, open) = follow_second(before, after);
        assert_eq!(changed, [index], "{after:?}");
        assert_eq!(open.chosen, Some(1 + index), "{after:?}");
        assert!(open.dropped.is_empty() && !open.has_unsaved());
    }
}

#[test]
fn a_setting_whose_sprite_is_in_doubt_is_dropped_aloud() {
    let replaced = SIGN.replace("hero", "birch");
    let [moved_oak, moved_sign] = [OAK, SIGN].map(|table| table.replace(", 0,", ", 1,"));
    let afters: [&[&str]; 6] = [
        &[OAK],
        &[OAK, BIRCH],
        &[OAK, &replaced],
        &[&moved_sign, OAK],
        &[&moved_sign, &moved_oak],
        &[OAK, SIGN, SIGN],
    ];
    for after in afters {
        let (changed, open) = follow_second(&[OAK, SIGN], after);
        assert!(changed.is_empty() && open.chosen.is_none(), "{after:?}");
        let said = open.dropped.concat();
        assert!(said.starts_with("caster = \"none\" on sprite 1"), "{said}");
    }
}

#[test]
fn a_new_mesh_takes_neither_a_unique_shadow_nor_the_choice() {
    let (_folder, mut open) = open(TABLES, &[]);
    open.tuned.meshes[0].unique_shadow = Some(CloseUp::default());
    open.chosen = Some(1);
    rewrite(&mut open, "[[mesh]]", "[[mesh]]\nshape = 'sphere'\n[[mesh]]");
    let meshes = open.tuned.meshes.iter();
    let have_one: Vec<_> = meshes.map(|mesh| mesh.unique_shadow.is_some()).collect();
    assert_eq!((have_one, open.chosen), (vec![false, true], Some(2)));
}

#[test]
fn a_setting_is_not_saved_under_an_override_that_replaces_its_object() {
    let (_folder, mut open) = open(TABLES, &[format!("sprite.0={SIGN}")]);
    open.tuned.sprites[0].opacity = 0.5;
    let refusal = open.save().unwrap_err().to_string();
    assert!(refusal.contains("--set sprite.0"), "{refusal}");
    assert_eq!(text_of(&open), TABLES);
}

#[test]
fn only_settings_count_as_unsaved() {
    let (_folder, mut open) = open(TABLES, &[]);
    open.tuned.viewpoints[0].zoom(2.0);
    let walk = Steering { screen_direction: Vec2::X, jump: true };
    open.advance(walk, 0.1);
    assert!(!open.has_unsaved());
    open.tuned.sprites[0].flip_x = true;
    assert!(open.has_unsaved());
    open.revert();
    assert!(!open.has_unsaved());
}

#[test]
fn a_scene_with_no_file_is_saved_as_a_copy_that_opens_alike() {
    let (folder, _) = open(TABLES, &[]);
    let elsewhere = tempfile::tempdir().unwrap();
    let sheet = folder.path().join("hero.png");
    let built_in = Scene::built_in_names().into_iter().map(PathBuf::from);
    let copies = built_in.chain([sheet.clone()]).map(|source| {
        let name = Path::new(source.file_name().unwrap());
        (tuning::free_name(&elsewhere.path().join(name)), source)
    });
    for (copy, source) in copies.chain([(tuning::free_name(&sheet), sheet)]) {
        let mut open = OpenScene::new(&source, &[]).unwrap();
        open.tuned.sun.elevation = 12.0;
        let wanted = open.pose();
        open.save_copy(&copy).unwrap();
        let saved = Scene::open(&copy, &[]).unwrap().pose(0.0);
        assert_eq!((saved.sun, saved.names), (wanted.sun, wanted.names));
        assert!(open.source == copy && !open.has_unsaved());
    }
}

#[test]
fn a_copy_overwrites_nothing_and_a_failed_one_leaves_nothing() {
    let (folder, yard) = open(TABLES, &[]);
    fs::create_dir(folder.path().join("mine-art")).unwrap();
    let mut open = OpenScene::new("gallery".as_ref(), &[]).unwrap();
    for name in ["yard.toml", "hero.png", "mine.toml"] {
        assert!(open.save_copy(&folder.path().join(name)).is_err(), "{name}");
    }
    open.tuned.sun.shadow.resolution = 1;
    assert!(open.save_copy(&folder.path().join("bad.toml")).is_err());
    assert_eq!(text_of(&yard), TABLES);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    assert!(tuning::free_name(&yard.source).ends_with("yard-2.toml"));
}

#[test]
fn the_view_is_saved_only_when_that_is_asked_for() {
    let views = "[[split_screen]]\nposition = [8, 6, 0]\ntarget = [0, 0, 0]\n[[mesh]]";
    let cookie = "elevation = 40\ncookie.image = 'hero.png'";
    let text = TABLES.replace("[[mesh]]", views).replace("elevation = 40", cookie)
        + "[sprite.directions]\norder = ['down']\n";
    let (_folder, mut open) = open(&text.replace("[camera]", "[camera]\nheight = 8"), &[]);
    let text = text_of(&open);
    open.tuned.viewpoints[0].swap_lens();
    open.tuned.viewpoints[1].zoom(2.0);
    (open.seconds, open.is_playing, open.has_cookie) = (2.5, false, false);
    open.tuned.sprites[0].directions = None;
    let wanted = open.tuned.viewpoints.clone();
    assert!(open.save().unwrap() == 0 && text_of(&open) == text);

    open.save_with_view().unwrap();
    let saved = OpenScene::new(&open.source, &[]).unwrap();
    assert_eq!((saved.seconds, saved.is_playing, saved.tuned.viewpoints), (2.5, false, wanted));
    assert!(saved.tuned.sun.cookie.is_none() && saved.tuned.sprites[0].directions.is_none());
    assert!(open.view_changes().is_empty());
}

#[test]
fn a_dropped_folder_opens_its_scene_and_dropped_art_keeps_its_settings() {
    let (folder, _) = open(TABLES, &[]);
    fs::write(folder.path().join("Cargo.toml"), "[package]").unwrap();
    let mut gallery = OpenScene::new("gallery".as_ref(), &[]).unwrap();
    let mut open = gallery.take_paths(vec![folder.path().into()]).unwrap().unwrap();
    assert!(open.source.ends_with("yard.toml") && open.unused.len() == 1, "{:?}", open.unused);

    open.tuned.sprites[0].caster = Caster::None;
    let art = folder.path().join("hero.png");
    image::RgbaImage::from_pixel(6, 6, [255; 4].into()).save(&art).unwrap();
    assert!(open.take_paths(vec![art]).unwrap().is_none());
    let sprite = &open.tuned.sprites[0];
    assert_eq!((sprite.sheet.image.width(), sprite.caster), (6, Caster::None));
}
