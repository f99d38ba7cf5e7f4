//! Rays, and finding what they may hit.

use glam::DVec3;
use obvhs::BvhBuildParams;
use obvhs::bvh2::Bvh2;
use obvhs::bvh2::leaf_collapser::collapse;
use obvhs::bvh2::reinsertion::ReinsertionOptimizer;
use obvhs::ploc::PlocBuilder;
use obvhs::ray::RayHit;

/// In `f64`, so that the reference needs no bias to speak of, even kilometres out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub origin: DVec3,
    pub direction: DVec3,
}

impl Ray {
    /// From one point toward another, and how far that is.
    pub fn between(origin: DVec3, end: DVec3) -> (Self, f64) {
        let (direction, length) = (end - origin).normalize_and_length();
        (Self { origin, direction }, length)
    }

    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// Where it meets the plane of `corner` and two `edges`: its distance, and how far along each
    /// edge (Möller and Trumbore, 1997).
    pub fn meet(&self, corner: DVec3, edges: [DVec3; 2]) -> Option<(f64, [f64; 2])> {
        let across = self.direction.cross(edges[1]);
        let scale = edges[0].dot(across).recip();
        let offset = self.origin - corner;
        let along = offset.cross(edges[0]);
        let distance = edges[1].dot(along) * scale;
        let place = [offset.dot(across) * scale, self.direction.dot(along) * scale];
        (distance > 0.0 && distance.is_finite()).then_some((distance, place))
    }
}

/// Things in a hierarchy of boxes.
pub(crate) struct Bvh<T> {
    /// In the hierarchy's order.
    items: Vec<T>,
    hierarchy: Bvh2,
}

impl<T: Clone> Bvh<T> {
    pub fn new<const N: usize>(items: Vec<T>, corners_of: impl Fn(&T) -> [DVec3; N]) -> Self {
        let bounds = |item| {
            let corners = corners_of(item);
            let least = corners.into_iter().fold(DVec3::INFINITY, DVec3::min);
            let most = corners.into_iter().fold(DVec3::NEG_INFINITY, DVec3::max);
            // The hierarchy is walked in `f32`.
            let slack = 1e-4 + 1e-6 * least.abs().max(most.abs()).max_element();
            let [least, most] =
                [least - slack, most + slack].map(|corner| corner.as_vec3().to_array());
            obvhs::aabb::Aabb::new(least.into(), most.into())
        };
        let bounds: Vec<_> = items.iter().map(bounds).collect();
        let hierarchy = build(&bounds);
        let order = hierarchy.primitive_indices.iter();
        Self { items: order.map(|&index| items[index as usize].clone()).collect(), hierarchy }
    }

    /// The hit of least distance, as `hit` reports them.
    pub fn nearest<'a, Hit>(
        &'a self,
        ray: Ray,
        hit: impl Fn(&'a T) -> Option<(f64, Hit)>,
    ) -> Option<(f64, Hit)> {
        let mut nearest: Option<(f64, Hit)> = None;
        self.hierarchy.ray_traverse(narrow(ray, f64::INFINITY), &mut RayHit::none(), |_, index| {
            if let Some(found) = hit(&self.items[index])
                && nearest.as_ref().is_none_or(|best| found.0 < best.0)
            {
                nearest = Some(found);
            }
            // Generous, so that rounding never prunes a tie.
            nearest.as_ref().map_or(f32::INFINITY, |best| best.0 as f32 * 1.001 + 0.01)
        });
        nearest
    }

    /// Whether `stops` is true of anything that may lie along the first `reach` metres of the ray.
    pub fn any<'a>(&'a self, ray: Ray, reach: f64, mut stops: impl FnMut(&'a T) -> bool) -> bool {
        let distance = |_: &_, index: usize| {
            if stops(&self.items[index]) { 0.0 } else { f32::INFINITY }
        };
        !self.items.is_empty() && !self.hierarchy.ray_traverse_miss(narrow(ray, reach), distance)
    }
}

/// The library's own `build_bvh2` reads the clock, which panics in a browser.
fn build(bounds: &[obvhs::aabb::Aabb]) -> Bvh2 {
    let fast = BvhBuildParams::fast_build();
    let mut hierarchy = PlocBuilder::with_capacity(bounds.len()).build(
        fast.ploc_search_distance,
        bounds,
        (0..bounds.len() as u32).collect(),
        fast.sort_precision,
        fast.search_depth_threshold,
    );
    ReinsertionOptimizer::default().run(&mut hierarchy, fast.reinsertion_batch_ratio, None);
    let (most_in_leaf, step_cost) = (fast.max_prims_per_leaf, fast.collapse_traversal_cost);
    collapse(&mut hierarchy, most_in_leaf, step_cost);
    hierarchy
}

fn narrow(ray: Ray, reach: f64) -> obvhs::ray::Ray {
    let [origin, direction] = [ray.origin, ray.direction].map(|vector| vector.as_vec3().to_array());
    obvhs::ray::Ray::new(origin.into(), direction.into(), 0.0, reach.max(0.0) as f32 + 0.01)
}
