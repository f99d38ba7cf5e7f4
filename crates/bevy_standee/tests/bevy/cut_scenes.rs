//! Unique shadows with what only Bevy has: entities, blend shapes, its own cascades and deferred shading.

use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass};
use bevy::mesh::morph::{MeshMorphWeights, MorphAttributes};
use bevy::pbr::DefaultOpaqueRendererMethod;
use bevy::prelude::*;
use bevy_standee::prelude::*;
use standee_cases::terminators;

use crate::game::{Game, STRAP, pose};
use crate::measure::{assert_traced, error_share, traced};

#[test]
fn a_focus_follows_an_entity_and_its_offset_turns_with_it() {
    let (mut game, scene) = (Game::new(), pose(STRAP, &[]));
    let bone = game.set(&scene).world().spawn(Transform::from_xyz(1.0, 1.0, 0.0)).id();
    game.root(0).get_mut::<UniqueShadow>().unwrap().focus =
        Focus::Entity { entity: bone, offset: Vec3::NEG_Z, radius: 0.2 };
    assert!(error_share(&game.grey(), &traced(&scene)) > 0.5, "the focus is beside the strap");
    game.world().get_mut::<Transform>(bone).unwrap().rotate_y(90_f32.to_radians());
    game.camera().insert(CameraCut);
    assert_traced(&game.grey(), &scene, "turned onto the strap");
}

#[test]
fn a_blend_shape_casts_as_it_is_posed() {
    let mut game = Game::new();
    let armor = game.set(&pose(STRAP, &["mesh.1.visible=false"])).root(0).id();
    let strap = Mesh::from(Cuboid::new(0.3, 0.02, 0.002));
    let raised = vec![MorphAttributes::from([0.01 * Vec3::Z, Vec3::ZERO, Vec3::ZERO]); 24];
    let world = game.world();
    let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(StandardMaterial::default()));
    let mesh = Mesh3d(world.add_asset(strap.with_morph_targets(raised)));
    let strap = world
        .spawn((
            mesh,
            material,
            MeshMorphWeights::Value { weights: vec![0.0] },
            Transform::from_xyz(0.0, 1.02, 0.0),
        ))
        .id();
    game.grey();
    game.world().commands().entity(strap).set_parent_in_place(armor);
    for weight in [1.0, 2.0] {
        game.world().entity_mut(strap).insert(MeshMorphWeights::Value { weights: vec![weight] });
        let place = format!("mesh.1.position=[0, 1.02, {}]", 0.01 * weight);
        assert_traced(&game.grey(), &pose(STRAP, &[&place]), "morphed");
    }
}

#[test]
fn a_light_with_bevys_own_cascades_is_a_key_from_above_or_below() {
    let mut game = Game::new();
    for place in ["sun.elevation=60", "sun.elevation=-60"] {
        let scene = pose(STRAP, &[place, "sun.shadow.sets=false"]);
        game.set(&scene).sun().remove::<SunShadow>();
        game.sun().get_mut::<DirectionalLight>().unwrap().shadow_maps_enabled = true;
        game.camera().insert(CameraCut);
        assert_traced(&game.grey(), &scene, place);
    }
}

#[test]
fn deferred_shading_shows_no_facets() {
    let mut game = Game::without_msaa();
    game.world().insert_resource(DefaultOpaqueRendererMethod::deferred());
    game.set(&pose(STRAP, &[])).camera().insert((DepthPrepass, DeferredPrepass));
    terminators::a_smooth_ball_shows_no_facets(&mut game);
    assert!(game.camera().contains::<DeferredPrepass>());
}
