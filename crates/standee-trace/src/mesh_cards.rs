//! Meshes that are treated as sprites are: as drawn, as casters, and where each point looks up.

use std::collections::HashMap;

use glam::{DAffine3, DMat3, DVec2, DVec3, Quat, Vec2, Vec3};
use standee::{Billboard, Caster, MeshCard};
use standee_pose::Pose;

use crate::bearings::{Bearings, right_of};
use crate::cards::distance_past;
use crate::meshes::Meshes;
use crate::turned::Turned;

/// One card for one camera. Each transform is from the card's own space to the world.
pub(crate) struct TurnedCard {
    placed: DAffine3,
    drawn: DAffine3,
    lookup: DAffine3,
    /// It presses the card flat.
    caster: Option<DAffine3>,
    /// The same the other way round and narrowed, while it turns round.
    second_caster: Option<DAffine3>,
    pub reach: DVec2,
    leans: bool,
    /// The upward part of its normal, unless it turns to the camera.
    pub upness: f64,
    /// If its caster turns to the light.
    pub turned: Option<Turned>,
}

impl TurnedCard {
    fn new(card: &MeshCard, bearings: &Bearings) -> Self {
        let pivot = Vec3::from(card.pivot).as_dvec3();
        let with_axes = |[right, up]: [DVec3; 2], depth: f64| {
            let axes = DMat3::from_cols(right, up, right.cross(up) * depth);
            DAffine3::from_mat3_translation(axes, pivot)
        };
        let rotation = Quat::from_array(card.rotation()).as_dquat().normalize();
        let placed = [DVec3::X, DVec3::Y].map(|axis| rotation * axis);
        let standing = [right_of(bearings.camera_azimuth()), DVec3::Y];
        let (drawn, lookup) = match card.billboard {
            Billboard::Upright => (standing, standing),
            Billboard::Full => ([bearings.camera_right, bearings.camera_up], standing),
            _ => (placed, placed),
        };
        let facing = bearings.facing(card.billboard, card.yaw.into());
        let caster = match card.caster {
            Caster::FaceSun => Some(facing.axes),
            Caster::AsDrawn => Some(drawn),
            _ => None,
        };
        let turned = caster.filter(|_| card.caster == Caster::FaceSun);
        Self {
            placed: with_axes(placed, 1.0),
            drawn: with_axes(drawn, 1.0),
            lookup: with_axes(lookup, 1.0),
            caster: caster.map(|axes| with_axes(axes, 0.0)),
            second_caster: turned.and(facing.reversed_axes()).map(|axes| with_axes(axes, 0.0)),
            reach: Vec2::from(card.reach).as_dvec2(),
            leans: card.billboard == Billboard::Full,
            upness: lookup[0].cross(lookup[1]).y.powi(2),
            turned: turned.map(|axes| Turned {
                pivot,
                front: facing.front,
                axes,
                standing_axes: lookup,
            }),
        }
    }

    /// Where a drawn point looks up its shadow.
    pub fn lookup_point(&self, drawn: DVec3, pixel_grid: Option<f64>) -> DVec3 {
        let mut in_card = self.drawn.inverse().transform_point3(drawn);
        if let Some(grid) = pixel_grid {
            in_card = (((in_card.truncate() * grid).floor() + 0.5) / grid).extend(in_card.z);
        }
        self.lookup.transform_point3(in_card)
    }

    /// If it leans back to face the camera: its pivot, and how far a drawn point is stacked in front.
    pub fn leaning(&self, drawn: DVec3) -> Option<(DVec3, f64)> {
        let pivot = self.drawn.translation;
        self.leans.then(|| (pivot, (drawn - pivot).dot(self.drawn.matrix3.z_axis)))
    }

    /// How far toward the sun a point is clear of its caster.
    pub fn distance_past_caster(&self, point: DVec3, toward_sun: DVec3) -> f64 {
        self.caster.map_or(0.0, |caster| {
            let corners = [[-1.0, 1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]
                .map(|corner| (DVec2::from(corner) * self.reach).extend(0.0));
            distance_past(point, toward_sun, corners.map(|at| caster.transform_point3(at)))
        })
    }

    /// Its caster's unit normal.
    pub fn normal(&self) -> DVec3 {
        let axes = self.caster.unwrap_or(self.lookup).matrix3;
        axes.x_axis.cross(axes.y_axis).normalize()
    }
}

/// A pose's mesh cards by object, as they turn for one camera and one light.
pub(crate) struct MeshCards(pub HashMap<usize, TurnedCard>);

impl MeshCards {
    /// `bearings_at` is given each card's pivot.
    pub fn new(pose: &Pose, bearings_at: impl Fn(DVec3) -> Bearings) -> Self {
        let turn = |(&object, card): (&usize, &MeshCard)| {
            (object, TurnedCard::new(card, &bearings_at(Vec3::from(card.pivot).into())))
        };
        Self(pose.mesh_cards.iter().map(turn).collect())
    }

    pub fn drawn<'a>(&self, pose: &'a Pose) -> Meshes<'a> {
        self.meshes(pose, |card| [Some(card.drawn), None])
    }

    pub fn casters<'a>(&self, pose: &'a Pose) -> Meshes<'a> {
        self.meshes(pose, |card| [card.caster, card.second_caster])
    }

    fn meshes<'a>(
        &self,
        pose: &'a Pose,
        copies: fn(&TurnedCard) -> [Option<DAffine3>; 2],
    ) -> Meshes<'a> {
        let parts = pose.parts.iter().filter_map(|part| Some((part, self.0.get(&part.object)?)));
        let copies = parts.flat_map(|(part, card)| {
            let moved = move |world_from_card| (part, world_from_card * card.placed.inverse());
            copies(card).into_iter().flatten().map(moved)
        });
        Meshes::new(&Vec::from_iter(copies), &[])
    }
}
