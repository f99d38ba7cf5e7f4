//! Giving a scene file to a scene that has none: a built-in one, or a bare model or sheet.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use standee_scene::Scene;
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{DocumentMut, Item, KeyMut};

use super::{Change, edited};
use crate::output::write_new;

/// A name for a copy of `source` that is not taken: beside it, or in the current folder.
pub fn free_name(source: &Path) -> PathBuf {
    let stem = source.file_stem().unwrap_or_default().display();
    let names = (1..).map(|count| match count {
        1 => source.with_file_name(format!("{stem}.toml")),
        _ => source.with_file_name(format!("{stem}-{count}.toml")),
    });
    let mut free = names.filter(|name| !name.exists() && !art_folder(name).exists());
    free.next().expect("the names never end")
}

fn art_folder(copy: &Path) -> PathBuf {
    let stem = copy.file_stem().unwrap_or_default().display();
    copy.with_file_name(format!("{stem}-art"))
}

/// Writes the scene that was read from `source` to the new file `copy`, with the changes. Built-in art
/// goes in a new folder beside it. Nothing is overwritten, and a failure leaves nothing behind.
pub fn save_copy(
    source: &Path,
    copy: &Path,
    as_read: &Scene,
    changes: &[Change],
    overrides: &[String],
) -> Result<()> {
    ensure!(!copy.exists(), "{} is there already", copy.display());
    let mut document: DocumentMut = edited(as_read.text(), changes)?.parse()?;
    let write_scene = |document: &DocumentMut| {
        let text = document.to_string();
        Scene::from_toml(&text, copy, overrides)?;
        write_new(copy, text.as_bytes())
    };
    if source.is_file() {
        let whole_path = std::path::absolute(source)?;
        if std::path::absolute(copy)?.parent() != whole_path.parent() {
            let name = source.file_name().unwrap_or_default();
            let whole_path = whole_path.display().to_string();
            Redirect(|text: &str| (name == text).then(|| whole_path.clone()))
                .visit_document_mut(&mut document);
        }
        return write_scene(&document);
    }

    let folder = art_folder(copy);
    let folder_name = folder.file_name().unwrap_or_default().display();
    let mut art = BTreeMap::new();
    Redirect(|text: &str| {
        let (path, bytes) = Scene::built_in_files().iter().find(|(path, _)| *path == text)?;
        let name = path.trim_start_matches("art/");
        art.insert(name, *bytes);
        Some(format!("{folder_name}/{name}"))
    })
    .visit_document_mut(&mut document);
    fs::create_dir(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    art.into_iter()
        .try_for_each(|(name, bytes)| write_new(&folder.join(name), bytes))
        .and_then(|()| write_scene(&document))
        .inspect_err(|_| _ = fs::remove_dir_all(&folder))
}

/// Replaces each path for which its function gives another.
struct Redirect<F>(F);

impl<F: FnMut(&str) -> Option<String>> VisitMut for Redirect<F> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut, item: &mut Item) {
        // A bare model is named after its file.
        if key != "name"
            && let Some(value) = item.as_value_mut()
            && let Some(path) = value.as_str().and_then(&mut self.0)
        {
            let decor = value.decor().clone();
            *value = path.into();
            *value.decor_mut() = decor;
        }
        visit_mut::visit_table_like_kv_mut(self, key, item);
    }
}
