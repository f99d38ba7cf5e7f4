//! What the pointer finds, against what the ray tracer sees.

use bevy::camera::RenderTarget;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::{Location, PointerId, PointerLocation};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_standee::prelude::*;
use standee_scene::Pose;
use standee_trace::Tracer;

use crate::game::{Game, SIZE, YARD, pose};

/// The object under each of some pixels, with a pointer for each.
fn hovered(game: &mut Game, pixels: &[UVec2]) -> Vec<Option<usize>> {
    let target = game.camera().get::<RenderTarget>().unwrap().normalize(None).unwrap();
    let id = |index| PointerId::Touch(index as u64);
    let pointers = pixels.iter().enumerate().map(|(index, pixel)| {
        let (target, position) = (target.clone(), pixel.as_vec2() + 0.5);
        (id(index), PointerLocation::new(Location { target, position }))
    });
    game.color();
    // Without one, Bevy makes no rays for any target.
    let window = game.world().spawn(PrimaryWindow).id();
    let pointers: Vec<_> = game.world().spawn_batch(pointers).collect();
    game.update();
    game.world().despawn(window);
    let (roots, world) = (game.poser.objects.roots.to_vec(), game.world());
    let object_under = |index| {
        let mut entity = *world.resource::<HoverMap>().get(&id(index))?.keys().next()?;
        while let Some(parent) = world.get::<ChildOf>(entity) {
            entity = parent.0;
        }
        roots.iter().position(|&root| root == entity)
    };
    let objects = (0..pixels.len()).map(object_under).collect();
    pointers.into_iter().for_each(|pointer| _ = world.despawn(pointer));
    objects
}

/// Every third pixel of the middle of the picture, and the object that it shows.
fn seen(pose: &Pose) -> (Vec<UVec2>, Vec<Option<usize>>) {
    let surfaces = Tracer::new(pose, SIZE).surfaces();
    let rows = (20..125).step_by(3);
    let pixels = rows.flat_map(|y| (50..150).step_by(3).map(move |x| uvec2(x, y)));
    let object_at = |at: UVec2| Some(surfaces[(at.y * SIZE[0] + at.x) as usize]?.0);
    pixels.map(|at| (at, object_at(at))).unzip()
}

#[test]
fn the_pointer_finds_the_pixel_that_is_drawn() {
    let mut game = Game::with(default(), (StandeePlugin, MeshPickingPlugin));
    for keys in [
        "flip_x = true, roll = 30, shear = 0.2, scale = [1.4, 1.2]",
        "billboard = 'full', flip_y = true, pivot = [4, 26], over_ground = true",
        "billboard = 'fixed', yaw = 150, pitch = 25, scale = 1.3",
        "billboard = 'flat', yaw = 40, scale = 1.6",
        "yaw = 100, directions = { order = ['down', 'up', 'left'] }, layer = [{ image = 'art/layer-hat.png', offset = [9, 0] }]",
    ] {
        let hero = format!(
            "sprite.0={{ image = 'art/hero.png', frame_size = [24, 32], position = [0, 0, 1.6], {keys} }}"
        );
        let yard = pose(YARD, &[&hero, "camera.position=[3, 5, 8]"]);
        let (pixels, expected) = seen(&yard);
        let found = hovered(game.set(&yard), &pixels);
        let wrong = found.iter().zip(&expected).filter(|(a, b)| a != b).count();
        let on_hero = expected.iter().filter(|&&object| object == Some(2)).count();
        assert!(on_hero > 40 && wrong <= 1, "{wrong} wrong, {on_hero} on the hero: {keys}");
    }
}

#[test]
fn without_mesh_picking_only_marked_sprites_are_picked() {
    let mut game = Game::new();
    let yard = pose(YARD, &[]);
    game.set(&yard).sprite(0).insert(Pickable::default());
    let (pixels, mut expected) = seen(&yard);
    expected.iter_mut().for_each(|object| _ = object.take_if(|object| *object != 2));
    assert_eq!(hovered(&mut game, &pixels), expected);
    game.sprite(0).insert(Visibility::Hidden);
    assert_eq!(hovered(&mut game, &pixels).into_iter().flatten().count(), 0);
}

#[test]
fn a_click_passes_through_a_roof_that_only_casts() {
    let mut game = Game::with(default(), (StandeePlugin, MeshPickingPlugin));
    let roof = "mesh.1={ shape = 'box', size = [6, 0.1, 6], position = [0, 2, 1] }";
    let middle = [UVec2::from(SIZE) / 2];
    game.set(&pose(YARD, &[roof, "sprite=[]"])).part(1).insert(Pickable::default());
    assert_eq!(hovered(&mut game, &middle), [Some(1)]);
    game.root(1).insert(MeshShadows::from(Cast::Only));
    assert_eq!(hovered(&mut game, &middle), [Some(0)]);
    game.root(1).remove::<MeshShadows>();
    assert_eq!(hovered(&mut game, &middle), [Some(1)]);
    assert_eq!(game.part(1).get(), Some(&Pickable::default()));
}

#[test]
fn a_marker_a_layer_and_a_sprite_on_a_minimap_are_picked_where_they_are_drawn() {
    let mut game = Game::without_msaa();
    let hero = "sprite=[{ image = 'art/hero.png', frame_size = [24, 32], layer = [{ image = 'art/layer-hat.png', offset = [14, 0] }] }]";
    let yard = pose(YARD, &[hero]);
    let (pixels, _) = seen(&yard);
    let blue = SpriteLook { overlay: LinearRgba::BLUE.into(), ..default() };
    game.set_lit(&yard).sprite(0).insert((Pickable::default(), blue));
    let assert_picked_as_drawn = |game: &mut Game, what: &str| {
        let picture = game.loading().color();
        let is_blue = |at: &UVec2| picture[(at.x, at.y)][2] / 2 > picture[(at.x, at.y)][0];
        let drawn: Vec<_> = pixels.iter().map(is_blue).collect();
        let found = hovered(game, &pixels);
        let wrong =
            found.iter().zip(&drawn).filter(|(hit, drawn)| hit.is_some() != **drawn).count();
        let area = drawn.iter().filter(|&&own| own).count();
        assert!(area > 30 && wrong <= 1, "{wrong} wrong of {area}: {what}");
    };
    assert_picked_as_drawn(&mut game, "a layer of a marked body");
    game.sprite(0).insert(SpriteMarker { screen_height: Some(0.35) });
    assert_picked_as_drawn(&mut game, "a marker");
    game.sprite(0).remove::<SpriteMarker>();
    let overhead = Transform::from_xyz(0.0, 8.0, 0.0).looking_at(Vec3::ZERO, Vec3::NEG_Z);
    game.camera().insert((overhead, OverheadView));
    assert_picked_as_drawn(&mut game, "from above");
    game.sprite(0).insert(Pickable::IGNORE);
    assert_eq!(hovered(&mut game, &pixels).into_iter().flatten().count(), 0);
}
