//! Models, and their posing.

mod clip;
mod content;
mod deform;
mod figure;
mod transform;

pub use self::figure::NodeRules;
pub(crate) use self::{
    clip::{Channel, Clip, Interpolation, Property},
    content::{Influences, Joint, Model, MorphTarget, Node, Primitive},
    figure::{Figure, Stance},
    transform::{Transform, unit_rotation},
};
