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

// How a receiver's facet lies in the light.
struct StndFacet {
    // The cosines of the light on the smooth surface, and on the facet.
    cosines: vec2f,
    // Radians between their normals.
    lean: f32,
    // The smooth surface's, in metres. It is 0 where no facets can show.
    radius: f32,
    // As in `StndProjected`.
    normal: vec3f,
}

fn stnd_facet(receiver: StandeeReceiver, toward_light: vec3f, projected_normal: vec3f) -> StndFacet {
    let cosines = vec2f(dot(receiver.surface.xyz, toward_light), dot(receiver.support.xyz, toward_light));
    let lean = distance(receiver.surface.xyz, receiver.support.xyz);
    return StndFacet(cosines, lean, select(0.0, receiver.bend_radius, cosines.y < STND_COARSEST_FACET), projected_normal);
}

fn stnd_may_show_facets(footprint: StndFootprint) -> bool {
    return !footprint.is_card && !footprint.has_floor && footprint.facet.radius > 0.0;
}

// `blocker_rise` is that of the highest caster over it.
fn stnd_clear_of_facets(map: StndMap, footprint: StndFootprint, blocker_rise: f32) -> StndFootprint {
    let cosines = footprint.facet.cosines;
    let lean = footprint.facet.lean;
    // These pairs are for a facet that has turned away, and for one that is about to.
    let slopes = lean * saturate((vec2f(0.0, STND_EARLY_LIFT * lean) - cosines.y) / max(cosines.x - cosines.y, 0.5 * lean + 1e-6));
    let radii = vec2f(footprint.facet.radius, min(footprint.facet.radius, STND_LARGEST_BUMP)) / map.texel_size;
    // It need only see along its facet, as far as the blocker. What stands above that plane still casts.
    let lifts = slopes * min(radii * max(STND_COARSEST_FACET - lean, 0.1), vec2f(max(blocker_rise, 0.0)));
    let lift = footprint.facet.normal * max(lifts.x, lifts.y);
    var lifted = footprint;
    lifted.texel += lift.xy;
    lifted.height += lift.z;
    let grazing = saturate(1.0 - cosines.x / STND_COARSEST_FACET);
    let bump = radii.y * min(STND_BUMP_REACH * lean * lean, 0.4) * grazing;
    lifted.surface.z += bump;
    return lifted;
}
