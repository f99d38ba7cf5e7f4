// The end of `bevy_pbr::pbr_functions`: what its calls for a directional light's shadow become.

// On the back of a double-sided mesh with a normal map, Bevy turns `N` round but not `world_normal`.
fn standee_seen_normal(in: pbr_types::PbrInput) -> vec3f {
    return normalize(select(in.world_normal, -in.world_normal, dot(in.world_normal, in.N) < 0.0));
}

fn standee_seen_surface(in: pbr_types::PbrInput, face: core::StandeeFace) -> core::StandeeSurface {
    return core::standee_surface(in.world_position.xyz, standee_seen_normal(in), in.N, face);
}

// A lone sun is looked up before anything is lit. Within Bevy's loop over the lights, the lookup's
// values and the lighting's would all need registers at once, which slows the whole shader.
fn standee_lone_shadow(in: pbr_types::PbrInput, face: core::StandeeFace) -> vec2f {
    if !core::standee_has_lookup() || core::standee_has_many_suns() || (in.flags & MESH_FLAGS_SHADOW_RECEIVER_BIT) == 0u {
        return vec2f(1.0);
    }
#ifndef STANDEE_CARD
    // Most pixels leave here, before their triangle is found.
    let entry = core::standee_entry(core::standee_lone_sun());
    let sun = core::standee_select(entry);
    let receiver = core::standee_mesh_receiver(sun, in.world_position.xyz, standee_seen_normal(in), standee_seen_normal(in));
    if core::standee_is_plainly_lit(sun, receiver) & (entry.first_record != 0u) & !entry.keeps_cascades {
        return vec2f(sun.daylight * core::standee_note_blobs(sun, receiver) * core::standee_cookie(sun, receiver.position), 0.0);
    }
#endif
    return shadows::standee_own_shadow(core::standee_lone_sun(), standee_seen_surface(in, face));
}

fn standee_surface_shadow(light_id: u32, in: pbr_types::PbrInput, face: core::StandeeFace, lone: vec2f, view_z: f32) -> f32 {
    var own = select(vec2f(1.0), lone, light_id == core::standee_lone_sun());
    if core::standee_has_many_suns() {
        own = shadows::standee_own_shadow(light_id, standee_seen_surface(in, face));
    }
    return shadows::standee_with_cascades(light_id, own, in.world_position, in.world_normal, view_z, in.frag_coord.xy);
}

fn standee_note_lamp(light_id: u32, is_spot: bool, in: pbr_types::PbrInput, shadow: f32) {
    if shading::is_debugging() {
        var normal = standee_seen_normal(in);
#ifdef STANDEE_CARD
        normal = vec3f(0.0);
#endif
        shading::note_lamp(light_id, is_spot, in.world_position.xyz, normal, shadow);
    }
}

#ifdef STANDARD_MATERIAL_DIFFUSE_TRANSMISSION
// The shadow on the side that isn't seen. `lobe_position` is where Bevy takes that to be.
fn standee_transmitted_shadow(light_id: u32, in: pbr_types::PbrInput, face: core::StandeeFace, lobe_position: vec4f, view_z: f32) -> f32 {
    let seen = standee_seen_surface(in, face);
    let far_side = core::StandeeSurface(seen.position - seen.normal * in.material.thickness, -seen.normal, -seen.face_normal, -in.N);
    let own = shadows::standee_own_shadow(light_id, far_side);
    return shadows::standee_with_cascades(light_id, own, lobe_position, -in.world_normal, view_z, in.frag_coord.xy);
}
#endif

#ifdef DISTANCE_FOG
// Bevy's fog looks the shadow up again with the view direction for a normal, which the lookup
// would take for the surface's plane.
fn standee_fog_shadow(light_id: u32, world_position: vec4f, toward_camera: vec3f, view_z: f32, frag_coord: vec2f) -> f32 {
    let noted = shading::noted_shadow(light_id);
    if noted >= 0.0 {
        return noted;
    }
    if !core::standee_has_bevy_cascades() {
        return 1.0;
    }
    return shadows::fetch_bevy_directional_shadow(light_id, world_position, toward_camera, view_z, frag_coord);
}
#endif

#ifdef STANDEE_CARD
fn standee_own_card_diffuse(in: pbr_types::PbrInput, toward_light: vec3f) -> f32 {
#ifdef STANDARD_MATERIAL_NORMAL_MAP
    return core::standee_mapped_card_diffuse(dot(in.N, toward_light), core::standee_mesh_card_flatness(mesh_card::shaded_card()));
#else
    return core::standee_mesh_card_diffuse(mesh_card::shaded_card(), in.N, toward_light);
#endif
}

// A card gets at least the light that a sprite would, and keeps its material's highlights.
fn standee_card_sunlight(light_id: u32, in: pbr_types::PbrInput, diffuse_color: vec3f, light: ptr<function, vec3f>) {
    let diffuse = standee_own_card_diffuse(in, view_bindings::lights.directional_lights[light_id].direction_to_light);
    *light = max(*light, diffuse_color * diffuse * shading::facing_sunlight(light_id, in.world_position.xyz));
}

// The same from a point or spot light. It replaces the shadow that Bevy found.
fn standee_card_lamplight(
    light_id: u32,
    is_spot: bool,
    in: pbr_types::PbrInput,
    surface: ptr<function, lighting::LightingInput>,
    shadow: ptr<function, f32>,
) -> vec3f {
    let lamp = &view_bindings::clustered_lights.data[light_id];
    let position = in.world_position.xyz;
    let toward_lamp = normalize((*lamp).position_radius.xyz - position);
    let receives = (in.flags & MESH_FLAGS_SHADOW_RECEIVER_BIT) != 0u && mesh_card::is_known();
    if receives && ((*lamp).flags & mesh_view_types::POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
        let card = mesh_card::shaded_card();
        let margin = shading::lamp_margin(light_id, position);
        let point = core::standee_mesh_card_lamp_point(mesh_card::placed_stance(card), card, position, (*lamp).position_radius.xyz, margin);
        *shadow = shading::lamp_shadow(light_id, is_spot, point, toward_lamp, in.frag_coord.xy);
    }
    let as_sprite = (*surface).diffuse_color * standee_own_card_diffuse(in, toward_lamp) * shading::facing_lamplight(light_id, is_spot, position);
    if is_spot {
        return max(as_sprite, lighting::spot_light(light_id, surface, true));
    }
    return max(as_sprite, lighting::point_light(light_id, surface, true, true));
}
#endif
