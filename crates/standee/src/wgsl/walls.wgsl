// Where walls cut a caster that turns to the light. `walls/table.rs` lays the table out.

const STND_CUT_TEXELS = 5u;
// How far off an entry's pivot, in metres, and its front may be.
const STND_CUT_TOLERANCES = vec2f(0.01, 0.02);

// The quarter metre that holds a pivot, which its rounded copies agree on. Its sides lie off round
// coordinates. `walls/table.rs` has its twin.
fn stnd_pivot_square(pivot: vec3f) -> vec3f {
    return floor(pivot * 4.0 + 0.37);
}

// One more than the entry of the card on `pivot`, whose caster faces `front`, or 0 if it isn't cut.
fn stnd_cut_entry(table: texture_2d<u32>, pivot: vec3f, front: vec3f) -> u32 {
    let size = textureDimensions(table);
    let count = size.x / STND_CUT_TEXELS * size.y;
    let square = bitcast<vec2u>(vec2i(stnd_pivot_square(pivot).xz)) * vec2u(0x2c1b3c6du, 0x297a2d39u);
    let mixed = square.x ^ square.y;
    let first = mixed ^ (mixed >> 15u);
    var entry = 0u;
    var least_error = 1.0;
    // Only a table with no cuts has a single entry, so that one isn't read.
    for (var tried = 0u; tried + 1u < count; tried++) {
        let index = (first + tried) & (count - 1u);
        let key = stnd_table_words(table, index, STND_CUT_TEXELS, 0u);
        if key.w == 0u {
            break;
        }
        let own_front = vec2f(bitcast<vec2i>(stnd_halves(key.w) << vec2u(16u)) >> vec2u(16u)) / 32767.0;
        let errors = vec2f(distance(bitcast<vec3f>(key.xyz), pivot), distance(own_front, front.xz)) / STND_CUT_TOLERANCES;
        if errors.x + errors.y < least_error {
            least_error = errors.x + errors.y;
            entry = index + 1u;
        }
    }
    return entry;
}

// Whether a place is in the cut that starts at a texel of an entry. `Cut` in Rust has the fields.
fn stnd_is_in_cut(table: texture_2d<u32>, index: u32, texel: u32, place: vec2f) -> bool {
    let edge_and_far = bitcast<vec4f>(stnd_table_words(table, index, STND_CUT_TEXELS, texel));
    let heights_and_flanks = bitcast<vec4f>(stnd_table_words(table, index, STND_CUT_TEXELS, texel + 1u));
    let height_and_slope = vec2f(place.y, place.x / max(place.y, 1e-6));
    let is_between = all(height_and_slope > heights_and_flanks.xz) && all(height_and_slope < heights_and_flanks.yw);
    return is_between && dot(edge_and_far.xy, place) > edge_and_far.z && abs(place.x) < edge_and_far.w;
}

// Whether a place on a caster is cut off. It is metres from the pivot: along `cross(up, front)`, and
// straight up.
fn stnd_is_past_wall(table: texture_2d<u32>, entry: u32, place: vec2f) -> bool {
    if entry == 0u {
        return false;
    }
    return stnd_is_in_cut(table, entry - 1u, 1u, place) || stnd_is_in_cut(table, entry - 1u, 3u, place);
}
