//! A pose's sprites on the GPU.

use std::sync::Arc;

use image::RgbaImage;
use standee_scene::{Crowd, Sheet};
use standee_wgpu::{Shadows, SpriteBatch};

use crate::gpu::COLOR_TEXTURE;
use crate::textures::{self, Content};
use crate::uploads::same;
use crate::{Error, Gpu};

/// The bind group of a sprite batch. Its normal map's is the next.
pub(crate) const SPRITE_GROUP: u32 = 2;

struct Uploaded {
    sheet: Arc<Sheet>,
    normal_map: Option<Arc<RgbaImage>>,
    batch: SpriteBatch,
    normal_map_group: wgpu::BindGroup,
}

pub(crate) struct Crowds {
    pub normal_map_layout: wgpu::BindGroupLayout,
    uploaded: Vec<Uploaded>,
}

impl Crowds {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            normal_map_layout: gpu.layout(&[COLOR_TEXTURE]),
            uploaded: Vec::new(),
        }
    }

    /// Returns the bytes of sprites uploaded.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        shadows: &Shadows,
        crowds: &[Crowd],
    ) -> Result<usize, Error> {
        let has_art = |(old, new): (&Uploaded, &Crowd)| {
            Arc::ptr_eq(&old.sheet, &new.sheet) && same(&old.normal_map, &new.normal_map)
        };
        let kept = self
            .uploaded
            .iter()
            .zip(crowds)
            .take_while(|&pair| has_art(pair))
            .count();
        self.uploaded.truncate(kept);
        for crowd in &crowds[kept..] {
            // No alpha tells the shader that there is no map.
            let normal_map = (crowd.normal_map.as_ref()).map_or_else(
                || textures::plain(gpu, [0; 4]),
                |map| textures::upload(gpu, map, Content::Data),
            );
            let normal_map = wgpu::BindingResource::TextureView(&normal_map);
            self.uploaded.push(Uploaded {
                sheet: crowd.sheet.clone(),
                normal_map: crowd.normal_map.clone(),
                batch: gpu.sprite_batch(shadows, &crowd.sheet),
                normal_map_group: gpu.bind_group(&self.normal_map_layout, &[normal_map]),
            });
        }
        let pairs = self.uploaded.iter_mut().zip(crowds);
        pairs
            .map(|(uploaded, crowd)| Ok(uploaded.batch.set(&crowd.sprites)?))
            .sum()
    }

    pub fn batches(&self) -> impl Iterator<Item = &SpriteBatch> + Clone {
        self.uploaded.iter().map(|uploaded| &uploaded.batch)
    }

    /// Draws the batches that pass `is_wanted`.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        is_wanted: impl Fn(&SpriteBatch) -> bool,
    ) {
        for uploaded in self
            .uploaded
            .iter()
            .filter(|uploaded| is_wanted(&uploaded.batch))
        {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(SPRITE_GROUP + 1, &uploaded.normal_map_group, &[]);
            uploaded.batch.draw(pass, SPRITE_GROUP);
        }
    }
}
