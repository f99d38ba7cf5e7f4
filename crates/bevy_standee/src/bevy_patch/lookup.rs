//! The shadow lookup in Bevy's lit shaders: the module `bevy_standee::core`, and the edits that
//! call it. For a light that Standee has no part in, each edit leaves the result as it was.

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::settings::WgpuLimits;
use standee::gpu::PeakCells;
use standee::{Features, wgsl};

use super::carriers;
use super::editor::Edit::{After, Before, Replace};
use super::editor::{ModuleEdits, Patch, add_patch};
use crate::base::assets::add_wgsl_module;
use crate::base::{Limits, version};
use crate::plan::ShadowDebugView;

/// The blue by which the ray-traced check knows a pixel that our shading has drawn.
pub(crate) const CHECK_MARK: u8 = 77;

/// A pipeline with this definition reads only the suns' own maps, and has no PCSS.
pub(crate) const FAR_FROM_CHARACTERS: &str = "STND_FAR_FROM_CHARACTERS";

static SHADOWS: Patch = Patch {
    loss: "every light keeps Bevy's shadows",
    modules: &[
        ModuleEdits {
            name: "shadows",
            imports: &["core", "mesh_card"],
            edits: &[Replace("fn fetch_directional_shadow(", "fn fetch_bevy_directional_shadow(")],
            ending: include_str!("lookup/shadows_ending.wgsl"),
        },
        ModuleEdits {
            name: "pbr_functions",
            imports: &["core", "shading"],
            edits: &[
                Before(
                    "var output_color: vec4<f32> = in.material.base_color;",
                    "let stnd_face = core::stnd_face_at(in.world_position.xyz, in.world_normal); let stnd_lone = stnd_lone_shadow(in, stnd_face); ",
                ),
                Replace(
                    "shadows::fetch_directional_shadow(i, in.world_position, in.world_normal, view_z, in.frag_coord.xy)",
                    "stnd_surface_shadow(i, in, stnd_face, stnd_lone, view_z)",
                ),
                After(
                    "var light_contrib = lighting::directional_light(i, &lighting_input, enable_diffuse);",
                    "shading::tint_sunlight(i, in.world_position.xyz, &light_contrib, &shadow);",
                ),
            ],
            ending: include_str!("lookup/pbr_functions_ending.wgsl"),
        },
    ],
};

static LAMPS: Patch = Patch {
    loss: "lamps know nothing of unique shadows or of what is half clear, and may stripe what they graze",
    modules: &[ModuleEdits {
        name: "shadows",
        imports: &["core"],
        edits: &[
            Replace("fn fetch_point_shadow(", "fn fetch_bevy_point_shadow("),
            Replace("fn fetch_spot_shadow(", "fn fetch_bevy_spot_shadow("),
        ],
        ending: include_str!("lookup/lamps_ending.wgsl"),
    }],
};

static FACES: Patch = Patch {
    loss: "meshes far from the origin may show stripes of shadow",
    modules: &[ModuleEdits {
        name: "pbr_fragment",
        imports: &["core"],
        edits: &[After(
            "pbr_input.frag_coord = in.position;",
            " core::stnd_note_face(in.world_position.xyz, in.world_normal, in.position);",
        )],
        ending: "",
    }],
};

static TRANSMISSION: Patch = Patch {
    loss: "the light that passes through thin surfaces may be shadowed wrongly",
    modules: &[ModuleEdits {
        name: "pbr_functions",
        imports: &[],
        edits: &[
            Replace(
                "shadows::fetch_directional_shadow(i, diffuse_transmissive_lobe_world_position, -in.world_normal, view_z, in.frag_coord.xy)",
                "stnd_transmitted_shadow(i, in, stnd_face, diffuse_transmissive_lobe_world_position, view_z)",
            ),
            After(
                "lighting::directional_light(i, &transmissive_lighting_input, enable_diffuse);",
                " transmitted_shadow = min(transmitted_shadow, shading::daylight(i));",
            ),
        ],
        ending: include_str!("lookup/transmission.wgsl"),
    }],
};

static FOG: Patch = Patch {
    loss: "the sunlight in `DistanceFog` may be shadowed wrongly",
    modules: &[ModuleEdits {
        name: "pbr_functions",
        imports: &[],
        edits: &[Replace(
            "shadows::fetch_directional_shadow(i, fragment_world_position_vec4,",
            "stnd_fog_shadow(i, fragment_world_position_vec4,",
        )],
        ending: include_str!("lookup/fog.wgsl"),
    }],
};

static DEBUG_VIEWS: Patch = Patch {
    loss: "`ShadowDebugView` and the shadow check don't work",
    modules: &[ModuleEdits {
        name: "pbr_functions",
        imports: &[],
        edits: &[
            After(
                "let light_contrib = lighting::point_light(light_id, &lighting_input, enable_diffuse, true);",
                "stnd_note_lamp(light_id, false, in, shadow);",
            ),
            After(
                "let light_contrib = lighting::spot_light(light_id, &lighting_input, enable_diffuse);",
                "stnd_note_lamp(light_id, true, in, shadow);",
            ),
            Before(
                "var output_color = input_color;",
                "if shading::is_debugging() { return shading::debug_color(input_color.a); } ",
            ),
        ],
        ending: include_str!("lookup/debug_views.wgsl"),
    }],
};

/// The features' own parts of `bevy_standee::core`.
#[derive(Resource, Default)]
pub(super) struct LookupParts(Vec<&'static str>);

pub(super) fn plugin(app: &mut App) {
    for patch in [&SHADOWS, &LAMPS, &FACES, &TRANSMISSION, &FOG, &DEBUG_VIEWS] {
        add_patch(app, patch);
    }
    add_wgsl_module(app, "sun", include_str!("lookup/sun.wgsl"));
    let shading = [
        format!("const DEBUG_COVERAGE = {}u;\n", ShadowDebugView::Coverage as u32),
        format!("const DEBUG_LAMPS = {}u;\n", ShadowDebugView::Lamps as u32),
        format!("const DEBUG_CHECK = {}u;\n", ShadowDebugView::Check as u32),
        format!("const CHECK_MARK = {CHECK_MARK}.0 / 255.0;\n"),
    ];
    let shading = include_str!("lookup/shading.wgsl").to_owned() + &shading.concat();
    add_wgsl_module(app, "shading", &shading);
    app.sub_app_mut(RenderApp).init_resource::<LookupParts>();
}

/// Adds a feature's functions to `bevy_standee::core`. It does nothing in an app with no renderer.
pub(crate) fn extend_lookup(app: &mut App, wgsl: &'static str) {
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.world_mut().resource_mut::<LookupParts>().0.push(wgsl);
    }
}

impl LookupParts {
    /// The module `bevy_standee::core` for a device, with only these features.
    pub fn core(&self, features: Features, limits: &Limits) -> Shader {
        let source = [
            include_str!("lookup/core.wgsl"),
            &carriers::core_wgsl(),
            version::FASTEST_DEPTHS_WGSL,
            include_str!("lookup/surface.wgsl"),
            include_str!("lookup/lamps.wgsl"),
            &format!(
                "const STND_DEFAULT_MIN_LENGTH = {:?};",
                standee::SunShadow::default().min_length
            ),
            &self.0.concat(),
            &format!(
                "\n#ifdef {FAR_FROM_CHARACTERS}\n{}#else\n{}#endif\n",
                features.without_characters().wgsl(),
                features.wgsl()
            ),
            &wgsl::common(),
            match limits.is_basic {
                true => wgsl::LOOKUP_BY_COMPARISON,
                false => wgsl::LOOKUP,
            },
            wgsl::SPRITES,
            &format!("const STND_PEAK_CELL = {}u;", PeakCells::SIDE),
        ];
        let mut shader =
            version::shader(&features.pruned(&source.concat()), "bevy_standee/core.wgsl");
        let switches = [
            ("STND_COMPARES", limits.is_basic),
            ("STND_IN_BROWSER", limits.is_browser),
            ("STND_RECORDS_IN_LAMPS", !limits.has_cluster_storage),
        ];
        let on = switches.into_iter().filter(|&(_, is_on)| is_on);
        shader.shader_defs = on.map(|(name, _)| name.into()).collect();
        shader
    }
}

/// The module `bevy_standee::core`, as a browser gets it on a device with these limits.
pub fn core_in_browser(render_world: &World, features: Features, device: &WgpuLimits) -> Shader {
    let mut limits = Limits::of(device, false);
    limits.is_browser = true;
    render_world.resource::<LookupParts>().core(features, &limits)
}
