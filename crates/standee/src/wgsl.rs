//! The shaders: plain WGSL functions with no bindings, imports or defines. A name that starts with
//! `standee` is for games to use. One that starts with `stnd` is private to Standee and its hosts,
//! and may change in any release.
//!
//! A host joins the parts that it needs and adds its own bindings. WGSL cannot pass an array of
//! uniforms to a function, and hosts bind depth under different types, so [`LOOKUP`] reads both
//! through these functions that the host defines:
//!
//! ```wgsl
//! fn stnd_map(index: u32) -> StndMap
//! fn stnd_blob(index: u32) -> StndBlob
//! // The 2 × 2 depths whose top left is `texel` of a layer, row by row.
//! fn stnd_depths(layer: u32, texel: vec2f) -> vec4f
//! fn stnd_layer_side() -> u32
//! // At least the greatest depth that a search from `texel` may read. 1.0 is always right;
//! // less ends the search for blockers early, with the same result.
//! fn stnd_peak_depth(layer: u32, texel: vec2f) -> f32
//! // Four words of the plan's `BandData`, or zeros if it has none.
//! fn stnd_band_words(index: u32) -> vec4u
//! ```

use crate::Features;
use crate::close_ups::OVERLAP;
use crate::facing::SHRINKING_ZONE;
use crate::gpu::BANDS;
use crate::overlays::Overlays;
use crate::pick::card_constants_wgsl;

/// The structs that every other part needs, a map's projection, and half-clear casters. The other
/// parts are compiled with only these features.
pub fn common_with(features: Features) -> String {
    features.wgsl() + &common()
}

/// The same, for a host that declares the features itself.
#[doc(hidden)]
pub fn common() -> String {
    card_constants_wgsl()
        + &format!("const STND_SHRINKING_ZONE = {SHRINKING_ZONE:?};\n")
        + &format!("const STND_BANDS = {BANDS}u;\n")
        + &format!("const STND_OVERLAP = {OVERLAP:?};\n")
        + &format!("const STND_HIGHEST_RISE = {:?};\n", Overlays::VEIL_CLEARS[0][3])
        + include_str!("wgsl/common.wgsl")
        + include_str!("wgsl/casting.wgsl")
        + include_str!("wgsl/veil_casting.wgsl")
}

/// The whole shader that fills the tiles of a map's overlays. It takes a caster's bindings.
#[doc(hidden)]
pub fn overlay_pass() -> String {
    common_with(Features::empty()) + include_str!("wgsl/overlay_pass.wgsl")
}

/// Receivers, the filters and `stnd_sun_visibility`. Needs [`common_with`] and the host's functions.
pub const LOOKUP: &str = concat!(
    include_str!("wgsl/mesh_receiver.wgsl"),
    include_str!("wgsl/footprint.wgsl"),
    include_str!("wgsl/facets.wgsl"),
    include_str!("wgsl/filter.wgsl"),
    include_str!("wgsl/filter_by_depths.wgsl"),
    include_str!("wgsl/pcss.wgsl"),
    include_str!("wgsl/overlays.wgsl"),
    include_str!("wgsl/one_map.wgsl"),
    include_str!("wgsl/walk.wgsl"),
    include_str!("wgsl/lookup.wgsl"),
    include_str!("wgsl/lamp_lookup.wgsl"),
    include_str!("wgsl/debug.wgsl"),
);

/// [`LOOKUP`] without PCSS, for a host that can only compare its depths. In place of
/// `stnd_depths` and `stnd_peak_depth`, that defines
/// `fn stnd_is_above(layer: u32, texel: vec2f, depth: f32) -> f32`, which gives 1 or 0.
#[doc(hidden)]
pub const LOOKUP_BY_COMPARISON: &str = concat!(
    include_str!("wgsl/mesh_receiver.wgsl"),
    include_str!("wgsl/footprint.wgsl"),
    include_str!("wgsl/facets.wgsl"),
    include_str!("wgsl/filter.wgsl"),
    include_str!("wgsl/filter_by_comparison.wgsl"),
    include_str!("wgsl/overlays.wgsl"),
    include_str!("wgsl/one_map.wgsl"),
    include_str!("wgsl/walk_in_turn.wgsl"),
    include_str!("wgsl/lookup.wgsl"),
    include_str!("wgsl/lamp_lookup.wgsl"),
    include_str!("wgsl/debug.wgsl"),
);

/// `stnd_depth_at` and `stnd_gather`, which read one depth and 2 × 2.
#[doc(hidden)]
pub const GATHER: &str = include_str!("wgsl/gather.wgsl");

/// What takes the place of [`GATHER`] on WebGL 2.
#[doc(hidden)]
pub const GATHER_BY_SAMPLES: &str = include_str!("wgsl/gather_by_samples.wgsl");

/// Sprites' and [meshes'](crate::MeshCard) cards, as drawn and as casters, and their receivers and
/// lighting. Needs [`common_with`].
pub const SPRITES: &str = concat!(
    include_str!("wgsl/cards.wgsl"),
    include_str!("wgsl/styles.wgsl"),
    include_str!("wgsl/tables.wgsl"),
    include_str!("wgsl/painting.wgsl"),
    include_str!("wgsl/walls.wgsl"),
    include_str!("wgsl/turned_casters.wgsl"),
    include_str!("wgsl/sprite_caster.wgsl"),
    include_str!("wgsl/sprite_drawn.wgsl"),
    include_str!("wgsl/mesh_cards.wgsl"),
);

/// A `standee_move` hook that leaves each corner where it is. Needs [`SPRITES`].
pub const NO_MOVE: &str =
    "fn standee_move(corner: StandeeCorner) -> vec2f { return corner.offset; }\n";

/// A `standee_paint` hook that leaves each texel as it is. Needs [`SPRITES`].
pub const NO_PAINT: &str =
    "fn standee_paint(texel: StandeeTexel) -> StandeeTexel { return texel; }\n";

#[cfg(test)]
pub(crate) mod tests {
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    use super::*;
    use crate::depth_pass::DepthPass;

    const HOST: &str = "
        fn stnd_map(index: u32) -> StndMap { return StndMap(); }
        fn stnd_blob(index: u32) -> StndBlob { return StndBlob(); }
        fn stnd_layer_side() -> u32 { return 1u; }
        fn stnd_band_words(index: u32) -> vec4u { return vec4u(); }
        fn stnd_depths(layer: u32, texel: vec2f) -> vec4f { return vec4f(); }
        fn stnd_peak_depth(layer: u32, texel: vec2f) -> f32 { return 1.0; }";

    const COMPARING_HOST: &str = "
        fn stnd_map(index: u32) -> StndMap { return StndMap(); }
        fn stnd_blob(index: u32) -> StndBlob { return StndBlob(); }
        fn stnd_layer_side() -> u32 { return 1u; }
        fn stnd_band_words(index: u32) -> vec4u { return vec4u(); }
        fn stnd_is_above(layer: u32, texel: vec2f, depth: f32) -> f32 { return 0.0; }";

    /// Each field's name and offset, and then the size, as naga lays the struct out.
    pub fn wgsl_layout(name: &str) -> Vec<(String, usize)> {
        let source = [&common_with(Features::all()), LOOKUP, SPRITES, HOST].concat();
        let module = naga::front::wgsl::parse_str(&source).unwrap();
        let mut types = module.types.iter().map(|(_, ty)| ty);
        let ty = types.find(|ty| ty.name.as_deref() == Some(name)).unwrap();
        let naga::TypeInner::Struct { members, span } = &ty.inner else {
            panic!("{name} is not a struct");
        };
        let fields =
            members.iter().map(|field| (field.name.clone().unwrap(), field.offset as usize));
        fields.chain([("size".into(), *span as usize)]).collect()
    }

    macro_rules! assert_layout {
        ($data:ty, $wgsl:literal: $($field:ident)*) => {
            let layout = [$((stringify!($field), std::mem::offset_of!($data, $field)),)* ("size", size_of::<$data>())];
            assert_eq!(crate::wgsl::tests::wgsl_layout($wgsl), layout.map(|(name, at)| (name.to_owned(), at)));
        };
    }
    pub(crate) use assert_layout;

    #[test]
    fn pruning_leaves_no_call_into_a_feature_that_is_off_and_all_of_one_that_is_on() {
        let calls_disc =
            |features: Features| features.pruned(LOOKUP).contains("return stnd_disc_filter(");
        assert!(calls_disc(Features::PCSS) && !calls_disc(Features::all() - Features::PCSS));
        assert_eq!(Features::all().pruned(LOOKUP), LOOKUP.replace('\r', ""));
    }

    #[test]
    fn each_part_is_valid_with_what_it_says_it_needs() {
        let common = common_with(Features::all());
        for source in [
            [&common, LOOKUP, HOST].concat(),
            [&common, SPRITES, NO_MOVE, NO_PAINT].concat(),
            [&common_with(Features::empty()), LOOKUP, SPRITES, HOST].concat(),
            Features::empty().pruned(&[&common_with(Features::empty()), LOOKUP, HOST].concat()),
            [&common, LOOKUP_BY_COMPARISON, COMPARING_HOST].concat(),
            overlay_pass(),
            DepthPass::BARE_WGSL.into(),
            DepthPass::PEAKS_WGSL.into(),
            DepthPass::PEAKS_WGSL.replace(GATHER, GATHER_BY_SAMPLES),
        ] {
            let module = naga::front::wgsl::parse_str(&source)
                .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
            let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
            let checked = validator.validate(&module);
            assert_eq!(checked.err().map(|error| error.emit_to_string(&source)), None);
        }
    }
}
