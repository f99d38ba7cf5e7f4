// Only the pipelines of a `MeshStandee` read its card.
fn standee_turned(instance_index: u32, world_from_local: mat4x4f) -> mat4x4f {
#ifdef STANDEE_CARD
    return mesh_card::turned(instance_index, world_from_local);
#else
    return world_from_local;
#endif
}
