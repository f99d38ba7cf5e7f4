// The fragment shader of a card or a half-clear mesh in a map. `set_aside.rs` adds `read_material`.

#import bevy_pbr::prepass_io::VertexOutput
#import bevy_standee::{casting, core, mesh_card}

// The share of the light that it stops.
fn alpha_at(in: VertexOutput) -> f32 {
#ifdef STND_READS_MATERIAL
    read_material(in);
#endif
    var alpha = casting::noted_alpha;
#ifdef STND_HALF_CLEAR
#ifdef VERTEX_COLORS
    alpha *= in.color.a;
#endif
#endif
#ifdef STND_CARD
    let card = mesh_card::card_of(in.instance_index);
    let own = casting::this_pass();
    let stance = casting::stance_at(card.pivot);
    let unpulled = own.map.center + (in.world_position.xyz - own.map.center) / core::stnd_pulled_share(own, card.pivot);
    let turns = core::stnd_turns_to_light(core::stnd_mesh_card_sprite(card));
    let in_map = core::stnd_in_map(own, casting::walls, stance, card.pivot, unpulled - card.pivot, turns);
    alpha = select(alpha, 0.0, core::stnd_is_past_wall(casting::walls, in_map.cuts, in_map.place));
#endif
    return alpha;
}

#ifdef STND_IN_VEIL
@fragment
fn fragment(in: VertexOutput) -> core::StandeeHalfClear {
    let alpha = alpha_at(in);
    if alpha <= 0.0 {
        discard;
    }
    var layer = saturate(in.position.z);
#ifdef STND_CARD
    // Each part's copy of the pivot is rounded in its own way.
    layer = core::stnd_layer_of(core::stnd_pivot_square(mesh_card::card_of(in.instance_index).pivot), 0u);
#endif
    return casting::half_clear(alpha, in.position, layer);
}
#else
@fragment
fn fragment(in: VertexOutput) {
    let own = casting::this_pass();
    let is_hard = own.map.filter_kind == core::STND_FILTER_HARD;
    if !core::standee_half_clear_covers(alpha_at(in), in.position.xy, own.dither_offset, is_hard) {
        discard;
    }
}
#endif
