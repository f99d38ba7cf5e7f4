//! Describes the scene file to editors.

use serde_json::{Map, Value, json};

use super::{
    key::{Key, Kind, Presence, offered},
    keys,
};
use crate::Scene;

impl Scene {
    /// A JSON Schema of the scene file, from which editors offer keys, words and descriptions.
    pub fn json_schema() -> String {
        let mut schema = table(keys::SCENE);
        schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        schema["title"] = "Standee scene".into();
        format!("{schema:#}")
    }
}

fn table(keys: &[Key]) -> Value {
    let properties: Map<_, _> = offered(keys).map(|key| (key.name.into(), property(key))).collect();
    let required = keys.iter().filter(|key| key.presence == Presence::Required);
    json!({
        "type": "object",
        "properties": properties,
        "required": required.map(|key| key.name).collect::<Vec<_>>(),
        "additionalProperties": false,
    })
}

fn property(key: &Key) -> Value {
    let mut choices = choices(&key.kind);
    if key.presence == Presence::Optional {
        choices.push(json!({ "const": false }));
    }
    let mut schema = any_of(choices);
    schema["description"] = key.about.into();
    schema
}

fn any_of(choices: Vec<Value>) -> Value {
    match <[Value; 1]>::try_from(choices) {
        Ok([only]) => only,
        Err(choices) => json!({ "anyOf": choices }),
    }
}

fn choices(kind: &Kind) -> Vec<Value> {
    let numbers = |count| json!({ "type": "array", "items": { "type": "number" }, "minItems": count, "maxItems": count });
    vec![match kind {
        Kind::Either(kinds) => return kinds.iter().flat_map(choices).collect(),
        Kind::Color => {
            let hex = json!({ "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" });
            return vec![hex, numbers(3)];
        }
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Number => json!({ "type": "number" }),
        Kind::Whole => json!({ "type": "integer", "minimum": 0 }),
        Kind::Signed => json!({ "type": "integer" }),
        Kind::Text => json!({ "type": "string" }),
        Kind::Word(words) => json!({ "type": "string", "enum": words() }),
        Kind::Numbers(count) => numbers(*count),
        Kind::List(item) => json!({ "type": "array", "items": any_of(choices(item)) }),
        Kind::Table(keys) => table(keys()),
        Kind::Named(item) => {
            json!({ "type": "object", "additionalProperties": any_of(choices(item)) })
        }
    }]
}
