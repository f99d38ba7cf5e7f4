// Where walls cut a caster that turns to the light. `walls/table.rs` packs the table.

const STND_CUT_TEXELS = 2u;
// How far off an entry's pivot, in metres, and its front may be.
const STND_CUT_TOLERANCES = vec2f(0.01, 0.02);

// The quarter metre that holds a pivot, which its rounded copies agree on. Its sides lie off round
// coordinates. `walls/table.rs` has its twin.
fn stnd_pivot_square(pivot: vec3f) -> vec3f {
    return floor(pivot * 4.0 + 0.37);
}

// The cuts of the card on `pivot`, whose caster faces `front`. All zeros if it has none.
fn stnd_cuts_at(table: texture_2d<u32>, pivot: vec3f, front: vec3f) -> vec4u {
    let size = textureDimensions(table);
    let count = size.x / STND_CUT_TEXELS * size.y;
    let square = bitcast<vec2u>(vec2i(stnd_pivot_square(pivot).xz)) * vec2u(0x2c1b3c6du, 0x297a2d39u);
    let mixed = square.x ^ square.y;
    let first = mixed ^ (mixed >> 15u);
    var cuts = vec4u();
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
            cuts = stnd_table_words(table, index, STND_CUT_TEXELS, 1u);
        }
    }
    return cuts;
}

// Whether a place on a caster is cut off. It is metres from the pivot: along `cross(up, front)`, and
// straight up. Each vector here holds the left cut and the right.
fn stnd_is_past_wall(cuts: vec4u, place: vec2f) -> bool {
    if all(cuts == vec4u()) {
        return false;
    }
    let edge = cuts.xz;
    let ends = cuts.yw;
    let scale = bitcast<vec2f>((edge >> vec2u(24u)) << vec2u(23u));
    let upward = vec2f((edge >> vec2u(12u)) & vec2u(2047u)) / 1023.0 - 1.0;
    let rightward = (1.0 - abs(upward)) * (1.0 - 2.0 * vec2f((edge >> vec2u(23u)) & vec2u(1u)));
    let past_edge = rightward * place.x + upward * place.y - (vec2f(edge & vec2u(4095u)) / 2048.0 - 1.0) * scale;
    let over_bottom = place.y - (vec2f(ends & vec2u(2047u)) / 1024.0 - 1.0) * scale;
    let under_top = (vec2f((ends >> vec2u(11u)) & vec2u(2047u)) / 1024.0 - 1.0) * scale - place.y;
    let before_end = vec2f(ends >> vec2u(22u)) / 1024.0 * scale - abs(place.x);
    let within = min(min(past_edge, before_end), min(over_bottom, under_top));
    return max(within.x, within.y) > 0.0;
}
