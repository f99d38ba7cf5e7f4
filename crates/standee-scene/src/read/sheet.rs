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
    if art.lists_frames {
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

/// A normal or glow map. It may be any kind of sheet, so that one whose image is laid out here can have one to match.
pub(super) fn matching_image(
    field: Field,
    sheet: &Sheet,
    library: &mut Library,
) -> Result<Arc<RgbaImage>> {
    let path = library.path(field)?;
    let art = library.art(&path).map_err(|cause| field.fault(cause))?;
    let image = art.sheet.image.clone();
    let ((width, height), (own_width, own_height)) = (sheet.image.dimensions(), image.dimensions());
    if (own_width, own_height) != (width, height) {
        return Err(field.must_be(format!(
            "the sheet's size, {width} × {height}, not {own_width} × {own_height}"
        )));
    }
    Ok(image)
}
