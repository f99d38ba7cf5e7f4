//! A scene file's values with overrides applied, each remembering where it was written.

use std::{ops::Range, path::Path};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use toml::de::{DeTable, DeValue};
use toml_parser::{Source, lexer::TokenKind};

use super::typed::mistyped_number;
use crate::{Error, error::Cause};

/// More than any real key has.
const MOST_KEY_PARTS: usize = 8;

/// For a Windows path in double quotes.
pub(super) const BACKSLASH_HINT: &str =
    "in double quotes a backslash starts an escape, so write a path with / or in single quotes";

/// Where something was written.
#[derive(Clone, Debug)]
pub(super) enum Origin {
    /// Bytes of the scene's text.
    Text(Range<usize>),
    /// An index into the overrides.
    Override(usize),
}

/// A mistake, and where it was made.
#[derive(Debug)]
pub(super) struct Fault {
    pub origin: Origin,
    pub cause: Cause,
}

#[derive(Debug)]
pub(super) struct Value {
    pub origin: Origin,
    pub content: Content,
}

#[derive(Debug)]
pub(super) enum Content {
    Number(f64),
    Flag(bool),
    Text(String),
    List(Vec<Value>),
    Table(Vec<Entry>),
}

#[derive(Debug)]
pub(super) struct Entry {
    pub key: String,
    pub key_origin: Origin,
    pub value: Value,
}

/// A scene as it was written.
pub(super) struct Document<'a> {
    pub text: &'a str,
    pub path: &'a Path,
    pub overrides: &'a [String],
}

impl Document<'_> {
    pub fn parse(&self) -> Result<Value, Fault> {
        let table = DeTable::parse(self.text).map_err(|error| Fault {
            origin: Origin::Text(error.span().unwrap_or_default()),
            cause: syntax_cause(&error, self.text),
        })?;
        let mut root = convert(DeValue::Table(table.into_inner()), 0..0, &Origin::Text);
        for (index, assignment) in self.overrides.iter().enumerate() {
            let origin = Origin::Override(index);
            apply(&mut root, assignment, &origin).map_err(|cause| Fault { origin, cause })?;
        }
        Ok(root)
    }

    /// Quotes the line or the override at fault.
    pub fn explain(&self, fault: Fault) -> Error {
        let path = self.path.display().to_string();
        Error(match fault.origin {
            Origin::Override(index) => {
                format!("{}\n --> --set {} (on {path})", fault.cause, self.overrides[index])
            }
            Origin::Text(span) => {
                let span = self.text.floor_char_boundary(span.start)
                    ..self.text.ceil_char_boundary(span.end);
                let snippet = Snippet::source(self.text)
                    .path(&path)
                    .annotation(AnnotationKind::Primary.span(span));
                Renderer::plain()
                    .render(&[Level::ERROR.no_name().primary_title(&fault.cause).element(snippet)])
            }
        })
    }
}

/// The parser's own words, unless it stopped at a number. A string with a backslash gets a hint.
fn syntax_cause(error: &toml::de::Error, text: &str) -> Cause {
    let place = error.span().unwrap_or_default().start;
    let token = Source::new(text).lex().find(|token| token.span().end() >= place.max(1));
    let has_backslash = token.is_some_and(|token| {
        token.kind() == TokenKind::BasicString
            && text[token.span().start()..token.span().end()].contains('\\')
    });
    if has_backslash {
        format!("{}; {BACKSLASH_HINT}", error.message())
    } else {
        mistyped_number(text, place).unwrap_or_else(|| error.message().to_owned())
    }
}

fn convert(value: DeValue, span: Range<usize>, origin: &dyn Fn(Range<usize>) -> Origin) -> Value {
    let child = |value: toml::Spanned<DeValue>| {
        let span = value.span();
        convert(value.into_inner(), span, origin)
    };
    let content = match value {
        DeValue::Integer(whole) => Content::Number(
            i128::from_str_radix(whole.as_str(), whole.radix())
                .map_or(f64::INFINITY, |whole| whole as f64),
        ),
        DeValue::Float(decimal) => Content::Number(decimal.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Boolean(flag) => Content::Flag(flag),
        DeValue::String(text) => Content::Text(text.into_owned()),
        DeValue::Datetime(date) => Content::Text(date.to_string()),
        DeValue::Array(items) => Content::List(items.into_iter().map(child).collect()),
        DeValue::Table(entries) => {
            let entries = entries.into_iter().map(|(key, value)| Entry {
                key_origin: origin(key.span()),
                key: key.into_inner().into_owned(),
                value: child(value),
            });
            Content::Table(entries.collect())
        }
    };
    Value { origin: origin(span), content }
}

/// Carries out `key.key=value`.
fn apply(root: &mut Value, assignment: &str, origin: &Origin) -> Result<(), Cause> {
    let (key, text) =
        assignment.split_once('=').ok_or("an override is KEY=VALUE, such as sun.elevation=20")?;
    let parts: Vec<&str> = key.split('.').map(str::trim).collect();
    if parts.len() > MOST_KEY_PARTS || parts.contains(&"") {
        return Err(format!("`{key}` isn't a key"));
    }
    let mut slot = root;
    for part in parts {
        slot = descend(slot, part, origin)?;
    }
    let text = text.trim();
    *slot = match DeValue::parse(text) {
        Ok(value) => convert(value.into_inner(), 0..0, &|_| origin.clone()),
        Err(error) if text.starts_with(['[', '{', '"', '\'']) => {
            return Err(syntax_cause(&error, text));
        }
        Err(_) => Value { origin: origin.clone(), content: Content::Text(text.to_owned()) },
    };
    Ok(())
}

/// Finds a table's key or a list's item, and makes it if it is missing.
fn descend<'a>(parent: &'a mut Value, part: &str, origin: &Origin) -> Result<&'a mut Value, Cause> {
    // A flag stands for a table that is off or has its defaults, so either kind of child can replace it.
    let blank = || Value { origin: origin.clone(), content: Content::Flag(false) };
    let index = part.parse::<usize>().ok();
    if let Content::Flag(_) = parent.content {
        parent.content =
            if index.is_some() { Content::List(Vec::new()) } else { Content::Table(Vec::new()) };
        parent.origin = origin.clone();
    }
    match &mut parent.content {
        Content::Table(entries) => {
            let found = entries.iter().position(|entry| entry.key == part).unwrap_or_else(|| {
                entries.push(Entry {
                    key: part.to_owned(),
                    key_origin: origin.clone(),
                    value: blank(),
                });
                entries.len() - 1
            });
            Ok(&mut entries[found].value)
        }
        Content::List(items) => {
            let index = index.ok_or_else(|| {
                format!("a list needs an index before `{part}`, such as `0.{part}`")
            })?;
            let count = items.len();
            if index == count {
                items.push(blank());
            }
            items
                .get_mut(index)
                .ok_or_else(|| format!("index {index} is out of range: the list has {count}"))
        }
        _ => Err(format!("what comes before `{part}` is neither a table nor a list")),
    }
}
