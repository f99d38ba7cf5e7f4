//! Keeps casters that turn to a light from casting through the game's walls.

mod watching;

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use standee::{TurningCard, TurningLight};

use crate::base::MainStep;
use crate::base::lamps::{CastingLamp, CastingLamps};
use crate::meshes::{IgnoredByLamps, MeshFacts, Triangles, WallCuts};
use crate::plan::ShadowPlans;
use crate::sprites::{Batch, Batches, Gallery};
use watching::{Meshes, Watched};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Watched>()
        .add_systems(PostUpdate, (watch_walls, cut_casters).chain().in_set(MainStep::CutCasters));
}

/// Whether any caster is cut at a wall, and the version of the table of cuts.
pub fn wall_cuts(world: &World) -> (bool, u64) {
    let cuts = world.resource::<WallCuts>();
    (cuts.entries().len() > 1, cuts.version())
}

#[derive(SystemParam)]
struct Lights<'w, 's> {
    plans: Res<'w, ShadowPlans>,
    lamps: CastingLamps<'w, 's>,
}

impl Lights<'_, '_> {
    /// Those of the meshes that cast for any of them.
    fn layers(&self) -> RenderLayers {
        let suns = self.plans.views.values().map(|view| &view.light_layers);
        let all = suns.chain(self.lamps.iter().map(|lamp| lamp.layers));
        all.fold(RenderLayers::none(), |union, own| union.union(own))
    }
}

fn watch_walls(
    mut watched: ResMut<Watched>,
    mut cuts: ResMut<WallCuts>,
    meshes: Meshes,
    lights: Lights,
    sprites: Res<Batches>,
    facts: Res<MeshFacts>,
) {
    // What is moved for a new shot has been placed, and isn't moving.
    let frames = if lights.plans.cut_cameras.is_empty() { 1 } else { u8::MAX };
    watched.count_down(&mut cuts.walls, frames);
    let has_cards = !(sprites.is_empty() && facts.cards.is_empty());
    watched.update(&mut cuts.walls, &meshes, has_cards.then(|| lights.layers()));
}

/// What tells whether the cards are those of the last frame, apart from the sprites that changed.
#[derive(Default, PartialEq)]
struct Roster {
    batch_ids: Vec<u64>,
    mesh_cards: Vec<TurningCard>,
}

fn cut_casters(
    mut cuts: ResMut<WallCuts>,
    lights: Lights,
    ignored: Res<IgnoredByLamps>,
    sprites: Res<Batches>,
    facts: Res<MeshFacts>,
    placed: Query<(&Mesh3d, &GlobalTransform)>,
    meshes: Res<Assets<Mesh>>,
    mut roster: Local<Roster>,
) {
    let first_view = lights.plans.views.values().next().filter(|_| !cuts.walls.is_empty());
    let Some(min_length) = first_view.map(|view| view.plan().sun().shadow.min_length) else {
        return cuts.cut([], true, &[], &|_| Vec::new());
    };
    let mut suns: Vec<_> = lights.plans.views.iter().filter(|(key, _)| key.1.is_some()).collect();
    suns.sort_by_key(|(key, _)| key.1);
    suns.dedup_by_key(|(key, _)| key.1);
    let ignored_by = |lamp: &CastingLamp| -> Vec<u64> {
        ignored.get(&lamp.entity).into_iter().flatten().map(|own| own.to_bits()).collect()
    };
    let lamps: Vec<_> = lights.lamps.iter().map(|lamp| (ignored_by(&lamp), lamp)).collect();
    let turned_to: Vec<_> = (suns.iter())
        .filter_map(|(_, view)| TurningLight::sun(view.plan().sun()))
        .chain(lamps.iter().map(|(ignored, lamp)| {
            TurningLight::lamp(lamp.transform.translation().into(), lamp.range, min_length, ignored)
        }))
        .collect();

    let now = Roster {
        batch_ids: sprites.iter().map(|batch| batch.id).collect(),
        mesh_cards: facts.cards.values().filter_map(TurningCard::of_mesh_card).collect(),
    };
    let has_changed = |batch: &Batch| batch.changed_pages.contains(&true);
    let have_cards_changed = *roster != now || sprites.iter().any(has_changed);
    *roster = now;
    let cards = sprites.iter().flat_map(|batch| turning_cards(batch, &sprites.gallery));
    let cards = cards.chain(roster.mesh_cards.iter().copied());
    let read = |id| {
        let found = placed.get(Entity::from_bits(id)).ok();
        let triangles = found.and_then(|(mesh, at)| Some((Triangles::of(meshes.get(mesh)?)?, at)));
        triangles.map_or_else(Vec::new, |(triangles, at)| world_triangles(&triangles, at))
    };
    cuts.cut(cards, have_cards_changed, &turned_to, &read);
}

fn turning_cards(batch: &Batch, gallery: &Gallery) -> impl Iterator<Item = TurningCard> {
    let frames = &gallery.collages[&batch.key.collage].frames;
    let sprites = batch.sprites.iter().enumerate();
    sprites.filter_map(|(slot, sprite)| sprite.turning_card(batch.styles.get(slot), frames))
}

fn world_triangles(triangles: &Triangles, transform: &GlobalTransform) -> Vec<[[f32; 3]; 3]> {
    let is_mirrored = transform.affine().matrix3.determinant() < 0.0;
    let local = (0..triangles.count()).filter_map(|index| triangles.corners(index));
    let wound = local.map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
    wound.map(|corners| corners.map(|at| transform.transform_point(at.into()).into())).collect()
}
