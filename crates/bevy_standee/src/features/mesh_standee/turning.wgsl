// Turning a `MeshStandee`'s meshes to each camera and light.

#import bevy_pbr::mesh_view_bindings::view
#import bevy_standee::{core, map_view, mesh_card}

// A card's packed angles may be this many radians out. One that is so near facing the camera does.
const ANGLE_ROUNDING = 0.01;
// A lamp's view knows nothing of the sun's settings, so this is their default.
const LAMP_MIN_LENGTH = 0.35;

// The stance of a camera with these axes.
fn stance_of(axes: mat3x3f) -> core::StandeeStance {
    var stance: core::StandeeStance;
    stance.camera_right = normalize(axes[0]);
    stance.camera_up = normalize(axes[1]);
    stance.level_right = core::stnd_level_toward(axes[0]);
    return stance;
}

// A lamp has one map for all cameras, so it takes the card as Bevy's own transform has turned it.
fn placed_stance(card: core::StandeeMeshCard) -> core::StandeeStance {
    var stance = stance_of(core::stnd_placed_axes(card));
    stance.min_length = LAMP_MIN_LENGTH;
    return stance;
}

// Not a branch: Mesa 22's software driver recompiles for each value of a uniform in one, and may crash.
fn either(if_false: mat3x3f, if_true: mat3x3f, condition: bool) -> mat3x3f {
    return mat3x3f(select(if_false[0], if_true[0], condition), select(if_false[1], if_true[1], condition), select(if_false[2], if_true[2], condition));
}

// What the turn for this view adds to an offset from the pivot.
fn turn_less_identity(card: core::StandeeMeshCard) -> mat3x3f {
    let identity = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
#ifdef STND_CARD_CASTER
    let for_lamp = core::standee_mesh_card_cast(core::standee_lamp_stance(placed_stance(card), card.pivot, view.world_position), card);
    let for_sun = core::standee_mesh_card_cast(map_view::sun_stance(), card);
    // A directional light that Standee has no part in gets the mesh as it is.
    let for_directional = either(identity, for_sun, map_view::has_stance());
    return either(for_lamp, for_directional, map_view::is_directional()) - identity;
#else
    let axes = mat3x3f(view.world_from_view[0].xyz, view.world_from_view[1].xyz, view.world_from_view[2].xyz);
    let change = core::standee_mesh_card_turn(stance_of(axes), card) - identity;
    let greatest = max(max(length(change[0]), length(change[1])), length(change[2]));
    return change * f32(greatest > ANGLE_ROUNDING);
#endif
}

// A mesh's or a skin's transform, turned to this view's camera or light. Only the pipelines of a
// `MeshStandee` read a card.
fn turned(instance_index: u32, world_from_local: mat4x4f) -> mat4x4f {
#ifdef STND_CARD
    let card = mesh_card::card_of(instance_index);
    let change = turn_less_identity(card);
    return world_from_local + mat4x4f(
        vec4f(change * world_from_local[0].xyz, 0.0),
        vec4f(change * world_from_local[1].xyz, 0.0),
        vec4f(change * world_from_local[2].xyz, 0.0),
        vec4f(change * (world_from_local[3].xyz - card.pivot), 0.0),
    );
#else
    return world_from_local;
#endif
}
