//! Recognising each object of a scene in a later reading of its file.
//!
//! Objects need no names, and names may repeat, so this weighs what there is. In doubt it finds no
//! match: a dropped setting is reported, but one on the wrong object would go unnoticed.

use std::collections::HashMap;
use std::hash::Hash;

use standee_scene::Scene;
use toml::{Table, Value};

/// For each mesh and each sprite of the old reading, its index in the new one.
pub struct Matches {
    pub meshes: Vec<Option<usize>>,
    pub sprites: Vec<Option<usize>>,
    new_mesh_count: usize,
}

impl Matches {
    /// For readings that are known to list the same objects in the same order.
    pub fn in_order(old: &Scene, new: &Scene) -> Self {
        let same = |old, new| (0..old).map(|at| (at < new).then_some(at)).collect();
        Self {
            meshes: same(old.meshes.len(), new.meshes.len()),
            sprites: same(old.sprites.len(), new.sprites.len()),
            new_mesh_count: new.meshes.len(),
        }
    }

    pub fn find(old: &Scene, new: &Scene) -> Self {
        if old.text() == new.text() {
            return Self::in_order(old, new);
        }
        let [(old_meshes, old_sprites), (new_meshes, new_sprites)] = [old, new].map(describe);
        Self {
            meshes: pair(&old_meshes, &new_meshes),
            sprites: pair(&old_sprites, &new_sprites),
            new_mesh_count: new.meshes.len(),
        }
    }

    /// The same for an index among the meshes and then the sprites.
    pub fn object(&self, old: usize) -> Option<usize> {
        match old.checked_sub(self.meshes.len()) {
            None => self.meshes[old],
            Some(sprite) => Some(self.new_mesh_count + (*self.sprites.get(sprite)?)?),
        }
    }
}

/// What an object can be known by.
struct Marks {
    name: Option<String>,
    /// Its file or shape, and the frame that it shows.
    art: String,
    position: [u32; 3],
    /// All that the file says of it, without comments or layout.
    table: String,
}

/// The marks of the meshes and of the sprites.
fn describe(scene: &Scene) -> (Vec<Marks>, Vec<Marks>) {
    let text = scene.text().trim_start_matches('\u{feff}');
    let document: Table = text.parse().unwrap_or_default();
    let marks = |list: &str, index: usize, position: glam::Vec3| {
        // An object that an override added has no table.
        let table = document.get(list).and_then(|list| list.get(index));
        let value = |key| table?.get(key).map(Value::to_string);
        Marks {
            name: value("name"),
            art: format!("{:?}", ["file", "shape", "image", "frame"].map(value)),
            position: position.to_array().map(f32::to_bits),
            table: table.map(Value::to_string).unwrap_or_default(),
        }
    };
    let meshes = scene.meshes.iter().enumerate();
    let sprites = scene.sprites.iter().enumerate();
    (
        meshes.map(|(index, mesh)| marks("mesh", index, mesh.position)).collect(),
        sprites.map(|(index, sprite)| marks("sprite", index, sprite.position)).collect(),
    )
}

/// Pairs objects by the surest evidence first.
fn pair(old: &[Marks], new: &[Marks]) -> Vec<Option<usize>> {
    let mut pairs =
        Pairs { new_from_old: vec![None; old.len()], old_from_new: vec![None; new.len()] };
    let names = |list| keys(list, |marks| marks.name.as_ref());
    pairs.join(names(old), names(new), Repeats::Skip);
    let tables = |list| keys(list, |marks| Some(&marks.table));
    pairs.join(tables(old), tables(new), Repeats::InOrder);
    let places = |list| keys(list, |marks| Some((&marks.art, marks.position)));
    pairs.join(places(old), places(new), Repeats::Skip);

    // One that has moved in the world must have kept its place in the file: after the same known
    // object, with no lookalike before the next.
    let known_old = (0..old.len()).map(|index| pairs.new_from_old[index].map(|_| index));
    let old_slots = slots(old, known_old);
    let new_slots = slots(new, pairs.old_from_new.iter().copied());
    pairs.join(old_slots, new_slots, Repeats::Skip);
    pairs.new_from_old
}

fn keys<'a, K>(list: &'a [Marks], key: impl Fn(&'a Marks) -> Option<K>) -> Vec<Option<K>> {
    list.iter().map(key).collect()
}

/// An object's name and art, and the old index of the last known object up to it.
type Slot<'a> = (&'a Option<String>, &'a String, Option<usize>);

fn slots(list: &[Marks], known: impl Iterator<Item = Option<usize>>) -> Vec<Option<Slot<'_>>> {
    let mut last_known = None;
    let slots = list.iter().zip(known).map(|(marks, known)| {
        last_known = known.or(last_known);
        Some((&marks.name, &marks.art, last_known))
    });
    slots.collect()
}

/// What to do with objects that share a key.
#[derive(PartialEq)]
enum Repeats {
    Skip,
    /// Pair them first with first, if there are as many as before.
    InOrder,
}

struct Pairs {
    new_from_old: Vec<Option<usize>>,
    old_from_new: Vec<Option<usize>>,
}

impl Pairs {
    /// Pairs the objects that are still single and have equal keys.
    fn join<K: Eq + Hash>(&mut self, old: Vec<Option<K>>, new: Vec<Option<K>>, repeats: Repeats) {
        let mut groups: HashMap<K, [Vec<usize>; 2]> = HashMap::new();
        let sides = [(old, &self.new_from_old), (new, &self.old_from_new)];
        for (side, (keys, partners)) in sides.into_iter().enumerate() {
            for (index, key) in keys.into_iter().enumerate() {
                if let (Some(key), None) = (key, partners[index]) {
                    groups.entry(key).or_default()[side].push(index);
                }
            }
        }
        for [old, new] in groups.into_values() {
            if old.len() == new.len() && (old.len() == 1 || repeats == Repeats::InOrder) {
                for (old, new) in old.into_iter().zip(new) {
                    (self.new_from_old[old], self.old_from_new[new]) = (Some(new), Some(old));
                }
            }
        }
    }
}
