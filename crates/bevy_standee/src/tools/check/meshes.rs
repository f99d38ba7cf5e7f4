//! A snapshot's mesh as the tracer's triangles, posed and in the world.

use std::sync::Arc;

use bevy::image::{ImageAddressMode, ImageFilterMode, ImageSampler};
use bevy::math::Affine2;
use bevy::mesh::{UvChannel, VertexAttributeValues};
use bevy::prelude::*;
use bevy::render::render_resource::Face;
use image::RgbaImage;
use standee_pose::{Finish, Geometry, Material, Texture, Vertex, Wrap};

use super::snapshot::{MeshEntity, Surface};
use crate::meshes::Triangles;

/// Why something can't be traced. It follows the entity's name.
pub(super) type Untraceable = &'static str;

pub(super) const UNREADABLE_IMAGE: Untraceable =
    "has an image that is compressed, or that only the GPU has";

/// `pixels_of` reads an image, if it can.
pub(super) fn material_of(
    own: &MeshEntity,
    pixels_of: impl FnOnce(&Arc<Image>) -> Option<Arc<RgbaImage>>,
) -> Result<(Material, Finish), Untraceable> {
    let (mut material, mut finish) = (Material::default(), Finish::default());
    (finish.cast, finish.receives) = (own.cast, own.receives);
    material.double_sided = cull_mode(own).is_none();
    let is_shell = cull_mode(own) == Some(Face::Front) && own.world_from_local.determinant() > 0.0;
    finish.casts_from_behind = own.card.map(|_| true).or(is_shell.then_some(false));
    match &own.surface {
        Surface::Custom(custom) if custom.moves_vertices => {
            return Err("has a custom vertex shader");
        }
        Surface::Custom(custom) if !custom.is_opaque => {
            return Err("has a custom material that isn't opaque");
        }
        Surface::Custom(_) => (),
        Surface::Standard(standard, mask) => {
            material.alpha_cutoff = match standard.alpha_mode {
                AlphaMode::Opaque => None,
                AlphaMode::Mask(cutoff) => Some(cutoff),
                AlphaMode::Blend | AlphaMode::Premultiplied | AlphaMode::AlphaToCoverage => {
                    Some(0.5)
                }
                _ => return Err("adds to or multiplies what is behind it"),
            };
            finish.blends =
                matches!(standard.alpha_mode, AlphaMode::Blend | AlphaMode::Premultiplied);
            material.unlit = standard.unlit;
            finish.receives &= !standard.unlit;
            material.color[3] = standard.base_color.alpha();
            if let Some(mask) = mask {
                material.texture =
                    Some(texture(pixels_of(mask).ok_or(UNREADABLE_IMAGE)?, &mask.sampler));
            }
        }
    }
    Ok((material, finish))
}

fn cull_mode(own: &MeshEntity) -> Option<Face> {
    match &own.surface {
        Surface::Standard(standard, _) => standard.cull_mode,
        Surface::Custom(custom) => custom.cull_mode,
    }
}

fn texture(image: Arc<RgbaImage>, sampler: &ImageSampler) -> Texture {
    let ImageSampler::Descriptor(own) = sampler else {
        return Texture { image, wrap: [Wrap::Clamp; 2], nearest: false };
    };
    let wrap = [own.address_mode_u, own.address_mode_v].map(|mode| match mode {
        ImageAddressMode::Repeat => Wrap::Repeat,
        ImageAddressMode::MirrorRepeat => Wrap::Mirror,
        _ => Wrap::Clamp,
    });
    Texture { image, wrap, nearest: own.mag_filter == ImageFilterMode::Nearest }
}

/// The values of one of a mesh's attributes, or none if it lacks them in that format.
macro_rules! attribute {
    ($mesh:expr, $id:expr, $format:ident) => {
        match $mesh.try_attribute($id) {
            Ok(VertexAttributeValues::$format(values)) => values.as_slice(),
            _ => &[],
        }
    };
}

pub(super) fn world_geometry(own: &MeshEntity) -> Result<Geometry, Untraceable> {
    let mesh = &*own.mesh;
    let triangles = Triangles::of(mesh).ok_or("has no triangles that the CPU can read")?;
    let (uv_id, texture_from_uv) = match &own.surface {
        Surface::Standard(own, _) if own.base_color_channel == UvChannel::Uv1 => {
            (Mesh::ATTRIBUTE_UV_1, own.uv_transform)
        }
        Surface::Standard(own, _) => (Mesh::ATTRIBUTE_UV_0, own.uv_transform),
        Surface::Custom(_) => (Mesh::ATTRIBUTE_UV_0, Affine2::IDENTITY),
    };
    let (normals, uvs) =
        (attribute!(mesh, Mesh::ATTRIBUTE_NORMAL, Float32x3), attribute!(mesh, uv_id, Float32x2));
    let colors = attribute!(mesh, Mesh::ATTRIBUTE_COLOR, Float32x4);
    let joints = attribute!(mesh, Mesh::ATTRIBUTE_JOINT_INDEX, Uint16x4);
    let weights = attribute!(mesh, Mesh::ATTRIBUTE_JOINT_WEIGHT, Float32x4);
    let count = triangles.positions.len();
    if normals.len() < count {
        return Err("has no normals that the CPU can read");
    }
    let targets = mesh.try_morph_targets().map_or(&[][..], Vec::as_slice);
    let joint_matrices = own.world_from_joints.iter();
    let world_from_bind: Vec<_> = joint_matrices.map(Mat4::to_cols_array_2d).collect();
    let normal_matrix = Mat3::from_mat4(own.world_from_local).inverse().transpose();
    let skinned = |index: usize, position: Vec3, normal: Vec3| {
        let joints = joints.get(index)?.map(usize::from);
        let influences = joints.into_iter().zip(*weights.get(index)?);
        standee::skin_vertex(position.into(), normal.into(), influences, &world_from_bind)
    };
    let vertex = |index: usize| {
        let (mut position, mut normal) =
            (Vec3::from(triangles.positions[index]), Vec3::from(normals[index]));
        for (target, &weight) in targets.iter().skip(index).step_by(count).zip(&own.morph_weights) {
            (position, normal) =
                (position + weight * target.position, normal + weight * target.normal);
        }
        let (position, normal) = match skinned(index, position, normal) {
            Some(skinned) => (Vec3::from(skinned.position), Vec3::from(skinned.normal)),
            None => (own.world_from_local.transform_point3(position), normal_matrix * normal),
        };
        let uv = uvs.get(index).copied().unwrap_or_default();
        Vertex {
            position: position.into(),
            normal: normal.normalize_or(Vec3::Y).into(),
            uv: texture_from_uv.transform_point2(uv.into()).into(),
            color: colors.get(index).copied().unwrap_or([1.0; 4]),
        }
    };
    let vertices: Vec<_> = (0..count).map(vertex).collect();
    let is_finite = |corners: &[usize; 3]| {
        corners.iter().all(|&own| Vec3::from(vertices[own].position).is_finite())
    };
    let whole = (0..triangles.count()).filter_map(|one| triangles.vertices(one)).filter(is_finite);
    let mut indices: Vec<_> = whole.flatten().map(|index| index as u32).collect();
    if cull_mode(own) == Some(Face::Front) {
        indices.reverse();
    }
    Ok(Geometry { vertices, indices })
}
