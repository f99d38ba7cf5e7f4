//! One camera's shadows.

use standee::{Aabb, Camera, Cast, Planner, Shot};
use standee_scene::Pose;
use standee_wgpu::{BlendedSprites, SeenSprites, Shadows};
use web_time::Instant;

use crate::frame_data::FRAME_GROUP;
use crate::pipelines::Job;
use crate::resources::Resources;
use crate::{Error, Gpu, MapStats, Stats, walls};

pub(crate) struct Panel {
    pub planner: Planner,
    pub shadows: Shadows,
    pub blended: BlendedSprites,
    /// Each one's index and view depth, furthest first.
    pub blended_meshes: Vec<(u32, f32)>,
    pub seen: SeenSprites,
    /// Of the still meshes, when they were last made walls.
    walls_version: Option<u64>,
    stats: Stats,
}

impl Panel {
    pub fn new(gpu: &Gpu) -> Self {
        let shadows = Shadows::new(&gpu.device, &gpu.queue);
        Self {
            planner: Planner::default(),
            seen: SeenSprites::new(&shadows),
            blended: BlendedSprites::new(&shadows),
            blended_meshes: Vec::new(),
            shadows,
            walls_version: None,
            stats: Stats {
                has_timestamps: gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY),
                ..Stats::default()
            },
        }
    }

    /// Plans, draws and submits the maps.
    pub fn draw_shadows(
        &mut self,
        gpu: &Gpu,
        resources: &Resources,
        pose: &Pose,
        camera: &Camera,
        receivers: &[Aabb],
        delta_seconds: f32,
    ) -> Result<(), Error> {
        let start = Instant::now();
        let elapsed_ms = || start.elapsed().as_secs_f32() * 1e3;
        let shot = Shot::new(camera, &pose.sun)
            .delta_seconds(delta_seconds)
            .receivers(receivers)
            .lamps(&resources.lamps.casting);
        let plan = self.planner.plan(shot.characters(&pose.characters).blobs(&pose.blobs));
        self.stats.plan_ms = elapsed_ms();

        let maps = &mut self.stats.maps;
        maps.clear();
        maps.extend(plan.maps().iter().map(|&map| MapStats {
            draws:
                resources.crowds.batches().filter(|batch| batch.may_cast_into(&map, plan)).count()
                    as u32,
            map,
            still_meshes: 0,
            moving_meshes: 0,
            gpu_ms: None,
        }));
        let meshes = &resources.meshes;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.shadows.cache_still_casters(meshes.still_version);
        let has_cards = !(pose.crowds.is_empty() && pose.mesh_cards.is_empty());
        if has_cards
            && self.walls_version.replace(meshes.still_version) != Some(meshes.still_version)
        {
            walls::fill(self.shadows.walls(), pose);
        }
        let lamps = resources.lamps.casting_lights.iter().map(|&light| &pose.lights[light]);
        self.shadows.ignore_walls_under_lamps(lamps.map(|lamp| walls::ids_of(pose, &lamp.ignored)));
        self.shadows.set_mesh_cards(pose.mesh_cards.values().copied());
        self.shadows.set_half_clear_meshes(meshes.half_clear_casters());
        self.shadows.set_sparing_meshes(meshes.sparing());
        self.shadows.draw(&mut encoder, plan, resources.crowds.batches(), |pass, view| {
            pass.set_bind_group(FRAME_GROUP, &resources.frame.bind_group, &[]);
            let job = (&resources.pipelines, Job::Caster(view.casters()));
            let role = view.map().role();
            let lamp =
                role.lamp().map(|lamp| &pose.lights[resources.lamps.casting_lights[lamp as usize]]);
            let is_heeded = |&index: &u32| {
                let part = &pose.parts[index as usize];
                lamp.is_none_or(|lamp| !lamp.ignored.contains(&part.object))
                    && (part.finish.cast != Cast::OnSelf
                        || role.character() == Some(part.object as u64))
            };
            let stats = &mut maps[view.map_index()];
            if let Some(is_wanted) = view.still_casters() {
                let tally = meshes.draw(
                    pass,
                    job,
                    meshes.still.iter().copied().filter(is_heeded),
                    is_wanted,
                );
                stats.draws += tally.draws;
                stats.still_meshes += tally.parts;
            }
            if let Some(is_wanted) = view.moving_casters() {
                let tally = meshes.draw(
                    pass,
                    job,
                    meshes.moving.iter().copied().filter(is_heeded),
                    is_wanted,
                );
                stats.draws += tally.draws;
                stats.moving_meshes += tally.parts;
            }
        })?;
        gpu.queue.submit([encoder.finish()]);
        self.stats.cpu_ms = elapsed_ms();
        Ok(())
    }

    pub fn stats(&mut self) -> Stats {
        let mut stats = self.stats.clone();
        stats.bytes = self.shadows.bytes();
        if let Some(timings) = self.shadows.timings() {
            stats.gpu_ms = Some(timings.total_ms);
            for (map, &(role, ms)) in stats.maps.iter_mut().zip(&timings.map_ms) {
                map.gpu_ms = (role == map.map.role()).then_some(ms);
            }
        }
        stats
    }
}
