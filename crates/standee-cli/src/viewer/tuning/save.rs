//! Writing settings into a scene file, and leaving the rest of its text as it is.

use std::{fs, io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use standee_scene::{CloseUp, Scene};
use toml_edit::{DocumentMut, InlineTable, Item, Table, Value};

use super::Look;
use super::settings::{self, Setting, changed};
use crate::output::write_whole;

/// One value to write.
pub struct Edit {
    /// Dotted, as `--set` takes it.
    table: String,
    setting: Setting,
}

impl Edit {
    /// Whether a `KEY=VALUE` override sets the same key.
    pub fn is_set_by(&self, assignment: &str) -> bool {
        let key = assignment.split('=').next().unwrap_or_default();
        (key.split('.').map(str::trim)).eq(self.table.split('.').chain([self.setting.key]))
    }
}

/// What `tuned` has changed.
pub fn edits(as_read: &Scene, tuned: &Scene) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut add = |table: &str, settings: &mut dyn Iterator<Item = Setting>| {
        edits.extend(settings.map(|setting| Edit {
            table: table.to_owned(),
            setting,
        }));
    };
    let [old, new] = [&as_read.sun, &tuned.sun].map(settings::of_sun);
    add("sun", &mut changed(old, new));

    let [old, new] = [as_read.sun.shadow, tuned.sun.shadow];
    let mut old_settings = settings::of_sun_shadow(&old);
    if new.splits.is_some() && new.cascades > old.cascades {
        // The file may list only as many as it needed.
        forget(&mut old_settings, "splits");
    }
    add(
        "sun.shadow",
        &mut changed(old_settings, settings::of_sun_shadow(&new)),
    );

    for (index, (old, new)) in as_read.meshes.iter().zip(&tuned.meshes).enumerate() {
        let changes = close_up_changes(&old.unique_shadow, &new.unique_shadow);
        add(
            &format!("mesh.{index}.unique_shadow"),
            &mut changes.into_iter(),
        );
    }
    for (index, (old, new)) in as_read.sprites.iter().zip(&tuned.sprites).enumerate() {
        if Look::of(old) != Look::of(new) {
            let mut old_settings = settings::of_sprite(old);
            if old.billboard != new.billboard {
                // Its default depends on the billboard.
                forget(&mut old_settings, "caster");
            }
            let mut changes = changed(old_settings, settings::of_sprite(new));
            add(&format!("sprite.{index}"), &mut changes);
        }
        let changes = close_up_changes(&old.unique_shadow, &new.unique_shadow);
        add(
            &format!("sprite.{index}.unique_shadow"),
            &mut changes.into_iter(),
        );
    }
    edits
}

fn close_up_changes(old: &Option<CloseUp>, new: &Option<CloseUp>) -> Vec<Setting> {
    let Some(new) = new else { return Vec::new() };
    let mut old_settings = settings::of_close_up(&old.clone().unwrap_or_default());
    if old.is_none() {
        // A table of nothing but defaults must still come into being.
        forget(&mut old_settings, "activation");
    }
    changed(old_settings, settings::of_close_up(new)).collect()
}

/// Makes a key count as changed, whatever its new value.
fn forget(old_settings: &mut [Setting], key: &str) {
    for setting in old_settings.iter_mut().filter(|old| old.key == key) {
        setting.rust.clear();
    }
}

/// Makes the edits, provided that the file still reads with them and with `overrides`.
pub fn save(file: &Path, edits: &[Edit], overrides: &[String]) -> Result<()> {
    let text = edited(&fs::read_to_string(file)?, edits)?;
    Scene::from_toml(&text, file, overrides)?;
    let permissions = fs::metadata(file)?.permissions();
    ensure!(!permissions.readonly(), "{} is read-only", file.display());
    // A link stays a link.
    write_whole(&file.canonicalize()?, |draft| {
        draft.get_ref().set_permissions(permissions)?;
        Ok(draft.write_all(text.as_bytes())?)
    })
}

fn edited(text: &str, edits: &[Edit]) -> Result<String> {
    let body = text.trim_start_matches('\u{feff}');
    let mut document: DocumentMut = body.replace("\r\n", "\n").parse()?;
    for Edit { table, setting } in edits {
        let missing = || format!("the file has no {table}");
        let found = table.split('.').try_fold(document.as_item_mut(), descend);
        let found = found.with_context(missing)?;
        set(found, setting.key, setting.toml.clone()).with_context(missing)?;
    }
    let byte_order_mark = &text[..text.len() - body.len()];
    let line_end = if body.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(byte_order_mark.to_owned() + &document.to_string().replace('\n', line_end))
}

/// Finds a list's item or a table's table. A missing table is made in the style of its parent.
fn descend<'a>(parent: &'a mut Item, part: &str) -> Option<&'a mut Item> {
    if let Ok(index) = part.parse::<usize>() {
        return parent.get_mut(index);
    }
    match (parent.get(part), parent.as_table()) {
        (Some(child), _) if !child.is_bool() => {}
        (None, Some(parent_table)) => {
            let mut table = Table::new();
            table.set_dotted(parent_table.is_dotted());
            parent.as_table_mut()?.insert(part, table.into());
        }
        _ => set(parent, part, InlineTable::new().into())?,
    }
    parent.get_mut(part)
}

fn set(table: &mut Item, key: &str, mut value: Value) -> Option<()> {
    if let Some(old) = table.as_table_like_mut()?.get_mut(key) {
        *value.decor_mut() = old.as_value()?.decor().clone();
        *old = value.into();
        return Some(());
    }
    // What stood before an inline table's closing brace belongs there still.
    if let Some((_, last)) = (table.as_inline_table_mut()).and_then(|table| table.iter_mut().last())
        && let Some(suffix) = last.decor().suffix().cloned()
    {
        last.decor_mut().set_suffix("");
        value.decor_mut().set_suffix(suffix);
    }
    table.as_table_like_mut()?.insert(key, value.into());
    Some(())
}
