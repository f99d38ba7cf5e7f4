//! A pose's sprites on the GPU.

use std::sync::Arc;

use image::RgbaImage;
use standee::{Sampling, Sprite};
use standee_scene::{Crowd, Pose, SheetArt};
use standee_wgpu::{BlendedRun, BlendedSprites, SeenSprites, Shadows, SpriteBatch};

use crate::gpu::COLOR_TEXTURE;
use crate::pipelines::{Job, Pipelines, SPRITE_GROUP, SpritePass};
use crate::textures::{self, Content};
use crate::uploads::same;
use crate::{Error, Gpu};

/// An empty batch for a sheet.
pub fn sprite_batch(gpu: &Gpu, shadows: &Shadows, sheet: &SheetArt) -> SpriteBatch {
    let atlas = textures::upload(gpu, &sheet.image, Content::Sprites);
    let alpha_at =
        |[x, y]: [u32; 2]| sheet.image.get_pixel_checked(x, y).map_or(0, |pixel| pixel[3]);
    let frames: Vec<_> =
        sheet.frames.iter().map(|frame| frame.without_clear_margins(alpha_at)).collect();
    SpriteBatch::new(shadows, &atlas, &frames)
}

struct Uploaded {
    sheet: Arc<SheetArt>,
    normal_map: Option<Arc<RgbaImage>>,
    glow_map: Option<Arc<RgbaImage>>,
    batch: SpriteBatch,
    maps_group: wgpu::BindGroup,
    /// Once it has reductions, the least solid alpha that they were made for.
    mips: Option<Option<u8>>,
    has_silhouettes: bool,
}

impl Uploaded {
    fn set(&mut self, sprites: &[Sprite]) -> Result<usize, Error> {
        let bytes = self.batch.set(sprites)?;
        let has_silhouette = |own: &Sprite| own.style.is_some_and(|own| own.silhouette.is_some());
        self.has_silhouettes = self.batch.has_styles() && sprites.iter().any(has_silhouette);
        // A pose's crowd is filtered in one way.
        if let Some(style) = sprites.first().and_then(|sprite| sprite.style)
            && style.sampling != Sampling::Nearest
            && self.mips != Some(style.least_solid_alpha())
        {
            self.mips = Some(style.least_solid_alpha());
            let pixel_at = |[x, y]: [u32; 2]| {
                self.sheet.image.get_pixel_checked(x, y).map_or([0; 4], |pixel| pixel.0)
            };
            self.batch.make_mips(&style, pixel_at);
        }
        Ok(bytes)
    }

    fn bind(&self, pass: &mut wgpu::RenderPass, pipelines: &Pipelines, kind: SpritePass) {
        pass.set_pipeline(
            &pipelines.get(Job::Sprites { pass: kind, is_styled: self.batch.has_styles() }),
        );
        pass.set_bind_group(SPRITE_GROUP + 1, &self.maps_group, &[]);
    }
}

pub(crate) struct Crowds {
    pub maps_layout: wgpu::BindGroupLayout,
    uploaded: Vec<Uploaded>,
}

impl Crowds {
    pub fn new(gpu: &Gpu) -> Self {
        Self { maps_layout: gpu.layout(&[COLOR_TEXTURE; 2]), uploaded: Vec::new() }
    }

    /// Returns the bytes of sprites uploaded.
    pub fn update(&mut self, gpu: &Gpu, shadows: &Shadows, pose: &Pose) -> Result<usize, Error> {
        let crowds = &pose.crowds;
        let has_art = |(old, new): (&Uploaded, &Crowd)| {
            Arc::ptr_eq(&old.sheet, &new.sheet)
                && same(&old.normal_map, &new.normal_map)
                && same(&old.glow_map, &new.glow_map)
        };
        let kept = self.uploaded.iter().zip(crowds).take_while(|&pair| has_art(pair)).count();
        self.uploaded.truncate(kept);
        for crowd in &crowds[kept..] {
            // No alpha tells the shader that there is no map.
            let normal_map = crowd.normal_map.as_ref().map_or_else(
                || textures::plain(gpu, [0; 4]),
                |map| textures::upload(gpu, map, Content::Data),
            );
            let glow_map = crowd.glow_map.as_ref().map_or_else(
                || textures::plain(gpu, [u8::MAX; 4]),
                |map| textures::upload(gpu, map, Content::Sprites),
            );
            let maps = [&normal_map, &glow_map].map(wgpu::BindingResource::TextureView);
            self.uploaded.push(Uploaded {
                sheet: crowd.sheet.clone(),
                normal_map: crowd.normal_map.clone(),
                glow_map: crowd.glow_map.clone(),
                batch: sprite_batch(gpu, shadows, &crowd.sheet),
                maps_group: gpu.bind_group(&self.maps_layout, &maps),
                mips: None,
                has_silhouettes: false,
            });
        }
        let pairs = self.uploaded.iter_mut().zip(crowds);
        pairs.map(|(uploaded, crowd)| uploaded.set(&crowd.sprites)).sum()
    }

    pub fn batches(&self) -> impl Iterator<Item = &SpriteBatch> + Clone {
        self.uploaded.iter().map(|uploaded| &uploaded.batch)
    }

    /// Keeps the objects that each casting light ignores out of its maps.
    pub fn ignore_under_lamps(&mut self, pose: &Pose, casting_lights: &[usize]) {
        let lamps = casting_lights.iter().map(|&light| &pose.lights[light].ignored).enumerate();
        let lamps = lamps.filter(|(_, ignored)| !ignored.is_empty());
        for (uploaded, crowd) in self.uploaded.iter_mut().zip(&pose.crowds) {
            uploaded.batch.set_ignored_by_lamps(lamps.clone().flat_map(|(lamp, ignored)| {
                let slots = 0..crowd.objects.len();
                slots
                    .filter(|&slot| ignored.contains(&crowd.objects[slot]))
                    .map(move |slot| (lamp, slot))
            }));
        }
    }

    /// Draws what `seen` has left of every batch.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        pipelines: &Pipelines,
        kind: SpritePass,
        seen: &SeenSprites,
    ) {
        let takes_part = |own: &Uploaded| kind != SpritePass::Silhouette || own.has_silhouettes;
        for (index, uploaded) in self.uploaded.iter().enumerate().filter(|own| takes_part(own.1)) {
            uploaded.bind(pass, pipelines, kind);
            seen.draw(pass, index, &uploaded.batch, SPRITE_GROUP);
        }
    }

    /// Draws a run of the see-through sprites, which were sorted from [`batches`](Self::batches).
    pub fn draw_blended(
        &self,
        pass: &mut wgpu::RenderPass,
        pipelines: &Pipelines,
        sorted: &BlendedSprites,
        run: &BlendedRun,
    ) {
        let uploaded = &self.uploaded[run.batch];
        let kind = if run.is_cover { SpritePass::Cover } else { SpritePass::Blended };
        uploaded.bind(pass, pipelines, kind);
        sorted.draw(pass, run, &uploaded.batch, SPRITE_GROUP);
    }
}
