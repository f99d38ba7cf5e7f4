//! Holding cards and half-clear meshes back from Bevy's pass into a map, to draw them in ours.
//!
//! Bevy culls, batches and queues them as any mesh. But their draw function only notes each draw.
//! Our passes then make those draws, with copies of their pipelines that take our bindings.

use std::sync::{Mutex, PoisonError};

use bevy::asset::uuid_handle;
use bevy::ecs::entity::EntityHashMap;
use bevy::pbr::*;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_phase::*;
use bevy::render::render_resource::{
    CachedRenderPipelineId, PipelineCache, RenderPipelineDescriptor,
};
use bevy::render::sync_world::MainEntity;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};
use bevy::shader::ShaderRef;

use super::carriers::{CarriedCards, SwapCardPipelines};
use super::editor::{Edit, ModuleEdits, Patch, Patches, add_patch};
use super::half_clear::HalfClearMeshes;
use super::pipeline_copies::descriptor_of;
use crate::base::version;
use crate::maps::{
    CASTING_GROUP, CasterDrawers, CastingPass, Shadows, casting_layout, draw_into_veil,
};

const SHADER: Handle<Shader> = uuid_handle!("7b3e90c4-1a6d-4852-bf07-64d2c8e5a913");

/// Bevy's own test would cut off the faintest twentieth.
static HALF_CLEAR: Patch = Patch {
    loss: "blended meshes cast as if they were solid",
    modules: &[
        ModuleEdits {
            name: "pbr_prepass_functions",
            imports: &["casting"],
            edits: &[Edit::Before(
                version::PREPASS_ALPHA_TEST,
                "\n#ifdef STND_HALF_CLEAR\ncasting::note_alpha(output_color.a);\nif true { return; }\n#endif\n",
            )],
            ending: "",
        },
        // wgpu warns of a veil's depth test without this.
        ModuleEdits {
            name: "prepass_io",
            imports: &[],
            edits: &[Edit::Replace(
                "@builtin(position) position: vec4<f32>,",
                "\n#ifdef STND_IN_VEIL\n@builtin(position) @invariant position: vec4<f32>,\n#endif\n#ifndef STND_IN_VEIL\n$0\n#endif\n",
            )],
            ending: "",
        },
    ],
};

/// Why a mesh is set aside. One that is neither spares part of its own model.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Kind {
    is_card: bool,
    is_half_clear: bool,
    binds_material: bool,
}

/// Our copies of one of Bevy's pipelines.
#[derive(Clone, Copy)]
struct Copies {
    /// For the map itself.
    solid: CachedRenderPipelineId,
    veil: Option<CachedRenderPipelineId>,
}

#[derive(Resource)]
pub(super) struct SetAside {
    /// The draw function that notes each kind.
    noting: HashMap<Kind, DrawFunctionId>,
    copies: HashMap<(CachedRenderPipelineId, Kind), Copies>,
    /// For each view that we add to, this frame's draws.
    noted: Mutex<EntityHashMap<Vec<(Kind, Shadow)>>>,
    /// The one that we know to call `prepass_alpha_discard` and nothing else.
    standard_fragment: Handle<Shader>,
}

impl SetAside {
    pub fn has_draws_in(&self, view: Entity) -> bool {
        let noted = self.noted.lock().unwrap_or_else(PoisonError::into_inner);
        noted.get(&view).is_some_and(|draws| !draws.is_empty())
    }
}

/// What is left of Bevy's commands, once we have set the pipeline and our bindings.
type Replay<Material> = (SetPrepassViewBindGroup<0>, SetMeshBindGroup<2>, Material, DrawMesh);
type ReplayWithMaterial = Replay<SetMaterialBindGroup<3>>;
type ReplayDepthOnly = Replay<SetPrepassEmptyMaterialBindGroup<3>>;

/// Notes a draw, or has Bevy make it in a view that we have no part in.
struct Noting {
    kind: Kind,
    bevys: Box<dyn Draw<Shadow>>,
}

impl Draw<Shadow> for Noting {
    fn prepare(&mut self, world: &World) {
        self.bevys.prepare(world);
    }

    fn draw<'w>(
        &mut self,
        world: &'w World,
        pass: &mut TrackedRenderPass<'w>,
        view: Entity,
        item: &Shadow,
    ) -> Result<(), DrawError> {
        let mut noted =
            world.resource::<SetAside>().noted.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(noted) = noted.get_mut(&view) else {
            return self.bevys.draw(world, pass, view, item);
        };
        // With occlusion culling, Bevy draws a view twice.
        let is_same = |(_, other): &(Kind, Shadow)| {
            other.batch_set_key == item.batch_set_key
                && (&other.batch_range, &other.extra_index)
                    == (&item.batch_range, &item.extra_index)
        };
        if !noted.iter().any(is_same) {
            let (keys, range) =
                ((item.batch_set_key.clone(), item.bin_key.clone()), item.batch_range.clone());
            let copy = Shadow::new(
                keys.0,
                keys.1,
                item.representative_entity,
                range,
                item.extra_index.clone(),
            );
            noted.push((self.kind, copy));
        }
        Ok(())
    }
}

impl FromWorld for SetAside {
    fn from_world(world: &mut World) -> Self {
        let mut noting = HashMap::new();
        for (is_card, is_half_clear) in [(false, false), (true, false), (false, true), (true, true)]
        {
            for binds_material in [false, true] {
                let kind = Kind { is_card, is_half_clear, binds_material };
                let bevys: Box<dyn Draw<Shadow>> = match binds_material {
                    true => Box::new(RenderCommandState::<_, DrawPrepass>::new(world)),
                    false => Box::new(RenderCommandState::<_, DrawDepthOnlyPrepass>::new(world)),
                };
                let functions = world.resource::<DrawFunctions<Shadow>>();
                noting.insert(kind, functions.write().add(Noting { kind, bevys }));
            }
        }
        let standard_fragment = match StandardMaterial::prepass_fragment_shader() {
            ShaderRef::Path(path) => world.resource::<AssetServer>().load(path),
            ShaderRef::Handle(handle) => handle,
            ShaderRef::Default => default(),
        };
        Self { noting, copies: default(), noted: default(), standard_fragment }
    }
}

pub(super) fn plugin(app: &mut App) {
    add_patch(app, &HALF_CLEAR);
    // It waits for the modules that it imports, or Bevy 0.20 would warn that those are missing.
    let add_shader = |patches: Res<Patches>, mut shaders: ResMut<Assets<Shader>>| {
        if patches.has_bevy_loaded() && !shaders.contains(&SHADER) {
            let source = [include_str!("set_aside.wgsl"), version::READ_MATERIAL_WGSL].concat();
            let shader = version::shader(&source, "bevy_standee/set_aside.wgsl");
            shaders.insert(&SHADER, shader).expect("an asset with a UUID can always be inserted");
        }
    };
    app.add_systems(Update, add_shader);
    let render_app = app.sub_app_mut(RenderApp);
    render_app.world_mut().resource_mut::<CasterDrawers>().0.push(replay);
    render_app
        .init_gpu_resource::<SetAside>()
        .add_render_command::<Shadow, ReplayWithMaterial>()
        .add_render_command::<Shadow, ReplayDepthOnly>()
        .add_systems(Render, set_aside.after(SwapCardPipelines).before(RenderSystems::Queue));
}

fn set_aside(
    mut own: ResMut<SetAside>,
    shadows: Res<Shadows>,
    cards: Res<CarriedCards>,
    half_clear: Res<HalfClearMeshes>,
    functions: Res<DrawFunctions<Shadow>>,
    mut specialized: ResMut<SpecializedShadowMaterialPipelineCache>,
    mut cache: ResMut<PipelineCache>,
) {
    let own = &mut *own;
    let noted = own.noted.get_mut().unwrap_or_else(PoisonError::into_inner);
    noted.clear();
    if shadows.overlaid.is_empty() && half_clear.0.is_empty() {
        return;
    }
    noted.extend(shadows.maps().filter_map(|placed| Some((placed.view?, Vec::new()))));
    let functions = functions.read();
    let bevys = [functions.id::<DrawDepthOnlyPrepass>(), functions.id::<DrawPrepass>()];
    let cards_and_others = cards.casting_late().chain(half_clear.0.keys().copied());
    for mesh in cards_and_others {
        for (id, draw, ..) in specialized.values_mut().filter_map(|view| view.get_mut(&mesh)) {
            let noted_as = own.noting.iter().find(|(_, noting)| *noting == draw).map(|own| *own.0);
            let kind = |index| kind_of(mesh, &cards, &half_clear, index == 1);
            let Some(kind) = noted_as.or(bevys.iter().position(|own| own == draw).map(kind)) else {
                continue;
            };
            *draw = own.noting[&kind];
            // A game that Standee has no part in never uses them.
            if !shadows.overlaid.is_empty() {
                let copy = || copy(*id, kind, &own.standard_fragment, &mut cache);
                own.copies.entry((*id, kind)).or_insert_with(copy);
            }
        }
    }
}

fn kind_of(
    mesh: MainEntity,
    cards: &CarriedCards,
    half_clear: &HalfClearMeshes,
    binds_material: bool,
) -> Kind {
    Kind {
        is_card: cards.is_turning(mesh),
        is_half_clear: half_clear.0.contains_key(&mesh),
        binds_material,
    }
}

fn copy(
    id: CachedRenderPipelineId,
    kind: Kind,
    standard_fragment: &Handle<Shader>,
    cache: &mut PipelineCache,
) -> Copies {
    let bevys = descriptor_of(id, cache).clone();
    let fragment = bevys.fragment.as_ref().map(|own| &own.shader);
    let is_standard = fragment == Some(standard_fragment);
    let is_half_clear = kind.is_half_clear && is_standard;
    let defs = [
        ("STND_CASTING", true),
        ("STND_CARD", kind.is_card),
        ("STND_CARD_CASTER", kind.is_card),
        ("STND_READS_MATERIAL", is_standard),
        ("STND_HALF_CLEAR", is_half_clear),
    ];
    let defs = defs.into_iter().filter(|own| own.1).map(|own| own.0);
    let queue = |is_for_veil: bool| {
        let mut pipeline: RenderPipelineDescriptor = bevys.clone();
        pipeline.layout[CASTING_GROUP] = casting_layout();
        let defs = defs.clone().chain(is_for_veil.then_some("STND_IN_VEIL"));
        pipeline.vertex.shader_defs.extend(defs.map(Into::into));
        if kind.is_card {
            pipeline.primitive.cull_mode = None;
        }
        let own = pipeline.fragment.get_or_insert_default();
        own.shader_defs.clone_from(&pipeline.vertex.shader_defs);
        // A game's own fragment shader stays, and knows nothing of walls.
        if is_standard || fragment.is_none() {
            own.shader = SHADER;
        }
        if is_for_veil {
            draw_into_veil(&mut pipeline);
        }
        cache.queue_render_pipeline(pipeline)
    };
    Copies { solid: queue(false), veil: is_half_clear.then(|| queue(true)) }
}

fn replay<'w>(world: &'w World, pass: &mut TrackedRenderPass<'w>, casting: &CastingPass<'w>) {
    let own = world.resource::<SetAside>();
    let noted = own.noted.lock().unwrap_or_else(PoisonError::into_inner);
    let Some(noted) = noted.get(&casting.view).filter(|noted| !noted.is_empty()) else {
        return;
    };
    let mut cards = world.resource::<CarriedCards>().turning();
    let may_cast_twice =
        casting.all_cast_twice || cards.any(|(_, card)| card.billboard.is_placed());
    for (kind, item) in noted {
        let id = own.copies.get(&(item.batch_set_key.pipeline, *kind)).and_then(|copies| {
            match (casting.is_veil, copies.veil) {
                (true, veil) => veil,
                (false, Some(_)) if !casting.takes_half_clear => None,
                (false, _) => Some(copies.solid),
            }
        });
        if let Some(pipeline) =
            id.and_then(|id| world.resource::<PipelineCache>().get_render_pipeline(id))
        {
            pass.set_render_pipeline(pipeline);
            casting.draw_cards(pass, kind.is_card && may_cast_twice, |pass| {
                match kind.binds_material {
                    true => run_commands::<ReplayWithMaterial, _>(world, pass, casting.view, item),
                    false => run_commands::<ReplayDepthOnly, _>(world, pass, casting.view, item),
                }
            });
        }
    }
}

/// Runs render commands that were added for an item's kind of phase, outside any phase.
pub(crate) fn run_commands<'w, Commands: 'static, Item: PhaseItem>(
    world: &'w World,
    pass: &mut TrackedRenderPass<'w>,
    view: Entity,
    item: &Item,
) {
    let mut functions = world.resource::<DrawFunctions<Item>>().write();
    let id = functions.id::<Commands>();
    if let Some(function) = functions.get_mut(id) {
        function.prepare(world);
        if let Err(error) = function.draw(world, pass, view, item) {
            error_once!("A pass is missing sprites or casters: {error}");
        }
    }
}
