// The card that a mesh's uniform carries. `mesh_card.rs` says how it gets there, and adds
// `read_bits`, `read_transform` and the constants.

#import bevy_pbr::mesh_bindings::mesh
#import bevy_render::maths::{PI, PI_2}
#import bevy_standee::core

// One more than the instance that is being shaded, or 0 if its shader hasn't said.
var<private> shaded_instance: u32;

fn note_instance(instance_index: u32) {
    shaded_instance = instance_index + 1u;
}

fn is_known() -> bool {
    return shaded_instance != 0u;
}

fn shaded_card() -> core::StandeeMeshCard {
    return card_of(max(shaded_instance, 1u) - 1u);
}

// Takes the lowest bits off a long number.
fn take_bits(words: ptr<function, vec3u>, count: u32) -> u32 {
    let before = *words;
    *words = (before >> vec3u(count)) | (vec3u(before.yz, 0u) << vec3u(32u - count));
    return before.x & ((1u << count) - 1u);
}

#ifdef STND_CARD_IN_LAST_TRANSFORM
fn card_of(instance_index: u32) -> core::StandeeMeshCard {
    return read_transform(mesh[instance_index].previous_world_from_local);
}
#else
fn card_of(instance_index: u32) -> core::StandeeMeshCard {
    let bits = read_bits(vec3u(mesh[instance_index].lightmap_uv_rect, mesh[instance_index].flags >> FIRST_FREE_FLAG));
    let unit = exp2(f32(bits.exponent) + LEAST_EXPONENT);
    let rows = mesh[instance_index].world_from_local;
    let offset = (vec3f(vec3u(bits.pivot_x, bits.pivot_y, bits.pivot_z)) / PIVOT_STEPS - 1.0) * unit;
    var card: core::StandeeMeshCard;
    card.flags = bits.flags;
    card.pivot = vec3f(rows[0].w, rows[1].w, rows[2].w) + offset;
    card.yaw = f32(bits.yaw) / YAW_STEPS * PI_2;
    card.pitch = (f32(bits.pitch) - PITCH_STEPS / 2.0) / PITCH_STEPS * PI;
    card.reach = vec2f(vec2u(bits.reach_x, bits.reach_y)) / REACH_STEPS * unit;
    return card;
}
#endif

