// The end of `bevy_pbr::pbr_functions`: a card is lit as a sprite is.

#ifdef STND_CARD
fn stnd_own_card_diffuse(in: pbr_types::PbrInput, toward_light: vec3f) -> f32 {
#ifdef STANDARD_MATERIAL_NORMAL_MAP
    return core::stnd_mapped_card_diffuse(dot(in.N, toward_light), core::stnd_mesh_card_flatness(mesh_card::shaded_card()));
#else
    return core::standee_mesh_card_diffuse(mesh_card::shaded_card(), in.N, toward_light);
#endif
}

// A card gets at least the light that a sprite would, and keeps its material's highlights.
fn stnd_card_sunlight(light_id: u32, in: pbr_types::PbrInput, diffuse_color: vec3f, light: ptr<function, vec3f>) {
    let diffuse = stnd_own_card_diffuse(in, view_bindings::lights.directional_lights[light_id].direction_to_light);
    *light = max(*light, diffuse_color * diffuse * shading::facing_sunlight(light_id, in.world_position.xyz));
}

// Where lamps light a card's point.
fn stnd_standing_position(in: pbr_types::PbrInput) -> vec3f {
    let standing = core::standee_mesh_card_standing(mesh_standee::camera_stance(), mesh_card::shaded_card(), in.world_position.xyz);
    return select(in.world_position.xyz, standing, mesh_card::is_known());
}

// The same from a point or spot light. It replaces the shadow that Bevy found.
fn stnd_card_lamplight(
    light_id: u32,
    is_spot: bool,
    in: pbr_types::PbrInput,
    surface: ptr<function, lighting::LightingInput>,
    shadow: ptr<function, f32>,
) -> vec3f {
    let lamp = &view_bindings::clustered_lights.data[light_id];
    let position = stnd_standing_position(in);
    (*surface).P = position;
    let toward_lamp = normalize((*lamp).position_radius.xyz - position);
    let receives = (in.flags & MESH_FLAGS_SHADOW_RECEIVER_BIT) != 0u && mesh_card::is_known();
    if receives && ((*lamp).flags & mesh_view_types::POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
        let receiver = core::standee_mesh_card_lamp_receiver(mesh_standee::lamp_stance(), mesh_card::shaded_card(), in.world_position.xyz, (*lamp).position_radius.xyz);
        *shadow = shading::card_lamp_shadow(light_id, is_spot, receiver, in.frag_coord.xy);
    }
    if shading::is_debugging() {
        shading::note_lamp(light_id, is_spot, position, vec3f(0.0), *shadow);
    }
    let as_sprite = (*surface).diffuse_color * stnd_own_card_diffuse(in, toward_lamp) * shading::facing_lamplight(light_id, is_spot, position);
    if is_spot {
        return max(as_sprite, lighting::spot_light(light_id, surface, true));
    }
    return max(as_sprite, lighting::point_light(light_id, surface, true, true));
}
#endif
