//! Reads the cameras, the sky and every light but the sun.

use glam::Vec3;
use standee::Lens;
use standee_pose::{Cone, Light, Sky, Viewpoint};

use super::{
    field::{Field, Result, Table},
    keys,
};
use crate::{
    Ambient, Day, Dolly, SceneLight,
    limits::{self, Budget},
    srgb::linear_from_srgb,
    words::LIGHT_KINDS,
};

pub(super) fn viewpoints(scene: Table) -> Result<Vec<Viewpoint>> {
    let mut cameras = vec![scene.required("camera")?];
    cameras.extend(scene.each("split_screen")?);
    limits::VIEWPOINTS
        .check(cameras.len())
        .map_err(|cause| cameras[cameras.len() - 1].fault(cause))?;
    cameras.into_iter().map(viewpoint).collect()
}

fn viewpoint(field: Field) -> Result<Viewpoint> {
    let table = field.table(keys::CAMERA)?;
    let fov = table.or("fov", 35.0, |fov| fov.within(0.1..=179.0))?;
    // `height` wins, unless an override asks for a perspective view of an orthographic scene.
    let overrides_fov = table.get("fov").is_some_and(Field::is_overridden);
    let lens =
        match table.switched_on("height").filter(|height| height.is_overridden() || !overrides_fov)
        {
            Some(height) => Lens::Orthographic { height: height.positive()? },
            None => Lens::Perspective { fov_y: fov.to_radians() },
        };
    aimed(table, lens)
}

fn aimed(table: Table, lens: Lens) -> Result<Viewpoint> {
    let (position, target) = (table.required("position")?, table.required("target")?);
    let viewpoint = Viewpoint { position: position.vec3()?, target: target.vec3()?, lens };
    if (viewpoint.target - viewpoint.position).try_normalize().is_none() {
        let culprit = if position.is_overridden() { position } else { target };
        return Err(culprit.fault(
            "the camera's `position` and `target` are the same point, so it looks nowhere",
        ));
    }
    viewpoint.camera(1.0).validate().map_err(|error| table.blame(error))?;
    Ok(viewpoint)
}

pub(super) fn dolly(scene: Table) -> Result<Option<Dolly>> {
    let Some(field) = scene.switched_on("dolly") else { return Ok(None) };
    let (table, camera) = (field.table(keys::DOLLY)?, scene.required("camera")?);
    let start = viewpoint(camera)?;
    let Viewpoint { position, target, .. } = aimed(table, start.lens)?;
    let seconds = table.required("seconds")?.positive()?;
    // Whoever places the camera from the command line wants it there.
    let is_placed = |table: Table| {
        ["position", "target"].iter().filter_map(|key| table.get(key)).any(Field::is_overridden)
    };
    let is_held = is_placed(camera.table(keys::CAMERA)?) && !is_placed(table);
    Ok((!is_held).then_some(Dolly { start, position, target, seconds }))
}

pub(super) fn ambient(scene: Table) -> Result<Ambient> {
    let mut ambient = Ambient { intensity: 0.25, color: Vec3::ONE };
    if let Some(field) = scene.get("ambient") {
        let table = field.table(keys::AMBIENT)?;
        table.set("intensity", &mut ambient.intensity, Field::not_negative)?;
        table.set("color", &mut ambient.color, Field::color)?;
    }
    Ok(ambient)
}

pub(super) fn sky(scene: Table) -> Result<Sky> {
    let mut sky = Sky {
        zenith: linear_from_srgb([0x5b, 0x93, 0xd8]),
        horizon: linear_from_srgb([0xc4, 0xde, 0xf2]),
        haze: None,
    };
    if let Some(field) = scene.get("sky") {
        let table = field.table(keys::SKY)?;
        table.set("zenith", &mut sky.zenith, Field::color)?;
        table.set("horizon", &mut sky.horizon, Field::color)?;
        sky.haze = table.optional("haze", Field::positive)?;
    }
    Ok(sky)
}

pub(super) fn day(field: Field) -> Result<Day> {
    let table = field.table(keys::DAY)?;
    let length = table.optional("length", Field::positive)?;
    if length.is_none() && table.get("moon").is_none() {
        return Err(field.fault("`day` is missing `length`"));
    }
    let mut day = Day::new(length.unwrap_or(0.0));
    table.set("moon", &mut day.moon, Field::flag)?;
    table.set("latitude", &mut day.latitude, |latitude| latitude.within(-90.0..=90.0))?;
    Ok(day)
}

/// `objects` are the names that a light may ignore.
pub(super) fn lights<'n>(
    scene: Table,
    objects: impl Iterator<Item = &'n str> + Clone,
) -> Result<Vec<SceneLight>> {
    let name = |field: Field| match field.text()? {
        name if objects.clone().any(|known| known == name) => Ok(name.to_owned()),
        name => Err(field.unknown("mesh or sprite", name, objects.clone())),
    };
    let mut all = Budget::new(limits::LIGHTS);
    let mut lights = Vec::new();
    for field in scene.each("light")? {
        let table = field.table(keys::LIGHT)?;
        let light = light(table)?;
        all.spend(1).map_err(|cause| field.fault(cause))?;
        let ignores = table.optional("ignores", |list| list.list(&name))?;
        let ignores = ignores.unwrap_or_default();
        lights.push(SceneLight { light, ignores });
    }
    Ok(lights)
}

fn light(table: Table) -> Result<Light> {
    let is_spot = table.required("kind")?.word(LIGHT_KINDS)?;
    let cone = Cone {
        direction: table.or("direction", Vec3::NEG_Y, |axis| {
            axis.vec3()?.try_normalize().ok_or_else(|| axis.must_be("a direction, not zero"))
        })?,
        angle: table.or("angle", 45.0, |angle| angle.within(0.1..=89.9))?.to_radians(),
    };
    Ok(Light {
        position: table.required("position")?.vec3()?,
        color: table.or("color", Vec3::ONE, Field::color)?
            * table.or("intensity", 1.0, Field::not_negative)?,
        range: table.or("range", 10.0, Field::positive)?,
        radius: table.or("radius", 0.0, |radius| radius.within(0.0..=100.0))?,
        cone: is_spot.then_some(cone),
        shadow: table.or("shadow", false, Field::flag)?,
        ignored: Vec::new(),
    })
}
