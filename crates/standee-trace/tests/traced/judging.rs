//! What the judge makes of pictures that are spoiled in known ways.

use image::{GrayImage, Luma, imageops};
use standee_scene::Pose;
use standee_trace::{Exclusions, Judgement, Standard, Tracer};

use crate::{BAKER, SIDE, plain, traced, veil};

/// Its shadow covers the pixels from 40 to 120, each way.
const ROOF: &str = "mesh.1={ name = 'roof', shape = 'plane', size = [4, 4], position = [0, 2, 2] }";

fn names(judgement: &Judgement) -> Vec<&'static str> {
    judgement.findings.iter().map(|finding| finding.fault.name()).collect()
}

fn faults(pose: &Pose, picture: &GrayImage) -> Vec<&'static str> {
    names(&Tracer::new(pose, [SIDE; 2]).judge(picture, &[], &Standard::default()))
}

fn painted(mut picture: GrayImage, paint: impl Fn(u32, u32, u8) -> u8) -> GrayImage {
    picture.enumerate_pixels_mut().for_each(|(x, y, light)| light[0] = paint(x, y, light[0]));
    picture
}

#[test]
fn an_edge_may_be_a_pixel_out_but_no_more() {
    let pose = plain(&[ROOF]);
    let moved = |x: f32| traced(&plain(&[ROOF, &format!("mesh.1.position=[{x}, 2, 2]")]));
    assert_eq!(faults(&pose, &moved(0.04)), [""; 0]);
    assert!(faults(&pose, &moved(0.15)).contains(&"wrong"));
    assert_eq!(faults(&pose, &imageops::blur(&traced(&pose), 0.8)), [""; 0]);
    assert!(faults(&pose, &imageops::blur(&traced(&pose), 4.0)).contains(&"smeared"));
}

#[test]
fn a_lit_speck_in_full_shade_is_found() {
    let pose = plain(&[ROOF]);
    let is_speck = |x, y| (70..73).contains(&x) && (90..92).contains(&y);
    let picture = painted(traced(&pose), |x, y, light| if is_speck(x, y) { 200 } else { light });
    assert_eq!(faults(&pose, &picture), ["leak"]);
}

#[test]
fn faint_stripes_where_nothing_casts_are_found_under_the_sun_and_a_lamp() {
    let lamp = "light=[{ kind = 'point', position = [0, 0.1, 0], range = 15, shadow = true }]";
    let pose = plain(&[lamp]);
    let stripes = GrayImage::from_fn(SIDE, SIDE, |x, _| Luma([if x % 8 < 2 { 235 } else { 255 }]));
    assert_eq!(faults(&pose, &stripes), ["stray"]);
    let lamps = Tracer::new(&pose, [SIDE; 2]).judge_lamps(&stripes, &Standard::default());
    assert_eq!(names(&lamps), ["lamps"]);
}

#[test]
fn shade_of_the_wrong_depth_is_found() {
    let veiled = |opacity| {
        let mut pose = plain(&[ROOF]);
        veil(&mut pose, 1, opacity);
        pose
    };
    assert_eq!(faults(&veiled(0.5), &traced(&veiled(0.48))), [""; 0]);
    for opacity in [0.43, 0.57] {
        assert!(faults(&veiled(0.5), &traced(&veiled(opacity))).contains(&"depth"), "{opacity}");
    }
}

#[test]
fn a_shadow_thinner_than_the_edge_width_must_still_be_there() {
    let wire = "mesh.2={ shape = 'plane', size = [0.06, 8], position = [3.025, 0.2, 0] }";
    assert_eq!(faults(&plain(&[ROOF, wire]), &traced(&plain(&[ROOF]))), ["missing"]);
}

#[test]
fn a_sharp_edge_is_right_unless_penumbrae_are_asked_for() {
    let high = [ROOF, "mesh.1.position=[0, 100, 100]"];
    let with = |more| plain(&[high[0], high[1], more]);
    let sharp = traced(&with("sun.angular_diameter=0"));
    assert_eq!(faults(&with("sun.shadow.filter=soft"), &sharp), [""; 0]);
    for asks in ["sun.shadow.filter=pcss", "mesh.0.unique_shadow={}"] {
        assert!(faults(&with(asks), &sharp).contains(&"wrong"), "{asks}");
    }
}

#[test]
fn scenerys_shadows_must_look_the_same_inside_a_characters_map() {
    let bars = (1..9).map(|index| {
        let z = 15.5 + index as f32;
        format!("mesh.{index}={{ shape = 'plane', size = [20, 0.5], position = [0, 20, {z}] }}")
    });
    let hero = "mesh.9={ shape = 'sphere', size = 2, position = [0, 1, 1], cast = false, unique_shadow = {} }";
    let keys: Vec<_> = bars.chain([hero.into()]).collect();
    let keys: Vec<_> = keys.iter().map(String::as_str).collect();
    let (pose, point_sun) =
        (plain(&keys), plain(&[&keys[..], &["sun.angular_diameter=0"]].concat()));
    let (soft, sharp) = (traced(&pose), traced(&point_sun));
    let is_in_map = |x: u32, y: u32| x.abs_diff(80) < 24 && y.abs_diff(80) < 32;
    let patched =
        painted(sharp.clone(), |x, y, light| if is_in_map(x, y) { soft[(x, y)][0] } else { light });
    assert_eq!([faults(&pose, &soft), faults(&pose, &sharp)], [[""; 0]; 2]);
    assert_eq!(faults(&pose, &patched), ["seam"]);
}

#[test]
fn either_of_two_sprites_at_one_depth_may_be_in_front() {
    let view = "camera={ position = [0, 1, 9], target = [0, 1, 0], height = 3 }";
    let pair = |z: f32| {
        let sprites = format!(
            "sprite=[{{ {BAKER}, position = [-0.2, 0, 0] }}, {{ {BAKER}, position = [0.2, 0, {z}] }}]"
        );
        plain(&[view, &sprites, "sun.azimuth=-110"])
    };
    let [behind, before] = [-1e-5, 1e-5].map(|z| traced(&pair(z)));
    assert!(behind != before);
    assert_eq!([faults(&pair(0.0), &behind), faults(&pair(0.0), &before)], [[""; 0]; 2]);
    assert!(faults(&pair(0.03), &behind).contains(&"wrong"));
}

#[test]
fn a_picture_that_is_mostly_left_out_does_not_pass() {
    let pose = plain(&[ROOF]);
    for (left_out_percent, expected) in [(73, &["unjudged"][..]), (10, &[])] {
        let mut exclusions = Exclusions::default();
        exclusions.pixels = vec![true; (SIDE * SIDE * left_out_percent / 100) as usize];
        let tracer = Tracer::new(&pose, [SIDE; 2]).excluding(exclusions);
        let judgement = tracer.judge(&traced(&pose), &[], &Standard::default());
        assert_eq!(names(&judgement), expected);
        assert!(judgement.findings.iter().all(|finding| finding.cause.contains("27%")));
    }
}
