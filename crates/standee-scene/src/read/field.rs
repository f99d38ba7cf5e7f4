//! Reads values as the types that their keys need, or says what is wrong with them.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};

use super::{
    document::{Content, Entry, Fault, Origin, Value},
    key::{Key, Presence, offered},
    typed::number_advice,
};
use crate::error::choices;

pub(super) type Result<T> = std::result::Result<T, Fault>;

/// The bounds of every number, which keep products of a few within an `f32`.
const LARGEST: f32 = 1e7;
const SMALLEST: f32 = 1e-6;

/// A value, and the key to call it by.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub key: &'a str,
    pub value: &'a Value,
}

impl<'a> Field<'a> {
    pub fn content(self) -> &'a Content {
        &self.value.content
    }

    pub fn is_overridden(self) -> bool {
        matches!(self.value.origin, Origin::Override(_))
    }

    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault { origin: self.value.origin.clone(), cause: cause.into() }
    }

    pub fn must_be(self, what: impl std::fmt::Display) -> Fault {
        self.fault(format!("`{}` must be {what}", self.key))
    }

    pub fn flag(self) -> Result<bool> {
        match *self.content() {
            Content::Flag(flag) => Ok(flag),
            _ => Err(self.must_be("true or false")),
        }
    }

    pub fn text(self) -> Result<&'a str> {
        match self.content() {
            Content::Text(text) => Ok(text),
            _ => Err(self.must_be("a string in quotes")),
        }
    }

    fn finite(self) -> Result<f64> {
        match *self.content() {
            Content::Number(number) if number.is_finite() => Ok(number),
            Content::Number(number) => Err(self.must_be(format!("a finite number, not {number}"))),
            Content::Text(ref text) if let Some(advice) = number_advice(text) => {
                Err(self.must_be(format!("a number, not the text \"{text}\"; {advice}")))
            }
            _ => Err(self.must_be("a number")),
        }
    }

    pub fn within(self, range: RangeInclusive<f32>) -> Result<f32> {
        let number = self.finite()? as f32;
        if !range.contains(&number) {
            return Err(self.must_be(format!(
                "from {} to {}, not {number}",
                range.start(),
                range.end()
            )));
        }
        Ok(number)
    }

    pub fn number(self) -> Result<f32> {
        self.within(-LARGEST..=LARGEST)
    }

    pub fn positive(self) -> Result<f32> {
        match self.finite()? {
            number if number <= 0.0 => Err(self.must_be(format!("above zero, not {number}"))),
            _ => self.within(SMALLEST..=LARGEST),
        }
    }

    pub fn not_negative(self) -> Result<f32> {
        match self.finite()? {
            number if number < 0.0 => Err(self.must_be(format!("zero or more, not {number}"))),
            _ => self.number(),
        }
    }

    pub fn not_zero(self) -> Result<f32> {
        match self.number()? {
            number if number.abs() < SMALLEST => {
                Err(self.fault(format!("`{}` must not be zero", self.key)))
            }
            number => Ok(number),
        }
    }

    pub fn whole(self) -> Result<u32> {
        match self.not_negative()? {
            number if number.fract() == 0.0 => Ok(number as u32),
            number => Err(self.must_be(format!("a whole number, not {number}"))),
        }
    }

    pub fn items(self) -> Result<impl ExactSizeIterator<Item = Field<'a>>> {
        match self.content() {
            Content::List(items) => Ok(items.iter().map(move |value| Field { value, ..self })),
            _ => Err(self.must_be("a list")),
        }
    }

    pub fn list<T>(self, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        self.items()?.map(read).collect()
    }

    pub fn numbers<T, const N: usize>(self, read: impl Fn(Self) -> Result<T>) -> Result<[T; N]> {
        let wrong_shape = |hint| self.must_be(format!("a list of {N} numbers{hint}"));
        let items = self.items().map_err(|_| wrong_shape(""))?;
        let hint = if items.len() > N { ". A decimal has a point: 0.5, not 0,5" } else { "" };
        items.map(read).collect::<Result<Vec<T>>>()?.try_into().map_err(|_| wrong_shape(hint))
    }

    /// A list, or one number that serves for all of it.
    pub fn one_or_each<T: Copy, const N: usize>(
        self,
        read: impl Fn(Self) -> Result<T>,
    ) -> Result<[T; N]> {
        match self.content() {
            Content::Number(_) => Ok([read(self)?; N]),
            _ => self.numbers(read),
        }
    }

    pub fn vec2(self) -> Result<Vec2> {
        self.numbers(Self::number).map(Vec2::from_array)
    }

    pub fn vec3(self) -> Result<Vec3> {
        self.numbers(Self::number).map(Vec3::from_array)
    }

    /// One of a few words, in any case and with `_` or a space for `-`.
    pub fn word<T: Copy>(self, words: &[(&str, T)]) -> Result<T> {
        let names = || words.iter().map(|(name, _)| *name);
        let Content::Text(text) = self.content() else {
            return Err(self.must_be(format!("one of: {}", names().collect::<Vec<_>>().join(", "))));
        };
        let plain = text.trim().to_lowercase().replace(['_', ' '], "-");
        match words.iter().find(|(name, _)| *name == plain) {
            Some(&(_, meaning)) => Ok(meaning),
            None => Err(self.unknown(self.key, text, names())),
        }
    }

    pub fn unknown<'n>(
        self,
        kind: &str,
        name: &str,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Fault {
        self.fault(format!("unknown {kind} `{name}`; {}", choices(name, names)))
    }

    /// A table with keys of the user's own choosing.
    pub fn entries(self) -> Result<&'a [Entry]> {
        match self.content() {
            Content::Table(entries) => Ok(entries),
            _ => Err(self.must_be("a table")),
        }
    }

    /// A table that has no keys but `keys`. `true` is an empty one.
    pub fn table(self, keys: &'static [Key]) -> Result<Table<'a>> {
        let entries = if let Content::Flag(true) = self.content() { &[] } else { self.entries()? };
        if let Some(entry) =
            entries.iter().find(|entry| keys.iter().all(|key| key.name != entry.key))
        {
            let hint = choices(&entry.key, offered(keys).map(|key| key.name));
            let cause = format!("unknown key `{}` in `{}`; {hint}", entry.key, self.key);
            return Err(Fault { origin: entry.key_origin.clone(), cause });
        }
        Ok(Table { field: self, entries, keys })
    }
}

/// A table whose keys are all known.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub field: Field<'a>,
    entries: &'a [Entry],
    keys: &'static [Key],
}

impl<'a> Table<'a> {
    /// As the schema has it, which must be how the key is read.
    fn presence(self, key: &str) -> Option<Presence> {
        let listed = self.keys.iter().find(|listed| listed.name == key);
        listed.map(|listed| listed.presence)
    }

    pub fn get(self, key: &str) -> Option<Field<'a>> {
        debug_assert!(self.presence(key).is_some(), "{key} isn't listed");
        self.entries.iter().find(|entry| entry.key == key).map(Entry::field)
    }

    /// For a key with no default. `false` leaves it out, so that an override can.
    pub fn switched_on(self, key: &str) -> Option<Field<'a>> {
        self.get(key).filter(|field| !matches!(field.content(), Content::Flag(false)))
    }

    /// The key's value, unless it is left out or switched off.
    pub fn given(self, key: &str) -> Option<Field<'a>> {
        match self.presence(key) {
            Some(Presence::Optional) => self.switched_on(key),
            _ => self.get(key),
        }
    }

    pub fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(Field<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        debug_assert_eq!(self.presence(key), Some(Presence::Optional), "{key}");
        self.switched_on(key).map(read).transpose()
    }

    pub fn or<T>(
        self,
        key: &str,
        default: T,
        read: impl FnOnce(Field<'a>) -> Result<T>,
    ) -> Result<T> {
        debug_assert_eq!(self.presence(key), Some(Presence::Defaulted), "{key}");
        self.get(key).map_or(Ok(default), read)
    }

    /// Leaves `setting` at its default unless the key is there.
    pub fn set<T>(
        self,
        key: &str,
        setting: &mut T,
        read: impl FnOnce(Field<'a>) -> Result<T>,
    ) -> Result<()> {
        debug_assert_eq!(self.presence(key), Some(Presence::Defaulted), "{key}");
        if let Some(field) = self.get(key) {
            *setting = read(field)?;
        }
        Ok(())
    }

    pub fn required(self, key: &str) -> Result<Field<'a>> {
        debug_assert_eq!(self.presence(key), Some(Presence::Required), "{key}");
        self.get(key)
            .ok_or_else(|| self.field.fault(format!("`{}` is missing `{key}`", self.field.key)))
    }

    /// The `[[key]]` tables.
    pub fn each(self, key: &str) -> Result<Vec<Field<'a>>> {
        let Some(field) = self.switched_on(key) else {
            return Ok(Vec::new());
        };
        let items = field
            .items()
            .map_err(|_| field.must_be(format!("a list of tables, each headed [[{key}]]")))?;
        Ok(items.collect())
    }

    /// Points one of the core's complaints at the key that it is about.
    pub fn blame(self, error: standee::SettingError) -> Fault {
        let entry = self.entries.iter().find(|entry| entry.key == error.setting);
        entry.map_or(self.field, Entry::field).fault(error.to_string())
    }

    /// Refuses any of `keys`, which would do nothing here.
    pub fn forbid(self, keys: &[&str], reason: &str) -> Result<()> {
        match keys.iter().find_map(|key| self.switched_on(key)) {
            Some(field) => Err(field.fault(format!("`{}` {reason}", field.key))),
            None => Ok(()),
        }
    }
}

impl Entry {
    pub(super) fn field(&self) -> Field<'_> {
        Field { key: &self.key, value: &self.value }
    }
}
