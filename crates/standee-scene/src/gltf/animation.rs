//! Reads glTF animations as clips.

use super::{
    accessor::Accessors,
    schema::{self, item},
};
use crate::{
    error::Cause,
    model::{Channel, Clip, Interpolation, Node, Property},
};

pub(super) fn load(
    source: &schema::Animation,
    nodes: &[Node],
    accessors: &mut Accessors,
) -> Result<Clip, Cause> {
    let mut channels = Vec::new();
    for channel in &source.channels {
        let Some((node, property)) = channel.target.node.zip(channel.target.property()) else {
            continue;
        };
        let morph_targets = item(nodes, node, "node")?.weights.len();
        let sampler = item(&source.samplers, channel.sampler, "sampler")?;
        let (width, values) = match property {
            Property::Translation | Property::Scale => {
                (3, accessors.floats::<3>(sampler.output)?.into_flattened())
            }
            Property::Rotation => (4, accessors.floats::<4>(sampler.output)?.into_flattened()),
            Property::Weights if morph_targets == 0 => continue,
            Property::Weights => {
                (morph_targets, accessors.floats::<1>(sampler.output)?.into_flattened())
            }
        };
        let interpolation = match sampler.interpolation.as_deref() {
            None | Some("LINEAR") => Interpolation::Linear,
            Some("STEP") => Interpolation::Step,
            Some("CUBICSPLINE") => Interpolation::Cubic,
            Some(other) => return Err(format!("interpolation {other} is unknown")),
        };
        let times = accessors.floats::<1>(sampler.input)?.into_flattened();
        if times.is_empty() || !times.is_sorted() {
            return Err("its keys' times are missing or out of order".into());
        }
        let needed = times.len() * width * interpolation.values_per_key();
        if values.len() != needed {
            return Err(format!(
                "its {} keys need {needed} numbers, not {}",
                times.len(),
                values.len()
            ));
        }
        channels.push(Channel { node, property, interpolation, times, values });
    }
    Ok(Clip::new(source.name.clone(), channels))
}
