//! Which of a part's faces cast.

use standee::sides::{Bodies, Form, Surface};

use crate::Part;

impl Part {
    /// What its posed triangles enclose, in local space. It reads them all.
    pub fn local_form(&self) -> Form {
        let position = |index: u32| self.vertices()[index as usize].position;
        Form::of(self.geometry.indices.as_chunks().0.iter().map(|&corners| corners.map(position)))
    }

    /// Moves that form to where the part is.
    pub fn placed(&self, local_form: Form) -> Form {
        local_form.placed(&glam::Mat4::from(self.world_from_local).to_cols_array_2d())
    }

    /// Whether its triangles cast with their backs to the light, given its [placed](Self::placed)
    /// form and all the parts' forms.
    pub fn casts_from_behind(&self, form: &Form, bodies: &Bodies) -> bool {
        let surface = if self.material.unlit {
            Surface::Unlit
        } else if self.finish.blends {
            Surface::HalfClear
        } else if self.material.alpha_cutoff.is_some() {
            Surface::CutOut
        } else {
            Surface::Opaque
        };
        let by_form = || self.material.double_sided || form.casts_from_behind(surface, bodies);
        self.finish.casts_from_behind.unwrap_or_else(by_form)
    }
}
