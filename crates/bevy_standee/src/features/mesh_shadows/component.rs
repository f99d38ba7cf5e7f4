//! The component.

use bevy::prelude::*;

use crate::base::modes::Cast;

/// Says what an entity's meshes cast and receive, and those of its descendants. Put it on a glTF
/// scene's root, where Bevy's `NotShadowCaster` would do nothing. [`Cast::Only`] can't hide a mesh
/// that has `NoCpuCulling`.
///
/// ```
/// # use bevy_standee::prelude::*;
/// let toon = MeshShadows::default().node("Face", Cast::NotOnSelf).node("Eyes", Cast::No);
/// ```
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_standee::mesh_shadows"]
pub struct MeshShadows {
    /// What they cast, apart from `nodes`.
    pub cast: Cast,
    /// Whether shadows fall on them. Default true.
    pub receive: bool,
    /// Descendants that cast otherwise, by [`Name`], each with its own descendants. A skinned mesh
    /// is no descendant of its joints.
    pub nodes: Vec<(String, Cast)>,
    /// The same for those that no shadow falls on.
    pub no_receive: Vec<String>,
}

impl Default for MeshShadows {
    fn default() -> Self {
        Cast::Yes.into()
    }
}

impl From<Cast> for MeshShadows {
    fn from(cast: Cast) -> Self {
        Self { cast, receive: true, nodes: Vec::new(), no_receive: Vec::new() }
    }
}

impl MeshShadows {
    /// With one more of its [`nodes`](Self::nodes).
    #[must_use]
    pub fn node(mut self, name: impl Into<String>, cast: Cast) -> Self {
        self.nodes.push((name.into(), cast));
        self
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.nodes.iter().map(|(name, _)| name).chain(&self.no_receive)
    }
}
