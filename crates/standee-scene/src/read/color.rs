//! Reads colours, and notices those that are written as a paint program shows them.

use glam::Vec3;

use super::{
    document::{Content, Fault},
    field::{Field, Result},
    key::Kind,
};
use crate::srgb::linear_from_srgb;

/// A sprite's brightest channel. One above it was surely copied from a paint program's 0 to 255.
const BRIGHTEST: f32 = 16.0;
/// More than this would only repeat the same advice.
const MOST_WARNINGS: usize = 3;

impl Field<'_> {
    /// In linear light.
    pub(super) fn color(self) -> Result<Vec3> {
        if let Content::List(_) = self.content() {
            return self.numbers(Self::not_negative).map(Vec3::from_array);
        }
        let wrong = || self.must_be("a colour: \"#rrggbb\" or three linear numbers");
        self.hex().map(linear_from_srgb).ok_or_else(wrong)
    }

    /// A colour whose channels are at most 1.
    pub(super) fn tint(self) -> Result<Vec3> {
        self.color_up_to(1.0)
    }

    /// A colour that may be brighter than white.
    pub(super) fn bright_color(self) -> Result<Vec3> {
        self.color_up_to(BRIGHTEST)
    }

    fn color_up_to(self, most: f32) -> Result<Vec3> {
        match self.color()? {
            color if color.max_element() <= most => Ok(color),
            _ => {
                Err(self.must_be(format!("from 0 to {most} in each channel{}", self.hex_advice())))
            }
        }
    }

    /// A colour as an image stores it.
    pub(super) fn srgb(self) -> Result<[u8; 3]> {
        let wrong = || self.must_be(format!("a colour: \"#rrggbb\"{}", self.hex_advice()));
        self.hex().ok_or_else(wrong)
    }

    /// `#rrggbb`, `#rgb` or an opaque `#rrggbbff`, with or without the `#`.
    fn hex(self) -> Option<[u8; 3]> {
        const HEX: u32 = 16;
        let text = self.text().ok()?.trim();
        let digits = text.strip_prefix('#').unwrap_or(text).chars();
        let digits: Option<Vec<u8>> =
            digits.map(|digit| Some(digit.to_digit(HEX)? as u8)).collect();
        let pairs = match digits?[..] {
            [r, g, b] => [[r; 2], [g; 2], [b; 2]],
            [a, b, c, d, e, f] | [a, b, c, d, e, f, 0xf, 0xf] => [[a, b], [c, d], [e, f]],
            _ => return None,
        };
        Some(pairs.map(|[high, low]| high << 4 | low))
    }

    /// Ends a complaint with the colour that was meant, if this looks like one from 0 to 255.
    fn hex_advice(self) -> String {
        match self.as_bytes() {
            Some([r, g, b]) => {
                format!("; for [{r}, {g}, {b}] of 255, write \"#{r:02x}{g:02x}{b:02x}\"")
            }
            None => String::new(),
        }
    }

    fn as_bytes(self) -> Option<[u8; 3]> {
        let Content::List(channels) = self.content() else {
            return None;
        };
        let [r, g, b] = <&[_; 3]>::try_from(&channels[..]).ok()?.each_ref().map(|channel| {
            match channel.content {
                Content::Number(number) if number.fract() == 0.0 => {
                    u8::try_from(number as i64).ok()
                }
                _ => None,
            }
        });
        Some([r?, g?, b?]).filter(|bytes| bytes.iter().any(|&byte| byte > 1))
    }
}

/// Finds the colours within `field` that look like 0 to 255. They aren't refused, since a channel
/// over 1 is a way to brighten.
pub(super) fn warn_of_bytes(field: Field, kind: &Kind, warnings: &mut Vec<Fault>) {
    match (kind, field.content()) {
        _ if warnings.len() == MOST_WARNINGS => {}
        (Kind::Color, _) if field.as_bytes().is_some() => warnings.push(field.fault(format!(
            "`{}` is very bright: a colour's numbers go from 0 to 1{}",
            field.key,
            field.hex_advice()
        ))),
        (Kind::Table(keys), Content::Table(entries)) => {
            for entry in entries {
                if let Some(key) = keys().iter().find(|key| key.name == entry.key) {
                    warn_of_bytes(entry.field(), &key.kind, warnings);
                }
            }
        }
        (Kind::List(kind), Content::List(items)) => {
            for value in items {
                warn_of_bytes(Field { value, ..field }, kind, warnings);
            }
        }
        _ => {}
    }
}
