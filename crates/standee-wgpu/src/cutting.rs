//! Cutting a frame's turned casters at the host's walls.

use standee::{MeshCard, Plan, Role, TurningCard, TurningLight};

use crate::SpriteBatch;
use crate::casting::{Casting, Cutting};
use crate::list::List;

impl Cutting {
    /// Uploads the table of cuts, if it has changed.
    pub fn cut(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        casting: &mut Casting,
        plan: &Plan,
        batches: &[&SpriteBatch],
        cards: &[MeshCard],
    ) {
        let Self { walls, ignored_by_lamps, batch_versions, mesh_cards } = self;
        let lamps = plan.maps().iter().filter_map(|map| {
            let Role::Lamp { lamp, face: None | Some(0) } = map.role() else {
                return None;
            };
            let ignored = ignored_by_lamps.get(lamp as usize).map_or(&[][..], Vec::as_slice);
            TurningLight::of_lamp_map(map, plan.sun().shadow.min_length, ignored)
        });
        let lights: Vec<_> = TurningLight::sun(plan.sun()).into_iter().chain(lamps).collect();

        let versions: Vec<_> = batches.iter().map(|batch| batch.version).collect();
        let turning: Vec<_> = cards.iter().filter_map(TurningCard::of_mesh_card).collect();
        let have_cards_changed = versions != *batch_versions || turning != *mesh_cards;
        (*batch_versions, *mesh_cards) = (versions, turning);
        let sprites = batches.iter().flat_map(|batch| batch.turning_cards());
        let cards = sprites.chain(mesh_cards.iter().copied());

        let old_len = walls.entries().len();
        if walls.cut(cards, have_cards_changed, &lights, &|_| Vec::new(), |_| ()) {
            let entries = walls.entries();
            if entries.len() != old_len {
                casting.cuts = List::new(device, entries.len());
                casting.rebind(device);
            }
            casting.cuts.write(queue, entries, 0..entries.len());
        }
    }
}
