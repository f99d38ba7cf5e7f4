//! A model's nodes, meshes, skins and clips. Its loader has checked every index.

use std::sync::Arc;

use glam::Affine3A;
use standee_pose::{Finish, Geometry, Light, Material};

use super::{clip::Clip, transform::Transform};

#[derive(Debug, Default)]
pub(crate) struct Model {
    pub nodes: Vec<Node>,
    /// Every node's index, each after its parent's.
    pub parents_first: Vec<usize>,
    pub meshes: Vec<Vec<Primitive>>,
    pub skins: Vec<Vec<Joint>>,
    pub clips: Vec<Clip>,
    /// Whether its front is toward −Z, as in VRM before version 1.
    pub faces_away: bool,
}

impl Model {
    /// For each node, whether it has one of these names or is under one that has.
    pub fn under(&self, names: &[String]) -> Vec<bool> {
        let named = self.nodes.iter().map(|node| names.contains(&node.name));
        self.inherit(named.collect())
    }

    /// Whether a node of this name has a mesh, or one under it has.
    pub fn holds_mesh(&self, name: &String) -> bool {
        let mut nodes = self.under(std::slice::from_ref(name)).into_iter().zip(&self.nodes);
        nodes.any(|(is_under, node)| is_under && node.mesh.is_some())
    }

    /// Passes each node's flag on to all that are under it.
    pub(super) fn inherit(&self, mut flags: Vec<bool>) -> Vec<bool> {
        for &node in &self.parents_first {
            flags[node] |= self.nodes[node].parent.is_some_and(|parent| flags[parent]);
        }
        flags
    }
}

#[derive(Debug)]
pub(crate) struct Node {
    pub name: String,
    pub parent: Option<usize>,
    /// Nodes outside the file's default scene can still be joints.
    pub in_scene: bool,
    /// What a clip starts from.
    pub rest: Transform,
    /// At rest. Unlike `rest`, it can shear.
    pub parent_from_node: Affine3A,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    /// At rest, one for each of the mesh's morph targets.
    pub weights: Vec<f32>,
    /// Where copies of the mesh stand.
    pub node_from_instances: Vec<Affine3A>,
    /// In the node's space.
    pub light: Option<Light>,
}

#[derive(Debug)]
pub(crate) struct Joint {
    pub node: usize,
    pub joint_from_mesh: Affine3A,
}

/// Triangles of one material, and what can deform them.
#[derive(Clone, Debug)]
pub(crate) struct Primitive {
    pub geometry: Arc<Geometry>,
    pub material: Arc<Material>,
    pub finish: Finish,
    pub influences: Vec<Influences>,
    pub targets: Vec<MorphTarget>,
    /// Whether the normals are the triangles' own, each three vertices in turn being one.
    pub flat: bool,
}

/// Four of the joints that move each vertex. Over all its sets, a vertex's weights sum to 1 or 0.
#[derive(Clone, Debug)]
pub(crate) struct Influences {
    pub joints: Vec<[u32; 4]>,
    pub weights: Vec<[f32; 4]>,
}

/// What full weight adds to each vertex. Either list may be empty.
#[derive(Clone, Debug)]
pub(crate) struct MorphTarget {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
}
