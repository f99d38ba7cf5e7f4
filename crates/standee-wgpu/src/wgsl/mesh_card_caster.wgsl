// A host's mesh cards in a map.

fn standee_mesh_card_caster(card: StandeeMeshCard, world_position: vec3f) -> StandeeInMap {
    let stance = stnd_stance_in(stnd_casting.map, standee_stance, card.pivot);
    let offset = stnd_mesh_card_in_map(stnd_casting, stnd_bare, stance, card) * (world_position - card.pivot);
    return stnd_in_map(stnd_casting, stnd_walls, stance, card.pivot, offset, stnd_turns_to_light(stnd_mesh_card_sprite(card)));
}

fn standee_is_past_wall(cuts: u32, place: vec2f) -> bool {
    return stnd_is_past_wall(stnd_walls, cuts, place);
}

fn standee_half_clear_card(pivot: vec3f, alpha: f32, frag_coord: vec4f) -> StandeeHalfClear {
    return stnd_half_clear_layer(alpha, frag_coord, stnd_layer_of(pivot, 0u));
}

