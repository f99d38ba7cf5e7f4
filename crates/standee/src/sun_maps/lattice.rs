//! Keeping the texels of one of the sun's maps still while the sun moves.
//!
//! Texels that slide over the ground make every edge go to and fro. So they stay fixed to a
//! plane, and the map shears to follow the sun. Each texel then changes once as an edge passes.
//! Before the shear grows large, a fresh grid takes over, and the old one fades out above it.
//!
//! A far map also lags behind a slow sun until its shadows would have moved by part of a texel. It
//! then stays the same for many frames, in which its still casters needn't be drawn.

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
    /// Slowly enough for sliding texels to show.
    Slow,
    /// So far that every edge is drawn anew anyway.
    Fast,
}

/// One frame's change, for one map.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub motion: Motion,
    /// The unsheared axes.
    pub square: Basis,
    /// The radians by which the map may lag behind them.
    pub most_lag: f32,
    pub texel_size: f32,
    /// The point that keeps its texel, if there is no plane to hold them on.
    pub center: Vec3,
    pub has_room: bool,
    pub seconds: f32,
}

impl Step {
    /// A grid that had the unsheared axes `before`, under this sun.
    fn moved(&self, grid: Option<Grid>, before: Option<Basis>, plane: Option<Plane>) -> Grid {
        let held = grid.filter(|grid| grid.texel_size == self.texel_size);
        let basis = match held.zip(before).filter(|_| self.motion != Motion::Fast) {
            Some((grid, before)) if before == self.square => grid.basis,
            Some((grid, before)) => {
                let sheared =
                    plane.map(|own| grid.basis.sheared(self.square.toward_sun, own.normal));
                let is_usable = |own: &Basis| {
                    own.narrowing() <= MAX_NARROWING && own.coarsening() <= MAX_COARSENING
                };
                sheared
                    .filter(is_usable)
                    .unwrap_or_else(|| grid.basis.carried(&before, &self.square))
            }
            None => self.square,
        };
        Grid::following(grid, basis, self.texel_size, plane.map_or(self.center, |own| own.point))
    }
}

/// One map's grid from frame to frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lattice {
    grid: Option<Grid>,
    /// The unsheared axes that it last caught up with.
    square: Option<Basis>,
    /// The grid that is being replaced, and how far that has gone, from 0 to 1.
    outgoing: Option<(Grid, f32)>,
}

impl Lattice {
    /// Moves on by a frame. Returns the grid and its weight, and the same for one that fades out
    /// above it. `may_renew` lets such a fade start. `fit_plane` finds where to hold texels still.
    pub fn advance(
        &mut self,
        step: &Step,
        may_renew: bool,
        fit_plane: impl FnOnce() -> Plane,
    ) -> ((Grid, f32), Option<(Grid, f32)>) {
        let lagging = self.square.filter(|own| match step.motion {
            Motion::Still => true,
            Motion::Slow => own.turn_to(&step.square) < step.most_lag,
            Motion::Fast => false,
        });
        let lagging =
            lagging.filter(|_| self.grid.is_some_and(|own| own.texel_size == step.texel_size));
        let step = Step { square: lagging.unwrap_or(step.square), ..*step };
        let before = self.square.replace(step.square);
        let shears = step.has_room && step.motion == Motion::Slow && lagging.is_none();
        let plane = shears.then(fit_plane);

        let mut grid = step.moved(self.grid, before, plane);
        let progress = step.seconds / RENEWAL_SECONDS;
        self.outgoing = self
            .outgoing
            .filter(|(old, _)| old.texel_size == step.texel_size)
            .filter(|_| step.has_room && step.motion != Motion::Fast)
            .map(|(old, done)| (step.moved(Some(old), before, plane), done + progress))
            .filter(|&(_, done)| done < 1.0);
        if let Some(plane) = plane.filter(|_| may_renew)
            && let Some(heir) = heir_of(grid.basis, step.square)
        {
            self.outgoing = Some((grid, 0.0));
            grid = Grid::following(Some(grid), heir, step.texel_size, plane.point);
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
