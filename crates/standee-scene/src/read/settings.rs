//! Reads the settings that [`crate::settings`] declares, and lists them as keys.

use standee::{MAX_CASCADES, SettingError};

use super::{
    document::Content,
    field::{Field, Result, Table},
    key::{Key, Kind, defaulted, optional},
};
use crate::settings::{BYTES_PER_MIB, Setting, Slot};

pub(super) fn keys<T: Default>(settings: &[Setting<T>]) -> impl Iterator<Item = Key> {
    settings.iter().map(|&Setting { key, about, slot, .. }| match slot(&mut T::default()) {
        Slot::Flag(_) => defaulted(key, Kind::Flag, about),
        Slot::Word(choice) => defaulted(key, Kind::Word(choice.words()), about),
        Slot::Count(..) | Slot::Resolution(_) => defaulted(key, Kind::Whole, about),
        Slot::Number(..) | Slot::Angle(..) | Slot::Bytes(..) => defaulted(key, Kind::Number, about),
        Slot::Optional(..) => optional(key, Kind::Number, about),
        Slot::OptionalOrTrue(..) => optional(key, Kind::Either(&[Kind::Number, Kind::Flag]), about),
        Slot::Color(_) => defaulted(key, Kind::Color, about),
        Slot::Splits(..) => optional(key, Kind::List(&Kind::Number), about),
    })
}

/// Validates after each key, so that a later one can rely on those before it.
pub(super) fn read<T: Default>(
    table: Table,
    settings: &[Setting<T>],
    validate: fn(&T) -> std::result::Result<(), SettingError>,
) -> Result<T> {
    let mut own = T::default();
    for setting in settings {
        if let Some(field) = table.given(setting.key) {
            fill((setting.slot)(&mut own), field)?;
            validate(&own).map_err(|error| table.blame(error))?;
        }
    }
    Ok(own)
}

fn fill(slot: Slot, field: Field) -> Result<()> {
    match slot {
        Slot::Flag(flag) => *flag = field.flag()?,
        Slot::Word(choice) => {
            let words: Vec<_> = choice.words()().into_iter().map(|word| (word, word)).collect();
            choice.choose(field.word(&words)?);
        }
        Slot::Count(count, _) | Slot::Resolution(count) => *count = field.whole()?,
        Slot::Number(number, _) => *number = field.number()?,
        Slot::OptionalOrTrue(number, _, usual)
            if matches!(field.content(), Content::Flag(true)) =>
        {
            *number = Some(usual);
        }
        Slot::Optional(number, ..) | Slot::OptionalOrTrue(number, ..) => {
            *number = Some(field.number()?)
        }
        Slot::Angle(radians, _) => *radians = field.number()?.to_radians(),
        Slot::Bytes(bytes, _) => *bytes = (field.not_negative()? * BYTES_PER_MIB) as u64,
        Slot::Color(color) => *color = field.tint()?.into(),
        Slot::Splits(ends, cascades, distance) => *ends = splits(field, cascades, distance)?,
    }
    Ok(())
}

fn splits(
    field: Field,
    cascades: u32,
    distance: Option<f32>,
) -> Result<Option<[f32; MAX_CASCADES - 1]>> {
    let given = field.list(Field::positive)?;
    let needed = cascades as usize - 1;
    if !(needed..MAX_CASCADES).contains(&given.len()) {
        return Err(field.must_be(format!("a list of {needed}: one for each cascade but the last")));
    }
    // Spare entries go on rising, so that cascades can be added while the scene is open.
    Ok(given.last().map(|&last| {
        let spare_cascades = (MAX_CASCADES - given.len()) as f32;
        let ratio = distance.map_or(4.0, |distance| (distance / last).powf(spare_cascades.recip()));
        std::array::from_fn(|index| {
            given
                .get(index)
                .copied()
                .unwrap_or_else(|| last * ratio.powi((index + 1 - given.len()) as i32))
        })
    }))
}
