//! A game's own WGSL, run wherever its sprites are drawn.

use standee::wgsl;

/// Functions that move a sprite's corners and change its colour and alpha. They run on screen and
/// in the maps alike, so the shadow follows. Declare their bindings at group 2, once.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Hooks<'a> {
    moves: Option<&'a str>,
    paints: Option<&'a str>,
}

impl<'a> Hooks<'a> {
    /// With WGSL that defines `fn standee_move(corner: StandeeCorner) -> vec2f`. It returns the
    /// corner's new `offset`: metres right and up from the pivot. `corner` also has `uv`,
    /// `sprite_position` and `numbers`.
    #[must_use]
    pub fn moving(self, wgsl: &'a str) -> Self {
        Self { moves: Some(wgsl), ..self }
    }

    /// With WGSL that defines `fn standee_paint(texel: StandeeTexel) -> StandeeTexel`. It may
    /// change `color` and `glow`. `texel` also has `uv`, `sprite_position` and `numbers`.
    #[must_use]
    pub fn painting(self, wgsl: &'a str) -> Self {
        Self { paints: Some(wgsl), ..self }
    }

    pub(crate) fn wgsl(&self) -> String {
        let moves = self.moves.unwrap_or(wgsl::NO_MOVE);
        format!("{moves}\n{}\n", self.paints.unwrap_or(wgsl::NO_PAINT))
    }
}
