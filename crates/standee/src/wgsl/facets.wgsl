// The line between light and shade on smooth meshes.
//
// A facet may have turned from the light where the smooth surface that it stands for hasn't, and then
// its neighbours would shade it. So such a point rises toward that surface (after Hanika, "Hacking the
// Shadow Terminator", 2021). A fragment doesn't know its triangle's corners, so how far is estimated.

// Radians. Facets are taken to lean from their mesh's normals by up to this.
const STND_COARSEST_FACET = 0.5;
// A facet that the light only grazes is lifted too, from a cosine of this many times its lean.
const STND_EARLY_LIFT = 0.3;
// Where the light grazes, the corners of coarse facets nearby cast too. So the nearest casters don't
// count: those within this many radii for each square radian of lean, for a radius of up to some metres.
const STND_BUMP_REACH = 5.0;
const STND_LARGEST_BUMP = 0.1;

fn stnd_may_show_facets(receiver: StandeeReceiver, toward_light: vec3f) -> bool {
    return receiver.bend_radius > 0.0 && dot(receiver.support.xyz, toward_light) < STND_COARSEST_FACET;
}

// `blocker_rise` is how far toward the light the highest caster over it is.
fn stnd_clear_of_facets(receiver: StandeeReceiver, toward_light: vec3f, blocker_rise: f32) -> StandeeReceiver {
    let cosines = vec2f(dot(receiver.surface.xyz, toward_light), dot(receiver.support.xyz, toward_light));
    let lean = distance(receiver.surface.xyz, receiver.support.xyz);
    // These pairs are for a facet that has turned away, and for one that is about to.
    let slopes = lean * saturate((vec2f(0.0, STND_EARLY_LIFT * lean) - cosines.y) / max(cosines.x - cosines.y, 0.5 * lean + 1e-6));
    let radii = vec2f(receiver.bend_radius, min(receiver.bend_radius, STND_LARGEST_BUMP));
    // It need only see along its facet, as far as the blocker. What stands above that plane still casts.
    let lifts = slopes * min(radii * max(STND_COARSEST_FACET - lean, 0.1), vec2f(max(blocker_rise, 0.0)));
    var lifted = receiver;
    lifted.position += receiver.surface.xyz * max(lifts.x, lifts.y);
    let grazing = saturate(1.0 - cosines.x / STND_COARSEST_FACET);
    lifted.surface.w -= radii.y * min(STND_BUMP_REACH * lean * lean, 0.4) * grazing * max(cosines.x, 0.0);
    return lifted;
}

