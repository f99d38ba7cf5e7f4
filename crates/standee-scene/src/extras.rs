//! The rest of a pose.
//!
//! Programs build [`Pose`] and its parts from literals, so none of them can gain a field. What is
//! newer travels on the sheet of a last crowd with no sprites, which any renderer passes over.

use std::{
    any::Any,
    sync::{Arc, LazyLock},
};

use image::RgbaImage;
use standee::{Aabb, MeshCard};
use standee_sheets::plumbing::{Attachment, Grid};

use crate::{Crowd, Finish, Part, Pose, Sheet};

/// What a [`Pose`] holds beyond its fields. The default adds nothing to them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Extras {
    /// For each of [`Pose::parts`]. Any beyond its end have the default.
    pub finishes: Vec<Finish>,
    /// Each mesh that has a `billboard`, as an index into [`Pose::names`], and the card that its
    /// parts make.
    pub mesh_cards: Vec<(usize, MeshCard)>,
    /// For each of [`Pose::lights`], the objects that don't cast for it.
    pub ignored_by_lights: Vec<Vec<usize>>,
    /// Whether [`Pose::sun`] is the moon, which stands opposite the true sun.
    pub is_moonlit: bool,
}

impl Extras {
    /// A part's, by its index.
    pub fn finish(&self, part: usize) -> &Finish {
        self.finishes.get(part).unwrap_or(&Finish::PLAIN)
    }

    /// The objects that don't cast for a light, by its index.
    pub fn ignored_by(&self, light: usize) -> &[usize] {
        self.ignored_by_lights.get(light).map_or(&[], Vec::as_slice)
    }
}

fn extras_of(crowd: &Crowd) -> Option<&Extras> {
    let attached: &dyn Any = &*crowd.sheet.attachment.as_ref()?.0;
    attached.downcast_ref()
}

impl Pose {
    /// What it holds beyond its fields.
    pub fn extras(&self) -> &Extras {
        static NONE: LazyLock<Extras> = LazyLock::new(Extras::default);
        self.crowds
            .iter()
            .rev()
            .find_map(extras_of)
            .unwrap_or(&NONE)
    }

    /// Replaces its [`extras`](Self::extras). Call it once `crowds` is filled, since it adds an
    /// empty one there.
    pub fn set_extras(&mut self, extras: Extras) {
        self.crowds.retain(|crowd| extras_of(crowd).is_none());
        if extras != Extras::default() {
            let mut sheet = Self::sheet_of(Arc::new(RgbaImage::new(1, 1)));
            sheet.attachment = Some(Attachment(Arc::new(extras)));
            self.crowds.push(Crowd {
                sheet: Arc::new(sheet),
                normal_map: None,
                sprites: Vec::new(),
                objects: Vec::new(),
            });
        }
    }

    /// A sheet of one frame, for a pose that is made by hand.
    ///
    /// # Panics
    ///
    /// If the image is empty.
    #[doc(hidden)]
    pub fn sheet_of(image: Arc<RgbaImage>) -> Sheet {
        Grid::default().cut(image).expect("a pixel makes a frame")
    }

    /// Its crowds, less the one that only carries its extras.
    pub fn drawn_crowds(&self) -> impl Iterator<Item = &Crowd> + Clone {
        self.crowds
            .iter()
            .filter(|crowd| extras_of(crowd).is_none())
    }

    /// Each of its parts, with its finish.
    pub fn finished_parts(&self) -> impl Iterator<Item = (&Part, &Finish)> + Clone {
        let extras = self.extras();
        (self.parts.iter().enumerate()).map(|(index, part)| (part, extras.finish(index)))
    }

    /// Its [`Extras::mesh_cards`].
    pub fn mesh_cards(&self) -> impl Iterator<Item = (usize, MeshCard)> {
        self.extras().mesh_cards.iter().copied()
    }

    /// Holds all of an object's parts.
    pub fn mesh_bounds(&self, object: usize) -> Aabb {
        let own = self.parts.iter().filter(|part| part.object == object);
        own.fold(Aabb::EMPTY, |all, part| all.union(part.world_bounds))
    }

    /// Points at the true sun, even while the moon has taken its place.
    pub fn toward_true_sun(&self) -> [f32; 3] {
        let sign = if self.extras().is_moonlit { -1.0 } else { 1.0 };
        self.sun.toward_sun.map(|axis| sign * axis)
    }
}
