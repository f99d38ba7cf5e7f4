//! WGSL functions that read the core's structs out of plain words.
//!
//! The lookup's data travels in one of Bevy's buffers (see `render::view_data`), whose WGSL type is
//! fixed. The readers are derived from the structs' own source, so their layout has no second copy.

use standee::wgsl;

/// The size of that buffer's elements: two `vec4u`.
pub(crate) const CELL_BYTES: usize = 32;

pub(super) fn struct_readers() -> String {
    let source = [wgsl::COMMON, wgsl::LOOKUP, wgsl::SPRITES].concat();
    (["Sun", "Stance", "Map", "Blob"].map(|name| struct_reader(&source, name))).concat()
}

/// `fn standee_read_map(cell: u32) -> StandeeMap`, and so on.
fn struct_reader(source: &str, name: &str) -> String {
    let start = source.split_once(&format!("struct Standee{name} {{"));
    let (_, body) = start.expect("the core defines the struct");
    let lines = body.lines().map(str::trim).take_while(|line| *line != "}");
    let fields =
        (lines.filter(|line| !line.starts_with("//"))).filter_map(|line| line.split_once(':'));
    let mut word = 0_usize;
    let values = fields.map(|(_, ty)| {
        let ty = ty.trim_matches([' ', ',']);
        let word_count: usize = ty
            .strip_prefix("vec")
            .map_or(1, |rest| rest[..1].parse().unwrap());
        let first = word.next_multiple_of(word_count.next_power_of_two());
        word = first + word_count;
        let (row, lanes) = (first / 4, &"xyzw"[first % 4..][..word_count]);
        format!(
            "bitcast<{ty}>(standee_row(cell + {}u, {}u).{lanes})",
            row / 2,
            row % 2
        )
    });
    let values = values.collect::<Vec<_>>().join(", ");
    let function = format!("standee_read_{}", name.to_lowercase());
    format!("fn {function}(cell: u32) -> Standee{name} {{ return Standee{name}({values}); }}\n")
}
