//! Copies of the assets that a trace reads, made a few in each frame.

use std::sync::Arc;

use bevy::asset::UntypedAssetId;
use bevy::ecs::message::MessageCursor;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;

use crate::base::assets::{changed_asset, mask_of};
use crate::features::SunCookie;
use crate::meshes::Triangles;
use crate::sprites::Batches;

/// About a millisecond's copying.
const BYTES_PER_FRAME: usize = 4 << 20;
/// Of a typical vertex, with its share of the indices.
const BYTES_PER_VERTEX: usize = 64;

pub(super) struct CopiesOf<A: Asset> {
    copies: HashMap<UntypedAssetId, Arc<A>>,
    /// Those that have changed since the check began. They wait for the snapshot.
    restless: HashSet<UntypedAssetId>,
    events: MessageCursor<AssetEvent<A>>,
}

impl<A: Asset> Default for CopiesOf<A> {
    fn default() -> Self {
        Self { copies: default(), restless: default(), events: default() }
    }
}

impl<A: Asset + Clone> CopiesOf<A> {
    /// Copies it now, if that is yet to be done.
    pub fn get(&mut self, assets: &Assets<A>, id: AssetId<A>) -> Option<Arc<A>> {
        let asset = assets.get(id)?;
        Some(self.copies.entry(id.untyped()).or_insert_with(|| Arc::new(asset.clone())).clone())
    }

    /// Returns whether it has all of them.
    fn add_some(
        &mut self,
        world: &World,
        wanted: impl Iterator<Item = AssetId<A>>,
        bytes: fn(&A) -> usize,
    ) -> bool {
        for changed in self.events.read(world.resource()).filter_map(changed_asset) {
            self.copies.remove(&changed);
            self.restless.insert(changed);
        }
        let (assets, mut spent) = (world.resource(), 0);
        for id in wanted {
            if !(self.copies.contains_key(&id.untyped()) || self.restless.contains(&id.untyped())) {
                if spent >= BYTES_PER_FRAME {
                    return false;
                }
                spent += self.get(assets, id).map_or(0, |copy| bytes(&copy));
            }
        }
        true
    }
}

#[derive(Default)]
pub(super) struct Copies {
    pub meshes: CopiesOf<Mesh>,
    pub images: CopiesOf<Image>,
}

impl Copies {
    /// Returns whether it has all that it can copy ahead of the snapshot.
    pub fn add_some(&mut self, world: &mut World) -> bool {
        let mut images: Vec<_> =
            world.query::<&SunCookie>().iter(world).map(|own| own.image.id()).collect();
        let mut meshes = world.query::<&Mesh3d>();
        let materials = world.resource::<Assets<StandardMaterial>>().iter();
        images.extend(materials.filter_map(|(_, material)| mask_of(material)));
        images.extend(world.resource::<Batches>().gallery.iter().map(|art| art.key.image));
        let mesh_bytes = |mesh: &Mesh| {
            Triangles::of(mesh).map_or(0, |own| BYTES_PER_VERTEX * own.positions.len())
        };
        self.meshes.add_some(world, meshes.iter(world).map(|mesh| mesh.id()), mesh_bytes)
            & self.images.add_some(world, images.into_iter(), |image| {
                image.data.as_ref().map_or(0, Vec::len)
            })
    }
}
