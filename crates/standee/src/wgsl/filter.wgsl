// The parts of the filters that every host has.
//
// `stnd_quad`, `stnd_filter` and what reads overlays come from the file for the way that the host reads its maps.

// The golden angle's cosine and sine.
const STND_GOLDEN_TURN = vec2f(-0.73736888, 0.67549029);
// The soft filter's width in texels, and the radius of the disc that blurs as much.
const STND_SOFT_WIDTH = 3.0;
const STND_SOFT_RADIUS = 1.732;

// What decides how wide the penumbrae on a receiver are.
struct StndPenumbra {
    // How far one spreads to each side, per metre from its caster.
    spread: f32,
    // No caster that a search may find has a greater depth than this.
    peak_depth: f32,
}

// 2 × 2 texels, row by row.
struct StndQuad {
    rise: vec4f,
    blocked: vec4f,
}

// The 4 × 4 texels around a receiver, a quad to each column of the matrices.
struct StndBlock {
    // How much of the first column and of the first row lies in the soft filter's square.
    first_shares: vec2f,
    rise: mat4x4f,
    blocked: mat4x4f,
}

fn stnd_greatest(values: vec4f) -> f32 {
    return max(max(values.x, values.y), max(values.z, values.w));
}

fn stnd_total(values: vec4f) -> f32 {
    return dot(values, vec4f(1.0));
}

fn stnd_turned(direction: vec2f) -> vec2f {
    return direction * STND_GOLDEN_TURN.x + vec2f(-direction.y, direction.x) * STND_GOLDEN_TURN.y;
}

// The first of a square of texels, kept within the map so that no neighbouring tile is read.
fn stnd_within(map: StndMap, corner: vec2f, side: f32) -> vec2f {
    return min(max(corner, vec2f(0.0)), vec2f(map.resolution - side));
}

fn stnd_hard_filter(map: StndMap, footprint: StndFootprint) -> f32 {
    return f32(stnd_quad(map, footprint, floor(footprint.texel)).blocked.x == 0.0);
}

// The first of the soft filter's texels.
fn stnd_block_corner(map: StndMap, footprint: StndFootprint) -> vec2f {
    return stnd_within(map, floor(footprint.texel - STND_SOFT_WIDTH / 2.0), 4.0);
}

// The block from `corner` on, from its quads row by row.
fn stnd_block_of(footprint: StndFootprint, corner: vec2f, a: StndQuad, b: StndQuad, c: StndQuad, d: StndQuad) -> StndBlock {
    return StndBlock(
        // At a map's border the block stops short of the receiver, and stands in for what is beyond.
        saturate(stnd_offset_to(footprint, corner) + 2.0),
        mat4x4f(a.rise, b.rise, c.rise, d.rise),
        mat4x4f(a.blocked, b.blocked, c.blocked, d.blocked),
    );
}

fn stnd_block_at(map: StndMap, footprint: StndFootprint, corner: vec2f) -> StndBlock {
    return stnd_block_of(
        footprint,
        corner,
        stnd_quad(map, footprint, corner),
        stnd_quad(map, footprint, corner + vec2f(2.0, 0.0)),
        stnd_quad(map, footprint, corner + vec2f(0.0, 2.0)),
        stnd_quad(map, footprint, corner + vec2f(2.0, 2.0)),
    );
}

// The sum of a value at each of a block's texels, by how much of each lies in the soft filter's square.
fn stnd_box_sum(block: StndBlock, values: mat4x4f) -> f32 {
    let first = block.first_shares;
    let rows = vec4f(values[0].xz, values[2].xz) * first.x + vec4f(values[0].yw, values[2].yw)
        + vec4f(values[1].xz, values[3].xz) + vec4f(values[1].yw, values[3].yw) * (1.0 - first.x);
    return rows.x * first.y + rows.y + rows.z + rows.w * (1.0 - first.y);
}

// How far an open tap at the 2 × 2 texels from `corner` on can be believed, if the blockers rise by about
// `blocker_rise`. Where the light grazes, its planes rise through them, and hide them.
fn stnd_tap_trust(footprint: StndFootprint, corner: vec2f, blocker_rise: f32) -> f32 {
    return saturate(2.0 - 4.0 * stnd_greatest(stnd_own_rise(footprint, stnd_offset_to(footprint, corner))) / blocker_rise);
}

fn stnd_inverse_rise(rise: vec4f) -> vec4f {
    return 1.0 / max(rise, vec4f(1e-6));
}

// The light that a quad lets through. Ground on the sunny side of a caster says nothing of the ground
// behind it. Leaving such texels out keeps light from creeping under feet and walls when the sun is low.
fn stnd_trusted_light(blocked: vec4f, inverse_rise: vec4f, nearest_blocker: f32) -> vec4f {
    let trust = saturate(nearest_blocker * inverse_rise - 1.0);
    return trust - trust * blocked;
}

// The lit share of that square (Reeves, Salesin and Cook, 1987).
fn stnd_box_filter(block: StndBlock) -> f32 {
    let blocked = block.blocked;
    let shade = stnd_box_sum(block, blocked);
    if shade == 0.0 {
        return 1.0;
    }
    let inverse = mat4x4f(stnd_inverse_rise(block.rise[0]), stnd_inverse_rise(block.rise[1]), stnd_inverse_rise(block.rise[2]), stnd_inverse_rise(block.rise[3]));
    // A faint blocker counts as a far one, so that nothing jumps as it sets in.
    let nearness = max(max(blocked[0] * inverse[0], blocked[1] * inverse[1]), max(blocked[2] * inverse[2], blocked[3] * inverse[3]));
    let nearest = 1.0 / max(stnd_greatest(nearness), 1e-20);
    let lit = stnd_box_sum(block, mat4x4f(
        stnd_trusted_light(blocked[0], inverse[0], nearest),
        stnd_trusted_light(blocked[1], inverse[1], nearest),
        stnd_trusted_light(blocked[2], inverse[2], nearest),
        stnd_trusted_light(blocked[3], inverse[3], nearest),
    ));
    return lit / (lit + shade);
}
