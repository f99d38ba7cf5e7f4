//! Shapes and models.

use std::f32::consts::FRAC_PI_2;

use glam::{EulerRot, Quat, Vec3};
use standee::Billboard;
use standee_scene::{Cast, MeshObject, MeshSource, NodeRules, Scene, Shape};

use super::objects::{Kind, Object, keys_if, name, unique_shadow};
use super::syntax::{asset_path, color, field_if, list, literal, turn_and_scale, unless_default};

pub fn objects(scene: &Scene, seconds: f32) -> Vec<Object> {
    let meshes = scene.meshes.iter().enumerate();
    meshes.map(|(index, mesh)| object(index, mesh, seconds)).collect()
}

fn object(index: usize, mesh: &MeshObject, seconds: f32) -> Object {
    let (position, yaw) = mesh.place(seconds);
    let heading = match mesh.billboard {
        None | Some(Billboard::Fixed) => Quat::from_rotation_y(yaw),
        Some(Billboard::Flat) => Quat::from_euler(EulerRot::YXZ, yaw, -FRAC_PI_2, 0.0),
        Some(_) => Quat::IDENTITY,
    };
    let [x, y, z] = mesh.rotation.to_array().map(f32::to_radians);
    let rotation = Quat::from_euler(EulerRot::ZYX, z, y, x);
    let (art, scale) = art(mesh);

    let mut components = Vec::from_iter(name(&mesh.name, &format!("mesh {index}")));
    let mut placed = turn_and_scale(heading * rotation, scale);
    if mesh.billboard.is_some() && mesh.rotation != Vec3::ZERO {
        // The card's own entity must lie in its XY plane.
        let turned = format!("Transform::IDENTITY{}", turn_and_scale(rotation, scale));
        components.push(list("children![(", &[art, vec![turned]].concat(), ")]"));
        placed = turn_and_scale(heading, Vec3::ONE);
    } else {
        components.extend(art);
    }
    components.extend(mesh.billboard.map(|billboard| {
        let caster = mesh.caster;
        format!("MeshStandee {{ billboard: Billboard::{billboard:?}, caster: Caster::{caster:?} }}")
    }));
    components.extend(mesh_shadows(mesh));
    components
        .extend((mesh.seen_opacity < 1.0).then(|| format!("SeenOpacity({:?})", mesh.seen_opacity)));
    let close_up = mesh.unique_shadow.as_ref();
    components
        .extend(close_up.map(|close_up| unique_shadow(close_up, mesh.focus_node_from_model())));
    components.extend((!mesh.visible).then(|| "Visibility::Hidden".into()));
    let kind = Kind { components, turn_and_scale: placed, left_out: left_out(mesh) };
    Object { index, position, kind }
}

/// The components that draw it, and the scale that they need.
fn art(mesh: &MeshObject) -> (Vec<String>, Vec3) {
    match *mesh.source {
        MeshSource::Model { ref path, clip, .. } => {
            let part = |label| format!("assets.load({label}.from_asset({}))", asset_path(path));
            let mut components =
                vec![format!("WorldAssetRoot({})", part("GltfAssetLabel::Scene(0)".into()))];
            let clip = clip.map(|clip| part(format!("GltfAssetLabel::Animation({clip})")));
            components.extend(clip.map(|clip| format!("Clip({clip})")));
            (components, mesh.scale)
        }
        MeshSource::Shape { shape, size, .. } => {
            let Vec3 { x, y, z } = size;
            let (primitive, stretch) = match shape {
                Shape::Box => (format!("Cuboid::new({x:?}, {y:?}, {z:?})"), Vec3::ONE),
                Shape::Plane => {
                    (format!("Plane3d::default().mesh().size({x:?}, {z:?})"), Vec3::ONE)
                }
                Shape::Sphere => (format!("Sphere::new({:?})", x / 2.0), size / x),
            };
            let is_plane = shape == Shape::Plane;
            let fields = [
                Some(format!("base_color: {}", color(mesh.color, 1.0))),
                Some("reflectance: 0.0".into()),
                field_if!(is_plane, double_sided, "true"),
                field_if!(is_plane, cull_mode, "None"),
            ];
            let material = literal("StandardMaterial", fields);
            let components = vec![
                format!("Mesh3d(assets.add({primitive}.into()))"),
                format!("MeshMaterial3d(assets.add({material}))"),
            ];
            // Each shape is its own mirror image, and a mirrored mesh is inside out in Bevy.
            (components, mesh.scale.abs() * stretch)
        }
    }
}

fn mesh_shadows(mesh: &MeshObject) -> Option<String> {
    let rules = match &*mesh.source {
        MeshSource::Model { rules, .. } => rules,
        MeshSource::Shape { .. } => &NodeRules::default(),
    };
    let in_both = rules.only_cast.iter().filter(|name| rules.no_self_cast.contains(name));
    let in_both = Vec::from_iter(in_both.cloned());
    let casts = [
        (&rules.no_cast, Cast::No),
        (&in_both, Cast::OnlyOnOthers),
        (&rules.only_cast, Cast::Only),
        (&rules.no_self_cast, Cast::NotOnSelf),
        (&rules.only_self_cast, Cast::OnSelf),
    ];
    let mut nodes = Vec::new();
    for (names, cast) in casts {
        let names = names.iter().filter(|name| {
            matches!(cast, Cast::No | Cast::OnlyOnOthers) || !in_both.contains(name)
        });
        nodes.extend(names.map(|name| format!("({name:?}.into(), Cast::{cast:?})")));
    }
    let unshaded: Vec<_> = rules.no_receive.iter().map(|name| format!("{name:?}.into()")).collect();
    let fields = [
        field_if!(mesh.cast != Cast::Yes, cast, "Cast::{:?}", mesh.cast),
        field_if!(!mesh.receive, receive, "false"),
        field_if!(!nodes.is_empty(), nodes, "{}", list("vec![", &nodes, "]")),
        field_if!(!unshaded.is_empty(), no_receive, "{}", list("vec![", &unshaded, "]")),
    ];
    unless_default("MeshShadows", fields)
}

fn left_out(mesh: &MeshObject) -> Vec<&'static str> {
    let has_path = ("path", !mesh.path.is_empty());
    match &*mesh.source {
        MeshSource::Shape { texture, .. } => keys_if([has_path, ("texture", texture.is_some())]),
        MeshSource::Model { rules, .. } => keys_if([
            has_path,
            ("color", mesh.color != Vec3::ONE),
            ("hide", !rules.hidden.is_empty()),
            ("blend", !mesh.blend),
        ]),
    }
}
