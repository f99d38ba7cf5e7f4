// Turning a `MeshStandee`'s meshes to each camera and light.

#import bevy_pbr::mesh_view_bindings::view
#import bevy_standee::{casting, core, mesh_card}

// A card's packed angles may be this many radians out. One that is so near facing the camera does.
const ANGLE_ROUNDING = 0.01;

// The stance of this view's camera.
fn camera_stance() -> core::StandeeStance {
    var stance: core::StandeeStance;
    stance.camera_right = normalize(view.world_from_view[0].xyz);
    stance.camera_up = normalize(view.world_from_view[1].xyz);
    stance.level_right = core::stnd_level_toward(stance.camera_right);
    return stance;
}

// The same, for looking up a lamp's shadows.
fn lamp_stance() -> core::StandeeStance {
    var stance = camera_stance();
    stance.min_length = core::stnd_lamp_min_length();
    return stance;
}

// A mesh's or a skin's transform, turned to this view's camera or light. Only the pipelines of a
// `MeshStandee` read a card.
fn turned(instance_index: u32, world_from_local: mat4x4f) -> mat4x4f {
#ifdef STND_CARD
    mesh_card::note_instance(instance_index);
    let card = mesh_card::card_of(instance_index);
    let identity = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
    var change: mat3x3f;
    var shift = vec3f(0.0);
#ifdef STND_CARD_CASTER
    let own = casting::this_pass();
    let kept = core::stnd_pulled_share(own, card.pivot);
    change = core::stnd_mesh_card_in_map(own, casting::bare, casting::stance_at(card.pivot), card) * kept - identity;
    shift = (own.map.center - card.pivot) * (1.0 - kept);
#else
    let turn = core::standee_mesh_card_turn(camera_stance(), card) - identity;
    change = turn * f32(max(max(length(turn[0]), length(turn[1])), length(turn[2])) > ANGLE_ROUNDING);
#endif
    return world_from_local + mat4x4f(
        vec4f(change * world_from_local[0].xyz, 0.0),
        vec4f(change * world_from_local[1].xyz, 0.0),
        vec4f(change * world_from_local[2].xyz, 0.0),
        vec4f(change * (world_from_local[3].xyz - card.pivot) + shift, 0.0),
    );
#else
    return world_from_local;
#endif
}

// The clip position of a vertex that was `turned` to a camera, at the depth that its card takes.
fn at_upright_depth(world_position: vec3f, clip: vec4f) -> vec4f {
    var stance = camera_stance();
    stance.camera_position = view.world_position;
    stance.half_height_per_meter = f32(view.clip_from_view[3].w != 1.0) / abs(view.clip_from_view[1].y);
    let upright = core::standee_mesh_card_depth(stance, mesh_card::shaded_card(), world_position, clip, view.clip_from_world);
    return select(clip, upright, mesh_card::is_known());
}
