// The end of `bevy_pbr::pbr_prepass_functions`.

// Has a blended mesh cast in proportion to its alpha. Only shadow views draw those in this shader.
fn standee_thin_out(in: VertexOutput, flags: u32, material_alpha: f32) {
    var alpha = material_alpha;
#ifdef VERTEX_COLORS
    alpha *= in.color.a;
#endif
    let mode = flags & pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_RESERVED_BITS;
    let blends = mode == pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_BLEND || mode == pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_PREMULTIPLIED;
    let is_bevys_cascade = view.clip_from_view[3].w == 1.0 && view.color_grading.hue == 0.0;
    let offset_and_hardness = vec2u(view.color_grading.midtone_range);
    let offset = vec2u(offset_and_hardness.x % 3u, offset_and_hardness.x / 3u);
    let covers = core::standee_half_clear_covers(alpha, in.position.xy, offset, offset_and_hardness.y == 1u);
    if core::standee_has_lookup() && blends && !is_bevys_cascade && !covers {
        discard;
    }
}
