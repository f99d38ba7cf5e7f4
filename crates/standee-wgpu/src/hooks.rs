//! A game's own WGSL, run wherever its sprites are drawn.

use standee::wgsl;

use crate::{Shadows, bindings, depth_texture};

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
        Self {
            moves: Some(wgsl),
            ..self
        }
    }

    /// With WGSL that defines `fn standee_paint(texel: StandeeTexel) -> StandeeTexel`. It may
    /// change `color` and `glow`. `texel` also has `uv`, `sprite_position` and `numbers`.
    #[must_use]
    pub fn painting(self, wgsl: &'a str) -> Self {
        Self {
            paints: Some(wgsl),
            ..self
        }
    }

    pub(crate) fn wgsl(&self) -> String {
        let moves = self.moves.unwrap_or(wgsl::NO_MOVE);
        format!("{moves}\n{}\n", self.paints.unwrap_or(wgsl::NO_PAINT))
    }
}

/// What draws a batch with [`Hooks`] into the maps: see
/// [`SpriteBatch::set_hooks`](crate::SpriteBatch::set_hooks).
#[derive(Clone, Debug)]
pub struct HookedCaster {
    pub(crate) pipeline: wgpu::RenderPipeline,
    pub(crate) bind_group: Option<wgpu::BindGroup>,
}

impl HookedCaster {
    /// `bindings` are those that the hooks declare at group 2, if any. WGSL that doesn't compile
    /// is an error of the device's, as in any shader.
    pub fn new(
        shadows: &Shadows,
        hooks: &Hooks,
        bindings: Option<(&wgpu::BindGroupLayout, &wgpu::BindGroup)>,
    ) -> Self {
        let (own_layout, bind_group) = bindings.unzip();
        let layouts = [&shadows.layouts.caster, &shadows.layouts.sprites];
        let layouts: Vec<_> = layouts.into_iter().chain(own_layout).map(Some).collect();
        let source = bindings::styled_caster_wgsl(hooks);
        let label = "standee styled sprite casters";
        Self {
            pipeline: depth_texture::depth_pipeline(&shadows.device, label, &source, &layouts),
            bind_group: bind_group.cloned(),
        }
    }
}
