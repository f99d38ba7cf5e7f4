// The card of a mesh that is part of a `MeshStandee`. `mesh_cards.rs` says how it gets here.
#define_import_path bevy_standee::mesh_card

#import bevy_pbr::mesh_bindings::mesh
#import bevy_pbr::mesh_view_bindings::view
#import bevy_render::maths::{PI, PI_2}
#import bevy_standee::core

// A card's packed angles may be this many radians out. One that is so near facing the camera does.
const ANGLE_ROUNDING = 0.01;
// A lamp's view knows nothing of the sun's settings, so this is their default.
const LAMP_MIN_LENGTH = 0.35;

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

#ifdef STANDEE_CARD_IN_LAST_TRANSFORM
fn card_of(instance_index: u32) -> core::StandeeMeshCard {
    let columns = transpose(mesh[instance_index].previous_world_from_local);
    return core::StandeeMeshCard(columns[3], u32(columns[0].x), columns[0].y, columns[0].z, columns[1].xy);
}
#else
fn card_of(instance_index: u32) -> core::StandeeMeshCard {
    var words = vec3u(mesh[instance_index].lightmap_uv_rect, mesh[instance_index].flags >> 16u);
    var card: core::StandeeMeshCard;
    card.flags = take_bits(&words, 4u);
    let unit = exp2(f32(take_bits(&words, 5u)) - 12.0);
    for (var axis = 0; axis < 3; axis++) {
        let offset = (f32(take_bits(&words, 13u)) / 4095.0 - 1.0) * unit;
        card.pivot[axis] = mesh[instance_index].world_from_local[axis].w + offset;
    }
    card.yaw = f32(take_bits(&words, 9u)) / 512.0 * PI_2;
    card.pitch = (f32(take_bits(&words, 8u)) - 127.0) / 254.0 * PI;
    card.reach.x = f32(take_bits(&words, 5u)) / 31.0 * unit;
    card.reach.y = f32(take_bits(&words, 5u)) / 31.0 * unit;
    return card;
}
#endif

// The stance of a camera with these axes.
fn stance_of(axes: mat3x3f) -> core::StandeeStance {
    var stance: core::StandeeStance;
    stance.camera_right = normalize(axes[0]);
    stance.camera_up = normalize(axes[1]);
    stance.level_right = core::standee_level_toward(axes[0]);
    return stance;
}

// A lamp has one map for all cameras, so it takes the card as Bevy's own transform has turned it.
fn placed_stance(card: core::StandeeMeshCard) -> core::StandeeStance {
    var stance = stance_of(core::standee_placed_axes(card));
    stance.min_length = LAMP_MIN_LENGTH;
    return stance;
}

fn sun_stance() -> core::StandeeStance {
    var stance: core::StandeeStance;
    stance.camera_right = view.color_grading.saturation;
    stance.camera_up = view.color_grading.contrast;
    stance.level_right = view.color_grading.gamma;
    stance.toward_sun = view.color_grading.gain;
    stance.level_toward_sun = view.color_grading.lift;
    stance.min_length = view.color_grading.exposure;
    stance.caster_mirror = view.color_grading.hue;
    stance.max_length = view.color_grading.post_saturation;
    return stance;
}

// Not a branch: Mesa 22's software driver recompiles for each value of a uniform in one, and may crash.
fn either(if_false: mat3x3f, if_true: mat3x3f, condition: bool) -> mat3x3f {
    return mat3x3f(select(if_false[0], if_true[0], condition), select(if_false[1], if_true[1], condition), select(if_false[2], if_true[2], condition));
}

// What the turn for this view adds to an offset from the pivot.
fn turn_less_identity(card: core::StandeeMeshCard) -> mat3x3f {
    let identity = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
#ifdef STANDEE_CARD_CASTER
    let for_lamp = core::standee_mesh_card_cast(core::standee_lamp_stance(placed_stance(card), card.pivot, view.world_position), card);
    let for_sun = core::standee_mesh_card_cast(sun_stance(), card);
    // A directional light that Standee has no part in gets the mesh as it is.
    let for_directional = either(identity, for_sun, view.color_grading.hue != 0.0);
    return either(for_lamp, for_directional, view.clip_from_view[3].w == 1.0) - identity;
#else
    let axes = mat3x3f(view.world_from_view[0].xyz, view.world_from_view[1].xyz, view.world_from_view[2].xyz);
    let change = core::standee_mesh_card_turn(stance_of(axes), card) - identity;
    let greatest = max(max(length(change[0]), length(change[1])), length(change[2]));
    return change * f32(greatest > ANGLE_ROUNDING);
#endif
}

// A mesh's or a skin's transform, turned to this view's camera or light.
fn turned(instance_index: u32, world_from_local: mat4x4f) -> mat4x4f {
    let card = card_of(instance_index);
    let change = turn_less_identity(card);
    return world_from_local + mat4x4f(
        vec4f(change * world_from_local[0].xyz, 0.0),
        vec4f(change * world_from_local[1].xyz, 0.0),
        vec4f(change * world_from_local[2].xyz, 0.0),
        vec4f(change * (world_from_local[3].xyz - card.pivot), 0.0),
    );
}

// Slides a caster's vertex out of the character whose measures its mesh has in place of a card.
fn past_character(position: vec3f) -> vec3f {
    let toward_light = select(normalize(view.world_position - position), view.world_from_view[2].xyz, view.clip_from_view[3].w == 1.0);
    return core::standee_past_character(position, toward_light, shaded_card().pivot, shaded_card().reach);
}
