//! The scenes that are timed in Bevy.

use bevy::prelude::*;
use standee_scene::{Benchmark, Error, Scene};

/// The side of the forest, in metres.
const FOREST: f32 = 1000.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Set {
    /// One that the wgpu library is timed on too.
    Shared(Benchmark),
    /// The demo at its own camera.
    #[default]
    Village,
    /// Still sprites over a square kilometre, about a fiftieth of them in view.
    Forest,
    /// Drifting puffs that blend, several deep, over the village.
    Smoke,
}

impl Set {
    pub fn named(name: &str) -> Option<Self> {
        let own =
            [Self::Village, Self::Forest, Self::Smoke].into_iter().find(|set| set.name() == name);
        own.or_else(|| Benchmark::named(name).map(Self::Shared))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Shared(benchmark) => benchmark.name(),
            Self::Village => "village",
            Self::Forest => "forest",
            Self::Smoke => "smoke",
        }
    }

    pub fn default_count(self) -> u32 {
        match self {
            Self::Shared(benchmark) => benchmark.default_count(),
            Self::Village => 1,
            Self::Forest => 100_000,
            Self::Smoke => 300,
        }
    }

    pub fn scene(self, count: u32) -> Result<Scene, Error> {
        match self {
            Self::Shared(benchmark) => benchmark.scene(count, &[]),
            Self::Village | Self::Smoke => Scene::open("demo".as_ref(), &[]),
            Self::Forest => {
                let ground = format!("mesh.0.size=[{FOREST}, {FOREST}]");
                let own = ["camera.position=[0, 66, 83]", "sun.shadow.distance=110", &ground];
                Benchmark::Crowd.scene(count, &own.map(String::from))
            }
        }
    }

    /// The view depths that one of stock's cascades needs to cover, where one is enough.
    pub fn view_depths(self) -> [f32; 2] {
        match self {
            Self::Shared(_) => [72.0, 125.0],
            Self::Village | Self::Smoke => [15.0, 48.0],
            Self::Forest => [72.0, 180.0],
        }
    }
}

/// Where the forest's trees stand, in no order.
pub fn tree_positions(count: u32) -> impl Iterator<Item = Vec3> {
    (0..count).map(|index| Benchmark::scattered(index, FOREST))
}
