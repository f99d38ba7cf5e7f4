//! Reads `[sun]` and `[sun.shadow]`. The core supplies the defaults and checks the ranges.

use glam::{DVec3, Vec2, Vec3};
use standee::{Sun, SunShadow};

use super::{
    field::{Field, Result},
    keys,
    library::Library,
    settings,
};
use crate::{SceneCookie, SceneSun, settings::SUN_SHADOW};

pub(super) fn read(field: Field, library: &mut Library) -> Result<SceneSun> {
    let table = field.table(keys::SUN)?;
    let real_diameter = Sun::new(Vec3::Y).angular_diameter.to_degrees();
    let sun = SceneSun {
        azimuth: table.required("azimuth")?.number()?,
        elevation: table.required("elevation")?.within(-90.0..=90.0)?,
        intensity: table.or("intensity", 1.0, Field::not_negative)?,
        color: table.or("color", Vec3::ONE, Field::color)?,
        angular_diameter: table.or("angular_diameter", real_diameter, Field::number)?,
        shadow: table.or("shadow", SunShadow::default(), shadow)?,
        cookie: table.optional("cookie", |field| cookie(field, library))?,
    };
    sun.posed(DVec3::Y, 0.0).validate().map_err(|error| table.blame(error))?;
    Ok(sun)
}

fn cookie(field: Field, library: &mut Library) -> Result<SceneCookie> {
    let table = field.table(keys::COOKIE)?;
    let size = table.or("size", 40.0, Field::number)?;
    let mut sun = Sun::new(Vec3::Y);
    sun.cookie = Some(standee::Cookie::new(size, Vec2::ZERO));
    sun.validate().map_err(|error| table.blame(error))?;
    Ok(SceneCookie {
        image: library.image(table.required("image")?)?,
        path: table.required("image")?.text()?.to_owned(),
        size,
        scroll: table.or("scroll", Vec2::ZERO, Field::vec2)?,
    })
}

fn shadow(field: Field) -> Result<SunShadow> {
    settings::read(field.table(&keys::SHADOW)?, SUN_SHADOW, SunShadow::validate)
}
