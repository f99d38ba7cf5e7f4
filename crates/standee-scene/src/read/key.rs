//! How a key of the scene file is declared.

/// A key, and what an editor says about it.
pub(super) struct Key {
    pub name: &'static str,
    pub presence: Presence,
    pub kind: Kind,
    pub about: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Presence {
    Required,
    /// It has a default.
    Defaulted,
    /// It has no default, and `false` is the same as leaving it out.
    Optional,
    /// Only older files have it. It is read, and offered to nobody.
    Retired,
}

/// What a value may be.
pub(super) enum Kind {
    Flag,
    Number,
    Whole,
    /// A whole number that may be negative.
    Signed,
    Text,
    Color,
    Word(fn() -> Vec<&'static str>),
    /// A list of exactly so many.
    Numbers(usize),
    List(&'static Kind),
    Table(fn() -> &'static [Key]),
    /// A table with keys of the user's own choosing.
    Named(&'static Kind),
    Either(&'static [Kind]),
}

pub(super) const fn required(name: &'static str, kind: Kind, about: &'static str) -> Key {
    Key { name, presence: Presence::Required, kind, about }
}

pub(super) const fn defaulted(name: &'static str, kind: Kind, about: &'static str) -> Key {
    Key { presence: Presence::Defaulted, ..required(name, kind, about) }
}

pub(super) const fn optional(name: &'static str, kind: Kind, about: &'static str) -> Key {
    Key { presence: Presence::Optional, ..required(name, kind, about) }
}

pub(super) const fn retired(name: &'static str, kind: Kind) -> Key {
    Key { presence: Presence::Retired, ..required(name, kind, "") }
}

/// Those that a new file may use.
pub(super) fn offered(keys: &[Key]) -> impl Iterator<Item = &Key> {
    keys.iter().filter(|key| key.presence != Presence::Retired)
}
