//! The room that there is for lamps' shadow maps, which the reader warns of and the stage fills.

use standee::MAX_LAMP_MAPS;
use standee_pose::Light;

/// One for each face of a cube.
const FOR_A_POINT: usize = 6;

/// How many maps a light asks for.
pub fn wanted_by(light: &Light) -> usize {
    match (light.shadow, light.cone) {
        (false, _) => 0,
        (true, Some(_)) => 1,
        (true, None) => FOR_A_POINT,
    }
}

/// `None` if there is room for all of them.
pub(crate) fn warning<'a>(lights: impl Iterator<Item = &'a Light> + Clone) -> Option<String> {
    (lights.clone().map(wanted_by).sum::<usize>() > MAX_LAMP_MAPS).then(|| {
        format!(
            "{} lights ask for shadows, and there is room for {} point lights or {MAX_LAMP_MAPS} spots. \
             Those that matter least to the picture still shine, but cast none",
            lights.filter(|light| light.shadow).count(),
            MAX_LAMP_MAPS / FOR_A_POINT
        )
    })
}
