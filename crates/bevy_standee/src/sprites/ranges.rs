//! Sprites that have a [`VisibilityRange`].
//!
//! A sprite fades through its margins as the camera that sees it best does. Any other camera that it
//! is out of range of leaves it out, shadow and all.

use bevy::camera::visibility::{RenderLayers, VisibilityRange};
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use super::batches::Batches;
use super::standee::Standee;
use crate::base::version::Found;

fn share_at(range: &VisibilityRange, distance: f32) -> f32 {
    let past = |margin: &std::ops::Range<f32>| match margin.contains(&distance) {
        true => (distance - margin.start) / (margin.end - margin.start),
        false => f32::from(distance >= margin.end),
    };
    past(&range.start_margin) * (1.0 - past(&range.end_margin))
}

pub(super) fn measure_ranges(
    mut batches: ResMut<Batches>,
    sprites: Query<
        (Entity, &VisibilityRange, &GlobalTransform, Option<&RenderLayers>, Option<&Children>),
        With<Standee>,
    >,
    without_range: Query<(Entity, &Standee), Without<VisibilityRange>>,
    cameras: Query<(Entity, &Camera, &GlobalTransform, Option<&RenderLayers>), With<Camera3d>>,
    mut older: Local<EntityHashMap<f32>>,
) {
    let ranges = &mut batches.ranges;
    std::mem::swap(&mut ranges.shares, &mut older);
    ranges.changed.clear();
    ranges.unseen.clear();
    for (body, range, transform, layers, children) in &sprites {
        let shares = || {
            let seeing = cameras.iter().filter(|(_, camera, _, own)| {
                camera.is_active && own.unwrap_or_default().intersects(layers.unwrap_or_default())
            });
            seeing.map(|(camera, _, eye, _)| {
                (camera, share_at(range, eye.translation().distance(transform.translation())))
            })
        };
        let best = shares().map(|(_, share)| share).fold(0.0, f32::max);
        let children = without_range.iter_many(children.into_iter().flatten()).found();
        let layers = children.filter(|(_, child)| child.layer > 0).map(|(layer, _)| layer);
        for sprite in layers.chain([body]) {
            ranges.shares.insert(sprite, best);
            ranges.changed.extend((older.remove(&sprite) != Some(best)).then_some(sprite));
            let blind = shares().filter(|&(_, share)| share == 0.0 && best > 0.0);
            ranges.unseen.extend(blind.map(|(camera, _)| (camera, sprite)));
        }
    }
    ranges.changed.extend(older.drain().map(|(sprite, _)| sprite));
}
