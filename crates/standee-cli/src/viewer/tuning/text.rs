//! Writing settings into a scene's text, and leaving the rest of it as it is.

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, InlineTable, Item, Table, Value};

/// One key to write.
pub struct Change {
    /// Dotted, as `--set` takes it. It is empty for a key above the first table.
    pub table: String,
    pub key: &'static str,
    pub value: Value,
}

pub fn edited(text: &str, changes: &[Change]) -> Result<String> {
    let body = text.trim_start_matches('\u{feff}');
    let mut document: DocumentMut = body.replace("\r\n", "\n").parse()?;
    for Change { table, key, value } in changes {
        let missing = || format!("the file has no {table}");
        let found = table.split_terminator('.').try_fold(document.as_item_mut(), descend);
        let found = found.with_context(missing)?;
        set(found, key, value.clone()).with_context(missing)?;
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
    if let Some(Item::Value(old)) = table.as_table_like_mut()?.get_mut(key)
        && !old.as_inline_table().is_some_and(InlineTable::is_dotted)
    {
        *value.decor_mut() = old.decor().clone();
        *old = value;
        return Some(());
    }
    // It may be a whole table.
    table.as_table_like_mut()?.remove(key);
    // What stood before an inline table's closing brace belongs there still.
    if let Some((_, last)) = table.as_inline_table_mut().and_then(|table| table.iter_mut().last())
        && let Some(suffix) = last.decor().suffix().cloned()
    {
        last.decor_mut().set_suffix("");
        value.decor_mut().set_suffix(suffix);
    }
    table.as_table_like_mut()?.insert(key, value.into());
    Some(())
}
