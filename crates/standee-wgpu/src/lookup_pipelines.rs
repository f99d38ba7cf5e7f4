//! Keeping a host's pipelines compiled with only the parts of the lookup that it uses.

use standee::Features;

use crate::{Shadows, lookup_wgsl_with};

/// Your pipelines that receive shadows. Their lookup holds only the filters and effects that your
/// plans have used so far, since any other would slow every lit pixel.
///
/// `T` is whatever you make from the lookup's WGSL: one pipeline, or a struct of them.
#[derive(Debug)]
pub struct LookupPipelines<T> {
    group: u32,
    features: Features,
    made: Option<T>,
}

impl<T> LookupPipelines<T> {
    /// None yet. They will take [`Shadows::bind_group`] at `group`.
    pub fn new(group: u32) -> Self {
        Self { group, features: Features::empty(), made: None }
    }

    /// The pipelines for what `shadows` last [drew](Shadows::draw). One set serves every camera.
    ///
    /// `make` is given the [lookup's WGSL](crate::lookup_wgsl) to put in front of your shaders. It
    /// is called the first time, and again when a plan first uses a feature, such as a blob. Moving
    /// the camera or the sun never adds one.
    pub fn get(&mut self, shadows: &Shadows, make: impl FnOnce(String) -> T) -> &T {
        if !self.features.contains(shadows.features()) {
            self.features |= shadows.features();
            self.made = None;
        }
        let wgsl = || shadows.fit_wgsl(&lookup_wgsl_with(self.group, self.features));
        self.made.get_or_insert_with(|| make(wgsl()))
    }
}
