//! Drawing poses, frame after frame.

use std::sync::Arc;

use image::RgbaImage;
use standee::{Aabb, Lens, Plan};
use standee_scene::Pose;

use crate::panel::Panel;
use crate::projection::clip_from_camera;
use crate::resources::Resources;
use crate::target::Target;
use crate::{Error, Gpu, PassTimer, PendingPicture, Show, Stats, main_pass, textures, uploads};

/// Draws poses as consecutive frames of one game.
pub struct Stage {
    gpu: Gpu,
    backend: wgpu::Backend,
    resources: Resources,
    /// One for each camera; never empty.
    panels: Vec<Panel>,
    target: Option<Target>,
    picture_timer: Option<PassTimer>,
    cookie: Option<Arc<RgbaImage>>,
    receivers: Vec<Aabb>,
    /// Those, and what is drawn but receives no shadows.
    all_bounds: Vec<Aabb>,
    frame_seconds: f32,
    sprite_count: usize,
    sprite_bytes_uploaded: usize,
}

impl Stage {
    /// An empty stage.
    pub fn new(gpu: &Gpu) -> Self {
        let panel = Panel::new(gpu);
        Self {
            gpu: gpu.clone(),
            backend: gpu.device.adapter_info().backend,
            resources: Resources::new(gpu, &panel.shadows),
            panels: vec![panel],
            target: None,
            picture_timer: None,
            cookie: None,
            receivers: Vec::new(),
            all_bounds: Vec::new(),
            frame_seconds: 1.0 / 60.0,
            sprite_count: 0,
            sprite_bytes_uploaded: 0,
        }
    }

    /// Submits a frame, and returns the texture that it is drawn to: `Rgba8UnormSrgb` for
    /// [`Show::Color`], and `Rgba8Unorm` for the other views. That stays the same one until the
    /// size or the view changes.
    pub fn render(
        &mut self,
        pose: &Pose,
        show: Show,
        size: [u32; 2],
    ) -> Result<&wgpu::TextureView, Error> {
        Ok(&self.draw(pose, show, size)?.color)
    }

    /// Draws a frame and waits for it.
    pub fn picture(&mut self, pose: &Pose, show: Show, size: [u32; 2]) -> Result<RgbaImage, Error> {
        self.order_picture(pose, show, size)?.wait()
    }

    /// Draws a frame, whose picture can be fetched later.
    pub fn order_picture(
        &mut self,
        pose: &Pose,
        show: Show,
        size: [u32; 2],
    ) -> Result<PendingPicture, Error> {
        let gpu = self.gpu.clone();
        Ok(self.draw(pose, show, size)?.read(&gpu))
    }

    /// Forgets earlier frames, as when the camera cuts to another shot.
    pub fn cut(&mut self) {
        self.panels.iter_mut().for_each(|panel| panel.planner.cut());
        self.resources.lamps.left_out.clear();
    }

    /// Sets how long each frame lasts from now on, which is what fades go by. Default 1/60 s.
    pub fn set_frame_seconds(&mut self, seconds: f32) {
        self.frame_seconds = seconds;
    }

    /// Times the pass that draws the picture, from now on.
    pub fn time_picture_with(&mut self, timer: Option<PassTimer>) {
        self.picture_timer = timer;
    }

    /// Each camera's last plan.
    pub fn plans(&self) -> impl Iterator<Item = &Plan> {
        self.panels.iter().map(|panel| panel.planner.last_plan())
    }

    /// The lights that asked for shadows in the last frame and had no room, by their indices in its
    /// pose. They are those that mattered least to the picture, and they still shone.
    pub fn lamps_left_out(&self) -> &[usize] {
        &self.resources.lamps.left_out
    }

    /// How many maps of the last frame took their still casters from the cache.
    pub fn reused_maps(&self) -> usize {
        self.panels.iter().map(|panel| panel.shadows.reused_maps()).sum()
    }

    /// What the first camera's last frame cost. It never waits for the GPU.
    pub fn stats(&mut self) -> Stats {
        Stats {
            sprites: self.sprite_count,
            sprite_bytes: self.resources.crowds.batches().map(|batch| batch.bytes()).sum(),
            sprite_bytes_uploaded: self.sprite_bytes_uploaded,
            ..self.panels[0].stats()
        }
    }

    fn draw(&mut self, pose: &Pose, show: Show, size: [u32; 2]) -> Result<&Target, Error> {
        let device = self.gpu.device.clone();
        // Running out of memory makes later calls invalid too; either would otherwise be a panic.
        // A browser can't wait for the answer, and tells the device's own handler.
        let filters = [wgpu::ErrorFilter::OutOfMemory, wgpu::ErrorFilter::Validation];
        let filters = filters.into_iter().filter(|_| cfg!(not(target_arch = "wasm32")));
        let scopes: Vec<_> = filters.map(|filter| device.push_error_scope(filter)).collect();
        let target = match self.target.take() {
            Some(target) if (target.size, target.show) == (size, show) => Ok(target),
            _ => Target::new(&self.gpu, size, show),
        };
        let drawn = target.and_then(|target| {
            self.upload(pose, show, size)?;
            (0..pose.viewpoints.len())
                .try_for_each(|panel| self.draw_panel(pose, panel, show, &target))?;
            Ok(target)
        });
        let failures = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop()));
        match failures.fold(None, |_, cause| Some(cause)) {
            Some(cause) => Err(Error::device(cause)),
            None => Ok(self.target.insert(drawn?)),
        }
    }

    fn upload(&mut self, pose: &Pose, show: Show, [width, height]: [u32; 2]) -> Result<(), Error> {
        let (gpu, resources) = (&self.gpu, &mut self.resources);
        let has_new_panel = self.panels.len() < pose.viewpoints.len();
        self.panels.resize_with(pose.viewpoints.len().max(1), || Panel::new(gpu));
        if let Some(image) = &pose.cookie
            && (has_new_panel || !uploads::same(&self.cookie, &pose.cookie))
        {
            let cookie = textures::upload(gpu, image, textures::Content::Data);
            self.panels.iter_mut().for_each(|panel| panel.shadows.set_cookie(&cookie));
        }
        self.cookie.clone_from(&pose.cookie);
        resources.meshes.update(gpu, pose);
        let aspect = width as f32 / height as f32 / pose.viewpoints.len() as f32;
        let cameras: Vec<_> = pose.viewpoints.iter().map(|view| view.camera(aspect)).collect();
        let shows_lamps = matches!(show, Show::Color | Show::Lamps);
        // Or characters' maps under lamps would fade in as the view changes.
        let is_lit_anew = shows_lamps && !resources.lamps.has_shadows;
        if is_lit_anew
            && !pose.characters.is_empty()
            && pose.lights.iter().any(|light| light.shadow)
        {
            self.panels.iter_mut().for_each(|panel| panel.planner.cut());
        }
        resources.lamps.update(&pose.lights, &cameras, shows_lamps);
        self.sprite_bytes_uploaded = resources.crowds.update(gpu, &self.panels[0].shadows, pose)?;
        resources.crowds.ignore_under_lamps(pose, &resources.lamps.casting_lights);
        self.sprite_count = pose.crowds.iter().map(|crowd| crowd.sprites.len()).sum();

        self.receivers.clear();
        let has_far_plane =
            pose.viewpoints.iter().any(|view| matches!(view.lens, Lens::Orthographic { .. }));
        if has_far_plane || pose.sun.shadow.distance.is_none() {
            self.receivers.extend(resources.meshes.receivers());
            for crowd in &pose.crowds {
                let bounds =
                    crowd.sprites.iter().map(|sprite| sprite.world_bounds(&crowd.sheet.frames));
                self.receivers.extend(bounds);
            }
        }
        self.all_bounds.clear();
        if has_far_plane {
            self.all_bounds.extend(self.receivers.iter().chain(&resources.meshes.world_bounds));
        }
        Ok(())
    }

    fn draw_panel(
        &mut self,
        pose: &Pose,
        index: usize,
        show: Show,
        target: &Target,
    ) -> Result<(), Error> {
        let (gpu, resources, panel) = (&self.gpu, &mut self.resources, &mut self.panels[index]);
        let [width, height] = target.size;
        let columns = pose.panel_columns(index, width);
        if columns.is_empty() {
            return Ok(());
        }
        let aspect = columns.len() as f32 / height as f32;
        let viewpoint = &pose.viewpoints[index];
        let camera = viewpoint.camera(aspect);
        let clip_from_camera = clip_from_camera(viewpoint, aspect, &self.all_bounds, self.backend);
        resources.frame.write(gpu, pose, &resources.lamps, &camera, clip_from_camera);
        panel.draw_shadows(gpu, resources, pose, &camera, &self.receivers, self.frame_seconds)?;
        resources.include(gpu, &panel.shadows, panel.shadows.features());

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        panel.seen.cull(resources.crowds.batches(), camera.may_see());
        if show == Show::Color {
            main_pass::sort_blended(resources, panel, &camera);
        }
        let mut pass =
            target.begin_pass(&mut encoder, columns.start == 0, self.picture_timer.as_ref());
        pass.set_viewport(columns.start as f32, 0.0, columns.len() as f32, height as f32, 0.0, 1.0);
        pass.set_scissor_rect(columns.start, 0, columns.len() as u32, height);
        main_pass::draw_picture(&mut pass, resources, panel, &camera, show);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        Ok(())
    }
}
