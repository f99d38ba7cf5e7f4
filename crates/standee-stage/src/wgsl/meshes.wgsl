// Meshes and the background, on screen.

// From this alpha on, a mesh that blends is drawn as a solid one, and hides what is behind it.
const SOLID_ALPHA = 0.99;

struct Surface {
    // Invariant, since shading meets the prepass by equal depth.
    @builtin(position) @invariant clip: vec4f,
    // Not at the centroid, which some drivers put off the triangle's plane and so in its shade.
    @location(0) local_position: vec3f,
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(perspective, centroid) uv: vec2f,
    @location(3) @interpolate(perspective, centroid) color: vec4f,
    @location(4) @interpolate(flat, either) is_mirrored_and_receives: vec2u,
    @location(5) @interpolate(flat, either) card_start: vec4u,
    @location(6) @interpolate(flat, either) card_end: vec4u,
}

// A card's instance, after a turn about its pivot.
fn turned(instance: Instance, turn: mat3x3f) -> Instance {
    var out = instance;
    out.columns[3] -= vec4f(instance.card.pivot, 0.0);
    for (var column = 0; column < 4; column++) {
        out.columns[column] = vec4f(turn * out.columns[column].xyz, out.columns[column].w);
    }
    out.columns[3] += vec4f(instance.card.pivot, 0.0);
    return out;
}

@vertex
fn vertex(in: MeshVertex) -> Surface {
    var instance = instance_of(in);
    if IS_CARD {
        instance = turned(instance, standee_mesh_card_turn(standee_stance, instance.card));
    }
    var out = surface(in, instance);
    if IS_CARD {
        out.clip = standee_mesh_card_depth(standee_stance, instance.card, eye.position + out.local_position, out.clip, eye.clip_from_local);
    }
    return out;
}

fn surface(in: MeshVertex, instance: Instance) -> Surface {
    let axes = instance_axes(instance);
    let local_position = axes * in.position + (instance.columns[3].xyz - eye.position);
    let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    let is_mirrored = determinant(axes) < 0.0;
    let normal = normalize(cofactors * in.normal) * select(1.0, -1.0, is_mirrored);
    let color = in.color * vec4f(instance.columns[0].w, instance.columns[1].w, instance.columns[2].w, instance.columns[3].w);
    let clip = eye.clip_from_local * vec4f(local_position, 1.0);
    return Surface(clip, local_position, normal, in.uv, color, vec2u(u32(is_mirrored), in.receives), in.card_start, in.card_end);
}

fn is_front(in: Surface, is_counter_clockwise: bool) -> bool {
    return is_counter_clockwise != bool(in.is_mirrored_and_receives.x);
}

fn is_seen(in: Surface, is_counter_clockwise: bool) -> bool {
    return is_front(in, is_counter_clockwise) || read_material().is_double_sided;
}

@fragment
fn prepass(in: Surface, @builtin(front_facing) is_counter_clockwise: bool) -> @location(0) vec4f {
    let is_for_later = BLENDS && alpha_at(in.uv, in.color.a) < SOLID_ALPHA;
    if !is_seen(in, is_counter_clockwise) || is_cut_out(in.uv, in.color.a) || is_for_later {
        discard;
    }
    return vec4f();
}

fn diffuse_share(in: Surface, normal: vec3f, toward_light: vec3f) -> f32 {
    if IS_CARD {
        return standee_mesh_card_diffuse(unpack_card(in.card_start, in.card_end), normal, toward_light);
    }
    if IS_TOON {
        let ramp = textureLoad(material_numbers, vec2u(2u, 0u), 0).zw;
        return saturate((dot(normal, toward_light) - ramp.x) / max(ramp.y - ramp.x, 1e-4));
    }
    return saturate(dot(normal, toward_light));
}

fn receives(in: Surface) -> bool {
    return in.is_mirrored_and_receives.y != 0u;
}

// Where lamps light a point.
fn standing_position(in: Surface) -> vec3f {
    let position = eye.position + in.local_position;
    if IS_CARD {
        return standee_mesh_card_standing(standee_stance, unpack_card(in.card_start, in.card_end), position);
    }
    return position;
}

fn mesh_lamp_visibility(in: Surface, under_sun: StandeeReceiver, lamp: Lamp) -> f32 {
    var receiver = under_sun;
    // The sun's pixel grid is not the lamps'.
    receiver.position = eye.position + in.local_position;
    if IS_CARD {
        receiver = standee_mesh_card_lamp_receiver(standee_stance, unpack_card(in.card_start, in.card_end), receiver.position, lamp.position);
    }
    return select(1.0, lamp_visibility(lamp, receiver), receives(in));
}

fn lamps_view(in: Surface, normal: vec3f, under_sun: StandeeReceiver) -> vec4f {
    let position = standing_position(in);
    var sums = vec2f(0.0);
    for (var index = 0u; index < lighting.lamp_count; index++) {
        let lamp = lighting.lamps[index];
        let slant = select(saturate(dot(normal, normalize(lamp.position - position))), 1.0, IS_CARD);
        sums += lamp_sums(lamp, position, slant, mesh_lamp_visibility(in, under_sun, lamp));
    }
    return vec4f(vec3f(standee_lamps_visibility(sums)), 1.0);
}

fn shade(in: Surface, is_counter_clockwise: bool) -> vec4f {
    let position = eye.position + in.local_position;
    let normal = normalize(in.normal) * select(-1.0, 1.0, is_front(in, is_counter_clockwise));
    var receiver = standee_mesh_receiver_from(eye.position, in.local_position, normal);
    if IS_CARD {
        receiver = standee_mesh_card_receiver(standee_lookup.sun, standee_stance, unpack_card(in.card_start, in.card_end), position);
    }
    if IS_SPARED {
        receiver = standee_spared(receiver, unpack_card(in.card_start, in.card_end).reach.x);
    }
    let diffuse = diffuse_share(in, normal, toward_sun());
    if SHOW == SHOW_LAMPS {
        return lamps_view(in, normal, receiver);
    }
    if SHOW != SHOW_COLOR {
        return select(vec4f(1.0), debug_color(receiver, diffuse, sun_visibility(receiver)), receives(in));
    }
    // The bias keeps pixel art crisp on ground that is seen at a slant.
    let texel = textureSampleBias(material_texture, material_sampler, in.uv, -0.5);
    let material = read_material();
    let albedo = texel.rgb * material.color.rgb * in.color.rgb;
    // What a toon shows of a light that doesn't reach it.
    var shade_albedo = vec3f(0.0);
    if IS_TOON {
        let shade_texel = textureSampleBias(shade_texture, material_sampler, in.uv, -0.5);
        shade_albedo = shade_texel.rgb * textureLoad(material_numbers, vec2u(3u, 0u), 0).rgb * in.color.rgb;
    }

    // More of the sky is seen from above, which keeps shapes readable in the shade.
    let sky_share = select(0.8 + 0.2 * normal.y, 1.0, IS_CARD || IS_TOON);
    let blobs = select(1.0, blob_visibility(receiver), receives(in));
    var color = albedo * lighting.ambient * sky_share * blobs;
    let daylight = standee_lookup.sun.daylight;
    let sunlit = diffuse * select(vec3f(daylight), sun_light(receiver), receives(in));
    color += lighting.sunlight * (albedo * sunlit + shade_albedo * (daylight - sunlit));
    let standing = standing_position(in);
    for (var index = 0u; index < lighting.lamp_count; index++) {
        let lamp = lighting.lamps[index];
        let lit = diffuse_share(in, normal, normalize(lamp.position - standing)) * mesh_lamp_visibility(in, receiver, lamp);
        // In a lamp's shadow a toon stays dark, or the lamp would light it through walls.
        color += lamp_light(lamp, standing) * albedo * lit * blobs;
    }
    return vec4f(through_haze(select(color + material.emissive, albedo, material.is_unlit), position), 1.0);
}

@fragment
fn fragment(in: Surface, @builtin(front_facing) is_counter_clockwise: bool) -> @location(0) vec4f {
    return shade(in, is_counter_clockwise);
}

@fragment
fn blended(in: Surface, @builtin(front_facing) is_counter_clockwise: bool) -> @location(0) vec4f {
    return shade(in, is_counter_clockwise) * alpha_at(in.uv, in.color.a) * f32(is_seen(in, is_counter_clockwise));
}

struct Backdrop {
    @builtin(position) clip: vec4f,
    @location(0) corner: vec2f,
}

@vertex
fn background_vertex(@builtin(vertex_index) index: u32) -> Backdrop {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Backdrop(vec4f(corner, 0.0, 1.0), corner);
}

@fragment
fn background(in: Backdrop) -> @location(0) vec4f {
    if SHOW == SHOW_SHADOW || SHOW == SHOW_LAMPS {
        return vec4f(1.0);
    }
    if SHOW == SHOW_MAPS {
        return vec4f(encode(maps_picture(vec2f(0.5, -0.5) * in.corner + 0.5, lighting.aspect)), 1.0);
    }
    let height = saturate(normalize(lighting.sky_from_clip * vec3f(in.corner, 1.0)).y);
    return vec4f(encode(mix(lighting.zenith, lighting.horizon, pow(1.0 - height, 4.0))), 1.0);
}
