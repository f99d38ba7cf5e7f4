//! Holds a scene's text to the limits before it is parsed, which takes fifty times its size.

use std::{collections::HashMap, iter::Peekable};

use toml_parser::{
    Source,
    lexer::{Token, TokenKind},
};

use super::document::{Fault, Origin};
use crate::limits::{self, Budget};

/// An empty count for the list under `key`, if that list has a limit.
fn budget(key: &str) -> Option<Budget> {
    let limit = match key {
        "sprite" => limits::SPRITES,
        "layer" => limits::LAYERS,
        "mesh" => limits::PARTS,
        "light" => limits::LIGHTS,
        "split_screen" => limits::VIEWPOINTS,
        _ => return None,
    };
    Some(Budget::new(limit))
}

/// Refuses a list of too many tables, whether they have headers or are inline.
/// Other mistakes are left for the parser to explain.
pub(super) fn check(text: &str) -> Result<(), Fault> {
    let name =
        |token: Token| text[token.span().start()..token.span().end()].trim_matches(['"', '\'']);
    let tokens = Source::new(text).lex();
    let mut tokens = tokens.filter(|token| token.kind() != TokenKind::Whitespace).peekable();
    let mut headed_lists: HashMap<&str, Budget> = HashMap::new();
    // One for each bracket and brace that is open.
    let mut open: Vec<Option<Budget>> = Vec::new();
    let mut latest_key = "";
    let mut previous: Option<Token> = None;
    while let Some(token) = tokens.next() {
        let follows_key = previous.is_some_and(|token| token.kind() == TokenKind::Equals);
        let mut counted = Ok(());
        match token.kind() {
            TokenKind::Equals => latest_key = previous.map_or("", name),
            TokenKind::LeftSquareBracket if open.is_empty() && !follows_key => {
                let key = list_header(&mut tokens).map_or("", name);
                if key == "sprite" {
                    headed_lists.remove("layer");
                }
                if let Some(empty) = budget(key) {
                    counted = headed_lists.entry(key).or_insert(empty).spend(1);
                }
            }
            TokenKind::LeftSquareBracket => open.push(budget(latest_key).filter(|_| follows_key)),
            TokenKind::LeftCurlyBracket => {
                if let Some(Some(list)) = open.last_mut() {
                    counted = list.spend(1);
                }
                open.push(None);
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => _ = open.pop(),
            _ => {}
        }
        counted.and_then(|()| limits::NESTING.check(open.len())).map_err(|cause| Fault {
            origin: Origin::Text(token.span().start()..token.span().end()),
            cause,
        })?;
        previous = Some(token);
    }
    Ok(())
}

/// Passes over a header whose first bracket has been read, and gives its last key if it is a `[[list]]`'s.
fn list_header(tokens: &mut Peekable<impl Iterator<Item = Token>>) -> Option<Token> {
    let is_list = tokens.next_if(|token| token.kind() == TokenKind::LeftSquareBracket);
    let is_key = |token: &Token| {
        use TokenKind::{Atom, BasicString, Dot, LiteralString};
        matches!(token.kind(), Atom | Dot | BasicString | LiteralString)
    };
    let last_key = std::iter::from_fn(|| tokens.next_if(is_key)).last();
    is_list.and(last_key)
}
