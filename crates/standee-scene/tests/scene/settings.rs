//! The tables of settings keep up with the core.

use std::{collections::BTreeSet, fmt::Debug};

use standee_scene::settings::{SUN_SHADOW, Setting, UNIQUE_SHADOW};

#[track_caller]
fn assert_has_every_field<T: Debug + Default>(settings: &[Setting<T>]) {
    let printed = format!("{:#?}", T::default());
    let lines = printed.lines().filter_map(|line| line.split_once(':'));
    let fields: BTreeSet<_> = lines.map(|(name, _)| name.trim()).collect();
    let keys: BTreeSet<_> = settings.iter().map(|setting| setting.key).collect();
    assert_eq!(keys, fields);
}

#[test]
fn every_setting_of_the_core_has_a_row() {
    assert_has_every_field(SUN_SHADOW);
    assert_has_every_field(UNIQUE_SHADOW);
}
