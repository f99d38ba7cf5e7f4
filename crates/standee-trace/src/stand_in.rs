//! Whether a caster that turns to the light casts at all.
//!
//! It only stands in for its card. So it casts nothing if that is wholly in the meshes' shade, and
//! nothing for a lamp in its body. A renderer narrows it on the way to either.

use std::sync::OnceLock;

use glam::{DVec2, DVec3, Vec2};

use crate::cards::{Card, Cards};
use crate::turned::{Extent, Turned};

/// Metres outside a body within which a lamp may find its caster narrowed.
const LAMP_CLEARANCE: f64 = 0.3;
/// Metres beside and above a card's cell within which light may keep some of its caster.
const SHADE_MARGIN: f64 = 0.15;
/// With more of its art lit, a card casts whole.
const LIT_SHARE: f64 = 0.1;
/// The share of a mesh card's longer reach by which a host may round both up.
const REACH_ROUNDING: f64 = 1.0 / 15.0;
/// The steps along each side of a cell at which it is tried.
const STEPS: u32 = 32;

/// One object's turned caster, under one light.
#[derive(Clone)]
pub(crate) struct StandIn<'a> {
    pub turned: Turned,
    /// Holds its frames' cells, or its meshes.
    pub cell: Extent,
    /// The greatest share of the light that it may stop.
    pub opacity: f64,
    /// Each layer, standing and as a caster. A mesh card has none.
    layers: Vec<[Card<'a>; 2]>,
    /// Worked out when a ray first meets it.
    pub presence: OnceLock<Presence>,
}

#[derive(Clone, Copy)]
pub(crate) struct Presence {
    pub casts: bool,
    /// Whether a renderer may cast any part of its cell instead, or none.
    pub is_in_doubt: bool,
}

impl<'a> StandIn<'a> {
    /// With no layers yet.
    pub fn of_sprite(turned: Turned) -> Self {
        let cell = Extent::EMPTY;
        Self { turned, cell, opacity: 0.0, layers: Vec::new(), presence: OnceLock::new() }
    }

    pub fn of_mesh_card(turned: Turned, reach: DVec2) -> Self {
        let cell = Extent { half_width: reach.x, bottom: -reach.y, top: reach.y };
        Self { cell, opacity: 1.0, ..Self::of_sprite(turned) }
    }

    pub fn add_layer(&mut self, cards: &Cards<'a>) {
        let (turned, standing) = (self.turned, &cards.standing);
        let casters = cards.caster.iter().chain(&cards.second_caster);
        self.cell = (self.cell)
            .union(turned.extent(turned.standing_axes, standing.corners()))
            .union(turned.extent(turned.axes, casters.flat_map(Card::corners)));
        self.opacity = self.opacity.max(standing.sprite.opacity.min(1.0).into());
        self.layers.extend(cards.caster.clone().map(|caster| [standing.clone(), caster]));
    }

    /// `is_shaded` tells whether meshes hide the light from a point, and `has_mesh` whether a mesh
    /// card's caster covers one.
    pub fn find_presence(
        &self,
        lamp: Option<DVec3>,
        is_shaded: impl Fn(DVec3) -> bool,
        has_mesh: impl Fn(DVec3) -> bool,
    ) -> Presence {
        let offset = lamp.map(|lamp| lamp - self.turned.pivot);
        let near = offset.filter(|&offset| self.widest_body().clearance(offset) < LAMP_CLEARANCE);
        if near.is_some_and(|offset| self.is_within_body(offset)) {
            return Presence { casts: false, is_in_doubt: false };
        }
        let art = self.art_points(has_mesh);
        let enough = (LIT_SHARE * art.len() as f64) as usize + 1;
        let lit_count = art.iter().filter(|&&point| !is_shaded(point)).take(enough).count();
        if lit_count == enough || art.is_empty() {
            return Presence { casts: true, is_in_doubt: near.is_some() };
        }
        let casts = lit_count > 0;
        Presence { casts, is_in_doubt: casts || !self.surroundings().all(is_shaded) }
    }

    /// A layered character's reach, or nothing.
    fn group(&self) -> Extent {
        let reach = self.layers.first().map(|[card, _]| Vec2::from(card.sprite.group_reach));
        reach.filter(|&reach| reach != Vec2::ZERO).map_or(Extent::EMPTY, |reach| Extent {
            half_width: reach.x.into(),
            bottom: 0.0,
            top: reach.y.into(),
        })
    }

    /// The most that a host may take its body to be.
    fn widest_body(&self) -> Extent {
        let Extent { half_width, bottom, top } = self.cell.union(self.group());
        let more = if self.layers.is_empty() { REACH_ROUNDING * half_width.max(top) } else { 0.0 };
        Extent { half_width: half_width + more, bottom: bottom - more, top: top + more }
    }

    /// The camera and the light may see different sides of it, and both must hold the offset.
    fn is_within_body(&self, offset: DVec3) -> bool {
        if self.layers.is_empty() {
            return self.cell.clearance(offset) <= 0.0;
        }
        [self.turned.standing_axes, self.turned.axes].into_iter().enumerate().all(
            |(which, axes)| {
                let art = self.layers.iter().flat_map(|cards| cards[which].art_points());
                self.turned.extent(axes, art).union(self.group()).clearance(offset) <= 0.0
            },
        )
    }

    /// Points spread over its art, where the card stands.
    fn art_points(&self, has_mesh: impl Fn(DVec3) -> bool) -> Vec<DVec3> {
        if !self.layers.is_empty() {
            return self.layers.iter().flat_map(|[standing, _]| standing.art_points()).collect();
        }
        let places = grid(STEPS).map(|step| self.cell.place((step + 0.5) / f64::from(STEPS)));
        let covered = places.filter(|&place| has_mesh(self.turned.on_caster(place)));
        covered.map(|place| self.turned.on_card(place)).collect()
    }

    /// Points over its standing cell, and within the margin beside and above it.
    fn surroundings(&self) -> impl Iterator<Item = DVec3> {
        let across = DVec3::Y.cross(self.turned.front);
        let asides = [DVec3::ZERO, across, -across, DVec3::Y].map(|way| way * SHADE_MARGIN);
        let places = grid(STEPS + 1).map(|step| self.cell.place(step / f64::from(STEPS)));
        places.flat_map(move |place| asides.map(|aside| self.turned.on_card(place) + aside))
    }
}

fn grid(count: u32) -> impl Iterator<Item = DVec2> {
    (0..count).flat_map(move |y| (0..count).map(move |x| DVec2::new(x.into(), y.into())))
}
