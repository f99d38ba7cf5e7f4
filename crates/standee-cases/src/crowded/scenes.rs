//! The scene that each seed stands for. It is one that a game could have: no lamp, camera or
//! character stands inside a wall.

use std::ops::Range;

use fastrand::Rng;
use glam::{Vec2, Vec3, vec2, vec3};
use standee::Aabb;

use crate::models::{Piece, quad};
use crate::set::toward;
use crate::what_casts::veil;
use crate::{Set, art};

/// Things stand within this many metres of the middle, along X and Z.
const REACH: f32 = 3.5;
/// How often a place is drawn before its thing is given up.
const TRIES: usize = 30;

/// A crowded scene, under the default shadow settings but for its filter.
pub fn scene(seed: u64) -> Set {
    let mut level = Level {
        set: with_art(&Set::plain()),
        random: Rng::with_seed(seed),
        walls: Vec::new(),
        solids: Vec::new(),
        characters: Vec::new(),
        room: None,
        lamp_count: 0,
    };
    type Step = fn(&mut Level) -> Option<()>;
    let steps: [(Range<u32>, Step); 10] = [
        (0..2, Level::room),
        (1..3, Level::wall),
        (0..3, Level::crates),
        (3..8, Level::sprite),
        (0..2, Level::doll),
        (0..3, Level::post),
        (0..2, Level::smoke),
        (0..2, Level::veils),
        (0..4, Level::lamp),
        (1..2, Level::cameras),
    ];
    for (count, add) in steps {
        for _ in 0..level.random.u32(count) {
            (0..TRIES).find_map(|_| add(&mut level));
        }
    }
    let (azimuth, elevation) = (level.within(0.0..360.0), level.within(5.0..90.0));
    let filter = level.one_of(["soft", "soft", "soft", "pcss", "hard"]);
    level.set.sun(azimuth, elevation).set(format!("sun.shadow={{ filter = '{filter}' }}"))
}

/// A wide tree, and a puff that thins out toward its rim.
fn with_art(set: &Set) -> Set {
    let from = |x: u32, y: u32, middle: Vec2| (vec2(x as f32, y as f32) + 0.5).distance(middle);
    let tree = |x, y| art::cut_out(from(x, y, vec2(20.0, 19.0)) < 18.0 || x.abs_diff(20) < 3);
    let puff = |x, y| {
        let alpha = (1.6 - from(x, y, Vec2::splat(12.0)) / 7.5).clamp(0.0, 1.0);
        [200, 200, 200, (255.0 * alpha) as u8]
    };
    set.art("tree.png", [40, 52], tree).art("puff.png", [24, 24], puff)
}

/// An upright wall along X or Z.
#[derive(Clone, Copy)]
struct Wall {
    /// The middle of its foot.
    foot: Vec3,
    front: Vec3,
    /// Its length and height.
    size: Vec2,
    /// At 0 it is one-sided.
    thickness: f32,
}

impl Wall {
    fn right(&self) -> Vec3 {
        Vec3::Y.cross(self.front)
    }

    /// The part of it between two corners, which are measured right and up from its foot.
    fn panel(&self, [low, high]: [Vec2; 2]) -> Piece {
        let (middle, size) = (low.midpoint(high), high - low);
        let middle = self.foot + self.right() * middle.x + Vec3::Y * middle.y;
        let (right, up) = (self.right() * size.x, Vec3::Y * size.y);
        if self.thickness > 0.0 {
            let size = right.abs() + up + self.front.abs() * self.thickness;
            return Piece::block("wall", size.into(), middle.into());
        }
        flat("wall", middle, right, up)
    }
}

/// A one-sided rectangle with these sides.
fn flat(name: &'static str, middle: Vec3, right: Vec3, up: Vec3) -> Piece {
    Piece { name, triangles: quad(middle, right / 2.0, up / 2.0).into(), material: String::new() }
}

/// In centimetres, so that a scene's file is easy to read.
fn written(point: Vec3) -> String {
    format!("[{:.2}, {:.2}, {:.2}]", point.x, point.y, point.z)
}

#[derive(Clone, Copy)]
struct Room {
    size: Vec3,
    /// Whether a camera outside would see nothing in it.
    is_shut: bool,
}

/// A scene in the making. Each step that adds to it gives `None` if the place that it drew is taken.
struct Level {
    set: Set,
    random: Rng,
    walls: Vec<Wall>,
    solids: Vec<Aabb>,
    /// Their feet.
    characters: Vec<Vec3>,
    room: Option<Room>,
    lamp_count: usize,
}

impl Level {
    fn within(&mut self, range: Range<f32>) -> f32 {
        (100.0 * (range.start + self.random.f32() * (range.end - range.start))).round() / 100.0
    }

    fn chance(&mut self, share: f32) -> bool {
        self.random.f32() < share
    }

    fn one_of<T: Copy>(&mut self, choices: impl AsRef<[T]>) -> T {
        let choices = choices.as_ref();
        choices[self.random.u32(..choices.len() as u32) as usize]
    }

    fn level_axis(&mut self) -> Vec3 {
        self.one_of([Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z])
    }

    /// The point, unless a solid is within `margin` of it.
    fn clear(&self, point: Vec3, margin: f32) -> Option<Vec3> {
        let around = Aabb::new(point - margin, point + margin);
        self.solids.iter().all(|solid| !solid.overlaps(&around)).then_some(point)
    }

    fn anywhere(&mut self) -> Vec3 {
        let reach = self.room.map_or(Vec3::splat(REACH), |room| room.size / 2.0);
        vec3(self.within(-reach.x..reach.x), 0.0, self.within(-reach.z..reach.z))
    }

    /// On the ground, with a gap between it and either face of a wall.
    fn by_a_wall(&mut self, gap: Range<f32>) -> Vec3 {
        let wall = self.one_of(self.walls.clone());
        let out = self.one_of([1.0, 1.0, -1.0]) * (wall.thickness / 2.0 + self.within(gap));
        wall.foot + wall.right() * wall.size.x * self.within(-0.5..0.5) + wall.front * out
    }

    /// For a character's feet, more often by a wall than not.
    fn standing_place(&mut self) -> Option<Vec3> {
        let feet = if self.chance(0.65) { self.by_a_wall(0.1..0.8) } else { self.anywhere() };
        self.clear(feet + 0.1 * Vec3::Y, 0.08)?;
        self.characters.iter().all(|other| other.distance(feet) > 0.3).then_some(feet)
    }

    fn add_model(&mut self, kind: &str, pieces: &[Piece], keys: &str) {
        let name = format!("{kind}{}", self.set.mesh_count());
        self.set = self.set.model(&name, pieces, keys);
    }

    fn add_solid(&mut self, kind: &str, pieces: &[Piece]) {
        let corners = pieces.iter().flat_map(|piece| piece.triangles.as_flattened());
        self.solids.push(Aabb::around(corners.copied()));
        self.add_model(kind, pieces, "");
    }

    /// It is whole, or has a door or a window.
    fn add_wall(&mut self, wall: Wall) {
        let (low, high) = (vec2(-wall.size.x / 2.0, 0.0), wall.size * vec2(0.5, 1.0));
        let left = self.within(low.x + 0.3..high.x - 1.3);
        let (right, top) = (left + 1.0, high.y - self.within(0.2..0.7));
        let beside = [[low, vec2(left, high.y)], [vec2(right, 0.0), high]];
        let (over, under) =
            ([vec2(left, top), vec2(right, high.y)], [vec2(left, 0.0), vec2(right, 0.9)]);
        let panels = match self.random.u32(..3) {
            0 => vec![[low, high]],
            1 => [&beside[..], &[over]].concat(),
            _ => [&beside[..], &[over, under]].concat(),
        };
        self.add_solid("wall", &Vec::from_iter(panels.into_iter().map(|own| wall.panel(own))));
        self.walls.push(wall);
    }

    fn thickness(&mut self) -> f32 {
        self.one_of([0.0, 0.0, 0.06, 0.15, 0.4])
    }

    /// Four walls that face inward, under a whole roof, half of one or none.
    fn room(&mut self) -> Option<()> {
        let size = vec3(self.within(4.5..8.0), self.within(2.6..3.6), self.within(4.5..8.0));
        let thickness = self.thickness();
        for front in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            let length = size.dot(Vec3::Y.cross(front).abs()) + thickness;
            let foot = -front * size / 2.0;
            self.add_wall(Wall { foot, front, size: vec2(length, size.y), thickness });
        }
        let cover = self.one_of([0.0, 0.5, 1.0]);
        let middle = vec3(0.0, size.y + thickness / 2.0, size.z * (cover - 1.0) / 2.0);
        let roof = vec3(size.x + thickness, thickness, cover * size.z + thickness);
        if cover > 0.0 {
            let roof = match thickness > 0.0 {
                true => Piece::block("roof", roof.into(), middle.into()),
                false => flat("roof", middle, roof * Vec3::X, roof * Vec3::Z),
            };
            self.add_solid("roof", &[roof]);
        }
        self.room = Some(Room { size, is_shut: thickness > 0.0 && cover > 0.0 });
        Some(())
    }

    fn wall(&mut self) -> Option<()> {
        let size = vec2(self.within(2.0..5.0), self.within(1.8..3.2));
        let (foot, front, thickness) = (self.anywhere(), self.level_axis(), self.thickness());
        self.add_wall(Wall { foot, front, size, thickness });
        Some(())
    }

    /// A stack, whose lowest touches a wall.
    fn crates(&mut self) -> Option<()> {
        let mut side = self.within(0.5..1.1);
        let mut foot = self.by_a_wall(side / 2.0..side / 2.0);
        self.clear(foot, side / 2.0 - 0.02)?;
        for _ in 0..self.random.u32(1..4) {
            let middle = foot + Vec3::Y * side / 2.0;
            self.add_solid("crate", &[Piece::block("crate", [side; 3], middle.into())]);
            foot += vec3(self.within(-0.1..0.1), side, self.within(-0.1..0.1));
            side *= self.within(0.6..0.9);
        }
        Some(())
    }

    fn sprite(&mut self) -> Option<()> {
        let feet = self.standing_place()?;
        let image = self.one_of(["figure", "figure", "figure", "tree"]);
        let scale = self.one_of([0.4, 0.8, 1.0, 1.0, 1.3]);
        let billboard = self.one_of(["upright", "upright", "upright", "full", "fixed"]);
        let opacity = if self.chance(0.2) { self.within(0.2..0.9) } else { 1.0 };
        let (yaw, flip_x) = (self.within(0.0..360.0), self.chance(0.5));
        self.set = self.set.sprite(format!(
            "image = '{image}.png', position = {}, scale = {scale}, billboard = '{billboard}', \
             yaw = {yaw}, flip_x = {flip_x}, opacity = {opacity}",
            written(feet)
        ));
        self.characters.push(feet);
        Some(())
    }

    /// A paper doll, whose parts are stacked in depth.
    fn doll(&mut self) -> Option<()> {
        let feet = self.standing_place()?;
        let part = |middle, width, height| flat("part", middle, Vec3::X * width, Vec3::Y * height);
        let parts = [
            part(vec3(0.0, 0.65, 0.0), 0.6, 1.3),
            part(vec3(0.0, 1.45, 0.02), 0.4, 0.5),
            part(vec3(-0.45, 0.9, 0.04), 0.9, 0.25),
        ];
        let billboard = self.one_of(["upright", "full"]);
        let keys = format!("billboard = '{billboard}', position = {},", written(feet));
        self.add_model("doll", &parts, &keys);
        self.characters.push(feet);
        Some(())
    }

    /// It touches a character.
    fn post(&mut self) -> Option<()> {
        let feet = *self.random.choice(&self.characters)?;
        let size = vec3(0.15, self.within(1.2..2.6), 0.15);
        let foot = feet + toward(self.within(0.0..360.0), 0.0) * self.within(0.2..0.5);
        let middle = foot + size * Vec3::Y / 2.0;
        self.add_solid("post", &[Piece::block("post", size.into(), middle.into())]);
        Some(())
    }

    fn smoke(&mut self) -> Option<()> {
        let mut foot = self.standing_place()? + Vec3::Y * self.within(0.0..0.8);
        let opacity = self.within(0.15..0.6);
        for _ in 0..self.random.u32(2..10) {
            self.set = self.set.sprite(format!(
                "image = 'puff.png', position = {}, alpha = 'blend', sampling = 'smooth', \
                 opacity = {opacity}",
                written(foot)
            ));
            foot += vec3(self.within(-0.15..0.15), self.within(0.0..0.2), self.within(-0.15..0.15));
        }
        Some(())
    }

    /// Curtains or awnings, each close behind the last.
    fn veils(&mut self) -> Option<()> {
        let middle = self.anywhere() + Vec3::Y * self.within(1.2..2.2);
        let (right, is_curtain) = (self.level_axis(), self.chance(0.5));
        let up = if is_curtain { Vec3::Y } else { right.cross(Vec3::Y) * self.one_of([1.0, -1.0]) };
        self.clear(middle, 0.3)?;
        let mut veils = Vec::new();
        for index in 0..self.random.u8(1..4) {
            let middle = middle + (0.12 * right.cross(up) + 0.3 * right) * f32::from(index);
            veils.push(flat("veil", middle, 1.6 * right, 1.6 * up).of(veil(self.within(0.2..0.8))));
        }
        self.add_model("veils", &veils, "");
        Some(())
    }

    /// It hangs on a wall or in the open, or a character carries it.
    fn lamp(&mut self) -> Option<()> {
        let place = match self.random.u32(..4) {
            0 | 1 => self.by_a_wall(0.2..0.5) + Vec3::Y * self.within(1.2..2.2),
            2 => self.anywhere() + Vec3::Y * self.within(0.3..2.4),
            _ => *self.random.choice(&self.characters)? + vec3(0.05, self.within(0.5..1.2), 0.05),
        };
        let position = written(self.clear(place, 0.18)?);
        let direction = written(toward(self.within(0.0..360.0), self.within(-80.0..-20.0)));
        let kind = match self.chance(0.25) {
            true => format!("'spot', direction = {direction}, angle = {}", self.within(25.0..65.0)),
            false => "'point'".into(),
        };
        let (index, range) = (self.lamp_count, self.within(5.0..12.0));
        self.set = self.set.set(format!(
            "light.{index}={{ kind = {kind}, position = {position}, range = {range}, shadow = true }}"
        ));
        self.lamp_count += 1;
        Some(())
    }

    fn cameras(&mut self) -> Option<()> {
        let first = self.camera()?;
        let second = if self.chance(0.15) { self.camera()? } else { String::new() };
        self.set = self.set.set(format!("camera={first}")).set(format!("split_screen=[{second}]"));
        Some(())
    }

    /// It looks at a character, from inside the room or from outside.
    fn camera(&mut self) -> Option<String> {
        let target = self.random.choice(&self.characters).map_or(Vec3::ZERO, |&feet| feet);
        let target = target + 0.7 * Vec3::Y;
        let is_inside = self.room.is_some_and(|room| room.is_shut || self.chance(0.3));
        let (position, lens) = if is_inside {
            let position = self.anywhere() + Vec3::Y * self.within(1.5..2.2);
            (position, format!("fov = {}", self.within(50.0..70.0)))
        } else {
            let offset = toward(self.within(0.0..360.0), self.within(12.0..70.0));
            match self.chance(0.3) {
                true => (target + 30.0 * offset, format!("height = {}", self.within(5.0..10.0))),
                false => (target + self.within(9.0..16.0) * offset, "fov = 35".into()),
            }
        };
        self.clear(position, 0.4)?;
        self.characters.iter().all(|feet| (position - *feet).with_y(0.0).length() > 1.0).then(
            || {
                format!(
                    "{{ position = {}, target = {}, {lens} }}",
                    written(position),
                    written(target)
                )
            },
        )
    }
}
