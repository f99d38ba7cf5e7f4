//! The benchmark's scenes, made from the built-in ones.

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};
use serde::Serialize;
use standee_scene::{Pose, Scene};

/// The side of the field that `crowd` and `town` fill.
const FIELD: f32 = 64.0;
/// The village, stripped, with all of the field in view and in one map.
const ON_THE_FIELD: [&str; 5] = [
    "day=false",
    "light=[]",
    "camera={ position = [0, 62, 78], target = [0, 0, 0], fov = 35 }",
    "sun.shadow.distance=51",
    r#"mesh.0={ shape = "plane", size = [200, 200] }"#,
];
const MOST_KNIGHTS: u32 = 256;

#[derive(Clone, Copy, Debug, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Moving, animated sprites
    Crowd,
    /// Still meshes and one walker
    Town,
    /// Animated knights with unique shadows, in a 3,000 m landscape
    Closeup,
}

impl Kind {
    pub fn default_count(self) -> u32 {
        match self {
            Self::Crowd => 10_000,
            Self::Town => 5_000,
            Self::Closeup => 1,
        }
    }
}

pub struct Workload {
    kind: Kind,
    count: u32,
    scene: Scene,
    pub pose: Pose,
}

impl Workload {
    pub fn new(kind: Kind, count: u32, overrides: &[String]) -> Result<Self> {
        let open = |name: &str, own: &[&str]| {
            let own = own.iter().map(ToString::to_string);
            Scene::open(
                name.as_ref(),
                &own.chain(overrides.iter().cloned()).collect::<Vec<_>>(),
            )
        };
        let scene = match kind {
            Kind::Crowd => town(open("demo", &ON_THE_FIELD)?, 0)?,
            Kind::Town => town(open("demo", &ON_THE_FIELD)?, count)?,
            Kind::Closeup => {
                ensure!(
                    count <= MOST_KNIGHTS,
                    "`closeup` takes at most {MOST_KNIGHTS} knights"
                );
                // One fills the picture; more stand in ranks of four, all in view.
                let camera = match count {
                    1 => "camera={ position = [0, 1.45, 1.25], target = [0, 1.4, 0], fov = 20 }",
                    _ => "camera={ position = [0, 5.5, 9.5], target = [0, 0.7, -0.5], fov = 30 }",
                };
                ranks(open("closeup", &[camera])?, count)?
            }
        };
        let pose = scene.pose(0.0);
        Ok(Self {
            kind,
            count,
            scene,
            pose,
        })
    }

    /// The pose at `seconds`, from a camera that has panned for `pan_seconds`.
    pub fn advance(&mut self, seconds: f32, pan_seconds: f32) -> &Pose {
        self.pose = self.scene.pose(seconds);
        for viewpoint in &mut self.pose.viewpoints {
            let pan = Vec3::new(1.2, 0.0, -0.7) * pan_seconds;
            (viewpoint.position, viewpoint.target) =
                (viewpoint.position + pan, viewpoint.target + pan);
        }
        if let (Kind::Crowd, Some(crowd)) = (self.kind, self.pose.crowds.first_mut()) {
            let walker = crowd.sprites[0];
            let circling = |index: u32| {
                let mut sprite = walker;
                sprite.yaw = index as f32 % 7.0 + seconds;
                let (x, z) = sprite.yaw.sin_cos();
                sprite.position =
                    (scattered(index) * (1.0 - 2.0 / FIELD) + Vec3::new(-z, 0.0, x)).into();
                // The sheet has a row for standing, and then four steps.
                sprite.frame = 4 * (1 + (index + (6.0 * seconds) as u32) % 4);
                sprite
            };
            crowd.sprites = (0..self.count).map(circling).collect();
            crowd.objects.resize(crowd.sprites.len(), crowd.objects[0]);
        }
        &self.pose
    }
}

/// Points that cover the field evenly, in no order (Roberts's R2 sequence).
fn scattered(index: u32) -> Vec3 {
    let unit = (glam::DVec2::new(0.754_877_666_2, 0.569_840_291) * f64::from(index) + 0.5).fract();
    let Vec2 { x, y } = (unit.as_vec2() - 0.5) * FIELD;
    Vec3::new(x, 0.0, y)
}

/// The village's ground, one of its walkers, and `count` small copies of its buildings.
fn town(mut scene: Scene, count: u32) -> Result<Scene> {
    let walker = scene.sprites.iter().find(|sprite| sprite.name == "wizard");
    scene.sprites = vec![walker.context("the demo has no wizard")?.clone()];
    let mut buildings = scene.meshes.split_off(1.min(scene.meshes.len()));
    buildings.retain(|mesh| ["cottage", "well", "stall", "barrels"].contains(&mesh.name.as_str()));
    for (index, building) in (0..count).zip(buildings.iter().cycle()) {
        let mut building = building.clone();
        (building.position, building.scale) = (scattered(index), Vec3::splat(0.15));
        scene.meshes.push(building);
    }
    Ok(scene)
}

/// The landscape, and `count` copies of the knight who has a map.
fn ranks(mut scene: Scene, count: u32) -> Result<Scene> {
    let knight = scene
        .meshes
        .first()
        .context("the close-up has no knight")?
        .clone();
    scene.meshes.retain(|mesh| mesh.name == "landscape");
    let columns = count.min(4);
    scene.meshes.extend((0..count).map(|index| {
        let mut knight = knight.clone();
        let (column, rank) = ((index % columns) as f32, (index / columns) as f32);
        let front = if count == 1 { 0.0 } else { 2.0 };
        knight.position = Vec3::new(
            1.9 * (column - (columns - 1) as f32 / 2.0),
            0.0,
            front - 1.5 * rank,
        );
        knight
    }));
    Ok(scene)
}
