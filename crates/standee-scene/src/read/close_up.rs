//! Reads `unique_shadow` tables.

use std::collections::BTreeMap;

use glam::Vec3;
use standee::{Character, Focus, UniqueShadow};

use super::{
    field::{Field, Result, Table},
    keys, settings,
};
use crate::{CloseUp, FocusVolume, model::Node, settings::UNIQUE_SHADOW};

/// `nodes` are the object's own; a shape or a sprite has none.
pub(super) fn read(field: Field, nodes: &[Node]) -> Result<CloseUp> {
    let table = field.table(&keys::UNIQUE_SHADOW)?;
    let shadow = settings::read(table, UNIQUE_SHADOW, UniqueShadow::validate)?;
    let mut foci = BTreeMap::new();
    for entry in table.optional("foci", Field::entries)?.unwrap_or_default() {
        foci.insert(entry.key.clone(), volume(entry.field().table(keys::FOCUS)?, nodes)?);
    }
    let focus = table.optional("focus", |focus| match focus.text()? {
        name if foci.contains_key(name) => Ok(name.to_owned()),
        name => Err(focus.unknown("focus", name, foci.keys().map(String::as_str))),
    })?;
    Ok(CloseUp { shadow, volume: volume(table, nodes)?, foci, focus })
}

fn volume(table: Table, nodes: &[Node]) -> Result<FocusVolume> {
    let node = table.optional("node", |node| node_name(node, nodes))?;
    let radius = table.optional("radius", Field::number)?;
    match radius {
        Some(radius) => {
            let center = [0.0; 3];
            let ball = Character::new(0, Focus::Sphere { center, radius }, Default::default());
            ball.validate().map_err(|error| table.blame(error))?;
        }
        None => table.forbid(&["node"], "needs a `radius` to cover around it")?,
    }
    Ok(FocusVolume { radius, node, offset: table.or("offset", Vec3::ZERO, Field::vec3)? })
}

/// The name of one of `nodes`.
pub(super) fn node_name(field: Field, nodes: &[Node]) -> Result<String> {
    let name = field.text()?;
    let names = || nodes.iter().map(|node| node.name.as_str());
    if name.is_empty() || !names().any(|known| known == name) {
        return Err(field.unknown("node", name, names()));
    }
    Ok(name.to_owned())
}
