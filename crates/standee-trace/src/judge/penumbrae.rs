//! The penumbrae that a scene's settings leave open.
//!
//! A PCSS map draws the penumbra of a caster beyond its reach too narrow, by design. And it is a
//! square, which serves some pixels outside the ball in which the tracer takes the sun for a disc.
//! In both places anything from a point sun's shadow to the disc's is right.

use standee::Filter;
use standee_pose::Pose;

use crate::compare::{Verdict, tolerance};
use crate::sunlight::Sunlight;
use crate::view::{Receiver, toward_sun};

/// Rays that look for a point sun's edge within the narrow penumbra that is drawn for it.
const EDGE_PROBES: u32 = 64;

pub(super) struct Penumbrae {
    under_disc: Pose,
    under_point: Pose,
    /// Metres. Every PCSS map gives a caster this near its true penumbra.
    reach: f64,
}

impl Penumbrae {
    /// `None` if no map of the pose has PCSS.
    pub fn new(pose: &Pose) -> Option<Self> {
        let unique_maps = pose.characters.iter().map(|character| {
            let shadow = &character.shadow;
            (shadow.filter, shadow.max_blocker_distance)
        });
        let maps = unique_maps.chain([(pose.sun.shadow.filter, pose.sun.shadow.pullback)]);
        let reaches = maps.filter_map(|(filter, reach)| (filter == Filter::Pcss).then_some(reach));
        let reach = reaches.reduce(f32::min)?.into();
        let filtered = |filter| {
            let mut pose = pose.clone();
            pose.characters.clear();
            pose.sun.shadow.filter = filter;
            pose
        };
        Some(Self {
            under_disc: filtered(Filter::Pcss),
            under_point: filtered(Filter::Soft),
            reach,
        })
    }

    /// Whether they account for a pixel's being `shown` as it is.
    pub fn allow(
        &self,
        sunlight: &Sunlight,
        receiver: &Receiver,
        verdict: &Verdict,
        shown: u8,
    ) -> bool {
        let [disc, point] =
            [&self.under_disc, &self.under_point].map(|pose| Sunlight { pose, ..*sunlight });
        let beyond_reach = Receiver {
            position: receiver.position + toward_sun(sunlight.pose) * self.reach,
            mesh_normal: None,
            ..*receiver
        };
        let has_far_penumbra = disc.unblocked(&beyond_reach).fract() != 0.0;
        let narrow_radius = self.reach * f64::from(sunlight.pose.sun.angular_diameter / 2.0).tan();
        if has_far_penumbra && point.is_near_edge(receiver, narrow_radius, EDGE_PROBES) {
            return true;
        }
        let sharpest = match has_far_penumbra {
            true => point.unblocked(receiver),
            false => verdict.unblocked,
        };
        let [one, other] = [sharpest, disc.unblocked(receiver)]
            .map(|unblocked| sunlight.visibility(receiver, unblocked));
        let shown = f64::from(shown) / 255.0;
        (shown - shown.clamp(one.min(other), one.max(other))).abs() <= tolerance(sunlight.pose)
    }
}
