//! Where the sun stands, in the sky and on a flat map of it.

use glam::{Vec2, Vec3};
use standee_scene::Scene;

/// Degrees, as in a scene file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SunPlace {
    pub azimuth: f32,
    pub elevation: f32,
}

impl SunPlace {
    pub fn toward(world_direction: impl Into<Vec3>) -> Self {
        let Vec3 { x, y, z } = world_direction.into();
        Self { azimuth: x.atan2(z).to_degrees(), elevation: y.atan2(x.hypot(z)).to_degrees() }
    }

    /// Its place on the dome, which is the sky seen from above: x is right, y is down, the horizon
    /// is the unit circle, and the azimuth `near_azimuth` lies at the bottom.
    pub fn dome_point(self, near_azimuth: f32) -> Vec2 {
        let (sin, cos) = (self.azimuth - near_azimuth).to_radians().sin_cos();
        Vec2::new(sin, cos) * (1.0 - self.elevation / 90.0)
    }

    /// Undoes [`dome_point`](Self::dome_point).
    pub fn from_dome_point(point: Vec2, near_azimuth: f32) -> Self {
        let azimuth = point.x.atan2(point.y).to_degrees() + near_azimuth;
        Self {
            azimuth: within_half_turn(azimuth),
            elevation: 90.0 * (1.0 - point.length().min(2.0)),
        }
    }

    /// Makes a scene's sun stand here at `seconds`.
    pub fn put(self, scene: &mut Scene, seconds: f32) {
        (scene.sun.azimuth, scene.sun.elevation) = (self.azimuth, self.elevation);
        if scene.day.is_some() && seconds != 0.0 {
            // A scene holds its sun at time zero, so run the day backward from here.
            let start = Self::toward(scene.pose(-seconds).toward_true_sun());
            (scene.sun.azimuth, scene.sun.elevation) = (start.azimuth, start.elevation);
        }
    }
}

/// The same direction, from -180 to 180 degrees.
pub fn within_half_turn(degrees: f32) -> f32 {
    match degrees.abs() <= 180.0 {
        true => degrees,
        false => (degrees + 180.0).rem_euclid(360.0) - 180.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLACE: SunPlace = SunPlace { azimuth: -70.0, elevation: 25.0 };

    fn assert_is_place(place: SunPlace) {
        let miss = (place.azimuth - PLACE.azimuth).hypot(place.elevation - PLACE.elevation);
        assert!(miss < 0.01, "{place:?}");
    }

    #[test]
    fn the_sun_lands_where_it_is_put_at_any_hour() {
        let mut scene = Scene::open("demo".as_ref(), &["day.length=100".into()]).unwrap();
        for seconds in [0.0, 20.0, 75.0, 430.0] {
            PLACE.put(&mut scene, seconds);
            assert_is_place(SunPlace::toward(scene.pose(seconds).sun.toward_sun));
        }
    }

    #[test]
    fn an_azimuth_past_a_half_turn_keeps_its_direction() {
        let wrapped = [270.0, -190.0, 725.0, 180.0, 12.3].map(within_half_turn);
        assert_eq!(wrapped, [-90.0, 170.0, 5.0, 180.0, 12.3]);
    }

    #[test]
    fn a_sun_to_the_cameras_right_is_on_the_domes_right() {
        let point = PLACE.dome_point(-160.0);
        assert!(point.x > 0.5 && point.y.abs() < 1e-4, "{point}");
        assert_is_place(SunPlace::from_dome_point(point, -160.0));
    }
}
