//! A model with its clip and hidden nodes chosen, ready to be posed.

use std::sync::Arc;

use glam::{Affine3A, Mat4, Vec3};
use standee::Aabb;
use standee_pose::{Cast, Finish, Geometry, Light, Material, Vertex};

use super::{Clip, Model, Property, deform::deform};
use crate::{error::Cause, geometry::vertex_bounds};

/// A model with its clip and hidden nodes chosen. Meshes that look alike share one.
#[derive(Debug)]
pub(crate) struct Figure {
    model: Arc<Model>,
    clip: Option<usize>,
    /// Where each of a stance's pieces comes from.
    sources: Vec<Source>,
    /// The visible nodes that hold a light.
    lamps: Vec<usize>,
    /// The stance at time zero. Later ones share its still pieces.
    first: Arc<Stance>,
    animated: bool,
}

/// The nodes of a model that cast or receive otherwise than the rest, each with its children.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeRules {
    /// They are left out.
    pub hidden: Vec<String>,
    /// They cast nothing.
    pub no_cast: Vec<String>,
    /// They cast, but aren't drawn.
    pub only_cast: Vec<String>,
    /// They don't cast on one another or, if they aren't drawn, on any of their own model.
    pub no_self_cast: Vec<String>,
    /// They cast on their own model alone.
    pub only_self_cast: Vec<String>,
    /// No shadow falls on them.
    pub no_receive: Vec<String>,
}

/// A figure at one instant, in the model's space.
#[derive(Debug, Default)]
pub(crate) struct Stance {
    pub pieces: Vec<Piece>,
    pub model_from_nodes: Vec<Affine3A>,
}

/// A posed primitive.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub geometry: Arc<Geometry>,
    pub material: Arc<Material>,
    pub finish: Finish,
    pub deformed: Option<Arc<[Vertex]>>,
    pub model_from_local: Affine3A,
    local_bounds: Aabb,
    /// Whether the clip moves or deforms it.
    pub moves: bool,
}

/// A primitive as one node shows it. It makes a piece for each of the node's instances.
#[derive(Debug)]
struct Source {
    node: usize,
    mesh: usize,
    primitive: usize,
    finish: Finish,
    /// The skin, if the primitive has joints for it.
    skin: Option<usize>,
    /// Whether the clip changes its vertices.
    deforms: bool,
    /// Whether the clip changes it at all.
    moves: bool,
}

impl Figure {
    /// A figure of one still piece.
    pub fn still(
        geometry: Arc<Geometry>,
        material: Arc<Material>,
        model_from_local: Affine3A,
    ) -> Self {
        let local_bounds = vertex_bounds(&geometry.vertices);
        let piece = Piece {
            geometry,
            material,
            finish: Finish::default(),
            deformed: None,
            model_from_local,
            local_bounds,
            moves: false,
        };
        Self {
            model: Arc::default(),
            clip: None,
            sources: Vec::new(),
            lamps: Vec::new(),
            first: Arc::new(Stance { pieces: vec![piece], model_from_nodes: Vec::new() }),
            animated: false,
        }
    }

    pub fn new(model: Arc<Model>, clip: Option<usize>, rules: &NodeRules) -> Result<Self, Cause> {
        let nodes = &model.nodes;
        let (left_out, no_receive) = (model.under(&rules.hidden), model.under(&rules.no_receive));
        let [no_cast, only_cast, no_self_cast, only_self_cast] =
            [&rules.no_cast, &rules.only_cast, &rules.no_self_cast, &rules.only_self_cast]
                .map(|names| model.under(names));
        let cast_of = |node: usize| match (only_cast[node], no_self_cast[node]) {
            _ if no_cast[node] => Cast::No,
            (true, true) => Cast::OnlyOnOthers,
            (true, false) => Cast::Only,
            (false, true) => Cast::NotOnSelf,
            _ if only_self_cast[node] => Cast::OnSelf,
            _ => Cast::Yes,
        };
        let visible = || (0..nodes.len()).filter(|&node| nodes[node].in_scene && !left_out[node]);

        let (mut carried, mut morphed) = (vec![false; nodes.len()], vec![false; nodes.len()]);
        let channels = clip.iter().flat_map(|&clip| &model.clips[clip].channels);
        for channel in channels.filter(|channel| channel.varies()) {
            let changed =
                if channel.property == Property::Weights { &mut morphed } else { &mut carried };
            changed[channel.node] = true;
        }
        let carried = model.inherit(carried);

        let mut sources = Vec::new();
        for (node, mesh) in visible().filter_map(|node| Some((node, nodes[node].mesh?))) {
            for (index, primitive) in model.meshes[mesh].iter().enumerate() {
                let skin = nodes[node].skin.filter(|_| !primitive.influences.is_empty());
                let bends = skin
                    .is_some_and(|skin| model.skins[skin].iter().any(|joint| carried[joint.node]));
                let deforms = bends || (morphed[node] && !primitive.targets.is_empty());
                let moves = deforms || (skin.is_none() && carried[node]);
                sources.push(Source {
                    node,
                    mesh,
                    primitive: index,
                    finish: Finish {
                        cast: cast_of(node),
                        receives: primitive.finish.receives && !no_receive[node],
                        ..primitive.finish.clone()
                    },
                    skin,
                    deforms,
                    moves,
                });
            }
        }
        let lamps = visible().filter(|&node| nodes[node].light.is_some()).collect();
        let animated = carried.contains(&true) || morphed.contains(&true);
        let mut figure = Self { model, clip, sources, lamps, first: Arc::default(), animated };
        figure.first = Arc::new(figure.pose(0.0));
        if !figure.first.pieces.iter().all(Piece::is_finite) {
            return Err("its transforms carry vertices to infinity".into());
        }
        Ok(figure)
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Whether stances differ from one time to another.
    pub fn is_animated(&self) -> bool {
        self.animated
    }

    pub fn first_stance(&self) -> &Arc<Stance> {
        &self.first
    }

    pub fn light_count(&self) -> usize {
        self.lamps.len()
    }

    /// The model's lights, in the world.
    pub fn lights(
        &self,
        stance: &Stance,
        world_from_model: Affine3A,
    ) -> impl Iterator<Item = Light> {
        self.lamps.iter().filter_map(move |&node| {
            let world_from_node = world_from_model * stance.model_from_nodes[node];
            let mut light = self.model.nodes[node].light.clone()?;
            light.position = world_from_node.translation.into();
            if let Some(cone) = &mut light.cone {
                cone.direction =
                    world_from_node.transform_vector3(cone.direction).normalize_or(Vec3::NEG_Y);
            }
            Some(light)
        })
    }

    /// Deforms only what the clip deforms, once there is a first stance to share the rest with.
    pub fn pose(&self, seconds: f32) -> Stance {
        let clip = self.clip.map(|clip| &self.model.clips[clip]);
        let (model_from_nodes, weights) = pose_nodes(&self.model, clip, seconds);
        let mut pieces = Vec::with_capacity(self.first.pieces.len());
        for source in &self.sources {
            let instances = &self.model.nodes[source.node].node_from_instances;
            let mut piece = match self.first.pieces.get(pieces.len()) {
                _ if instances.is_empty() => continue,
                Some(first) if !source.deforms => first.clone(),
                _ => self.deform_piece(source, &model_from_nodes, &weights[source.node]),
            };
            // Joints alone place a skinned mesh.
            let model_from_mesh = match source.skin {
                Some(skin) => self.skin_space(skin, &model_from_nodes),
                None => model_from_nodes[source.node],
            };
            for &node_from_instance in instances {
                piece.model_from_local = model_from_mesh * node_from_instance;
                pieces.push(piece.clone());
            }
        }
        Stance { pieces, model_from_nodes }
    }

    fn deform_piece(
        &self,
        source: &Source,
        model_from_nodes: &[Affine3A],
        weights: &[f32],
    ) -> Piece {
        let primitive = &self.model.meshes[source.mesh][source.primitive];
        let local_from_bind: Option<Vec<_>> = source.skin.map(|skin| {
            let local_from_model = self.skin_space(skin, model_from_nodes).inverse();
            let joints = self.model.skins[skin].iter();
            joints
                .map(|joint| {
                    local_from_model * model_from_nodes[joint.node] * joint.joint_from_mesh
                })
                .map(|matrix| Mat4::from(matrix).to_cols_array_2d())
                .collect()
        });
        let morphed = !primitive.targets.is_empty() && weights.iter().any(|&weight| weight != 0.0);
        let deformed = (source.deforms || morphed || local_from_bind.is_some())
            .then(|| deform(primitive, weights, local_from_bind.as_deref()));
        let vertices = deformed.as_deref().unwrap_or(&primitive.geometry.vertices);
        Piece {
            geometry: primitive.geometry.clone(),
            material: primitive.material.clone(),
            finish: source.finish.clone(),
            local_bounds: vertex_bounds(vertices),
            deformed,
            model_from_local: Affine3A::IDENTITY,
            moves: source.moves,
        }
    }

    /// Takes skinned vertices to the model's space. It mirrors if the skeleton does, which tells a renderer the winding.
    fn skin_space(&self, skin: usize, model_from_nodes: &[Affine3A]) -> Affine3A {
        let root = self.model.skins[skin].first();
        let model_from_bind =
            root.map(|joint| model_from_nodes[joint.node] * joint.joint_from_mesh);
        if model_from_bind.is_some_and(|matrix| matrix.matrix3.determinant() < 0.0) {
            Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0))
        } else {
            Affine3A::IDENTITY
        }
    }
}

impl Piece {
    fn is_finite(&self) -> bool {
        // Bounds pass over NaN, so look at the vertices too.
        let mut deformed = self.deformed.as_deref().unwrap_or_default().iter();
        self.loose_bounds(self.model_from_local).is_valid()
            && deformed.all(|vertex| Vec3::from(vertex.position).is_finite())
    }

    /// Holds the posed vertices, without visiting them.
    pub fn loose_bounds(&self, space_from_local: Affine3A) -> Aabb {
        self.local_bounds.transformed(&Mat4::from(space_from_local).to_cols_array_2d())
    }
}

impl Stance {
    /// The posed vertices, in the world.
    pub fn points(&self, world_from_model: Affine3A) -> impl Iterator<Item = Vec3> + Clone {
        self.pieces.iter().flat_map(move |piece| {
            let world_from_local = world_from_model * piece.model_from_local;
            let vertices = piece.deformed.as_deref().unwrap_or(&piece.geometry.vertices);
            vertices
                .iter()
                .map(move |vertex| world_from_local.transform_point3(vertex.position.into()))
        })
    }
}

/// Each node's place in the model, and its morph weights.
fn pose_nodes(model: &Model, clip: Option<&Clip>, seconds: f32) -> (Vec<Affine3A>, Vec<Vec<f32>>) {
    let mut transforms = vec![None; model.nodes.len()];
    let mut weights: Vec<_> = model.nodes.iter().map(|node| node.weights.clone()).collect();
    if let Some(clip) = clip {
        for channel in &clip.channels {
            let mut transform = transforms[channel.node].unwrap_or(model.nodes[channel.node].rest);
            channel.apply(clip.looped(seconds), &mut transform, &mut weights[channel.node]);
            if channel.property != Property::Weights {
                transforms[channel.node] = Some(transform);
            }
        }
    }
    let mut model_from_nodes = vec![Affine3A::IDENTITY; model.nodes.len()];
    for &index in &model.parents_first {
        let node = &model.nodes[index];
        let parent_from_node =
            transforms[index].map_or(node.parent_from_node, |transform| transform.matrix());
        let model_from_parent =
            node.parent.map_or(Affine3A::IDENTITY, |parent| model_from_nodes[parent]);
        model_from_nodes[index] = model_from_parent * parent_from_node;
    }
    (model_from_nodes, weights)
}
