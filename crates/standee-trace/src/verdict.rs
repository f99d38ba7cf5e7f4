//! Judging one pixel.
//!
//! A filter blurs edges, so a pixel may borrow from the true light around it: in full from within
//! the edge width, and a little from further out. Whatever that doesn't account for is a flaw.
//! Nothing here knows of shadow maps, so a coarser one gets no more leeway.

use glam::{DVec2, UVec2, Vec3};

use crate::disc::{ring, sunflower};
use crate::lighting::{Exposure, Lighting, to_byte};
use crate::receiver::{Probe, Receiver, Seek};
use crate::tracer::Seen;
use crate::view::View;

/// A pixel is wrong when it is off by more than this share of a full shadow.
pub const WRONG: f32 = 0.25;
/// An eye finds a patch that is off by this share of a full shadow.
pub(crate) const FAINT: f64 = 10.0 / 255.0;
/// What 8-bit pictures may differ by, and so a sprite that is darkened by no more isn't.
const ROUNDING: f64 = 1.5 / 255.0;
/// Weak shadows are held to the same standard as full ones, down to this strength.
const LEAST_STRENGTH: f64 = 0.2;
/// The tail of a blur reaches this many edge widths, and carries up to [`WRONG`] of the light there.
const TAIL: f64 = 4.0;
/// Probes on the rim of a neighbourhood, and within it.
const PROBES: [u32; 2] = [24, 48];
/// The same in a wide penumbra, where the light changes slowly and each probe takes many rays.
const PENUMBRA_PROBES: [u32; 2] = [12, 0];
/// Probes around a pixel that is right, which only tell whether to count it as at an edge.
const EDGE_PROBES: u32 = 4;

/// How a pixel is counted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Standing {
    Clear,
    Edge,
    /// Far off, but at an edge.
    Excused,
    /// Far off, with no edge to account for it.
    Wrong,
    LeftOut,
}

/// What an eye would call a difference that nothing accounts for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flaw {
    /// An edge is blurred or out of place.
    Smeared,
    /// Light in full shade.
    Leak,
    /// Shade where nothing casts.
    Stray,
    /// The same on a card.
    SelfShadowed,
    /// The same where a card's caster is in a wall.
    Buried,
    /// Shade that is too light or too dark.
    Depth,
}

/// Shares of a full shadow, weighed by how much one would show there.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shade {
    /// The least that a right picture has.
    pub asked: f32,
    /// What is cast as well, but lies past the sun's distance.
    pub cut_off: f32,
    pub drawn: f32,
}

/// How one pixel compares.
#[derive(Clone, Copy)]
pub(crate) struct Verdict {
    pub object: usize,
    pub camera: usize,
    pub position: Vec3,
    pub unblocked: f32,
    pub traced: u8,
    /// How much lighter than that it is shown, in shares of the light.
    pub difference: f32,
    pub standing: Standing,
    pub flaw: Option<Flaw>,
    pub is_penumbra: bool,
    /// Whether it is in a penumbra under two edge widths across.
    pub is_thin: bool,
    pub shade: Shade,
}

impl Verdict {
    fn is_right(&self) -> bool {
        self.flaw.is_none() && self.standing != Standing::Wrong
    }
}

/// A rendered pixel, and what it is held to.
pub(crate) struct Case<'a, L> {
    pub lighting: &'a L,
    /// From 0 to 1.
    pub shown: f64,
    /// Metres.
    pub edge_width: f64,
}

impl<L: Lighting> Case<'_, L> {
    /// By the surface that suits it best, of those that it may rightly show.
    pub fn verdict(&self, view: &View, seen: &Seen) -> Verdict {
        let own = self.on_surface(seen);
        if own.is_right() {
            return own;
        }
        let suits = |rival: &Option<Receiver>| match rival {
            Some(receiver) => {
                let unblocked = self.lighting.unblocked(&[Some(receiver)])[0];
                self.on_surface(&Seen { receiver, unblocked, ..*seen }).is_right()
            }
            None => self.shown == 1.0,
        };
        if !view.rivals(UVec2::from(seen.pixel).into(), seen.receiver).iter().any(suits) {
            return own;
        }
        let shade = Shade { asked: own.shade.asked.min(own.shade.drawn), ..own.shade };
        Verdict { standing: Standing::Excused, flaw: None, shade, ..own }
    }

    pub fn left_out(&self, seen: &Seen) -> Verdict {
        self.unjudged(seen, self.lighting.exposure(seen.receiver))
    }

    fn unjudged(&self, seen: &Seen, exposure: Exposure) -> Verdict {
        let traced = to_byte(exposure.value(seen.unblocked));
        Verdict {
            object: seen.receiver.object,
            camera: seen.camera,
            position: seen.receiver.position.as_vec3(),
            unblocked: seen.unblocked as f32,
            traced,
            difference: (self.shown - f64::from(traced) / 255.0) as f32,
            standing: Standing::LeftOut,
            flaw: None,
            is_penumbra: false,
            is_thin: false,
            shade: Shade::default(),
        }
    }

    fn on_surface(&self, seen: &Seen) -> Verdict {
        let &Seen { receiver, unblocked, .. } = seen;
        let exposure = self.lighting.exposure(receiver);
        let mut verdict = self.unjudged(seen, exposure);
        let wrong = f64::from(WRONG);

        verdict.is_penumbra = unblocked > 0.0 && unblocked < 1.0;
        verdict.is_thin =
            verdict.is_penumbra && self.lighting.has_thin_penumbra(receiver, 2.0 * self.edge_width);
        let is_wide = verdict.is_penumbra && !verdict.is_thin;
        let [on_rim, within] = if is_wide && self.lighting.asks_for_penumbrae(receiver) {
            PENUMBRA_PROBES
        } else {
            PROBES
        };

        // These amounts are in shares of a full shadow. Where the light grazes a face, too much
        // shade hardly shows, but a glint in the dark still does.
        let is_darker = verdict.difference < 0.0;
        let weight = if is_darker { exposure.weight } else { 1.0 };
        let scale = weight / exposure.strength.max(LEAST_STRENGTH);
        let off = scale * (f64::from(verdict.difference.abs()) - ROUNDING);
        let is_sunlit_card = receiver.mesh_normal.is_none() && unblocked == 1.0;
        let faint = if is_sunlit_card && is_darker { 0.0 } else { FAINT };
        let borrowed = |seeks, place: DVec2| {
            let probe = Probe { aside: place * self.edge_width, seeks };
            let lighter = self.lighting.probe(receiver, probe) - unblocked;
            let amount = if seeks == Seek::Light { lighter } else { -lighter };
            amount.max(0.0) * scale * exposure.lit * exposure.strength
        };
        let seeks = if is_darker { Seek::Shade } else { Seek::Light };
        let in_place = if off > faint { borrowed(seeks, DVec2::ZERO) } else { 0.0 };
        let most_within = |radius: f64, enough: f64| {
            let places = ring(on_rim, 0.0).chain(sunflower(within));
            let mut most = in_place;
            for place in places {
                if most >= enough {
                    break;
                }
                most = most.max(borrowed(seeks, place * radius));
            }
            most
        };

        let near = most_within(1.0, off - faint);
        if off - near > faint {
            let far = most_within(TAIL, (off - faint) / wrong);
            verdict.flaw = (off - wrong * far > faint).then_some(match is_darker {
                true if receiver.is_buried => Flaw::Buried,
                _ if far > wrong => Flaw::Smeared,
                true if is_sunlit_card => Flaw::SelfShadowed,
                true if unblocked == 1.0 => Flaw::Stray,
                false if unblocked == 0.0 && off > wrong => Flaw::Leak,
                _ => Flaw::Depth,
            });
        }
        let is_at_edge = || {
            let other = if unblocked < 0.5 { Seek::Light } else { Seek::Shade };
            near > wrong || ring(EDGE_PROBES, 0.5).any(|place| borrowed(other, place) > wrong)
        };
        verdict.standing = if off - near > wrong {
            Standing::Wrong
        } else if off - in_place > wrong {
            Standing::Excused
        } else if is_at_edge() {
            Standing::Edge
        } else {
            Standing::Clear
        };

        if exposure.lit > FAINT {
            let full = (exposure.lit * exposure.strength).max(ROUNDING);
            let drawn = ((exposure.lit - self.shown) / full).clamp(0.0, 1.0);
            let is_in_doubt = in_place > 0.0 && !is_darker;
            let lightest = match is_in_doubt {
                true => self.lighting.probe(receiver, Probe { aside: DVec2::ZERO, seeks }),
                false => unblocked,
            };
            let [asked, cut_off, drawn] =
                [1.0 - lightest, self.lighting.cut_off(receiver, unblocked), drawn]
                    .map(|share| (share * exposure.weight) as f32);
            verdict.shade = Shade { asked, cut_off, drawn };
        }
        verdict
    }
}
