//! Changing the number of cascades, without changing how far shadows reach.

use standee::SunShadow;
use standee_scene::Viewpoint;

/// Shadows are at full strength over this share of their distance.
const UNFADED_SHARE: f32 = 0.9;

/// Call it after the count has changed from `old_count`. One map's distance is a radius around the
/// camera's target, and that of cascades is from the camera, so it must make up the way between.
pub fn keep_reach(shadow: &mut SunShadow, old_count: u32, viewpoints: &[Viewpoint]) {
    let ways = viewpoints.iter().map(|view| view.position.distance(view.target));
    let way = (ways.fold(0.0, f32::max) / UNFADED_SHARE).ceil();
    match (&mut shadow.distance, old_count, shadow.cascades) {
        (Some(distance), 1, 2..) => *distance += way,
        (Some(distance), 2.., 1) if *distance > way => *distance -= way,
        _ => {}
    }
    // Splits that were set for other cascades may not fit these, which would leave no shadows at all.
    if shadow.validate().is_err_and(|error| error.setting == "splits") {
        shadow.splits = None;
    }
}

#[cfg(test)]
mod tests {
    use standee_scene::Scene;
    use standee_stage::{Gpu, Show, Stage};

    use super::*;

    #[test]
    fn more_cascades_never_give_fewer_shadows() {
        let mut stage = Stage::new(&Gpu::new().unwrap());
        let own_art = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/art/oak.png");
        for name in ["gallery", own_art] {
            let mut scene =
                Scene::open(name.as_ref(), &["sun.shadow.resolution=1024".into()]).unwrap();
            let (as_read, mut shade_of_one) = (scene.sun.shadow, None);
            for count in [1, 2, 4, 1] {
                let old_count = std::mem::replace(&mut scene.sun.shadow.cascades, count);
                keep_reach(&mut scene.sun.shadow, old_count, &scene.viewpoints);
                stage.cut();
                let picture = stage.picture(&scene.pose(0.0), Show::Shadow, [128, 72]).unwrap();
                let shade: f32 = picture.pixels().map(|own| 1.0 - f32::from(own[0]) / 255.0).sum();
                let least = 0.95 * *shade_of_one.get_or_insert(shade);
                assert!(shade > least.max(50.0), "{name} with {count}: {shade} of {least}");
            }
            assert_eq!(scene.sun.shadow, as_read);
        }
    }

    #[test]
    fn splits_that_no_longer_fit_are_dropped() {
        let mut shadow = SunShadow::default();
        (shadow.cascades, shadow.distance, shadow.splits) =
            (3, Some(20.0), Some([5.0, 30.0, 40.0]));
        keep_reach(&mut shadow, 2, &[]);
        assert_eq!((shadow.validate(), shadow.distance), (Ok(()), Some(20.0)));
    }
}
