//! A game with no window, set up from a scene's text.
//!
//! It renders on its own thread, with Bevy's default MSAA and clusters. Once it has loaded, each
//! picture is of the very next frame.

use std::sync::mpsc::Receiver;
use std::sync::{Mutex, Once};
use std::time::Instant;

use bevy::app::Plugins;
use bevy::diagnostic::{DiagnosticPath, DiagnosticsStore};
use bevy::log::{Level, tracing_subscriber};
use bevy::pbr::LightEntity;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::render::view::{ExtractedView, RenderShadowMapVisibleEntities, RetainedViewEntity};
use bevy_standee::{ShadowDebugView, StandeePlugin, testing};
use image::{DynamicImage, GrayImage, RgbaImage};
use standee_scene::{Pose, Scene};

use crate::offscreen::{
    Loading, Offscreen, PATIENCE, cut, headless_plugins, read_picture, waiting_renderer,
};
use crate::posing::Poser;
use crate::render_thread::{self, RenderThread};

pub const SIZE: [u32; 2] = [192, 144];

/// A sprite beside a post that shades a second sprite, under a sun from the side.
pub const YARD: &str = r#"
    camera = { position = [0, 5, 8], target = [0, 0.6, 0] }
    sun = { azimuth = 100, elevation = 35, shadow = { resolution = 512, distance = 7 } }
    mesh = [
        { shape = "plane", size = [12, 12] },
        { shape = "box", size = [0.5, 2, 2], position = [2.5, 1, -1.2] },
    ]
    sprite = [
        { image = "art/hero.png", frame_size = [24, 32], position = [0, 0, 1.6] },
        { image = "art/wizard.png", frame_size = [24, 32], position = [0.9, 0, -1.5] },
    ]
"#;

/// A strap 1 cm in front of a plate, which the sun's maps are far too coarse for.
pub const STRAP: &str = r#"
    camera = { position = [0, 1, 1.2], target = [0, 1, 0], height = 0.12 }
    sun = { azimuth = 0, elevation = 60, shadow = { resolution = 256, distance = 300, cascades = 4 } }
    mesh = [
        { shape = "box", size = [0.4, 0.4, 0.02], position = [0, 1, -0.01], unique_shadow = { filter = "soft" } },
        { shape = "box", size = [0.3, 0.02, 0.002], position = [0, 1.02, 0.01] },
    ]
"#;

pub fn pose(scene: &str, overrides: &[&str]) -> Pose {
    scene_of(scene, overrides).pose(0.0)
}

pub fn scene_of(scene: &str, overrides: &[&str]) -> Scene {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/test.toml");
    let overrides: Vec<_> = overrides.iter().map(|text| text.to_string()).collect();
    Scene::from_toml(scene, path.as_ref(), &overrides).unwrap_or_else(|error| panic!("{error}"))
}

/// Despawns everything that has a place in the world.
pub fn despawn_level(world: &mut World) {
    let mut roots = world.query_filtered::<Entity, (With<Transform>, Without<ChildOf>)>();
    for root in roots.iter(world).collect::<Vec<_>>() {
        world.despawn(root);
    }
}

/// The warnings and errors so far.
static LOG: Mutex<String> = Mutex::new(String::new());

struct LogWriter;

impl std::io::Write for LogWriter {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        eprint!("{text}");
        LOG.lock().unwrap().push_str(&text);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub fn times_logged(text: &str) -> usize {
    LOG.lock().unwrap().matches(text).count()
}

pub struct Game {
    pub offscreen: Offscreen,
    pub poser: Poser,
    render_thread: RenderThread,
    /// Whether its next picture waits for the level to load.
    is_loading: bool,
}

impl Drop for Game {
    fn drop(&mut self) {
        self.render_thread.go_on();
    }
}

impl Game {
    pub fn new() -> Self {
        Self::with(default(), StandeePlugin)
    }

    /// For a test that judges each pixel by the one ray through its middle.
    pub fn without_msaa() -> Self {
        let mut game = Self::new();
        game.poser = Poser::without_msaa();
        game
    }

    /// Its frames wait for their pipelines, as on macOS and in browsers, so that a test can judge
    /// each one.
    pub fn with<M>(device: WgpuSettings, plugins: impl Plugins<M>) -> Self {
        let mut game = Self::unstarted(waiting_renderer(device), plugins);
        // Or every pipeline would be compiled twice.
        while !testing::has_edited_bevys_shaders(game.world()) {
            game.update();
        }
        game
    }

    /// One that has yet to run its first frame.
    pub fn unstarted<M>(renderer: RenderPlugin, plugins: impl Plugins<M>) -> Self {
        static LOGGER: Once = Once::new();
        LOGGER.call_once(|| {
            let logger = tracing_subscriber::fmt().with_max_level(Level::WARN);
            logger.with_writer(|| LogWriter).init();
        });
        let offscreen =
            Offscreen::start(headless_plugins(renderer), (plugins, render_thread::plugin));
        Self {
            render_thread: offscreen.app.world().resource::<RenderThread>().clone(),
            offscreen,
            poser: default(),
            is_loading: true,
        }
    }

    /// Runs one frame.
    pub fn update(&mut self) {
        self.offscreen.app.update();
        assert!(self.offscreen.app.should_exit().is_none(), "Bevy met a rendering error");
    }

    /// Waits for the latest frame to be rendered, and looks into the render world.
    pub fn in_render_world<T: Send + 'static>(
        &self,
        look: impl FnOnce(&mut World) -> T + Send + 'static,
    ) -> T {
        self.render_thread.later(look).recv().expect("the render thread is alive")
    }

    /// Has the next picture wait for what has just been spawned, as a loading screen does.
    pub fn loading(&mut self) -> &mut Self {
        self.is_loading = true;
        self
    }

    /// Despawns the whole level.
    pub fn clear(&mut self) {
        despawn_level(self.world());
        self.poser = default();
        self.loading();
    }

    /// Runs frames until no pipeline is missing from them.
    pub fn wait_until_loaded(&mut self) {
        let (mut loading, mut is_over) = (Loading::default(), false);
        while !is_over {
            self.update();
            (is_over, loading) =
                self.in_render_world(move |world| (loading.is_over(world), loading));
        }
    }

    /// Calls `run_frame` until it returns false, or for as long as a level may take to load.
    pub fn run_while(&mut self, mut run_frame: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while run_frame(self) {
            assert!(start.elapsed() < PATIENCE, "the wait never ended");
        }
    }

    /// Sets the world up for the shadow view. A test then changes it as a game would.
    pub fn set(&mut self, pose: &Pose) -> &mut Self {
        self.poser.pose(&mut self.offscreen, pose, SIZE, ShadowDebugView::Shadow);
        self
    }

    /// As [`set`](Self::set), for the lit picture.
    pub fn set_lit(&mut self, pose: &Pose) -> &mut Self {
        self.poser.pose(&mut self.offscreen, pose, SIZE, ShadowDebugView::Off);
        self
    }

    /// Runs one frame, and returns its picture.
    pub fn color(&mut self) -> RgbaImage {
        if std::mem::take(&mut self.is_loading) {
            self.wait_until_loaded();
            cut(self.world());
        }
        self.update();
        self.last_picture()
    }

    pub fn grey(&mut self) -> GrayImage {
        DynamicImage::from(self.color()).into_luma8()
    }

    /// The latest frame's, once it has been rendered. The game needn't wait for it.
    pub fn picture_later(&self) -> Receiver<RgbaImage> {
        let image = self.offscreen.image.clone();
        self.render_thread.later(move |world| read_picture(world, &image))
    }

    pub fn last_picture(&self) -> RgbaImage {
        self.picture_later().recv().expect("the render thread is alive")
    }

    /// Waits for a file of the repository's art.
    pub fn load_asset<A: Asset>(&mut self, path: &'static str) -> Handle<A> {
        let assets = self.world().resource::<AssetServer>().clone();
        let handle = assets.load(path);
        while !assets.is_loaded_with_dependencies(&handle) {
            assert!(!assets.load_state(&handle).is_failed());
            self.update();
        }
        handle
    }

    pub fn world(&mut self) -> &mut World {
        self.offscreen.app.world_mut()
    }

    fn entity(&mut self, pick: impl Fn(&Poser) -> Entity) -> EntityWorldMut<'_> {
        let entity = pick(&self.poser);
        self.world().entity_mut(entity)
    }

    pub fn camera(&mut self) -> EntityWorldMut<'_> {
        self.entity(|poser| poser.cameras[0])
    }

    pub fn sun(&mut self) -> EntityWorldMut<'_> {
        self.entity(|poser| poser.suns[0])
    }

    pub fn sprite(&mut self, index: usize) -> EntityWorldMut<'_> {
        self.entity(|poser| poser.objects.sprites[index])
    }

    pub fn part(&mut self, index: usize) -> EntityWorldMut<'_> {
        self.entity(|poser| poser.objects.parts[index])
    }

    /// The parent of an object's meshes and sprites.
    pub fn root(&mut self, object: usize) -> EntityWorldMut<'_> {
        self.entity(|poser| poser.objects.roots[object])
    }

    /// How many meshes the last frame queued for some of Standee's views.
    pub fn queued_mesh_count(
        &mut self,
        is_wanted: impl Fn(RetainedViewEntity) -> bool + Send + 'static,
    ) -> usize {
        self.in_render_world(move |world| {
        let mut views = world.query_filtered::<(&mut RenderShadowMapVisibleEntities, &ExtractedView), With<LightEntity>>();
        let mut count = 0;
        for (mut lists, view) in views.iter_mut(world) {
            let classes = &testing::subview(&mut lists, view.retained_view_entity).classes;
            let meshes = classes
                .values()
                .filter(|_| is_wanted(view.retained_view_entity));
            count += meshes
                .map(|class| class.entities_cpu_culling.len())
                .sum::<usize>();
        }
        count
        })
    }

    /// How many of the latest frame's maps took their still meshes from the cache.
    pub fn reused_map_count(&self) -> usize {
        self.in_render_world(|world| testing::reused_maps(world))
    }

    pub fn diagnostic(&mut self, path: &DiagnosticPath) -> Option<f64> {
        self.world().resource::<DiagnosticsStore>().get(path)?.value()
    }
}
