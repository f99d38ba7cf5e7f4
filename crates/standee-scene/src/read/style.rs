//! Reads the keys of a `[[sprite]]` table that most sprites don't need.

use std::ops::RangeInclusive;

use glam::Vec3;
use standee::{Alpha, Billboard, SidePlace, SidePlaces, Style};

use super::{
    field::{Field, Result, Table},
    keys,
};
use crate::words::{ALPHAS, SAMPLINGS, SIDES};

/// A sprite that leans further than this many metres a metre is a smear.
const MOST_SHEAR: f32 = 100.0;

/// `None` if it is the default one.
pub(super) fn read(table: Table, billboard: Billboard) -> Result<Option<Style>> {
    let angle = |degrees: Field| degrees.number().map(f32::to_radians);
    let mut style = Style::default();
    table.set("sampling", &mut style.sampling, |field| field.word(SAMPLINGS))?;
    table.set("alpha", &mut style.alpha, |field| field.word(ALPHAS))?;
    table.set("cutoff", &mut style.cutoff, |field| field.within(0.0..=1.0))?;
    table.set("seen_opacity", &mut style.seen_opacity, |field| field.within(0.0..=1.0))?;
    table.set("depth_offset", &mut style.depth_offset, Field::number)?;
    table.set("receive", &mut style.receives, Field::flag)?;
    style.silhouette = table.optional("silhouette", Field::tint)?.map(Into::into);
    if let Some(marker) = table.switched_on("marker") {
        style.is_marker = true;
        style.screen_height = marker.flag().is_err().then(|| marker.positive()).transpose()?;
    }
    table.set("roll", &mut style.roll, angle)?;
    table.set("shear", &mut style.shear, |field| field.within(-MOST_SHEAR..=MOST_SHEAR))?;
    table.set("pitch", &mut style.pitch, angle)?;
    table.set("order", &mut style.order, |field| signed(field, i8::MIN..=i8::MAX))?;
    table.set("unlit", &mut style.unlit, Field::flag)?;
    table.set("cast_only", &mut style.cast_only, Field::flag)?;
    if style.pitch != 0.0 && billboard != Billboard::Fixed {
        table.forbid(&["pitch"], "needs `billboard = \"fixed\"`")?;
    }
    if style.alpha != Alpha::Cutout {
        style.cutoff = Style::default().cutoff;
    }

    if let Some(overlay) = table.optional("overlay", |field| field.table(keys::OVERLAY))? {
        let color = overlay.or("color", Vec3::ONE, Field::tint)?;
        let amount = overlay.or("amount", 1.0, |field| field.within(0.0..=1.0))?;
        style.overlay = color.extend(amount).into();
    }
    if let Some(outline) = table.optional("outline", |field| field.table(keys::OUTLINE))? {
        style.outline_color = outline.or("color", Vec3::ONE, Field::tint)?.into();
        style.outline_width =
            outline.or("width", 1.0, |field| field.within(0.0..=Style::MAX_OUTLINE_WIDTH))?;
    }
    // A map alone glows as it is painted.
    let glow = Vec3::splat(table.switched_on("glow_map").is_some().into());
    style.glow = table.or("glow", glow, Field::bright_color)?.into();
    Ok((style != Style::default()).then_some(style))
}

/// A layer's `place` list.
pub(super) fn side_places(table: Table) -> Result<SidePlaces> {
    table.each("place")?.into_iter().try_fold(SidePlaces::default(), |places, field| {
        let table = field.table(keys::PLACE)?;
        let offset =
            table.or("offset", [0; 2], |pair| pair.one_or_each(|own| signed(own, -127..=127)))?;
        let layer = table.or("layer", 0, |field| signed(field, -8..=7))?;
        Ok(places.with(table.required("side")?.word(SIDES)?, SidePlace { offset, layer }))
    })
}

fn signed(field: Field, range: RangeInclusive<i8>) -> Result<i8> {
    match field.within((*range.start()).into()..=(*range.end()).into())? {
        number if number.fract() == 0.0 => Ok(number as i8),
        _ => Err(field.must_be("a whole number")),
    }
}
