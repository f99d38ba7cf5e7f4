// The module `bevy_standee::mesh_shadows`.

#import bevy_pbr::mesh_view_bindings::view
#import bevy_standee::{core, mesh_card}

// Slides a caster's vertex out of the model whose measures its mesh has in place of a card.
fn past_model(position: vec3f) -> vec3f {
    let toward_light = select(normalize(view.world_position - position), view.world_from_view[2].xyz, view.clip_from_view[3].w == 1.0);
    let model = mesh_card::shaded_card();
    return core::standee_past_character(position, toward_light, model.pivot, model.reach);
}
