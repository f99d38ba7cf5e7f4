//! Where walls cut one caster.
//!
//! A piece of it mustn't cast if a wall hides both that piece and its shadow from the card's upright
//! axis. So the light through a doorway keeps its shadow, and a post, which hides little, cuts nothing.

use std::f32::consts::FRAC_PI_2;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::cards::{LONGEST_SHADOW, TurningCard, TurningLight};
use super::solids::{Hit, Scenery};
use crate::Aabb;
use crate::facing::Facing;

/// How many heights are tried for walls.
const ROWS: usize = 12;
/// Where a piece that is past a wall is tried, as shares of its width. Only a narrow strip may cast
/// on the far face of a wall that soon ends.
const COLUMNS: [f32; 8] = [1.0, 0.7, 0.45, 0.25, 0.14, 0.08, 0.04, 0.01];
/// Where a row of a leaning caster is tried for walls, as shares of its width. Each of its places
/// lies in another direction from the axis.
const SIGHTS: [f32; 4] = [1.0, 0.5, 0.2, 0.0];
/// How many of those directions are tried for a wall's ends.
const BEARINGS: usize = 16;
/// A slope that no place on a caster has.
const NO_FLANK: f32 = 1e30;
/// Each halves the doubt about where a cut ends.
const HALVINGS: usize = 7;
/// Metres by which a wall may be uneven, and by which lines keep off floors and faces.
const SLACK: f32 = 0.02;
/// Metres. A cut that is less tall would be a stripe, as from the rail of a fence.
const LEAST_HEIGHT: f32 = 0.2;

/// A piece of a caster that doesn't cast. A place on it is metres from the pivot: along its right,
/// and straight up. All zeros is no piece.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Cut {
    edge: Edge,
    /// How far it goes to either side of the axis.
    far: f32,
    bottom: f32,
    top: f32,
    /// The least and the greatest X ÷ Y. Beyond them a leaning caster passes the wall's ends.
    flanks: [f32; 2],
}

/// Where a wall's plane crosses a caster's.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Edge {
    outward: Vec2,
    distance: f32,
}

/// For each of a row's [`SIGHTS`], its place and the first wall on the way there from the axis.
type Row = [Option<(Vec2, Hit)>; SIGHTS.len()];

impl Edge {
    fn has_passed(&self, place: Vec2) -> bool {
        self.outward.dot(place) > self.distance
    }
}

/// The cuts on a caster's left and on its right.
pub(super) fn cuts(
    card: &TurningCard,
    light: &TurningLight,
    facing: Facing,
    scenery: &Scenery,
) -> [Cut; 2] {
    let (right, rise) = (facing.right(), facing.up / facing.up.y);
    let heights = [-card.below, card.above].map(|height| height * facing.up.y);
    let (up, skew) = (rise - right * rise.dot(right), rise.dot(right));
    let half = |side| Half { card, light, scenery, facing, up, skew, heights, side };
    [-1.0, 1.0].map(|side| half(side).cut().unwrap_or(Cut::zeroed()))
}

/// One side of a caster.
struct Half<'a> {
    card: &'a TurningCard,
    light: &'a TurningLight<'a>,
    scenery: &'a Scenery<'a>,
    facing: Facing,
    /// In the world, the step to the place a metre higher.
    up: Vec3,
    /// How far its sides move to the right in that metre.
    skew: f32,
    /// Its lowest and highest.
    heights: [f32; 2],
    /// −1 for the left, and 1 for the right.
    side: f32,
}

impl Half<'_> {
    fn cut(&self) -> Option<Cut> {
        let [lowest, highest] = self.heights;
        let ends =
            self.heights.map(|y| [self.axis(y), self.point(Vec2::Y * y), self.point(self.rim(y))]);
        let near = self.scenery.within(Aabb::around(ends.into_iter().flatten()))?;
        let first = lowest + SLACK.min(highest - lowest);
        let rows: [f32; ROWS] =
            std::array::from_fn(|row| first + (highest - first) * row as f32 / (ROWS - 1) as f32);
        let hits = rows.map(|y| self.row(&near, y));
        let wall = self.widest_wall(&rows, &hits)?;
        let edge = self.edge(&wall);

        let is_walled = hits.map(|row| self.is_walled(&wall, &row));
        let low = is_walled.iter().position(|&is| is)?;
        let mut high = is_walled.iter().rposition(|&is| is)?;
        // A window is cut with the wall around it, but not the air between a kerb and an eave.
        if 2 * is_walled.iter().filter(|&&is| is).count() <= high - low {
            high = low + is_walled[low..].iter().take_while(|&&is| is).count() - 1;
        }
        let high = (low..=high).rfind(|&row| is_walled[row] && self.hides_row(edge, rows[row]))?;

        let has_wall = |y| self.is_walled(&wall, &self.row(&near, y));
        let bottom = match low {
            0 => f32::MIN,
            _ => boundary(rows[low], rows[low - 1], has_wall),
        };
        let top = rows.get(high + 1).map_or(f32::MAX, |&above| {
            boundary(rows[high], above, |y| has_wall(y) && self.hides_row(edge, y))
        });
        let held = [bottom.max(lowest), top.min(highest)];
        if top < highest && held[1] - held[0] < LEAST_HEIGHT {
            return None;
        }
        let flanks = self.flanks(edge, [low, low.midpoint(high), high].map(|row| rows[row]));
        let far = self.far_end(edge, flanks, held)?;
        Some(Cut { edge, far, bottom, top, flanks })
    }

    fn row(&self, near: &Scenery, y: f32) -> Row {
        SIGHTS.map(|share| {
            let place = self.rim(y).with_x(self.rim(y).x * share);
            let is_tried = share == 1.0 || self.leans();
            Some((place, is_tried.then(|| near.first_wall(self.axis(y), self.point(place)))??))
        })
    }

    /// Of the walls that the rows meet, the one that cuts off most.
    fn widest_wall(&self, rows: &[f32; ROWS], hits: &[Row; ROWS]) -> Option<Hit> {
        let area = |wall: &Hit| -> f32 {
            let edge = self.edge(wall);
            let walled = rows.iter().zip(hits).filter(|(_, row)| self.is_walled(wall, row));
            // What lies below the pivot is mostly in the ground.
            let width = |y: f32| (self.rim(y) - self.entry(edge, y)).x.abs();
            walled.map(|(&y, _)| width(y) * if y < 0.0 { 0.1 } else { 1.0 }).sum()
        };
        let scored = hits
            .iter()
            .filter_map(|row| row.iter().flatten().next())
            .map(|(_, wall)| (area(wall), *wall));
        Some(scored.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    /// Whether a place of a row is past a wall's plane, and something stands before that plane.
    fn is_walled(&self, wall: &Hit, row: &Row) -> bool {
        let past = |point: Vec3| wall.onward.dot(point - wall.point);
        row.iter()
            .flatten()
            .any(|(place, hit)| past(hit.point) <= SLACK && past(self.point(*place)) > 0.0)
    }

    /// Seen from the axis at some heights, the slopes at which a wall ends.
    fn flanks(&self, edge: Edge, heights: [f32; 3]) -> [f32; 2] {
        // The caster's furthest place at an angle from straight up.
        let outline = |angle: f32| {
            let way = Vec2::from_angle(angle);
            Vec2::new(way.y, way.x) * (self.heights[1] / way.x).min(self.widest() / way.y.abs())
        };
        let is_walled = |angle| {
            let end = self.point(outline(angle));
            heights.into_iter().any(|y| {
                self.scenery.first_wall(self.axis(y), end.with_y(self.axis(y).y)).is_some()
            })
        };
        let is_open = |angle| edge.has_passed(outline(angle)) && !is_walled(angle);
        [-1.0_f32, 1.0].map(|side| {
            let angles = (0..=BEARINGS).map(|index| {
                side * 0.999 * FRAC_PI_2 * (1.0 - 2.0 * index as f32 / BEARINGS as f32)
            });
            let mut last_open = None;
            for angle in angles.filter(|&angle| self.leans() && edge.has_passed(outline(angle))) {
                match (is_walled(angle), last_open) {
                    (false, _) => last_open = Some(angle),
                    (true, Some(open)) => {
                        return boundary(angle, open, |angle| !is_open(angle)).tan();
                    }
                    (true, None) => break,
                }
            }
            side * NO_FLANK
        })
    }

    /// How far out the shadow is hidden. Beyond that it comes round the wall, or through a doorway.
    fn far_end(&self, edge: Edge, flanks: [f32; 2], [bottom, top]: [f32; 2]) -> Option<f32> {
        let is_past = |place: &Vec2| {
            edge.has_passed(*place)
                && (flanks[0]..=flanks[1]).contains(&(place.x / place.y.max(1e-6)))
        };
        let hides_column = |x: f32| {
            let places = [0.125, 0.375, 0.625, 0.875]
                .map(|share| Vec2::new(self.side * x, bottom + (top - bottom) * share));
            let past = places.into_iter().filter(is_past);
            past.map(|place| if self.hides_shadow(place) { 1 } else { -1 }).sum::<i32>() >= 0
        };
        let nearest = [bottom, top].map(|y| self.entry(edge, y).x.abs());
        let nearest = nearest[0].min(nearest[1]);
        let columns = COLUMNS.map(|share| nearest + (self.widest() - nearest) * share);
        Some(match columns.into_iter().position(hides_column)? {
            0 => f32::MAX,
            column => boundary(columns[column], columns[column - 1], hides_column),
        })
    }

    /// Whether any of the shadow of a row's end, past an edge, is hidden.
    fn hides_row(&self, edge: Edge, y: f32) -> bool {
        let (entry, rim) = (self.entry(edge, y), self.rim(y));
        COLUMNS.into_iter().any(|share| self.hides_shadow(entry.lerp(rim, share)))
    }

    /// Whether a wall stands between the axis and where a place's shadow lands. That is on the first
    /// wall in its way, or else level with the pivot. Even the shortest shadow is followed for as far
    /// as its place is from the axis, which takes it out from behind a post or a barrel.
    fn hides_shadow(&self, place: Vec2) -> bool {
        let start = self.point(place);
        // A rising shadow is followed level, or it would clear any wall.
        let away = -self.light.seen_from(start);
        let away = away.with_y(away.y.min(0.0));
        let to_floor = (place.y - SLACK).max(0.0) / (-away.y).max(1e-6);
        let landing = start + away * to_floor.min(LONGEST_SHADOW * self.card.above);
        let shortfall = place.x.abs() - (start - landing).dot(self.facing.front);
        let end = landing - self.facing.front * shortfall.max(0.0);
        let stop = self.scenery.first_wall(start, landing);
        let stop = stop.or_else(|| self.scenery.first_wall(landing, end));
        let shadow = stop.map_or(end, |stop| stop.point - stop.onward * SLACK);
        self.scenery.first_wall(self.axis(place.y), shadow).is_some()
    }

    fn edge(&self, wall: &Hit) -> Edge {
        let outward = Vec2::new(wall.onward.dot(self.facing.right()), wall.onward.dot(self.up));
        Edge { outward, distance: wall.onward.dot(wall.point - self.card.pivot) }
    }

    /// Where a row passes an edge on its way out. At the axis, if it starts past it.
    fn entry(&self, edge: Edge, y: f32) -> Vec2 {
        let (middle, rim) = (Vec2::new(0.0, y), self.rim(y));
        let [start, end] = [middle, rim].map(|place| edge.outward.dot(place) - edge.distance);
        if start >= 0.0 { middle } else { middle.lerp(rim, start / (start - end.max(0.0))) }
    }

    fn leans(&self) -> bool {
        self.up != Vec3::Y
    }

    /// How far any place is to one side of the axis.
    fn widest(&self) -> f32 {
        self.card.sideways + self.skew.abs() * self.heights[1].max(-self.heights[0])
    }

    /// The outermost place at a height.
    fn rim(&self, y: f32) -> Vec2 {
        Vec2::new(self.side * self.card.sideways + self.skew * y, y)
    }

    fn axis(&self, y: f32) -> Vec3 {
        self.card.pivot + Vec3::Y * y
    }

    fn point(&self, place: Vec2) -> Vec3 {
        self.card.pivot + self.facing.right() * place.x + self.up * place.y
    }
}

/// Just past where something stops holding, between a value where it does and one where it doesn't.
fn boundary(mut inside: f32, mut outside: f32, holds: impl Fn(f32) -> bool) -> f32 {
    for _ in 0..HALVINGS {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    outside
}
