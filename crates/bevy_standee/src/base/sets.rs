//! The order of a frame. Every system joins one of these sets, so none names a system of another
//! folder.

use bevy::app::AnimationSystems;
use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::light::SimulationLightSystems;
use bevy::pbr::{
    LATE_SHADOW_PASS, main_build_indirect_parameters, per_view_shadow_pass, prepare_lights,
};
use bevy::prelude::*;
use bevy::render::render_asset::prepare_assets;
use bevy::render::texture::GpuImage;
use bevy::render::{Render, RenderApp, RenderSystems};

/// The plugin's systems in [`PostUpdate`]. Order a game's own against these.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StandeeSystems {
    /// Advances each `SheetSprite`, picks its frame, and triggers `TagEnded`.
    Play,
    /// Turns each [`MeshStandee`](crate::MeshStandee) to the camera, after animation and before
    /// transforms propagate.
    Turn,
    /// Packs the [`Standee`](crate::Standee)s that have changed. It follows `Play` and `Turn`, and
    /// from here on transforms and inherited visibility are final.
    PackSprites,
    /// Fits the maps. After it, [`ShadowPlans`](crate::ShadowPlans) is this frame's.
    Plan,
    /// Finds the meshes that cast into each map.
    FindCasters,
}

/// Finer steps in [`PostUpdate`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MainStep {
    /// Fills in the table of facts about meshes.
    DescribeMeshes,
    /// Features say what they want of the planner.
    GatherInputs,
    FitMaps,
    /// Features add what needs the fitted maps.
    RefinePlans,
    ListCasters,
    /// Finds where walls cut the casters that turn to a light.
    CutCasters,
}

/// Steps in [`ExtractSchedule`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ExtractStep {
    /// Starts the render world's frame afresh.
    Begin,
    /// Features add to it.
    Features,
}

/// Steps in [`Render`], in order. None reads what a later one writes.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RenderStep {
    /// Lists what casts into maps but isn't a solid mesh, once materials are known.
    FindOverlaid,
    ChooseLayerSide,
    /// Before Bevy makes its shadow views and its depth texture. All the rest follow that.
    BeforeLights,
    /// Gives the sun's maps the layers that Bevy set aside for cascades.
    PlaceSunMaps,
    /// Features ask for room in the depth texture.
    RequestTiles,
    PlaceTiles,
    /// Finds a texture that holds every tile.
    BindTexture,
    /// Has Bevy queue meshes for each view of ours.
    QueueViews,
    Finish,
}

/// In [`Render`], the first change to the shadow pipelines that Bevy has chosen. Any other follows
/// it, and comes before [`RenderSystems::Queue`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ChooseSides;

/// The pass in [`Core3d`] that draws a camera's maps.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DrawMaps;

pub(super) fn plugin(app: &mut App) {
    order_main_world(app);
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        order_render_world(render_app);
    }
}

fn order_main_world(app: &mut App) {
    use MainStep::*;
    use StandeeSystems::*;
    app.configure_sets(
        PostUpdate,
        (
            (Play, PackSprites, Plan, FindCasters).chain(),
            Play.after(AssetEventSystems),
            Turn.after(AnimationSystems).before(TransformSystems::Propagate),
            PackSprites.after(VisibilitySystems::VisibilityPropagate),
            Plan.after(CameraUpdateSystems)
                .after(VisibilitySystems::CalculateBounds)
                .after(SimulationLightSystems::UpdateDirectionalLightCascades)
                .before(SimulationLightSystems::UpdateLightFrusta),
            FindCasters
                .after(VisibilitySystems::CheckVisibility)
                .before(VisibilitySystems::MarkNewlyHiddenEntitiesInvisible),
            (DescribeMeshes, GatherInputs, FitMaps, RefinePlans).chain().in_set(Plan),
            ListCasters.in_set(FindCasters),
            CutCasters.after(FindCasters),
        ),
    );
}

fn order_render_world(render_app: &mut SubApp) {
    use RenderStep::*;
    let after_lights = (PlaceSunMaps, RequestTiles, PlaceTiles, BindTexture, QueueViews, Finish);
    let after_lights = after_lights.chain().after(prepare_lights).after(prepare_assets::<GpuImage>);
    render_app
        .configure_sets(ExtractSchedule, (ExtractStep::Begin, ExtractStep::Features).chain())
        .configure_sets(
            Render,
            (
                (FindOverlaid, ChooseLayerSide, BeforeLights).chain().before(prepare_lights),
                after_lights,
            )
                .in_set(RenderSystems::CreateViews),
        )
        .configure_sets(
            Render,
            ChooseSides.after(RenderSystems::Specialize).before(RenderSystems::Queue),
        )
        .configure_sets(
            Core3d,
            DrawMaps
                .after(per_view_shadow_pass::<LATE_SHADOW_PASS>)
                .after(main_build_indirect_parameters)
                .before(Core3dSystems::MainPass),
        );
}
