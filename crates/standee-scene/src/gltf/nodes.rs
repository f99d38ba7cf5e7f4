//! Reads glTF's node tree, with its instances, skins and lights.

use std::f32::consts::FRAC_PI_4;

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use standee_pose::{Cone, Light};

use super::{
    accessor::Accessors,
    schema::{self, Attributes, Document, item},
};
use crate::{
    error::Cause,
    limits,
    model::{Joint, Node, Transform},
};

/// The illuminance of a sun of intensity 1: what Blender exports for a sun of strength 1.
const LUX_PER_UNIT: f32 = 683.0;
/// A light with no range ends where it gives this little.
const FAINTEST_LIGHT: f32 = 0.01;
/// A spot's rim stays short of a quarter turn.
const WIDEST_CONE: f32 = 89.0 * std::f32::consts::PI / 180.0;

/// The nodes in the file's order, and their indices with parents first.
pub(super) fn load(
    document: &Document,
    accessors: &mut Accessors,
) -> Result<(Vec<Node>, Vec<usize>), Cause> {
    let mut nodes = Vec::new();
    for (index, source) in document.nodes.iter().enumerate() {
        nodes.push(
            node(source, document, accessors).map_err(|cause| format!("node {index}: {cause}"))?,
        );
    }
    let parents_first = link(document, &mut nodes)?;

    let scene = document.scene.or((!document.scenes.is_empty()).then_some(0));
    if let Some(scene) = scene {
        for &root in &item(&document.scenes, scene, "scene")?.nodes {
            item(&nodes, root, "node")?;
            nodes[root].in_scene = true;
        }
    }
    for &index in &parents_first {
        // A file with no scene shows everything.
        nodes[index].in_scene |=
            nodes[index].parent.map_or(scene.is_none(), |parent| nodes[parent].in_scene);
    }
    Ok((nodes, parents_first))
}

/// Sets each node's parent, and returns the nodes' indices with parents first.
fn link(document: &Document, nodes: &mut [Node]) -> Result<Vec<usize>, Cause> {
    for (parent, source) in document.nodes.iter().enumerate() {
        for &child in &source.children {
            if item(nodes, child, "node")?.parent.is_some() {
                return Err(format!("node {child} has two parents, or is in a cycle"));
            }
            nodes[child].parent = Some(parent);
        }
    }
    let mut level: Vec<usize> =
        (0..nodes.len()).filter(|&index| nodes[index].parent.is_none()).collect();
    let mut parents_first = Vec::new();
    let mut depth = 0;
    while !level.is_empty() {
        depth += 1;
        limits::NODE_DEPTH.check(depth)?;
        parents_first.extend(&level);
        level = level.iter().flat_map(|&index| &document.nodes[index].children).copied().collect();
    }
    if parents_first.len() < nodes.len() {
        return Err("its nodes form a cycle".into());
    }
    Ok(parents_first)
}

fn node(
    source: &schema::Node,
    document: &Document,
    accessors: &mut Accessors,
) -> Result<Node, Cause> {
    let rest = transform(source.translation, source.rotation, source.scale);
    let matrix = source.matrix.map(|columns| Affine3A::from_mat4(Mat4::from_cols_array(&columns)));
    let parent_from_node = matrix.unwrap_or_else(|| rest.matrix());
    if !parent_from_node.is_finite() {
        return Err("its transform is infinite".into());
    }
    let mut weights = Vec::new();
    if let Some(mesh) = source.mesh {
        let mesh = item(&document.meshes, mesh, "mesh")?;
        let targets =
            mesh.primitives.iter().map(|primitive| primitive.targets.len()).max().unwrap_or(0);
        accessors.reserve(targets)?;
        weights.extend(source.weights.as_ref().unwrap_or(&mesh.weights).iter().take(targets));
        weights.resize(targets, 0.0);
    }
    if let Some(skin) = source.skin {
        item(&document.skins, skin, "skin")?;
    }
    Ok(Node {
        name: source.name.clone(),
        parent: None,
        in_scene: false,
        rest: matrix.map_or(rest, Transform::from_matrix),
        parent_from_node,
        mesh: source.mesh,
        skin: source.skin,
        weights,
        node_from_instances: match &source.extensions.instancing {
            Some(instancing) => instances(&instancing.attributes, accessors)?,
            None => vec![Affine3A::IDENTITY],
        },
        light: match &source.extensions.punctual {
            Some(reference) => {
                light(item(&document.extensions.punctual.lights, reference.light, "light")?)?
            }
            None => None,
        },
    })
}

fn transform(
    translation: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    scale: Option<[f32; 3]>,
) -> Transform {
    Transform {
        translation: translation.map_or(Vec3::ZERO, Vec3::from),
        rotation: rotation
            .map_or(Quat::IDENTITY, |xyzw| crate::model::unit_rotation(Vec4::from(xyzw))),
        scale: scale.map_or(Vec3::ONE, Vec3::from),
    }
}

fn instances(attributes: &Attributes, accessors: &mut Accessors) -> Result<Vec<Affine3A>, Cause> {
    let mut count = 0;
    for &accessor in attributes.values() {
        count = count.max(accessors.describe(accessor)?.count);
    }
    limits::PARTS.check(count)?;
    accessors.reserve(count * size_of::<Affine3A>() / size_of::<f32>())?;
    let accessor = |name: &str| attributes.get(name).copied();
    let translations =
        accessor("TRANSLATION").map_or(Ok(Vec::new()), |index| accessors.floats(index))?;
    let rotations = accessor("ROTATION").map_or(Ok(Vec::new()), |index| accessors.floats(index))?;
    let scales = accessor("SCALE").map_or(Ok(Vec::new()), |index| accessors.floats(index))?;
    let instance = |i: usize| {
        transform(translations.get(i).copied(), rotations.get(i).copied(), scales.get(i).copied())
    };
    Ok((0..count).map(|i| instance(i).matrix()).collect())
}

/// In its node's space. `None` for a directional light: the scene has its own sun.
fn light(source: &schema::Light) -> Result<Option<Light>, Cause> {
    let cone = match source.kind.as_str() {
        "point" => None,
        "spot" => Some(Cone {
            direction: Vec3::NEG_Z,
            angle: source.spot.outer_cone_angle.unwrap_or(FRAC_PI_4).clamp(0.01, WIDEST_CONE),
        }),
        _ => return Ok(None),
    };
    let color =
        source.color.map_or(Vec3::ONE, Vec3::from) * source.intensity.unwrap_or(1.0) / LUX_PER_UNIT;
    let range = source.range.unwrap_or((color.max_element() / FAINTEST_LIGHT).sqrt());
    if !color.is_finite() || color.min_element() < 0.0 || !range.is_finite() {
        return Err("its light is negative or infinite".into());
    }
    Ok((range > 0.0).then_some(Light {
        position: Vec3::ZERO,
        color,
        range,
        radius: 0.0,
        cone,
        shadow: false,
        ignored: Vec::new(),
    }))
}

pub(super) fn skin(
    source: &schema::Skin,
    nodes: &[Node],
    accessors: &mut Accessors,
) -> Result<Vec<Joint>, Cause> {
    let matrices =
        source.inverse_bind_matrices.map(|index| accessors.floats::<16>(index)).transpose()?;
    let joint = |(index, &node): (usize, &usize)| {
        item(nodes, node, "node")?;
        let joint_from_mesh = match &matrices {
            Some(matrices) => Mat4::from_cols_array(item(matrices, index, "inverse bind matrix")?),
            None => Mat4::IDENTITY,
        };
        Ok(Joint { node, joint_from_mesh: Affine3A::from_mat4(joint_from_mesh) })
    };
    source.joints.iter().enumerate().map(joint).collect()
}
