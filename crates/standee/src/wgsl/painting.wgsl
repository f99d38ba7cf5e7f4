// A styled sprite's pixels: filtering, outlines and looks. Every pass that draws one takes
// `stnd_texel`, then the game's `standee_paint` hook, and then `stnd_painted`.

// An outline is found by taps on a grid, at most this many each way from the pixel.
const STND_OUTLINE_TAPS = 3.0;

// From this alpha, a layer of a fading character hides those below it.
const STANDEE_COVER_ALPHA: f32 = 0.95;

// A point of a sprite's art.
struct StndSpot {
    pixel: vec2f,
    uv: vec2f,
    art: vec4f,
    sprite_position: vec3f,
    // As in its frame.
    mips: u32,
}

// What a `standee_paint` hook is given, and returns.
struct StandeeTexel {
    // Linear, with straight alpha. For a cut-out, that is the share of the pixel that is solid.
    color: vec4f,
    glow: vec3f,
    // From 0 to 1 across the frame's cell, from its top left.
    uv: vec2f,
    sprite_position: vec3f,
    numbers: vec4f,
    // How much of it is outline.
    outline: f32,
    // How many art pixels wide it is.
    footprint: f32,
}

// A pixel is `albedo` times its light, plus `emitted`.
struct StandeePaint {
    albedo: vec3f,
    emitted: vec3f,
    // Before the sprite's opacity.
    alpha: f32,
    // How much of a dither a cut-out needs to keep its thin parts, from 0 to 1.
    dither: f32,
}

// How far right of a frame's first reduction another starts. `level_start` is its twin.
fn stnd_level_start(width: u32, level: u32) -> u32 {
    return width - (width >> (level - 1u)) + level - 1u;
}

// A pixel of the full-size art, premultiplied, and cut out if `cuts`.
fn stnd_art_pixel(style: StndStyle, art: vec4f, pixel: vec2f, cuts: bool, atlas: texture_2d<f32>) -> vec4f {
    let color = textureLoad(atlas, standee_atlas_texel(art, pixel), 0);
    return vec4f(color.rgb, 1.0) * select(color.a, step(stnd_cutoff(style), color.a), cuts);
}

// Along one axis, the share of a box that lies in each of three pixels. Those outside the art get none.
fn stnd_tap_weights(first: f32, start: f32, width: f32, size: f32) -> vec3f {
    let taps = first + vec3f(0.0, 1.0, 2.0);
    return saturate(min(taps + 1.0, vec3f(min(start + width, size))) - max(taps, vec3f(start))) / width;
}

// The premultiplied sum of three pixels of a reduction. `Mips` leaves room for those past its edge.
fn stnd_reduced_row(mips: texture_2d<f32>, texel: vec2u, weights: vec3f) -> vec4f {
    let a = textureLoad(mips, texel, 0);
    let b = textureLoad(mips, texel + vec2u(1u, 0u), 0);
    let c = textureLoad(mips, texel + vec2u(2u, 0u), 0);
    let shares = weights * vec3f(a.a, b.a, c.a);
    return vec4f(mat3x3f(a.rgb, b.rgb, c.rgb) * shares, shares.x + shares.y + shares.z);
}

// The premultiplied mean of the art over a box of `footprint` pixels, which is clear outside the
// frame. It is read from the reduction in which the box is one to two pixels wide.
fn stnd_filtered(
    style: StndStyle,
    spot: StndSpot,
    pixel: vec2f,
    footprint: vec2f,
    atlas: texture_2d<f32>,
    mips: texture_2d<f32>,
) -> vec4f {
    let full_size = abs(spot.art.zw);
    let widest = max(footprint.x, footprint.y);
    let last_level = ceil(log2(max(max(full_size.x, full_size.y), 1.0)));
    let level = select(clamp(ceil(log2(widest / 2.0)), 0.0, last_level), 0.0, spot.mips == 0u);
    let scale = exp2(level);
    let size = ceil(full_size / scale);
    let is_smooth = stnd_sampling(style) == STND_SAMPLING_SMOOTH;
    // A box narrower than a pixel keeps the pixel's edge crisp. One that is as wide is bilinear.
    let width = clamp(footprint / scale, vec2f(select(1e-3, 1.0, is_smooth || level > 0.0)), vec2f(2.0));
    let start = pixel / scale - width / 2.0;
    let first = clamp(floor(start), vec2f(0.0), size - 1.0);
    let x = stnd_tap_weights(first.x, start.x, width.x, size.x);
    let y = stnd_tap_weights(first.y, start.y, width.y, size.y);
    if level > 0.0 {
        let level_corner = stnd_halves(spot.mips) - 1u + vec2u(stnd_level_start(u32(full_size.x), u32(level)), 0u);
        let texel = level_corner + vec2u(first);
        return stnd_reduced_row(mips, texel, x * y[0])
            + stnd_reduced_row(mips, texel + vec2u(0u, 1u), x * y[1])
            + stnd_reduced_row(mips, texel + vec2u(0u, 2u), x * y[2]);
    }
    let is_cutout = stnd_alpha(style) == STND_ALPHA_CUTOUT;
    // Magnified paint is cut after it is filtered, or its edge would show the pixels' corners.
    let cuts_last = is_cutout && is_smooth && widest < 1.0;
    var sum = vec4f(0.0);
    for (var row = 0; row < 3; row++) {
        for (var column = 0; column < 3; column++) {
            let weight = x[column] * y[row];
            if weight > 0.0 {
                sum += weight * stnd_art_pixel(style, spot.art, first + vec2f(vec2i(column, row)), is_cutout && !cuts_last, atlas);
            }
        }
    }
    if cuts_last && sum.a > 0.0 {
        let cutoff = stnd_cutoff(style);
        // The edge blends over one screen pixel, but never into what is wholly clear or solid.
        let blur = min(widest, 2.0 * min(cutoff, 1.0 - cutoff));
        sum *= saturate((sum.a - cutoff) / blur + 0.5) / sum.a;
    }
    return sum;
}

// The premultiplied art at a point, by the style's sampling.
fn stnd_sampled(
    style: StndStyle,
    spot: StndSpot,
    pixel: vec2f,
    footprint: vec2f,
    atlas: texture_2d<f32>,
    mips: texture_2d<f32>,
) -> vec4f {
    if stnd_sampling(style) != STND_SAMPLING_NEAREST {
        return stnd_filtered(style, spot, pixel, footprint, atlas, mips);
    }
    // Only an outline's card reaches past the frame. On any other, rounding mustn't clear the edge.
    if style.outline_width > 0.0 && (any(pixel < vec2f(0.0)) || any(pixel >= abs(spot.art.zw))) {
        return vec4f(0.0);
    }
    return stnd_art_pixel(style, spot.art, pixel, stnd_alpha(style) == STND_ALPHA_CUTOUT, atlas);
}

// The art and its outline. It takes derivatives, so it belongs outside any branch that differs
// between pixels.
fn stnd_texel(style: StndStyle, spot: StndSpot, atlas: texture_2d<f32>, mips: texture_2d<f32>) -> StandeeTexel {
    let steps = mat2x2f(dpdx(spot.pixel), dpdy(spot.pixel));
    let footprint = max(sqrt(steps[0] * steps[0] + steps[1] * steps[1]), vec2f(1e-3));
    let own = stnd_sampled(style, spot, spot.pixel, footprint, atlas, mips);
    var nearby = own.a;
    if style.outline_width > 0.0 {
        let taps = min(ceil(style.outline_width), STND_OUTLINE_TAPS);
        for (var y = -taps; y <= taps && nearby < 1.0; y += 1.0) {
            for (var x = -taps; x <= taps; x += 1.0) {
                if length(vec2f(x, y)) <= taps + 0.5 {
                    let tap = spot.pixel + vec2f(x, y) * style.outline_width / taps;
                    nearby = max(nearby, stnd_sampled(style, spot, tap, footprint, atlas, mips).a);
                }
            }
        }
    }
    let color = vec4f(own.rgb / max(own.a, 1e-6), nearby);
    let outline = (nearby - own.a) / max(nearby, 1e-6);
    return StandeeTexel(color, style.glow, spot.uv, spot.sprite_position, style.numbers, outline, max(footprint.x, footprint.y));
}

// A texel under the sprite's linear colour and its looks.
fn stnd_painted(style: StndStyle, texel: StandeeTexel, sprite_color: vec3f) -> StandeePaint {
    let overlay = stnd_unpack_color(style.overlay);
    let art_share = (1.0 - texel.outline) * (1.0 - overlay.a);
    let color = texel.color.rgb * sprite_color * art_share;
    let over = mix(overlay.rgb * overlay.a, stnd_unpack_color(style.outline_color).rgb, texel.outline);
    let unlit = f32((style.flags & STND_UNLIT) != 0u);
    let emitted = texel.glow * art_share + over + color * unlit;
    return StandeePaint(color * (1.0 - unlit), emitted, saturate(texel.color.a), saturate(texel.footprint - 1.0));
}

// The paint of a sprite with no style, from its atlas's texel.
fn stnd_plain_paint(art: vec4f, sprite_color: vec3f) -> StandeePaint {
    return StandeePaint(art.rgb * sprite_color, vec3f(0.0), f32(!standee_is_cut_out(art.a)), 0.0);
}

// Which of a pixel's `sample_count` samples a cut-out covers. `frag_coord` is in pixels.
fn standee_sample_mask(paint: StandeePaint, sample_count: u32, frag_coord: vec2f) -> u32 {
    var threshold = 0.5;
    if sample_count == 1u {
        // One sample can keep a thin line's share only on average: a 2 × 2 ordered dither.
        let cell = vec2u(frag_coord) & vec2u(1u);
        threshold = mix(0.5, (f32(2u * (cell.x ^ cell.y) + cell.y) + 0.5) / 4.0, paint.dither);
    }
    return (1u << u32(paint.alpha * f32(sample_count) + 1.0 - threshold)) - 1u;
}

// A lit colour as premultiplied blending takes it. With no alpha, that adds.
fn stnd_blended(style: StndStyle, color: vec3f, alpha: f32) -> vec4f {
    return vec4f(color * alpha, select(alpha, 0.0, stnd_alpha(style) == STND_ALPHA_ADD));
}

