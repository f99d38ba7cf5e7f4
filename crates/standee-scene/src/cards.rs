//! Meshes that are treated as sprites are.
//!
//! Programs build [`Pose`] and [`Part`](crate::Part) from literals, so neither can gain a field.
//! Each mesh's card travels as a sprite with no frame, which a renderer that knows nothing of cards
//! doesn't draw.

use std::sync::{Arc, LazyLock};

use image::RgbaImage;
use standee::{MeshCard, Sprite};
use standee_sheets::plumbing::Grid;

use crate::{Crowd, Pose, Sheet};

static NO_ART: LazyLock<Arc<Sheet>> = LazyLock::new(|| {
    let sheet = Grid::default().cut(Arc::new(RgbaImage::new(1, 1)));
    Arc::new(sheet.expect("one pixel makes one frame"))
});

impl Crowd {
    /// Whether its sprites only stand for [`Pose::mesh_cards`]. They have no frame, and aren't drawn.
    pub fn is_of_mesh_cards(&self) -> bool {
        Arc::ptr_eq(&self.sheet, &NO_ART)
    }
}

impl Pose {
    /// Each mesh that has a `billboard`, as an index into [`names`](Self::names), and the card that
    /// its parts make.
    pub fn mesh_cards(&self) -> impl Iterator<Item = (usize, MeshCard)> {
        let crowds = self.crowds.iter().filter(|crowd| crowd.is_of_mesh_cards());
        let sprites = crowds.flat_map(|crowd| crowd.objects.iter().zip(&crowd.sprites));
        sprites.map(|(&object, sprite)| {
            let mut card = MeshCard::new(sprite.position);
            (card.billboard, card.caster) = (sprite.billboard, sprite.caster);
            (card.yaw, card.reach) = (sprite.yaw, sprite.group_reach);
            card.pitch = sprite.style.map_or(0.0, |style| style.pitch);
            (object, card)
        })
    }

    pub(crate) fn add_mesh_card(&mut self, object: usize, card: &MeshCard) {
        let mut sprite = Sprite::new(card.pivot);
        sprite.frame = u32::MAX;
        (sprite.billboard, sprite.caster) = (card.billboard, card.caster);
        (sprite.yaw, sprite.group_reach) = (card.yaw, card.reach);
        sprite.style_mut().pitch = card.pitch;
        match self
            .crowds
            .last_mut()
            .filter(|last| last.is_of_mesh_cards())
        {
            Some(crowd) => {
                crowd.sprites.push(sprite);
                crowd.objects.push(object);
            }
            None => self.crowds.push(Crowd {
                sheet: NO_ART.clone(),
                normal_map: None,
                sprites: vec![sprite],
                objects: vec![object],
            }),
        }
    }
}
