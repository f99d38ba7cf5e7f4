//! Notes the keys that name an object's art, once they have been read without fault.

use std::sync::Arc;

use super::{
    field::{Field, Result, Table},
    library::{Library, Treatment},
};
use crate::{
    SheetSource,
    words::{PIVOTS, Pivot},
};

/// The value of a key, if that is text.
pub(super) fn text(field: Option<Field>) -> Option<String> {
    field?.text().ok().map(str::to_owned)
}

pub(super) fn of_layer(
    table: Table,
    treatment: Treatment,
    library: &mut Library,
) -> Result<SheetSource> {
    let image = table.required("image")?;
    let art = library.art(&library.path(image)?).map_err(|cause| image.fault(cause))?;
    let pivot = table.switched_on("pivot").and_then(|pivot| pivot.word(PIVOTS).ok());
    Ok(SheetSource {
        path: image.text()?.to_owned(),
        lists_frames: !art.can_be_cut || art.sheet.frames.len() > 1,
        grid: treatment.grid,
        rect: treatment.rect,
        color_key: treatment.color_key,
        is_centered: treatment.centered,
        stands_on_feet: pivot == Some(Pivot::Feet),
        tag: None,
        normal_map: None,
        glow_map: None,
    })
}

pub(super) fn of_sprite(
    table: Table,
    treatment: Treatment,
    library: &mut Library,
) -> Result<Arc<SheetSource>> {
    Ok(Arc::new(SheetSource {
        tag: text(table.get("animation")),
        normal_map: text(table.get("normal_map")),
        glow_map: text(table.get("glow_map")),
        ..of_layer(table, treatment, library)?
    }))
}
