//! What a Bevy programmer takes for granted of any plugin's components and systems.

use bevy::asset::HandleTemplate;
use bevy::prelude::*;
use bevy_standee::StandeeSystems;
use bevy_standee::prelude::*;

use crate::game::{Game, YARD, pose};
use crate::styles::Leaning;

fn game() -> Game {
    Game::with(default(), (StandeePlugin, StandeeMaterialPlugin::<Leaning>::default()))
}

#[test]
fn every_component_works_in_a_bsn_scene_and_keeps_its_defaults() {
    let mut game = game();
    let material: Handle<Leaning> = game.world().add_asset(Leaning { shear: 0.0 });
    let other = game.world().spawn_empty().id();
    let handle = material.clone();
    let scene = bsn! {
        Standee { image: "hero.png", flip_x: true }
        SpriteLook { glow_map: {HandleTemplate::<Image>::from("oak.png")} }
        SpriteMaterial::<Leaning>(handle)
        SpriteArt { sampling: Sampling::Smooth }
        SpritePose { order: 1 }
        SpriteRegion
        Blob { radius: 2.0 }
        UniqueShadow { resolution: 512 }
        MeshShadows { cast: Cast::No }
        MeshStandee
        SunShadow { strength: 0.5 }
        SunCookie { image: "oak.png" }
        LampIgnores({vec![other]})
        CameraCut
        ShadowDebugView::Coverage
        ShadowTarget::Entity(other)
    };
    let hero = game.world().spawn_scene(scene).unwrap();
    let standee = hero.get::<Standee>().unwrap();
    let image = standee.image.clone();
    assert_eq!(image.path().unwrap().to_string(), "hero.png");
    assert_eq!(standee, &Standee { flip_x: true, ..Standee::from_image(image) });
    let look = hero.get::<SpriteLook>().unwrap();
    assert!(look.glow_map.is_some());
    assert_eq!(look, &SpriteLook { glow_map: look.glow_map.clone(), ..default() });
    assert_eq!(hero.get::<SunCookie>().unwrap().size, SunCookie::default().size);
    assert_eq!(hero.get(), Some(&SunShadow { strength: 0.5, ..default() }));
    assert_eq!(hero.get::<SpriteMaterial<Leaning>>().unwrap().0, material);
    assert_eq!(hero.get(), Some(&ShadowDebugView::Coverage));
    assert_eq!(hero.get(), Some(&ShadowTarget::Entity(other)));

    #[cfg(feature = "sheets")]
    {
        let scene = bsn! { SheetSprite { sheet: "hero.png", once: true } };
        let sprite = game.world().spawn_scene(scene).unwrap();
        let sprite = sprite.get::<SheetSprite>().unwrap();
        assert!(sprite.once && sprite.speed == 1.0 && sprite.sheet.path().is_some());
    }
}

/// A game's saved scenes hold these names.
#[test]
fn every_component_reflects_under_the_name_that_it_was_released_with() {
    let mut game = game();
    let registry = game.world().resource::<AppTypeRegistry>().read();
    let names = [
        "camera::CameraCut",
        "camera::ShadowDebugView",
        "camera::ShadowTarget",
        "character::UniqueShadow",
        "lamps::LampIgnores",
        "material::SpriteMaterial<bevy::styles::Leaning>",
        "mesh_cards::MeshStandee",
        "mesh_shadows::MeshShadows",
        #[cfg(feature = "sheets")]
        "sheets::Playhead",
        #[cfg(feature = "sheets")]
        "sheets::SheetSprite",
        "sprite::Blob",
        "sprite::Standee",
        "style::SpriteArt",
        "style::SpriteLook",
        "style::SpritePose",
        "style::SpriteRegion",
        "sun::SunCookie",
        "sun::SunShadow",
    ];
    for name in names {
        let own = registry.get_with_type_path(&format!("bevy_standee::{name}"));
        assert!(own.is_some_and(|own| own.data::<ReflectComponent>().is_some()), "{name}");
    }
}

#[test]
fn a_game_can_order_its_systems_around_the_turn_to_the_camera() {
    #[derive(Resource, Default)]
    struct Facings(Vec<Dir3>);

    let note = |card: Single<&Transform, With<MeshStandee>>, mut facings: ResMut<Facings>| {
        facings.0.push(card.back());
    };
    let mut game = Game::new();
    game.set(&pose(YARD, &["camera.position=[8, 5, 0]"]));
    game.world().spawn(MeshStandee::UPRIGHT);
    let around = (note.before(StandeeSystems::Turn), note.after(StandeeSystems::Turn));
    game.offscreen.app.init_resource::<Facings>().add_systems(PostUpdate, around);
    game.world().run_schedule(PostUpdate);
    let facings = &game.world().resource::<Facings>().0;
    assert!(facings[0] == Dir3::Z && facings[1].abs_diff_eq(Vec3::X, 1e-5), "{facings:?}");
}
