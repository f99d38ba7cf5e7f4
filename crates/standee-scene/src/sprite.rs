//! Sprites in a scene, and their posing.

use std::{collections::HashMap, sync::Arc};

use glam::{Quat, Vec2, Vec3};
use image::RgbaImage;
use standee::{Billboard, Blob, Caster, Directions, Lookup, Sampling, SidePlaces, Sprite, Style};
use standee_pose::{Crowd, Pose, SheetArt};
use standee_sheets::Animation;

use crate::{CloseUp, SheetSource, route};

/// The default for sprites, textures and the pixel grid.
pub(crate) const PIXELS_PER_METER: f32 = 16.0;

/// A `[[sprite]]` table: a cut-out character or prop.
#[derive(Clone, Debug)]
pub struct SpriteObject {
    /// What reports and the viewer call it.
    pub name: String,
    /// Its art.
    pub sheet: Arc<SheetArt>,
    /// Where that came from. Changing this changes nothing.
    pub source: Arc<SheetSource>,
    /// Laid out like the sheet's image.
    pub normal_map: Option<Arc<RgbaImage>>,
    /// Laid out like the sheet's image. It multiplies the style's glow.
    pub glow_map: Option<Arc<RgbaImage>>,
    /// What it shows when it has no animation.
    pub frame: u32,
    /// What it shows unless it is standing.
    pub animation: Option<Animation>,
    /// What it shows while standing. `None` is `frame`.
    pub idle: Option<Animation>,
    /// Whether it shows `idle`.
    pub standing: bool,
    /// The sides that its sheet shows.
    pub directions: Option<Directions>,
    /// Art pixels to the metre.
    pub pixels_per_meter: f32,
    /// Where its pivot stands, or where its path starts.
    pub position: Vec3,
    /// Degrees about +Y. A path replaces it.
    pub yaw: f32,
    /// Replaces each frame's own pivot.
    pub pivot: Option<[f32; 2]>,
    /// Mirrors it about the pivot.
    pub flip_x: bool,
    /// Turns it upside down within its frame.
    pub flip_y: bool,
    /// Linear. Multiplies the art's colours.
    pub color: Vec3,
    /// Stretches its width and height about the pivot.
    pub scale: Vec2,
    /// Its filtering, motion, order and looks, if any differ from the defaults. Its layers share
    /// all but the glow of a map.
    pub style: Option<Box<Style>>,
    /// Whether all of its art below the pivot is drawn over the ground.
    pub over_ground: bool,
    /// Fades it, its shadow and its blob.
    pub opacity: f32,
    /// How it is turned when drawn.
    pub billboard: Billboard,
    /// What casts its shadow.
    pub caster: Caster,
    /// Where it receives shadows.
    pub lookup: Lookup,
    /// The radius of a dark spot below it.
    pub blob: Option<f32>,
    /// Points that it visits in a loop, from `position` and back.
    pub path: Vec<Vec3>,
    /// Metres a second along the path.
    pub speed: f32,
    /// Whether the viewer's keys walk it about.
    pub hero: bool,
    /// Its own shadow map, if it asks for one.
    pub unique_shadow: Option<CloseUp>,
    /// More art drawn over it, lowest first.
    pub layers: Vec<SpriteLayer>,
}

/// A `[[sprite.layer]]` table: more art for the same character.
#[derive(Clone, Debug)]
pub struct SpriteLayer {
    /// Its art.
    pub sheet: Arc<SheetArt>,
    /// Where that came from. Changing this changes nothing.
    pub source: SheetSource,
    /// `None` follows the sprite's frame and directions.
    pub frame: Option<u32>,
    /// The sides that start at its own `frame`.
    pub directions: Option<Directions>,
    /// Replaces each frame's own pivot.
    pub pivot: Option<[f32; 2]>,
    /// Replaces the sprite's colour.
    pub color: Option<Vec3>,
    /// Pixels, right and up.
    pub offset: Vec2,
    /// Degrees about its pivot.
    pub turn: f32,
    /// Where it lies on each of the sprite's sides.
    pub side_places: SidePlaces,
}

/// Adds the sprites' crowds, blobs and characters to a pose. Their objects count from `first_object`.
pub(crate) fn pose_sprites(
    sprites: &[SpriteObject],
    first_object: usize,
    seconds: f32,
    pose: &mut Pose,
) {
    let mut crowds = Crowds::default();
    let mut cards = Vec::new();
    for (object, sprite) in (first_object..).zip(sprites) {
        let base = sprite.card(seconds);
        cards.clear();
        cards.push((&sprite.sheet, base));
        if !sprite.layers.is_empty() {
            let layers = sprite.layers.iter().zip(1..=u8::MAX);
            cards.extend(layers.map(|(layer, height)| (&layer.sheet, layer.card(base, height))));
            let reaches = cards.iter().map(|(sheet, card)| Vec2::from(card.reach(&sheet.frames)));
            let group_reach = reaches.fold(Vec2::ZERO, Vec2::max).into();
            cards.iter_mut().for_each(|(_, card)| card.group_reach = group_reach);
        }
        if sprite.over_ground {
            let depths = cards.iter().map(|(sheet, card)| card.depth_below_pivot(&sheet.frames));
            let depth = depths.fold(0.0, f32::max);
            for (_, card) in &mut cards {
                card.style_mut().over_ground = depth;
            }
        }
        if sprite.glow_map.is_some() {
            for (_, card) in &mut cards[1..] {
                card.style_mut().glow = [0.0; 3];
            }
        }
        for &(sheet, card) in &cards {
            let has_maps = Arc::ptr_eq(sheet, &sprite.sheet);
            let normal_map = sprite.normal_map.as_ref().filter(|_| has_maps);
            let glow_map = sprite.glow_map.as_ref().filter(|_| has_maps);
            let crowd = crowds.find(sheet, normal_map, glow_map, card.style.as_ref());
            crowd.sprites.push(card);
            crowd.objects.push(object);
        }
        if let Some(radius) = sprite.blob {
            let mut blob = Blob::new(base.position, radius);
            blob.strength *= sprite.opacity;
            pose.blobs.push(blob);
        }
        if let Some(close_up) = &sprite.unique_shadow {
            let corners =
                cards.iter().flat_map(|(sheet, card)| card.world_bounds(&sheet.frames).corners());
            let orientation = Quat::from_rotation_y(base.yaw);
            let character = close_up.character(
                object,
                base.position.into(),
                (orientation, None),
                corners.map(Vec3::from),
                &pose.sun,
            );
            pose.characters.extend(character);
        }
    }
    pose.crowds = crowds.list;
}

impl SpriteObject {
    fn card(&self, seconds: f32) -> Sprite {
        let progress = route::follow(self.position, &self.path, self.speed, seconds);
        let animation = if self.standing { &self.idle } else { &self.animation };
        let mut card = Sprite::new(progress.position);
        card.frame = animation.as_ref().map_or(self.frame, |animation| animation.frame_at(seconds));
        card.pixels_per_meter = self.pixels_per_meter;
        card.pivot = self.pivot;
        card.flip_x = self.flip_x;
        card.flip_y = self.flip_y;
        card.color = self.color.into();
        card.scale = self.scale.into();
        card.style = self.style.as_deref().copied();
        card.opacity = self.opacity;
        card.billboard = self.billboard;
        card.yaw = progress.heading.unwrap_or(self.yaw.to_radians());
        card.caster = Some(self.caster);
        card.lookup = self.lookup;
        card.directions = animation.as_ref().and_then(Animation::directions).or(self.directions);
        card
    }
}

impl SpriteLayer {
    fn card(&self, mut card: Sprite, height: u8) -> Sprite {
        card.layer = height;
        card.color = self.color.map_or(card.color, Vec3::into);
        let has_places = self.side_places != SidePlaces::default();
        if has_places || self.turn != 0.0 {
            let style = card.style_mut();
            (style.side_places, style.turn) = (self.side_places, self.turn.to_radians());
        }
        if let Some(frame) = self.frame {
            let bodys = card.directions.filter(|_| has_places).map(Directions::of_one_frame);
            (card.frame, card.directions) = (frame, self.directions.or(bodys));
        }
        card.pivot = self.pivot;
        if self.offset != Vec2::ZERO {
            // Layers must share one position, so the art moves by moving its pivot the other way.
            let pivot =
                self.pivot.or(self.sheet.frames.get(card.frame as usize).map(|frame| frame.pivot));
            let offset = Vec2::from_angle(-self.turn.to_radians()).rotate(self.offset);
            card.pivot = pivot.map(|[x, y]| [x - offset.x, y + offset.y]);
        }
        card
    }
}

/// What the sprites of one crowd share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CrowdKey {
    sheet: *const SheetArt,
    normal_map: Option<*const RgbaImage>,
    glow_map: Option<*const RgbaImage>,
    /// How the art is cut out, if it is filtered.
    least_solid_alpha: Option<Option<u8>>,
}

/// Crowds in order of first appearance.
#[derive(Default)]
struct Crowds {
    list: Vec<Crowd>,
    indices: HashMap<CrowdKey, usize>,
    /// Neighbours usually share a sheet, which saves hashing.
    latest: Option<(CrowdKey, usize)>,
}

impl Crowds {
    fn find(
        &mut self,
        sheet: &Arc<SheetArt>,
        normal_map: Option<&Arc<RgbaImage>>,
        glow_map: Option<&Arc<RgbaImage>>,
        style: Option<&Style>,
    ) -> &mut Crowd {
        let filtered = style.filter(|style| style.sampling != Sampling::Nearest);
        let key = CrowdKey {
            sheet: Arc::as_ptr(sheet),
            normal_map: normal_map.map(Arc::as_ptr),
            glow_map: glow_map.map(Arc::as_ptr),
            least_solid_alpha: filtered.map(Style::least_solid_alpha),
        };
        let index = match self.latest {
            Some((latest, index)) if latest == key => index,
            _ => *self.indices.entry(key).or_insert_with(|| {
                self.list.push(Crowd {
                    sheet: sheet.clone(),
                    normal_map: normal_map.cloned(),
                    glow_map: glow_map.cloned(),
                    sprites: Vec::new(),
                    objects: Vec::new(),
                });
                self.list.len() - 1
            }),
        };
        self.latest = Some((key, index));
        &mut self.list[index]
    }
}
