//! Villagers from plain grids, and the wizard who ends the quest.

use bevy::prelude::*;
use bevy_standee::prelude::*;

use crate::at;
use crate::hero::Hero;
use crate::slimes::{Invasion, Slime};
use crate::village::HOUSE;

/// Walks in a circle about the origin.
#[derive(Component)]
struct Stroller;

/// Over the wizard, while he waits for news.
#[derive(Component)]
struct QuestMark;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (stroll, tell_the_wizard));
}

/// The image has a column for each side, and rows for standing and for four steps.
fn sheet(image: Handle<Image>) -> Sheet {
    let sides = (0..).zip(["down", "up", "left", "right"]);
    sides.fold(Sheet::from_grid(image, uvec2(24, 32), 4, 5), |sheet, (column, side)| {
        let steps = (1..5).map(|row| 4 * row + column);
        sheet.with_tag(format!("idle-{side}"), [column], 1.0).with_tag(
            format!("walk-{side}"),
            steps,
            6.0,
        )
    })
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let person = |name| SheetSprite::new(assets.add(sheet(assets.load(format!("{name}.png")))));
    for (name, placed) in [("farmer", at(-2.8, 0.0, 0.0)), ("maid", at(2.0, -2.0, 0.0))] {
        commands.spawn((Stroller, person(name).showing("walk"), placed));
    }
    commands.spawn((person("baker").showing("idle"), at(-5.6, 3.4, 70.0)));
    commands.spawn((person("florist").showing("idle"), Transform::from_xyz(6.6, 1.2, -5.2)));
    commands.spawn((
        person("wizard").showing("idle"),
        Transform::from_translation(HOUSE + vec3(-0.2, 0.03, -1.2)),
        children![(
            QuestMark,
            Standee::from_image(assets.load("mark.png")),
            SpriteMarker { screen_height: Some(11.0) },
            Transform::from_xyz(0.0, 2.3, 0.0),
        )],
    ));
}

fn stroll(time: Res<Time>, strollers: Query<&mut Transform, With<Stroller>>) {
    for mut transform in strollers {
        transform.translate_around(Vec3::ZERO, Quat::from_rotation_y(0.4 * time.delta_secs()));
        let heading = Vec3::Y.cross(transform.translation);
        transform.look_to(-heading, Vec3::Y);
    }
}

fn tell_the_wizard(
    mut commands: Commands,
    hero: Single<&Transform, With<Hero>>,
    slimes: Query<(), With<Slime>>,
    mut mark: Single<&mut Visibility, With<QuestMark>>,
) {
    mark.set_if_neq(if slimes.is_empty() { Visibility::Inherited } else { Visibility::Hidden });
    if slimes.is_empty() && hero.translation.distance(HOUSE) < 1.5 {
        info!("The wizard thanks you. But they are back already!");
        commands.trigger(Invasion);
    }
}
