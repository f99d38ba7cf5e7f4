//! The sprite that the keys walk about.

use glam::{Vec2, Vec3, Vec3Swizzles};
use standee::Blob;
use standee_scene::{Scene, SpriteObject, Viewpoint};
use standee_sheets::Animation;

use super::orbit::Orbit;
use super::walls::Walls;

/// In metres and seconds.
const WALKING_SPEED: f32 = 3.0;
const JUMP_SPEED: f32 = 7.0;
const GRAVITY: f32 = 16.0;
const BLOB_RADIUS: f32 = 0.55;
/// The height by which a jump's blob has faded in.
const BLOB_FADE_HEIGHT: f32 = 0.4;

/// What the keys ask for.
#[derive(Clone, Copy, Default)]
pub struct Steering {
    /// Right on screen, and into it.
    pub screen_direction: Vec2,
    pub jump: bool,
}

/// It walks level with where it started. Walls stop it, even in a jump.
#[derive(Clone)]
pub struct Hero {
    /// Its index among the scene's sprites.
    pub sprite: usize,
    /// The point of the ground below its feet.
    pub world_ground: Vec3,
    pub walls: Walls,
    heading_degrees: f32,
    height: f32,
    rising_speed: f32,
    is_walking: bool,
    /// It keeps its own time, so that it walks while the scene is paused.
    seconds_walked: f32,
}

impl Hero {
    pub fn find(scene: &Scene) -> Option<Self> {
        let sprite = scene.sprites.iter().position(|sprite| sprite.hero)?;
        let world_ground = scene.sprites[sprite].position;
        // It may be a fixed card itself.
        let mut others = scene.clone();
        others.sprites.remove(sprite);
        Some(Self {
            sprite,
            world_ground,
            walls: Walls::of(&others.pose(0.0), world_ground.y),
            heading_degrees: scene.sprites[sprite].yaw,
            height: 0.0,
            rising_speed: 0.0,
            is_walking: false,
            seconds_walked: 0.0,
        })
    }

    pub fn advance(&mut self, steering: Steering, view: &Viewpoint, seconds: f32) {
        let [right, ahead] = view.ground_axes();
        let wanted = steering.screen_direction.normalize_or_zero();
        let world_direction = right * wanted.x + ahead * wanted.y;
        self.is_walking = wanted != Vec2::ZERO;
        if self.is_walking {
            self.heading_degrees = world_direction.x.atan2(world_direction.z).to_degrees();
            let step = world_direction * WALKING_SPEED * seconds;
            let reached = self.walls.walk(self.world_ground.xz(), step.xz());
            self.world_ground = self.world_ground.with_xz(reached);
            self.seconds_walked += seconds;
        }

        if steering.jump && self.height == 0.0 {
            self.rising_speed = JUMP_SPEED;
        }
        // The mean speed over the step makes a jump equally high at any frame rate.
        self.height += (self.rising_speed - GRAVITY * seconds / 2.0) * seconds;
        self.rising_speed -= GRAVITY * seconds;
        if self.height <= 0.0 {
            (self.height, self.rising_speed) = (0.0, 0.0);
        }
    }

    pub fn is_moving(&self) -> bool {
        self.is_walking || self.height > 0.0
    }

    /// Puts its sprite where it is. `as_read` is that sprite as the file has it.
    pub fn place(&self, sprite: &mut SpriteObject, as_read: &SpriteObject) {
        sprite.path.clear();
        sprite.position = self.world_ground + Vec3::Y * self.height;
        sprite.yaw = self.heading_degrees;
        sprite.standing = !self.is_walking;
        sprite.animation = as_read
            .animation
            .as_ref()
            .map(|walk| Animation::still(walk.frame_at(self.seconds_walked)));
    }

    /// Marks where a jump will land, for a sprite that has no blob of its own.
    pub fn landing_blob(&self, sprite: &SpriteObject) -> Option<Blob> {
        let mut blob = Blob::new(sprite.position, BLOB_RADIUS);
        blob.strength *= sprite.opacity * (self.height / BLOB_FADE_HEIGHT).min(1.0);
        (self.height > 0.0 && sprite.blob.is_none()).then_some(blob)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn demo() -> (Scene, Hero) {
        let scene = Scene::open("demo".as_ref(), &[]).unwrap();
        let hero = Hero::find(&scene).unwrap();
        (scene, hero)
    }

    #[test]
    fn walks_and_faces_away_from_a_camera_at_its_side() {
        let (scene, mut hero) = demo();
        let mut view = scene.viewpoints[0];
        view.position = view.target + Vec3::new(5.0, 5.0, 0.0);
        let ahead = Steering { screen_direction: Vec2::Y, jump: false };
        hero.advance(ahead, &view, 1.0);

        let as_read = &scene.sprites[hero.sprite];
        let mut sprite = as_read.clone();
        hero.place(&mut sprite, as_read);
        let step = sprite.position - as_read.position;
        assert!(step.abs_diff_eq(-Vec3::X * WALKING_SPEED, 1e-4), "{step}");
        assert!((sprite.yaw + 90.0).abs() < 1e-3 && !sprite.standing);

        hero.advance(Steering::default(), &view, 1.0);
        hero.place(&mut sprite, as_read);
        assert!((sprite.yaw + 90.0).abs() < 1e-3 && sprite.standing);
    }

    #[test]
    fn the_demos_houses_stop_it() {
        let (scene, mut hero) = demo();
        // In front of the inn, which faces +Z.
        hero.world_ground = Vec3::new(-6.7, 0.0, -4.0);
        let mut view = scene.viewpoints[0];
        view.position = view.target + Vec3::new(0.0, 5.0, 5.0);
        let ahead = Steering { screen_direction: Vec2::Y, jump: false };
        hero.advance(ahead, &view, 1.5);
        assert!((-7.0..-4.1).contains(&hero.world_ground.z), "{}", hero.world_ground);
    }

    #[test]
    fn a_jump_is_as_high_at_any_frame_rate_and_has_a_blob_until_it_lands() {
        let (scene, start) = demo();
        let (view, sprite) = (&scene.viewpoints[0], &scene.sprites[start.sprite]);
        let jump = Steering { jump: true, ..Default::default() };
        let [mut slow, fast] = [2, 50].map(|frames| {
            let mut hero = start.clone();
            (0..frames).for_each(|_| hero.advance(jump, view, 0.4 / frames as f32));
            hero
        });
        assert!((slow.height - fast.height).abs() < 1e-3);
        assert!(slow.landing_blob(sprite).is_some());
        slow.advance(Steering::default(), view, 1.0);
        assert!(slow.landing_blob(sprite).is_none() && !slow.is_moving());
    }
}
