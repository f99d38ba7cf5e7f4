// Sprites, frames and styles from textures of whole numbers, which every device can read in a
// vertex shader. `Table` in Rust lays them out.

const STANDEE_TABLE_COLUMNS = 512u;
const STANDEE_SPRITE_TEXELS = 3u;
const STANDEE_FRAME_TEXELS = 3u;
const STANDEE_STYLE_TEXELS = 4u;

// One of the `texel_count` texels of an entry.
fn standee_table_words(table: texture_2d<u32>, index: u32, texel_count: u32, texel: u32) -> vec4u {
    let place = vec2u(index % STANDEE_TABLE_COLUMNS * texel_count + texel, index / STANDEE_TABLE_COLUMNS);
    return textureLoad(table, place, 0);
}

fn standee_read_sprite(table: texture_2d<u32>, slot: u32) -> StandeeSprite {
    let a = standee_table_words(table, slot, STANDEE_SPRITE_TEXELS, 0u);
    let b = standee_table_words(table, slot, STANDEE_SPRITE_TEXELS, 1u);
    let c = standee_table_words(table, slot, STANDEE_SPRITE_TEXELS, 2u);
    return StandeeSprite(bitcast<vec3f>(a.xyz), a.w, bitcast<vec2f>(b.xy), b.z, b.w, c.x, bitcast<f32>(c.y), c.z, c.w);
}

fn standee_read_frame(table: texture_2d<u32>, index: u32) -> StandeeFrame {
    let a = bitcast<vec4f>(standee_table_words(table, index, STANDEE_FRAME_TEXELS, 0u));
    let b = bitcast<vec4f>(standee_table_words(table, index, STANDEE_FRAME_TEXELS, 1u));
    let c = standee_table_words(table, index, STANDEE_FRAME_TEXELS, 2u);
    return StandeeFrame(a, b.xy, b.zw, bitcast<vec2f>(c.xy), c.z);
}

fn standee_read_style(table: texture_2d<u32>, slot: u32) -> StandeeStyle {
    let a = bitcast<vec4f>(standee_table_words(table, slot, STANDEE_STYLE_TEXELS, 0u));
    let b = bitcast<vec4f>(standee_table_words(table, slot, STANDEE_STYLE_TEXELS, 1u));
    let c = bitcast<vec4f>(standee_table_words(table, slot, STANDEE_STYLE_TEXELS, 2u));
    let d = standee_table_words(table, slot, STANDEE_STYLE_TEXELS, 3u);
    return StandeeStyle(a.x, a.y, a.z, a.w, b, c.xyz, c.w, d.x, d.y, d.z, bitcast<f32>(d.w));
}
