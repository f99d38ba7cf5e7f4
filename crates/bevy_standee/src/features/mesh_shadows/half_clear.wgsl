// For `bevy_pbr::pbr_prepass_functions`.

// Has a blended mesh cast in proportion to its alpha. Only shadow views draw those in this shader.
fn stnd_thin_out(in: VertexOutput, flags: u32, material_alpha: f32) {
    var alpha = material_alpha;
#ifdef VERTEX_COLORS
    alpha *= in.color.a;
#endif
    let mode = flags & pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_RESERVED_BITS;
    let blends = mode == pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_BLEND || mode == pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_PREMULTIPLIED;
    let is_bevys_cascade = map_view::is_directional() && !map_view::has_stance();
    let covers = core::standee_half_clear_covers(alpha, in.position.xy, map_view::dither_offset(), map_view::is_hard());
    if core::stnd_has_lookup() && blends && !is_bevys_cascade && !covers {
        discard;
    }
}
