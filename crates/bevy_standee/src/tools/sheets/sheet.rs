//! The asset.

use std::marker::PhantomData;

use bevy::asset::uuid::Uuid;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use standee::Frame;
use standee_sheets::{Animation, SidedTags};

use crate::sprites::{Batches, PackedFrames};

/// An Aseprite file, an atlas in JSON, XML or libGDX's format, or a plain or animated image.
#[derive(Asset, Clone, Debug, TypePath)]
pub struct Sheet {
    pub(super) image: Handle<Image>,
    /// For its own frames, and for those of `sided`.
    pub(super) layouts: [Handle<TextureAtlasLayout>; 2],
    /// The image, until it is added under the UUID of its handle.
    pub(super) unshared_image: Option<Image>,
    pub(super) is_shared: bool,
    pub(super) frames: Vec<Frame>,
    /// In the file's order.
    pub(super) tags: Vec<(String, Animation)>,
    /// Those, and named frames and slices as loops of one.
    pub(super) by_name: HashMap<String, Animation>,
    pub(super) sided: SidedTags,
    pub(super) feet: Option<Vec2>,
}

impl Sheet {
    /// A plain image that is a grid of frames, counted along rows. Give it its tags with
    /// [`with_tag`](Self::with_tag), and add it to the assets.
    pub fn from_grid(image: Handle<Image>, frame_size: UVec2, columns: u32, rows: u32) -> Self {
        let corners = (0..rows).flat_map(|row| (0..columns).map(move |column| uvec2(column, row)));
        let frame =
            |corner: UVec2| Frame::new(corner.saturating_mul(frame_size).into(), frame_size.into());
        Self {
            image,
            layouts: [(); 2].map(|()| Handle::Uuid(Uuid::new_v4(), PhantomData)),
            unshared_image: None,
            is_shared: false,
            frames: corners.take(1 << 16).map(frame).collect(),
            tags: Vec::new(),
            by_name: default(),
            sided: default(),
            feet: None,
        }
    }

    /// With one more tag, or a new one in place of one of that name. One that has no frames, or no
    /// positive rate, is left out with a warning.
    #[must_use]
    pub fn with_tag(
        mut self,
        name: impl Into<String>,
        frames: impl IntoIterator<Item = u32>,
        frames_per_second: f32,
    ) -> Self {
        let (name, seconds) = (name.into(), f64::from(frames_per_second).recip());
        let animation = Animation::new(frames.into_iter().map(|frame| (frame, seconds))).ok();
        let Some(animation) = animation.filter(|_| seconds > 0.0 && seconds.is_finite()) else {
            warn!("The tag `{name}` is left out: it needs a frame, and a rate above 0.");
            return self;
        };
        if let Some(frame) = animation.frames().find(|&own| own as usize >= self.frames.len()) {
            warn!("The tag `{name}` shows frame {frame}, but its sheet has {}.", self.frames.len());
        }
        self.tags.retain(|own| own.0 != name);
        self.by_name.insert(name.clone(), animation.clone());
        self.tags.push((name, animation));
        (self.sided, self.is_shared) = (SidedTags::new(&self.frames, &self.tags), false);
        self
    }

    /// Each tag's name, and the seconds that it takes to play once, in the file's order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, f32)> {
        self.tags.iter().map(|(name, animation)| (name.as_str(), animation.seconds()))
    }

    /// A tag, a frame or slice, or else the tags that are this name and a side.
    pub(super) fn animation(&self, name: &str) -> Option<&Animation> {
        self.by_name.get(name).or_else(|| self.sided.get(name))
    }
}

/// The image and the layouts of each sheet that has been shared.
type Owners = HashMap<[AssetId<TextureAtlasLayout>; 2], (AssetId<Sheet>, AssetId<Image>, bool)>;

/// Hands new sheets' parts to the resources that sprites read. Those with a UUID have no count of
/// their handles, so it removes them once their sheet is gone and no sprite shows them.
pub(super) fn share_parts(
    mut sheets: ResMut<Assets<Sheet>>,
    mut images: ResMut<Assets<Image>>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
    mut packed_frames: ResMut<PackedFrames>,
    batches: Res<Batches>,
    mut owners: Local<Owners>,
) -> Result {
    let new = Vec::from_iter(sheets.iter().filter(|own| !own.1.is_shared).map(|own| own.0));
    for id in new {
        let Some(sheet) = sheets.get_mut_untracked(id) else { continue };
        sheet.is_shared = true;
        for (layout, frames) in sheet.layouts.iter().zip([&sheet.frames, &sheet.sided.frames]) {
            packed_frames.insert(layout.id(), frames.clone());
            if layout.is_uuid() {
                layouts.insert(layout, TextureAtlasLayout::new_empty(UVec2::ZERO))?;
            }
        }
        let own_layouts = sheet.layouts.each_ref().map(Handle::id);
        owners.insert(own_layouts, (id, sheet.image.id(), sheet.unshared_image.is_some()));
        if let Some(image) = sheet.unshared_image.take() {
            images.insert(&sheet.image, image)?;
        }
    }
    owners.retain(|own_layouts, &mut (sheet, image, owns_image)| {
        let is_used =
            sheets.contains(sheet) || batches.gallery.iter().any(|art| art.key.image == image);
        if !is_used {
            owns_image.then(|| images.remove(image));
            let uuids = own_layouts.iter().filter(|own| matches!(own, AssetId::Uuid { .. }));
            uuids.for_each(|&layout| drop(layouts.remove(layout)));
        }
        is_used
    });
    Ok(())
}
