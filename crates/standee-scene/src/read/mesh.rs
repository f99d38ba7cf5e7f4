//! Reads `[[mesh]]` tables.

use std::sync::Arc;

use glam::Vec3;
use standee_pose::Cast;

use super::{
    close_up,
    document::Content,
    field::{Field, Result, Table},
    keys,
    library::Library,
    source, sprite,
};
use crate::{
    MeshObject, MeshSource,
    model::{Clip, Figure, NodeRules},
    shapes::{Shape, Tessellation},
    sprite::PIXELS_PER_METER,
    words::{BILLBOARDS, CASTS, SHAPES},
};

const LIGHT_GREY: Vec3 = Vec3::splat(0.75);

/// A figure, and what it was made from.
type Made = (Arc<Figure>, MeshSource);

pub(super) fn read(field: Field, index: usize, library: &mut Library) -> Result<MeshObject> {
    let table = field.table(keys::MESH)?;
    let scale = table
        .or("scale", Vec3::ONE, |scale| scale.one_or_each(Field::not_zero).map(Vec3::from_array))?;
    let (figure, source) = match (table.switched_on("file"), table.switched_on("shape")) {
        (Some(file), _) => model(table, file, library)?,
        (None, Some(kind)) => shape(table, kind.word(SHAPES)?, scale, library)?,
        (None, None) => return Err(field.fault("a mesh needs a `shape` or a `file`")),
    };
    let is_plain = table.switched_on("file").or(table.switched_on("texture")).is_none();
    let billboard = table.optional("billboard", |billboard| billboard.word(BILLBOARDS))?;
    if billboard.is_none() {
        table.forbid(&["caster"], "is for a mesh with a `billboard`")?;
    }
    // Walls and roofs no longer need it, but a file may have used it to have a shell cast.
    let cast_backs = table.get("cast_backs").map_or(Ok(false), Field::flag)?;
    Ok(MeshObject {
        name: table
            .optional("name", Field::text)?
            .map_or_else(|| format!("mesh {index}"), str::to_owned),
        position: table.or("position", Vec3::ZERO, Field::vec3)?,
        yaw: table.or("yaw", 0.0, Field::number)?,
        rotation: table.or("rotation", Vec3::ZERO, Field::vec3)?,
        scale,
        color: table.or("color", if is_plain { LIGHT_GREY } else { Vec3::ONE }, Field::color)?,
        visible: table.or("visible", true, Field::flag)?,
        cast: table.or("cast", Cast::Yes, cast)?,
        receive: table.or("receive", true, Field::flag)?,
        seen_opacity: table.or("seen_opacity", 1.0, |field| field.within(0.0..=1.0))?,
        blend: table.or("blend", true, Field::flag)?,
        path: table.optional("path", |path| path.list(Field::vec3))?.unwrap_or_default(),
        speed: table.or("speed", 1.0, Field::not_negative)?,
        unique_shadow: table
            .optional("unique_shadow", |field| close_up::read(field, &figure.model().nodes))?,
        billboard,
        caster: sprite::caster(table, billboard.unwrap_or_default())?,
        source: source.into(),
        figure,
        // A card's caster may show the light its back.
        has_no_shells: billboard.is_some() || cast_backs,
    })
}

fn cast(field: Field) -> Result<Cast> {
    match field.content() {
        Content::Flag(true) => Ok(Cast::Yes),
        Content::Flag(false) => Ok(Cast::No),
        Content::Text(_) => field.word(CASTS),
        _ => Err(field.must_be("true or false, or \"only\"")),
    }
}

fn shape(table: Table, shape: Shape, scale: Vec3, library: &mut Library) -> Result<Made> {
    let for_models = [
        "animation",
        "hide",
        "no_cast",
        "only_cast",
        "no_self_cast",
        "only_self_cast",
        "no_receive",
    ];
    table.forbid(&for_models, "is for a `file`, not a `shape`")?;
    let size = table.or("size", Vec3::ONE, |size| match shape {
        Shape::Plane => size.one_or_each(Field::positive).map(|[x, z]| Vec3::new(x, 1.0, z)),
        Shape::Box | Shape::Sphere => size.one_or_each(Field::positive).map(Vec3::from_array),
    })?;
    let world_size = size * scale.abs();
    let mut tessellation = Tessellation::new(shape, world_size);
    let pixels_per_meter = table.or("pixels_per_meter", PIXELS_PER_METER, Field::positive)?;
    let texture = table.optional("texture", |texture| library.image(texture))?;
    if let Some(image) = &texture {
        tessellation =
            tessellation.textured(world_size * pixels_per_meter, image.dimensions().into());
    }
    let source = MeshSource::Shape { shape, size, texture: source::text(table.get("texture")) };
    Ok((library.shape(tessellation, size, texture), source))
}

fn model(table: Table, file: Field, library: &mut Library) -> Result<Made> {
    table.forbid(&["shape"], "can't go with a `file`: a mesh is one or the other")?;
    table.forbid(&["size", "texture", "pixels_per_meter"], "is for a `shape`, not a `file`")?;
    let path = library.path(file)?;
    let model = library.model(&path).map_err(|cause| file.fault(cause))?;
    let clip = table.optional("animation", |animation| clip_index(animation, &model.clips))?;
    let nodes = |key| {
        let names = |list: Field| list.list(|name| close_up::node_name(name, &model.nodes));
        table.optional(key, names).map(Option::unwrap_or_default)
    };
    let rules = NodeRules {
        hidden: nodes("hide")?,
        no_cast: nodes("no_cast")?,
        only_cast: nodes("only_cast")?,
        no_self_cast: nodes("no_self_cast")?,
        only_self_cast: nodes("only_self_cast")?,
        no_receive: nodes("no_receive")?,
    };
    for (key, names) in [
        ("no_cast", &rules.no_cast),
        ("only_cast", &rules.only_cast),
        ("no_self_cast", &rules.no_self_cast),
        ("only_self_cast", &rules.only_self_cast),
        ("no_receive", &rules.no_receive),
    ] {
        for name in names.iter().filter(|name| !model.holds_mesh(name)) {
            let warning = format!(
                "{name:?} in `{key}` holds no mesh, so it changes nothing: name the mesh's node, not a joint"
            );
            library.files.warn(&path, &warning);
        }
    }
    let figure = library.figure(&path, clip, &rules).map_err(|cause| file.fault(cause))?;
    Ok((figure, MeshSource::Model { path: file.text()?.to_owned(), clip, rules }))
}

fn clip_index(field: Field, clips: &[Clip]) -> Result<usize> {
    if let Content::Text(name) = field.content() {
        let names = || clips.iter().map(|clip| clip.name.as_str());
        return names()
            .position(|known| known == name)
            .ok_or_else(|| field.unknown("clip", name, names()));
    }
    match field.whole()? as usize {
        index if index < clips.len() => Ok(index),
        index => {
            Err(field.fault(format!("clip {index} is out of range: the model has {}", clips.len())))
        }
    }
}
