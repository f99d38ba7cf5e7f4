//! Reads `[sun]` and `[sun.shadow]`. The core supplies the defaults and checks the ranges.

use glam::{DVec3, Vec2, Vec3};
use standee::{MAX_CASCADES, Sun, SunShadow};

use super::{
    document::Content,
    field::{Field, Result},
    keys::{self, PIXELS_PER_METER},
    library::Library,
    words::{FILTERS, QUALITIES},
};
use crate::{SceneCookie, SceneSun};

const BYTES_PER_MIB: f32 = 1024.0 * 1024.0;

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
    sun.posed(DVec3::Y, 0.0)
        .validate()
        .map_err(|error| table.blame(error))?;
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
        size,
        scroll: table.or("scroll", Vec2::ZERO, Field::vec2)?,
    })
}

fn shadow(field: Field) -> Result<SunShadow> {
    let table = field.table(keys::SHADOW)?;
    let mut shadow = SunShadow::default();
    table.set("resolution", &mut shadow.resolution, Field::whole)?;
    shadow.distance = table.optional("distance", Field::number)?;
    table.set("cascades", &mut shadow.cascades, Field::whole)?;
    table.set("follow_view", &mut shadow.follow_view, Field::flag)?;
    table.set("pullback", &mut shadow.pullback, Field::number)?;
    table.set("filter", &mut shadow.filter, |filter| filter.word(FILTERS))?;
    table.set("quality", &mut shadow.quality, |quality| {
        quality.word(QUALITIES)
    })?;
    table.set("strength", &mut shadow.strength, Field::number)?;
    table.set("tint", &mut shadow.tint, |tint| tint.tint().map(Vec3::into))?;
    table.set("sunset", &mut shadow.sunset, |degrees| {
        degrees.number().map(f32::to_radians)
    })?;
    table.set("depth_bias", &mut shadow.depth_bias, Field::number)?;
    table.set("normal_bias", &mut shadow.normal_bias, Field::number)?;
    table.set("min_length", &mut shadow.min_length, Field::number)?;
    shadow.max_length = table.optional("max_length", Field::number)?;
    shadow.pixel_grid = table.optional("pixel_grid", |grid| match grid.content() {
        Content::Flag(true) => Ok(PIXELS_PER_METER),
        _ => grid.number(),
    })?;
    table.set("unique_budget", &mut shadow.unique_budget, |mib| {
        Ok((mib.not_negative()? * BYTES_PER_MIB) as u64)
    })?;
    table.set("cache", &mut shadow.cache, Field::flag)?;
    // The splits make sense only once the cascades and the distance do.
    shadow.validate().map_err(|error| table.blame(error))?;
    shadow.splits = table
        .optional("splits", |field| splits(field, &shadow))?
        .flatten();
    shadow.validate().map_err(|error| table.blame(error))?;
    Ok(shadow)
}

fn splits(field: Field, shadow: &SunShadow) -> Result<Option<[f32; MAX_CASCADES - 1]>> {
    let given = field.list(Field::positive)?;
    let needed = shadow.cascades as usize - 1;
    if !(needed..MAX_CASCADES).contains(&given.len()) {
        return Err(field.must_be(format!(
            "a list of {needed}: one for each cascade but the last"
        )));
    }
    // Spare entries go on rising, so that cascades can be added while the scene is open.
    Ok(given.last().map(|&last| {
        let spare_cascades = (MAX_CASCADES - given.len()) as f32;
        let ratio = shadow.distance.map_or(4.0, |distance| {
            (distance / last).powf(spare_cascades.recip())
        });
        std::array::from_fn(|index| {
            given
                .get(index)
                .copied()
                .unwrap_or_else(|| last * ratio.powi((index + 1 - given.len()) as i32))
        })
    }))
}
