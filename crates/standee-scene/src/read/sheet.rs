//! Reads the keys by which a sprite or a layer names its art and says how to take it.

use std::sync::Arc;

use image::RgbaImage;
use standee_sheets::Sheet;

use super::{
    field::{Field, Result, Table},
    library::{ColorKey, Library, Treatment},
};
use crate::words::{PIVOTS, Pivot};

/// The table's sheet, and the treatment that results from changing `treatment` as it says.
pub(super) fn read(
    table: Table,
    mut treatment: Treatment,
    library: &mut Library,
) -> Result<(Arc<Sheet>, Treatment)> {
    let image = table.required("image")?;
    let path = library.path(image)?;
    let art = library.art(&path).map_err(|cause| image.fault(cause))?;
    if !art.can_be_cut {
        table.forbid(
            &["frame_size", "margin", "spacing"],
            "is for a still image: this file lists its own frames",
        )?;
    }
    let grid = &mut treatment.grid;
    table
        .set("frame_size", &mut grid.cell_size, |size| size.one_or_each(Field::whole).map(Some))?;
    table.set("margin", &mut grid.margin, Field::whole)?;
    table.set("spacing", &mut grid.spacing, Field::whole)?;
    treatment.rect = table.optional("rect", rect)?;
    treatment.color_key = color_key(table, treatment.color_key)?;
    if let Some(pivot) = table.switched_on("pivot") {
        treatment.centered = pivot.text().is_ok() && pivot.word(PIVOTS)? == Pivot::Center;
    }
    let sheet = library
        .sheet(&path, treatment)
        .map_err(|cause| table.get("frame_size").unwrap_or(image).fault(cause))?;
    Ok((sheet, treatment))
}

fn rect(field: Field) -> Result<[u32; 4]> {
    let numbers = field.list(Field::whole)?.try_into().ok();
    numbers
        .filter(|&[_, _, width, height]: &[u32; 4]| width > 0 && height > 0)
        .ok_or_else(|| field.must_be("[left, top, width, height], at least a pixel each way"))
}

/// A layer has its sprite's key unless it gives another, or `false`.
pub(super) fn color_key(table: Table, inherited: Option<ColorKey>) -> Result<Option<ColorKey>> {
    match table.get("color_key") {
        Some(_) => table.optional("color_key", Field::srgb),
        None => Ok(inherited),
    }
}

/// A normal or glow map: a second sheet of the same kind, or a plain image that is painted over the
/// sheet's own. `blank` is for any pages that such an image doesn't cover.
pub(super) fn matching_image(
    field: Field,
    sheet: &Sheet,
    blank: [u8; 4],
    library: &mut Library,
) -> Result<Arc<RgbaImage>> {
    let path = library.path(field)?;
    let art = library.art(&path).map_err(|cause| field.fault(cause))?;
    let is_twin =
        art.sheet.frames.len() > 1 && art.sheet.image.dimensions() == sheet.image.dimensions();
    let is_plain = art.can_be_cut && !is_twin;
    let image = if is_plain { library.image(field)? } else { art.sheet.image.clone() };
    let own_size @ [own_width, own_height]: [u32; 2] = image.dimensions().into();
    let arrangement = sheet.arrangement.as_ref().filter(|_| is_plain);
    match arrangement {
        Some(arrangement) if own_size == arrangement.source_size => {
            if arrangement.has_more_pages {
                library.doubt(field.fault(format!(
                    "`{}` covers only the sheet's first page; give an atlas of maps to cover them all",
                    field.key
                )));
            }
            library.arranged(&image, arrangement, blank).map_err(|cause| field.fault(cause))
        }
        _ if image.dimensions() == sheet.image.dimensions() => Ok(image),
        _ => {
            let [width, height] =
                arrangement.map_or(sheet.image.dimensions().into(), |own| own.source_size);
            Err(field.must_be(format!(
                "the sheet's size, {width} × {height}, not {own_width} × {own_height}"
            )))
        }
    }
}
