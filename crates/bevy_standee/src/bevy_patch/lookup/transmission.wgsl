// For `bevy_pbr::pbr_functions`: the shadow on light that passes through a surface.

#ifdef STANDARD_MATERIAL_DIFFUSE_TRANSMISSION
// The shadow on the side that isn't seen. `lobe_position` is where Bevy takes that to be.
fn stnd_transmitted_shadow(light_id: u32, in: pbr_types::PbrInput, face: core::StndFace, lobe_position: vec4f, view_z: f32) -> f32 {
    let seen = stnd_seen_surface(in, face);
    let far_side = core::StndSurface(seen.position - seen.normal * in.material.thickness, -seen.normal, -seen.face_normal, -in.N, 0.0);
    let own = shadows::stnd_own_shadow(light_id, far_side);
    return shadows::stnd_with_cascades(light_id, own, lobe_position, -in.world_normal, view_z, in.frag_coord.xy);
}
#endif
