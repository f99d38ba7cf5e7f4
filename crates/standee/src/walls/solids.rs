//! The host's meshes, and finding their steep faces.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use glam::{IVec2, Vec2, Vec3, Vec3A, Vec3Swizzles};

use super::tree::Tree;
use crate::Aabb;

/// The most that a steep face's unit normal points up or down. A roof of 45° counts.
const STEEP: f32 = 0.75;
/// Metres. What rises less than this above a card's foot is its floor.
const FLOOR: f32 = 0.02;
/// The width in metres of a plot of ground, and how many are remembered along each axis.
const PLOT_SIZE: f32 = 2.0;
const PLOTS_ACROSS: i32 = 256;
/// Up to this many changes are dealt with one by one.
const FEW_CHANGES: usize = 32;

type Triangles = Vec<[[f32; 3]; 3]>;
/// Gives the triangles of the wall with an id.
pub(super) type Reader<'a> = &'a (dyn Fn(u64) -> Triangles + Sync);
type Faces = Tree<[Vec3; 3]>;

/// A solid, still mesh, for [`Walls`](crate::Walls).
pub struct Wall {
    world_bounds: Aabb,
    is_two_sided: bool,
    source: Option<Box<dyn Fn() -> Triangles + Send + Sync>>,
    faces: OnceLock<Faces>,
}

impl Wall {
    /// A mesh with these triangles, in the world, counter-clockwise from the front.
    pub fn new(world_triangles: impl IntoIterator<Item = [[f32; 3]; 3]>) -> Self {
        let steep: Triangles = world_triangles.into_iter().filter(is_steep).collect();
        Self::lazy(Aabb::around(steep.as_flattened().iter().copied()), move || steep.clone())
    }

    /// As [`new`](Self::new), but its triangles are asked for only when a card first comes near.
    pub fn lazy(
        world_bounds: Aabb,
        world_triangles: impl Fn() -> Vec<[[f32; 3]; 3]> + Send + Sync + 'static,
    ) -> Self {
        Self { source: Some(Box::new(world_triangles)), ..Self::unread(world_bounds) }
    }

    /// As [`lazy`](Self::lazy), for a host that gives its triangles to `Walls::cut`.
    #[doc(hidden)]
    pub fn unread(world_bounds: Aabb) -> Self {
        Self { world_bounds, is_two_sided: false, source: None, faces: OnceLock::new() }
    }

    /// With true, its faces are walls even to a card that they enclose, as a room's are. By
    /// default such a card is sunk in a solid, and they are not.
    #[must_use]
    pub fn two_sided(self, is_two_sided: bool) -> Self {
        Self { is_two_sided, ..self }
    }

    fn faces(&self, id: u64, read: Reader) -> &Faces {
        self.faces.get_or_init(|| {
            let all = self.source.as_ref().map_or_else(|| read(id), |source| source());
            let steep = all.into_iter().filter(is_steep);
            Tree::new(steep.map(|corners| (Aabb::around(corners), corners.map(Vec3::from))))
        })
    }
}

impl fmt::Debug for Wall {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Wall").field(&self.world_bounds).finish()
    }
}

fn is_steep(corners: &[[f32; 3]; 3]) -> bool {
    let [a, b, c] = corners.map(Vec3::from);
    (b - a).cross(c - a).try_normalize().is_some_and(|normal| normal.y.abs() < STEEP)
}

/// How high steep faces rise within `radius` of a square of ground.
#[derive(Clone, Copy, Debug)]
struct Plot {
    place: IVec2,
    radius: f32,
    top: f32,
}

impl Plot {
    const UNKNOWN: Self = Self { place: IVec2::ZERO, radius: -1.0, top: 0.0 };

    /// Cheaper than rounding down. The plots along the axes are twice as wide for it.
    #[inline]
    fn place_of(level: Vec2) -> IVec2 {
        (level * PLOT_SIZE.recip()).as_ivec2()
    }

    /// The world wraps round the table.
    #[inline]
    fn index(place: IVec2) -> usize {
        let wrapped = place & (PLOTS_ACROSS - 1);
        (wrapped.x + wrapped.y * PLOTS_ACROSS) as usize
    }
}

#[derive(Debug, Default)]
pub(super) struct Solids {
    by_id: BTreeMap<u64, Wall>,
    /// It may hold some that have since been removed, and lacks the `newcomers`.
    tree: Tree<(Aabb, u64)>,
    newcomers: Vec<(Aabb, u64)>,
    /// Holds all that has come or gone since the last [`settle`](Self::settle).
    changed: Vec<Aabb>,
    plots: Vec<Plot>,
    /// Of any plot.
    greatest_radius: f32,
}

impl Solids {
    /// A level floor is not kept.
    pub fn set(&mut self, id: u64, wall: Option<Wall>) {
        let rises = |bounds: Aabb| bounds.is_valid() && bounds.max[1] - bounds.min[1] > FLOOR;
        self.changed.extend(self.by_id.remove(&id).map(|old| old.world_bounds));
        if let Some(wall) = wall.filter(|wall| rises(wall.world_bounds)) {
            self.changed.push(wall.world_bounds);
            if self.newcomers.len() <= FEW_CHANGES {
                self.newcomers.push((wall.world_bounds, id));
            }
            self.by_id.insert(id, wall);
        }
        if self.changed.len() > FEW_CHANGES {
            self.changed = vec![self.changed.iter().copied().fold(Aabb::EMPTY, Aabb::union)];
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    /// Call it between a change and a question. Returns where walls have come or gone.
    pub fn settle(&mut self) -> Vec<Aabb> {
        if self.newcomers.len() > FEW_CHANGES {
            let walls = self.by_id.iter().map(|(&id, wall)| (wall.world_bounds, id));
            self.tree = Tree::new(walls.map(|wall| (wall.0, wall)));
            self.newcomers.clear();
        }
        self.plots.resize((PLOTS_ACROSS * PLOTS_ACROSS) as usize, Plot::UNKNOWN);
        for bounds in &self.changed {
            let first = Plot::place_of(Vec3::from(bounds.min).xz() - self.greatest_radius);
            let last = Plot::place_of(Vec3::from(bounds.max).xz() + self.greatest_radius);
            for z in (first.y..=last.y).take(PLOTS_ACROSS as usize) {
                for x in (first.x..=last.x).take(PLOTS_ACROSS as usize) {
                    self.plots[Plot::index(IVec2::new(x, z))] = Plot::UNKNOWN;
                }
            }
        }
        std::mem::take(&mut self.changed)
    }

    /// False if no steep face within a level `radius` rises above `foot`.
    #[inline]
    pub fn may_rise_near(&mut self, foot: Vec3, radius: f32, read: Reader) -> bool {
        let place = Plot::place_of(foot.xz());
        let index = Plot::index(place);
        if self.plots[index].place != place || self.plots[index].radius < radius {
            if !(foot.is_finite() && radius.is_finite()) {
                return false;
            }
            self.plots[index] = self.survey(place, 1.25 * radius, read);
            self.greatest_radius = self.greatest_radius.max(self.plots[index].radius);
        }
        self.plots[index].top > foot.y + FLOOR
    }

    #[cold]
    fn survey(&self, place: IVec2, radius: f32, read: Reader) -> Plot {
        let corner = place.as_vec2();
        let beyond = |is_beyond| Vec2::select(is_beyond, Vec2::ONE, Vec2::ZERO);
        let min = (corner - beyond(corner.cmple(Vec2::ZERO))) * PLOT_SIZE - radius;
        let max = (corner + beyond(corner.cmpge(Vec2::ZERO))) * PLOT_SIZE + radius;
        let column = Aabb::new([min.x, f32::MIN, min.y], [max.x, f32::MAX, max.y]);
        let mut top = f32::MIN;
        self.scenery(read, &[]).walls(&|bounds| bounds.overlaps(&column), |_, faces| {
            top = top_within(faces, column).map_or(top, |own| own.max(top));
        });
        Plot { place, radius, top }
    }

    pub fn scenery<'a>(&'a self, read: Reader<'a>, ignored: &'a [u64]) -> Scenery<'a> {
        Scenery { solids: self, read, ignored, chosen: None }
    }
}

/// The walls of one light.
pub(super) struct Scenery<'a> {
    solids: &'a Solids,
    read: Reader<'a>,
    ignored: &'a [u64],
    /// The only ones that count, if they have been picked out.
    chosen: Option<Vec<(&'a Wall, &'a Faces)>>,
}

/// Where a line meets a face.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    /// Of the line's length.
    share: f32,
    is_from_behind: bool,
    pub point: Vec3,
    /// The face's unit normal, on the side that the line leaves by.
    pub onward: Vec3,
}

impl<'a> Scenery<'a> {
    /// Those that have a steep face in a box. `None` if none has.
    pub fn within(&self, space: Aabb) -> Option<Self> {
        let mut chosen = Vec::new();
        self.walls(&|bounds| bounds.overlaps(&space), |wall, faces| {
            chosen.extend(top_within(faces, space).map(|_| (wall, faces)));
        });
        (!chosen.is_empty()).then_some(Self { chosen: Some(chosen), ..*self })
    }

    /// The first wall on the way between two points. The way out of a solid is none.
    pub fn first_wall(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let (line, mut first) = (Line { from: from.into(), step: (to - from).into() }, None);
        self.walls(&|bounds| line.crosses(bounds), |wall, faces| {
            let mut hit = line.first_hit(faces, |_| true);
            if !wall.is_two_sided && hit.is_some_and(|hit| hit.is_from_behind) {
                let across = 2.0 * Vec3::from(wall.world_bounds.half_size()).length();
                let back = Line { step: -line.step.normalize() * across, ..line };
                if back.first_hit(faces, |_| true).is_some_and(|hit| hit.is_from_behind) {
                    hit = line.first_hit(faces, |hit| !hit.is_from_behind);
                }
            }
            first = nearer(first, hit);
        });
        first
    }

    fn walls(&self, may_hold: &impl Fn(&Aabb) -> bool, mut visit: impl FnMut(&'a Wall, &'a Faces)) {
        if let Some(chosen) = &self.chosen {
            return chosen.iter().for_each(|&(wall, faces)| visit(wall, faces));
        }
        let mut visit_one = |(bounds, id): &(Aabb, u64)| {
            if may_hold(bounds)
                && !self.ignored.contains(id)
                && let Some(wall) = self.solids.by_id.get(id)
            {
                visit(wall, wall.faces(*id, self.read));
            }
        };
        self.solids.tree.visit(may_hold, &mut visit_one);
        self.solids.newcomers.iter().for_each(visit_one);
    }
}

/// How high the faces that overlap a box rise.
fn top_within(faces: &Faces, space: Aabb) -> Option<f32> {
    let (overlaps, mut top) = (|bounds: &Aabb| bounds.overlaps(&space), None::<f32>);
    faces.visit(&overlaps, &mut |&corners| {
        let bounds = Aabb::around(corners);
        if overlaps(&bounds) {
            top = Some(top.map_or(bounds.max[1], |top| top.max(bounds.max[1])));
        }
    });
    top
}

fn nearer(a: Option<Hit>, b: Option<Hit>) -> Option<Hit> {
    a.into_iter().chain(b).min_by(|a, b| a.share.total_cmp(&b.share))
}

#[derive(Clone, Copy)]
struct Line {
    from: Vec3A,
    step: Vec3A,
}

impl Line {
    /// By separating axes, which divides by nothing.
    #[inline]
    fn crosses(&self, bounds: &Aabb) -> bool {
        let [least, most] = [bounds.min, bounds.max].map(Vec3A::from);
        let (from, step) = (self.from, self.step);
        // All lengths are doubled.
        let (size, apart, reach) =
            (most - least + 2e-3, 2.0 * from + step - least - most, step.abs());
        let across = || size.yzx() * reach.zxy() + size.zxy() * reach.yzx();
        apart.abs().cmple(size + reach).all() && apart.cross(step).abs().cmple(across()).all()
    }

    fn first_hit(&self, faces: &Faces, counts: impl Fn(&Hit) -> bool) -> Option<Hit> {
        let mut first = None;
        faces.visit(&|bounds| self.crosses(bounds), &mut |face| {
            if let Some(hit) = self.hit(face).filter(&counts) {
                first = nearer(first, Some(hit));
            }
        });
        first
    }

    /// Möller and Trumbore's test. Neighbours overlap by a hair, so that no line slips between.
    fn hit(&self, face: &[Vec3; 3]) -> Option<Hit> {
        let (a, b, c) = (face[0].to_vec3a(), face[1].to_vec3a(), face[2].to_vec3a());
        let (front, offset) = ((b - a).cross(c - a), a - self.from);
        let (rate, swept) = (front.dot(self.step), offset.cross(self.step));
        let [share, u, v] =
            (Vec3A::new(front.dot(offset), swept.dot(c - a), -swept.dot(b - a)) / rate).into();
        let is_inside = u >= -1e-5 && v >= -1e-5 && u + v <= 1.0 + 1e-5;
        (is_inside && (0.0..=1.0).contains(&share)).then(|| Hit {
            share,
            is_from_behind: rate > 0.0,
            point: (self.from + self.step * share).into(),
            onward: (front.normalize() * rate.signum()).into(),
        })
    }
}
