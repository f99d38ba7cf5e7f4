//! The scenes that every host is timed on, made from the built-in ones.

use glam::{DVec2, Vec2, Vec3};

use crate::{Error, Scene};

/// The side of the field that `crowd` and `town` fill.
const FIELD: f32 = 64.0;
/// The village, stripped, with all of the field in view and in one map. The map covers what one
/// of Bevy's cascades does when it is fitted to the field.
const ON_THE_FIELD: [&str; 5] = [
    "day=false",
    "light=[]",
    "camera={ position = [0, 62, 78], target = [0, 0, 0], fov = 35 }",
    "sun.shadow.distance=80.5",
    r#"mesh.0={ shape = "plane", size = [200, 200] }"#,
];
const MOST_KNIGHTS: u32 = 256;

/// A scene to time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Benchmark {
    /// Moving, animated sprites. Its scene has one, to copy to each [`Benchmark::crowd_member`].
    Crowd,
    /// Still meshes and one walker.
    Town,
    /// Animated knights with unique shadows, in a 3,000 m landscape.
    Closeup,
}

impl Benchmark {
    /// Every one.
    pub const ALL: &[Self] = &[Self::Crowd, Self::Town, Self::Closeup];

    /// How a panning camera moves, in metres a second: a walking pace.
    pub const PAN_WORLD_VELOCITY: Vec3 = Vec3::new(1.2, 0.0, -0.7);

    /// Its name on a command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Crowd => "crowd",
            Self::Town => "town",
            Self::Closeup => "closeup",
        }
    }

    /// The one with this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|own| own.name().eq_ignore_ascii_case(name))
    }

    /// How many sprites, meshes or knights it usually has.
    pub fn default_count(self) -> u32 {
        match self {
            Self::Crowd => 10_000,
            Self::Town => 5_000,
            Self::Closeup => 1,
        }
    }

    /// Its scene, with `overrides` as in [`Scene::open`].
    pub fn scene(self, count: u32, overrides: &[String]) -> Result<Scene, Error> {
        let open = |name: &str, own: &[&str]| {
            let all = own.iter().map(ToString::to_string).chain(overrides.iter().cloned());
            Scene::open(name.as_ref(), &all.collect::<Vec<_>>())
        };
        match self {
            Self::Crowd => {
                let mut scene = town(open("demo", &ON_THE_FIELD)?, 0)?;
                scene.sprites[0].directions = None;
                Ok(scene)
            }
            Self::Town => town(open("demo", &ON_THE_FIELD)?, count),
            Self::Closeup if count > MOST_KNIGHTS => {
                Err(Error(format!("`closeup` takes at most {MOST_KNIGHTS} knights")))
            }
            Self::Closeup => {
                // One fills the picture; more stand in ranks of four, all in view.
                let camera = match count {
                    1 => "camera={ position = [0, 1.45, 1.25], target = [0, 1.4, 0], fov = 20 }",
                    _ => "camera={ position = [0, 5.5, 9.5], target = [0, 0.7, -0.5], fov = 30 }",
                };
                ranks(open("closeup", &[camera])?, count)
            }
        }
    }

    /// Where one of the crowd stands at `seconds`, and the frame that it shows.
    #[inline]
    pub fn crowd_member(index: u32, seconds: f32) -> (Vec3, u32) {
        let (x, z) = ((index % 7) as f32 + seconds).sin_cos();
        let position = Self::scattered(index, FIELD - 2.0) + Vec3::new(-z, 0.0, x);
        // The sheet has a column for each side, a row for standing, and then four steps.
        let step = (6.0 * seconds + (index % 40) as f32 / 10.0) as u32;
        (position, 4 * (1 + step % 4) + index % 4)
    }

    /// Points that cover a square of ground evenly, in no order (Roberts's R2 sequence).
    #[inline]
    pub fn scattered(index: u32, side: f32) -> Vec3 {
        let unit = (DVec2::new(0.754_877_666_2, 0.569_840_291) * f64::from(index) + 0.5).fract();
        let Vec2 { x, y } = (unit.as_vec2() - 0.5) * side;
        Vec3::new(x, 0.0, y)
    }

    /// The time that this share of `times` is under; a half gives the median.
    pub fn quantile(times: impl Iterator<Item = f32>, share: f32) -> Option<f32> {
        let mut times: Vec<_> = times.collect();
        times.sort_by(f32::total_cmp);
        times.get((times.len() as f32 * share) as usize).copied()
    }
}

/// The village's ground, one of its walkers, and `count` small copies of its buildings.
fn town(mut scene: Scene, count: u32) -> Result<Scene, Error> {
    let walker = scene.sprites.iter().find(|sprite| sprite.name == "wizard");
    let walker = walker.ok_or_else(|| Error("the demo has no wizard".into()))?;
    scene.sprites = vec![walker.clone()];
    let mut buildings = scene.meshes.split_off(1.min(scene.meshes.len()));
    buildings.retain(|mesh| ["cottage", "well", "stall", "barrels"].contains(&mesh.name.as_str()));
    for (index, building) in (0..count).zip(buildings.iter().cycle()) {
        let mut building = building.clone();
        (building.position, building.scale) =
            (Benchmark::scattered(index, FIELD), Vec3::splat(0.15));
        scene.meshes.push(building);
    }
    Ok(scene)
}

/// The landscape, and `count` copies of the knight who has a map.
fn ranks(mut scene: Scene, count: u32) -> Result<Scene, Error> {
    (scene.day, scene.lights) = (None, Vec::new());
    let knight = scene.meshes.first().cloned();
    let knight = knight.ok_or_else(|| Error("the close-up has no knight".into()))?;
    scene.meshes.retain(|mesh| mesh.name == "landscape");
    let columns = count.min(4);
    scene.meshes.extend((0..count).map(|index| {
        let mut knight = knight.clone();
        let (column, rank) = ((index % columns) as f32, (index / columns) as f32);
        let front = if count == 1 { 0.0 } else { 2.0 };
        knight.position =
            Vec3::new(1.9 * (column - (columns - 1) as f32 / 2.0), 0.0, front - 1.5 * rank);
        knight
    }));
    Ok(scene)
}
