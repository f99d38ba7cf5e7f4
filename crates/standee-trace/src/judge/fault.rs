//! The ways in which a picture can fail.

/// A kind of failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// Nothing is in view, or too little of it was judged for a pass to mean anything.
    Unjudged,
    /// Too many pixels clear of edges are wrong.
    Wrong,
    /// Light shows in full shade.
    Leak,
    /// There is shade where nothing casts, such as stripes.
    Stray,
    /// Shade is too light or too dark.
    Depth,
    /// The scenery's shadows change their look at the border of a character's map.
    Seam,
    /// Shadows that a person would look for are not there.
    Missing,
    /// Shadows are there, but have lost their outlines.
    Smeared,
    /// Shadows in plain view lie past the sun's `distance`.
    CutOff,
    /// The sun's `strength` is too low for any shadow to show.
    Faint,
    /// A sprite in full sun is darkened by its own card.
    SelfShadowed,
    /// A sprite in the sun is dark where its turned caster goes into a wall.
    Buried,
    /// The lamps' shadows are wrong or missing.
    Lamps,
}

impl Fault {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Unjudged,
        Self::Wrong,
        Self::Leak,
        Self::Stray,
        Self::Depth,
        Self::Seam,
        Self::Missing,
        Self::Smeared,
        Self::CutOff,
        Self::Faint,
        Self::SelfShadowed,
        Self::Buried,
        Self::Lamps,
    ];

    /// What reports and command lines call it, such as `cut-off`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unjudged => "unjudged",
            Self::Wrong => "wrong",
            Self::Leak => "leak",
            Self::Stray => "stray",
            Self::Depth => "depth",
            Self::Seam => "seam",
            Self::Missing => "missing",
            Self::Smeared => "smeared",
            Self::CutOff => "cut-off",
            Self::Faint => "faint",
            Self::SelfShadowed => "self-shadowed",
            Self::Buried => "buried",
            Self::Lamps => "lamps",
        }
    }
}

/// One fault of one picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// Its kind.
    pub fault: Fault,
    /// What was measured, as a multiple of its limit: over 1.
    pub severity: f64,
    /// The objects that show it, worst first, as indices into the pose's names. May be empty.
    pub objects: Vec<usize>,
    /// What is wrong and which settings bear on it, in a sentence or two.
    pub cause: String,
}
