//! A tree of boxes, for meshes and for their triangles.

use glam::Vec3;

use crate::Aabb;

const LEAF_ITEMS: usize = 4;

/// Each node holds half of its parent's items, and node `n` has the children `2n + 1` and `2n + 2`.
#[derive(Debug)]
pub(super) struct Tree<T> {
    nodes: Vec<Aabb>,
    items: Vec<T>,
}

impl<T> Default for Tree<T> {
    fn default() -> Self {
        Self { nodes: Vec::new(), items: Vec::new() }
    }
}

impl<T> Tree<T> {
    pub fn new(items: impl Iterator<Item = (Aabb, T)>) -> Self {
        let mut items: Vec<_> = items.collect();
        let leaf_count = items.len().div_ceil(LEAF_ITEMS).next_power_of_two();
        let mut nodes = vec![Aabb::EMPTY; 2 * leaf_count - 1];
        split(&mut nodes, 0, &mut items);
        Self { nodes, items: items.into_iter().map(|(_, item)| item).collect() }
    }

    /// Visits the items of each leaf whose box, and those around it, `may_hold` what is sought.
    pub fn visit(&self, may_hold: &impl Fn(&Aabb) -> bool, visit: &mut impl FnMut(&T)) {
        if !self.items.is_empty() {
            self.visit_node(0, &self.items, may_hold, visit);
        }
    }

    fn visit_node(
        &self,
        node: usize,
        items: &[T],
        may_hold: &impl Fn(&Aabb) -> bool,
        visit: &mut impl FnMut(&T),
    ) {
        if !may_hold(&self.nodes[node]) {
            return;
        }
        if items.len() <= LEAF_ITEMS {
            return items.iter().for_each(visit);
        }
        let (first, second) = items.split_at(items.len() / 2);
        self.visit_node(2 * node + 1, first, may_hold, visit);
        self.visit_node(2 * node + 2, second, may_hold, visit);
    }
}

fn split<T>(nodes: &mut [Aabb], node: usize, items: &mut [(Aabb, T)]) {
    nodes[node] = items.iter().fold(Aabb::EMPTY, |all, (bounds, _)| all.union(*bounds));
    if items.len() > LEAF_ITEMS {
        let (axis, middle) = (Vec3::from(nodes[node].half_size()).max_position(), items.len() / 2);
        let place = |(bounds, _): &(Aabb, T)| bounds.min[axis] + bounds.max[axis];
        items.select_nth_unstable_by(middle, |a, b| place(a).total_cmp(&place(b)));
        let (first, second) = items.split_at_mut(middle);
        split(nodes, 2 * node + 1, first);
        split(nodes, 2 * node + 2, second);
    }
}
