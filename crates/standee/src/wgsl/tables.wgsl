// Sprites, frames and styles from textures of whole numbers, which every device can read in a
// vertex shader. `Table` in Rust lays them out.

const STND_SPRITE_TEXELS = 3u;
const STND_FRAME_TEXELS = 3u;
const STND_STYLE_TEXELS = 6u;

// One of the `texel_count` texels of an entry.
fn stnd_table_words(table: texture_2d<u32>, index: u32, texel_count: u32, texel: u32) -> vec4u {
    let columns = select(512u, 256u, texel_count > 4u);
    let place = vec2u(index % columns * texel_count + texel, index / columns);
    return textureLoad(table, place, 0);
}

fn stnd_read_sprite(table: texture_2d<u32>, slot: u32) -> StndSprite {
    let a = stnd_table_words(table, slot, STND_SPRITE_TEXELS, 0u);
    let b = stnd_table_words(table, slot, STND_SPRITE_TEXELS, 1u);
    let c = stnd_table_words(table, slot, STND_SPRITE_TEXELS, 2u);
    return StndSprite(bitcast<vec3f>(a.xyz), a.w, bitcast<vec2f>(b.xy), b.z, b.w, c.x, bitcast<f32>(c.y), c.z, c.w);
}

fn stnd_read_frame(table: texture_2d<u32>, index: u32) -> StndFrame {
    let a = bitcast<vec4f>(stnd_table_words(table, index, STND_FRAME_TEXELS, 0u));
    let b = bitcast<vec4f>(stnd_table_words(table, index, STND_FRAME_TEXELS, 1u));
    let c = stnd_table_words(table, index, STND_FRAME_TEXELS, 2u);
    return StndFrame(a, b.xy, b.zw, bitcast<vec2f>(c.xy), c.z);
}

fn stnd_read_style(table: texture_2d<u32>, slot: u32) -> StndStyle {
    let a = bitcast<vec4f>(stnd_table_words(table, slot, STND_STYLE_TEXELS, 0u));
    let b = bitcast<vec4f>(stnd_table_words(table, slot, STND_STYLE_TEXELS, 1u));
    let c = bitcast<vec4f>(stnd_table_words(table, slot, STND_STYLE_TEXELS, 2u));
    let d = stnd_table_words(table, slot, STND_STYLE_TEXELS, 3u);
    let e = stnd_table_words(table, slot, STND_STYLE_TEXELS, 4u);
    let f = stnd_table_words(table, slot, STND_STYLE_TEXELS, 5u);
    return StndStyle(a.x, a.y, a.z, a.w, b, c.xyz, c.w, d.x, d.y, d.z, bitcast<f32>(d.w), bitcast<f32>(e.x), bitcast<f32>(e.y), e.z, e.w, f);
}
