//! Reads the keys of a `[[sprite]]` table that most sprites don't need.

use glam::Vec3;
use standee::{Alpha, Billboard, Style};

use super::{
    field::{Field, Result, Table},
    keys,
};
use crate::words::{ALPHAS, SAMPLINGS};

/// A sprite that leans further than this many metres a metre is a smear.
const MOST_SHEAR: f32 = 100.0;

/// `None` if it is the default one.
pub(super) fn read(table: Table, billboard: Billboard) -> Result<Option<Style>> {
    let angle = |degrees: Field| degrees.number().map(f32::to_radians);
    let mut style = Style::default();
    table.set("sampling", &mut style.sampling, |field| field.word(SAMPLINGS))?;
    table.set("alpha", &mut style.alpha, |field| field.word(ALPHAS))?;
    table.set("cutoff", &mut style.cutoff, |field| field.within(0.0..=1.0))?;
    table.set("roll", &mut style.roll, angle)?;
    table.set("shear", &mut style.shear, |field| field.within(-MOST_SHEAR..=MOST_SHEAR))?;
    table.set("pitch", &mut style.pitch, angle)?;
    table.set("order", &mut style.order, order)?;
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

fn order(field: Field) -> Result<i8> {
    match field.within(i8::MIN.into()..=i8::MAX.into())? {
        order if order.fract() == 0.0 => Ok(order as i8),
        _ => Err(field.must_be("a whole number")),
    }
}
