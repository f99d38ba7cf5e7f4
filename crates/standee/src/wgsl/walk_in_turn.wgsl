// `walk.wgsl` for a host that has no room for bands, and so tries every map in turn. With no bands, that
// file's masks leave a close-up with no shadows in Chromium's WebGL 2.

struct StndWalk {
    index: u32,
    is_over: bool,
    stage: u32,
}

fn stnd_start_walk(sun: StandeeSun, position: vec3f) -> StndWalk {
    return StndWalk(0u, sun.map_count == 0u, STND_WALK_SERVING);
}

fn stnd_walk_on(sun: StandeeSun, walk: StndWalk, is_covered: bool, looks_beyond: bool) -> StndWalk {
    var next = StndWalk(walk.index + 1u, is_covered || !STND_USES_MANY_MAPS, walk.stage);
    if walk.stage == STND_WALK_SERVING && (is_covered || next.index >= sun.map_count) {
        next = StndWalk(sun.map_count, !STND_USES_OUTSIDE_MAPS || !looks_beyond, STND_WALK_OUTSIDE);
    }
    if next.stage == STND_WALK_OUTSIDE && next.index >= sun.map_count + sun.outside_count {
        next = StndWalk(0u, next.is_over, STND_WALK_SUNS_AGAIN);
    }
    next.is_over = next.is_over || (next.stage == STND_WALK_SUNS_AGAIN && next.index >= sun.map_count);
    return next;
}
