//! What is wrong with a setting.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// A setting that is out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{setting}` {problem}")]
#[non_exhaustive]
pub struct SettingError {
    /// The field's name.
    pub setting: &'static str,
    /// The rest of the sentence, such as "must be from 0 to 1, not 2".
    pub problem: String,
}

pub(crate) fn require(
    holds: bool,
    setting: &'static str,
    problem: &str,
) -> Result<(), SettingError> {
    holds.then_some(()).ok_or_else(|| SettingError { setting, problem: problem.to_owned() })
}

pub(crate) fn require_within<T: PartialOrd + Display>(
    setting: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), SettingError> {
    range.contains(&value).then_some(()).ok_or_else(|| {
        let (least, most) = range.into_inner();
        SettingError { setting, problem: format!("must be from {least} to {most}, not {value}") }
    })
}

/// Sizes that `f32` world positions can serve.
pub(crate) const LENGTHS: RangeInclusive<f32> = 0.001..=1e6;
