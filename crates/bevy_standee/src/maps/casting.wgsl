// The module `bevy_standee::casting`: what cards and half-clear meshes read as they cast.

#import bevy_standee::core

struct Bound {
    casting: core::StndCasting,
    stance: core::StandeeStance,
}

// A half-clear mesh's, once its material has been read.
var<private> noted_alpha: f32 = 1.0;

fn note_alpha(alpha: f32) {
    noted_alpha = alpha;
}

#ifdef STND_CASTING
@group(1) @binding(0) var<uniform> bound: Bound;
@group(1) @binding(2) var walls: texture_2d<u32>;
@group(1) @binding(3) var bare: texture_2d<u32>;
@group(1) @binding(4) var veil_front: texture_2d<f32>;
@group(1) @binding(5) var veil_back: texture_2d<f32>;

fn this_pass() -> core::StndCasting {
    var casting = bound.casting;
#ifdef STND_IN_VEIL
    // A veil is read by our own lookup, which has no bias to undo.
    casting.pull = 0.0;
#endif
    return casting;
}

fn stance_at(pivot: vec3f) -> core::StandeeStance {
    return core::stnd_stance_in(bound.casting.map, bound.stance, pivot);
}

fn half_clear(alpha: f32, frag_coord: vec4f, layer: f32) -> core::StandeeHalfClear {
    return core::stnd_half_clear(bound.casting, bare, veil_front, veil_back, frag_coord, alpha, layer);
}
#endif
