//! Keeping the texels of one of the sun's maps still while the sun moves.
//!
//! Texels that slide over the ground make every edge go to and fro. So they stay fixed to a
//! plane, and the map shears to follow the sun. Each texel then changes once as an edge passes.
//! Before the shear grows large, a fresh grid takes over, and the old one fades out above it.

use glam::Vec3;

use super::steady_plane::Plane;
use crate::grid::{Basis, Grid};

/// A grid is worn once it is this much narrower, this much coarser, or turned by these radians.
const WORN_NARROWING: f32 = 1.02;
const WORN_COARSENING: f32 = 1.15;
const WORN_ROLL: f32 = 0.12;
/// While it waits to be replaced, it shears no further than this.
const MAX_NARROWING: f32 = 1.1;
const MAX_COARSENING: f32 = 1.25;
/// The heir of a grid that grew narrow starts this much wider, so that it lasts longer.
const HEADROOM: f32 = 1.06;
/// How long a fresh grid takes to replace a worn one.
const RENEWAL_SECONDS: f32 = 0.8;
/// For this share of that time it fades in beneath the old, where it shows only at the border.
const HIDDEN_SHARE: f32 = 0.25;

/// How the sun has moved since the last frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Motion {
    Still,
    /// Slowly enough for sliding texels to show. It has the last frame's unsheared axes.
    Slow(Basis),
    /// So far that every edge is drawn anew anyway.
    Fast,
}

/// One frame's change, for one map.
pub(super) struct Step {
    pub motion: Motion,
    /// The unsheared axes.
    pub square: Basis,
    pub texel_size: f32,
    /// The point that keeps its texel, if there is no `plane`.
    pub center: Vec3,
    /// Where texels are held still. It needs a slow sun, and room for a second map.
    pub plane: Option<Plane>,
    pub has_room: bool,
    pub seconds: f32,
}

impl Step {
    fn moved(&self, grid: Option<Grid>) -> Grid {
        let held = grid.filter(|grid| grid.texel_size == self.texel_size);
        let basis = match (self.motion, held) {
            (Motion::Still, Some(grid)) => grid.basis,
            (Motion::Slow(before), Some(grid)) => {
                let sheared =
                    self.plane.map(|own| grid.basis.sheared(self.square.toward_sun, own.normal));
                let is_usable = |own: &Basis| {
                    own.narrowing() <= MAX_NARROWING && own.coarsening() <= MAX_COARSENING
                };
                sheared
                    .filter(is_usable)
                    .unwrap_or_else(|| grid.basis.carried(&before, &self.square))
            }
            _ => self.square,
        };
        Grid::following(grid, basis, self.texel_size, self.pivot())
    }

    fn pivot(&self) -> Vec3 {
        self.plane.map_or(self.center, |plane| plane.point)
    }
}

/// One map's grid from frame to frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lattice {
    grid: Option<Grid>,
    /// The grid that is being replaced, and how far that has gone, from 0 to 1.
    outgoing: Option<(Grid, f32)>,
}

impl Lattice {
    /// Moves on by a frame. Returns the grid and its weight, and the same for one that fades out
    /// above it. `may_renew` lets such a fade start.
    pub fn advance(&mut self, step: &Step, may_renew: bool) -> ((Grid, f32), Option<(Grid, f32)>) {
        let mut grid = step.moved(self.grid);
        let progress = step.seconds / RENEWAL_SECONDS;
        self.outgoing = self
            .outgoing
            .filter(|(old, _)| old.texel_size == step.texel_size)
            .filter(|_| step.has_room && step.motion != Motion::Fast)
            .map(|(old, done)| (step.moved(Some(old)), done + progress))
            .filter(|&(_, done)| done < 1.0);
        if may_renew
            && step.plane.is_some()
            && let Some(heir) = heir_of(grid.basis, step.square)
        {
            self.outgoing = Some((grid, 0.0));
            grid = Grid::following(Some(grid), heir, step.texel_size, step.pivot());
        }
        self.grid = Some(grid);
        let done = self.outgoing.map_or(1.0, |(_, done)| done);
        let old_weight = ((1.0 - done) / (1.0 - HIDDEN_SHARE)).min(1.0);
        ((grid, (done / HIDDEN_SHARE).min(1.0)), self.outgoing.map(|(old, _)| (old, old_weight)))
    }
}

/// The axes to replace these with, if they are worn.
fn heir_of(axes: Basis, square: Basis) -> Option<Basis> {
    if axes.narrowing() > WORN_NARROWING {
        let [right, down] = [square.right, square.down].map(|axis| axis / HEADROOM);
        return Some(Basis { right, down, ..square });
    }
    let roll = axes.right.normalize().distance(square.right);
    (axes.coarsening() > WORN_COARSENING || roll > WORN_ROLL).then_some(square)
}
