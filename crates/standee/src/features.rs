//! Which parts of the lookup a shader is compiled with.

use crate::{Character, Filter, Shot, Sun};

bitflags::bitflags! {
    /// Parts of the shadow lookup. One that is compiled in slows every lit pixel, even where it
    /// never runs, so hosts leave out those that no [`Shot`] has asked for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Features: u32 {
        /// [`Filter::Hard`].
        const HARD_FILTER = 1 << 0;
        /// [`Filter::Soft`].
        const SOFT_FILTER = 1 << 1;
        /// [`Filter::Pcss`].
        const PCSS = 1 << 2;
        /// Cascades, maps that follow the view, or characters' maps.
        const MANY_MAPS = 1 << 3;
        /// Characters' maps, and the shade of the casters far from them.
        const OUTSIDE_MAPS = 1 << 4;
        /// [`Blob`](crate::Blob)s.
        const BLOBS = 1 << 5;
        /// A [`Cookie`](crate::Cookie).
        const COOKIE = 1 << 6;
        /// A [`tint`](crate::SunShadow::tint).
        const TINT = 1 << 7;
        /// A [`pixel_grid`](crate::SunShadow::pixel_grid).
        const PIXEL_GRID = 1 << 8;
        /// In Bevy, the debug views.
        const DEBUG_VIEWS = 1 << 9;
        /// In Bevy, two or more suns for one camera, or ten directional lights of any kind.
        const MANY_SUNS = 1 << 10;
        /// In Bevy, a directional light that keeps Bevy's own cascades.
        const BEVY_CASCADES = 1 << 11;
        /// Casters that are half clear: sprites that fade or blend, and blended meshes.
        const HALF_CLEAR = 1 << 12;
        /// Characters' maps under lamps.
        const LAMP_CLOSE_UPS = 1 << 13;
        /// In Bevy, three or more directional lights of any kind.
        const MANY_LIGHTS = 1 << 14;
    }
}

impl Features {
    /// A `const STND_USES_…` for each.
    #[doc(hidden)]
    pub fn wgsl(self) -> String {
        let declare = |(name, one)| format!("const STND_USES_{name} = {};\n", self.contains(one));
        Self::all().iter_names().map(declare).collect()
    }

    /// WGSL without the rest of each function that has returned, as `if !STND_USES_… { return` does,
    /// for a feature that isn't among these. A driver would inline all that before it dropped any,
    /// which takes longer than the rest of the shader does.
    #[doc(hidden)]
    pub fn pruned(self, wgsl: &str) -> String {
        let is_off = |line: &str| {
            let name =
                line.strip_prefix("    if !STND_USES_").and_then(|rest| rest.strip_suffix(" {"));
            name.and_then(Self::from_name).is_some_and(|feature| !self.contains(feature))
        };
        let (mut lines, mut kept) = (wgsl.lines().peekable(), String::new());
        while let Some(line) = lines.next() {
            match lines.next_if(|next| is_off(line) && next.starts_with("        return ")) {
                Some(early) => {
                    kept.extend([early, "\n", lines.find(|&own| own == "}").unwrap_or_default()])
                }
                None => kept.push_str(line),
            }
            kept.push('\n');
        }
        kept
    }

    fn only_if(self, is_used: bool) -> Self {
        if is_used { self } else { Self::empty() }
    }

    fn of_filter(filter: Filter) -> Self {
        match filter {
            Filter::Hard => Self::HARD_FILTER,
            Filter::Soft => Self::SOFT_FILTER,
            Filter::Pcss => Self::PCSS,
        }
    }

    /// What is left for receivers that no character's map reaches, under suns with no PCSS.
    #[doc(hidden)]
    #[must_use]
    pub fn without_characters(self) -> Self {
        let of_characters = Self::PCSS | Self::OUTSIDE_MAPS | Self::LAMP_CLOSE_UPS;
        // With no filter at all, a host would take the lookup to be unused.
        (self - of_characters) | Self::SOFT_FILTER.only_if(self.contains(Self::PCSS))
    }

    /// With the others that a close-up needs when it uses one of these.
    #[must_use]
    pub fn with_companions(self) -> Self {
        self | (Self::MANY_MAPS | Self::OUTSIDE_MAPS)
            .only_if(self.intersects(Self::PCSS | Self::OUTSIDE_MAPS))
    }
}

impl Sun {
    /// What its settings need of the lookup.
    pub fn features(&self) -> Features {
        let shadow = &self.shadow;
        Features::of_filter(shadow.filter)
            | Features::MANY_MAPS.only_if(shadow.cascades > 1 || shadow.follows_view())
            | Features::COOKIE.only_if(self.cookie.is_some())
            | Features::TINT.only_if(shadow.tint != [0.0; 3])
            | Features::PIXEL_GRID.only_if(shadow.pixel_grid.is_some())
    }
}

impl Character {
    /// What its settings need of the lookup.
    pub fn features(&self) -> Features {
        Features::of_filter(self.shadow.filter) | Features::MANY_MAPS | Features::OUTSIDE_MAPS
    }
}

impl Shot<'_> {
    /// What its settings may need of the lookup, wherever the camera and the sun then go.
    pub fn features(&self) -> Features {
        let characters: Features = self.characters.iter().map(Character::features).collect();
        let has_lamps = !self.lamps.is_empty();
        let is_under_lamps = has_lamps && self.characters.iter().any(|one| one.shadow.lamps > 0);
        self.sun.features()
            | characters
            | Features::SOFT_FILTER.only_if(has_lamps)
            | Features::LAMP_CLOSE_UPS.only_if(is_under_lamps)
            | Features::BLOBS.only_if(!self.blobs.is_empty())
    }
}
