// The functions that a host's sprite shader calls.

@group(STANDEE_LOOKUP_GROUP) @binding(1) var<uniform> standee_stance: StandeeStance;

fn sprite_vertex_from(vertex_index: u32, instance_index: u32, clip_from_local: mat4x4f, origin: vec3f) -> StandeeSpriteVertex {
    let sprite = standee_sprite(vertex_index, instance_index);
    let card = standee_drawn_card(standee_stance, sprite);
    let frame = standee_frames[card.frame];
    return standee_sprite_vertex(standee_stance, sprite, card, frame, vertex_index % 4u, clip_from_local, origin);
}

fn sprite_vertex(vertex_index: u32, instance_index: u32, clip_from_world: mat4x4f) -> StandeeSpriteVertex {
    return sprite_vertex_from(vertex_index, instance_index, clip_from_world, vec3f(0.0));
}

fn sprite_color(vertex: StandeeSpriteVertex) -> vec4f {
    let art = textureLoad(standee_atlas, standee_atlas_texel(vertex.art, vertex.pixel), 0);
    if standee_is_cut_out(art.a) {
        discard;
    }
    return vec4f(art.rgb, 1.0) * vertex.color;
}

fn sprite_receiver(vertex: StandeeSpriteVertex) -> StandeeReceiver {
    return standee_sprite_receiver(standee_lookup.sun, vertex);
}

fn sprite_diffuse(vertex: StandeeSpriteVertex, toward_light: vec3f) -> f32 {
    return standee_sprite_diffuse(vertex, toward_light);
}

// `clip_from_lamp` projects offsets from the lamp.
fn sprite_lamp_caster(vertex_index: u32, instance_index: u32, lamp_position: vec3f, clip_from_lamp: mat4x4f) -> StandeeCasterVertex {
    let sprite = standee_sprite(vertex_index, instance_index);
    let card = standee_caster_card(standee_lamp_stance(standee_stance, sprite.position, lamp_position), sprite);
    var corner = standee_caster_corner(sprite, card, standee_frames[card.frame], vertex_index % 4u);
    corner.vertex.clip = clip_from_lamp * vec4f(sprite.position - lamp_position + corner.offset, 1.0);
    return corner.vertex;
}

fn sprite_cut_out_caster(vertex: StandeeCasterVertex) {
    if !standee_caster_covers(vertex, standee_atlas, vec2u(0u)) {
        discard;
    }
}

