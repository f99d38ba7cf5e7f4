//! The steps of a check, from frame to frame.

use std::time::Duration;

use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::ecs::entity_disabling::Disabled;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use super::copies::Copies;
use super::judging;
use super::outcome::{CheckError, CheckShadows, ShadowReport, ShadowsChecked};
use super::render_facts::RenderFacts;
use super::snapshot::Snapshot;
use super::twin::Twin;
use crate::plan::ShadowPlans;

/// A picture that hasn't come back from the GPU after this long isn't coming.
const PATIENCE: Duration = Duration::from_secs(120);

pub(super) fn build(app: &mut App) {
    let is_underway = resource_exists::<Underway>;
    let wake = (set_twin_disabled::<false>.before(TransformSystems::Propagate))
        .before(CameraUpdateSystems)
        .before(VisibilitySystems::VisibilityPropagate);
    app.add_systems(First, set_twin_disabled::<true>.run_if(is_underway))
        .add_systems(PostUpdate, wake.run_if(is_underway))
        .add_systems(Last, (advance.run_if(is_underway), begin.run_if(not(is_underway))).chain());
}

/// Blocks until any trace that has begun has ended.
pub(super) fn wait_for_trace(world: &mut World) {
    if let Some(mut underway) = world.get_resource_mut::<Underway>()
        && let Step::Tracing(task) = &mut underway.step
    {
        underway.step = Step::Done(Box::new(Ok(bevy::tasks::block_on(task))));
    }
}

/// The one check that is being made.
#[derive(Resource)]
struct Underway {
    camera: Entity,
    request: CheckShadows,
    twin: Twin,
    step: Step,
}

enum Step {
    /// The twin's pipelines are compiling, and assets are copied a few in each frame.
    Warming(Copies),
    /// The frame of the snapshot is on its way back from the GPU.
    Reading {
        snapshot: Box<Snapshot>,
        reader: Entity,
        since: Instant,
    },
    Tracing(Task<ShadowReport>),
    Done(Box<Result<ShadowReport, CheckError>>),
}

#[derive(Component)]
struct Pixels(Vec<u8>);

/// Before `PostUpdate` no system sees the twin, so a game's query for its one camera still finds one.
fn set_twin_disabled<const IS_DISABLED: bool>(world: &mut World) {
    let twin = world.resource::<Underway>().twin.entity;
    if let Ok(mut twin) = world.get_entity_mut(twin) {
        match IS_DISABLED {
            true => twin.insert(Disabled),
            false => twin.remove::<Disabled>(),
        };
    }
}

fn begin(mut commands: Commands, requests: Query<(Entity, &CheckShadows)>) {
    let Some((camera, request)) = requests.iter().next() else {
        return;
    };
    let request = request.clone();
    commands.queue(move |world: &mut World| {
        let facts = world.get_resource::<RenderFacts>().cloned();
        let Some(facts) = facts.filter(|_| world.contains_resource::<ShadowPlans>()) else {
            return end(world, camera, Err(CheckError::NoPicture));
        };
        let Some(twin) = Twin::spawn(world, camera, request.width) else {
            return end(world, camera, Err(CheckError::NoCamera));
        };
        facts.start();
        let step = Step::Warming(default());
        world.insert_resource(Underway { camera, request, twin, step });
    });
}

fn advance(world: &mut World) {
    let Some(Underway { camera, request, mut twin, step }) = world.remove_resource() else {
        return;
    };
    let failed = |error| Step::Done(Box::new(Err(error)));
    // The frame of the snapshot is drawn after this, so the twin lasts for one more.
    let needs_twin = matches!(step, Step::Warming(_));
    let step = match step {
        Step::Warming(mut copies) => {
            let has_all_assets = copies.add_some(world);
            if has_all_assets && world.resource::<RenderFacts>().has_settled() {
                let snapshot = Snapshot::take(world, camera, &twin, request.object, copies);
                snapshot.map_or_else(failed, |snapshot| start_reading(world, &twin, snapshot))
            } else if twin.follow(world, camera).is_some() {
                Step::Warming(copies)
            } else {
                failed(CheckError::NoCamera)
            }
        }
        Step::Reading { snapshot, reader, since } => {
            let pixels = world
                .get_entity_mut(reader)
                .ok()
                .and_then(|mut own| own.remove::<Readback>().take::<Pixels>());
            let is_overdue = since.elapsed() > PATIENCE;
            if pixels.is_some() || is_overdue {
                world.despawn(reader);
            }
            match pixels {
                Some(Pixels(rows)) => {
                    let standard = request.standard.clone();
                    let trace = async move { judging::judge(&snapshot, &rows, standard) };
                    Step::Tracing(AsyncComputeTaskPool::get().spawn(trace))
                }
                None if is_overdue => failed(CheckError::NoPicture),
                None => Step::Reading { snapshot, reader, since },
            }
        }
        Step::Tracing(mut task) => match check_ready(&mut task) {
            Some(report) => Step::Done(Box::new(Ok(report))),
            None => Step::Tracing(task),
        },
        done @ Step::Done(_) => done,
    };
    if !needs_twin || matches!(step, Step::Done(_)) {
        world.resource::<RenderFacts>().stop();
        twin.despawn(world);
    }
    match step {
        Step::Done(outcome) => end(world, camera, *outcome),
        step => world.insert_resource(Underway { camera, request, twin, step }),
    }
}

fn start_reading(world: &mut World, twin: &Twin, snapshot: Snapshot) -> Step {
    let mut reader = world.spawn(Readback::texture(twin.image.clone()));
    reader.observe(|read: On<ReadbackComplete>, mut commands: Commands| {
        commands.entity(read.entity).try_insert_if_new(Pixels(read.data.clone()));
    });
    Step::Reading { snapshot: Box::new(snapshot), reader: reader.id(), since: Instant::now() }
}

fn end(world: &mut World, camera: Entity, outcome: Result<ShadowReport, CheckError>) {
    match &outcome {
        Ok(report) => info!("{report}"),
        Err(error) => warn!("The shadows of {camera} weren't checked: {error}."),
    }
    if let Ok(mut camera) = world.get_entity_mut(camera) {
        camera.remove::<CheckShadows>();
    }
    world.trigger(ShadowsChecked { entity: camera, outcome });
}
