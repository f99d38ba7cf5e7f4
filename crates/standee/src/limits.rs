//! How much a plan can hold.

/// The most cascades that a sun's settings can ask for.
pub const MAX_CASCADES: usize = 4;
/// The most maps that a sun has when they follow the view: its cascades, those for what is far
/// away, and those that are fading.
pub const MAX_SUN_MAPS: usize = 8;
/// The most characters that have a unique shadow at once.
pub const MAX_CHARACTERS: usize = 16;
/// Two maps for each character, and more for close-ups, for lamps and for those that are fading.
pub(crate) const MAX_LIVE: usize = 2 * MAX_CHARACTERS + 24;
/// The most [`Lamp`](crate::Lamp)s in a [`Shot`](crate::Shot). Any more cast no shadows.
pub const MAX_LAMPS: usize = 32;
/// The most maps that they have together: those of four point lights, or of 24 spots.
pub const MAX_LAMP_MAPS: usize = 24;
/// The most maps in a [`Plan`](crate::Plan).
pub const MAX_MAPS: usize = MAX_SUN_MAPS + MAX_LIVE + MAX_LAMP_MAPS;
/// The most blobs in a [`Plan`](crate::Plan). The largest and darkest on screen are kept.
pub const MAX_BLOBS: usize = 32;
/// The texels that a map's side may have.
pub const RESOLUTIONS: std::ops::RangeInclusive<u32> = 256..=8192;
