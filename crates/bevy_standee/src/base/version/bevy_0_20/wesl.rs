//! From our shaders' directives to WESL, line by line. The WGSL between them is never read.
//!
//! That holds our shaders to three rules. An `#import` is one line, with at most one module of
//! `bevy_pbr`. An `#ifdef` holds whole declarations or statements, or one member of a struct. And
//! there is no `#if`.

/// Starts an import that is WESL already.
const WESL_IMPORT: &str = "#wesl ";

pub struct Translated<'a> {
    pub text: String,
    /// From its `#define_import_path`.
    pub module: Option<&'a str>,
}

/// The import path of one of `bevy_pbr`'s modules, from its name in Bevy 0.19.
pub fn pbr_module(name: &str) -> String {
    match name {
        "environment_map" | "irradiance_volume" => format!("bevy_pbr::light_probe::{name}"),
        "lighting" => "bevy_pbr::render::pbr_lighting".into(),
        "prepass_bindings" => "bevy_pbr::prepass::bindings".into(),
        "prepass_io" => "bevy_pbr::prepass::io".into(),
        "prepass_utils" => "bevy_pbr::prepass::utils".into(),
        _ => format!("bevy_pbr::render::{name}"),
    }
}

/// Has [`translate`] move a text's own one-line imports to the top, where WESL wants them.
pub fn mark_imports(source: &str) -> String {
    let mark = |line: &str| match line.starts_with("import ") {
        true => format!("{WESL_IMPORT}{line}\n"),
        false => format!("{line}\n"),
    };
    source.lines().map(mark).collect()
}

pub fn translate(source: &str) -> Translated<'_> {
    let (mut imports, mut body, mut module) = (String::new(), String::new(), None);
    let mut lines = source.lines().peekable();
    // A struct's member takes an attribute, where all else takes a block.
    let mut is_member = false;
    while let Some(line) = lines.next() {
        let (directive, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        match directive {
            "#define_import_path" => module = Some(rest),
            "#import" => imports += &format!("import {};\n", moved(rest)),
            "#wesl" => imports += &format!("{rest}\n"),
            "#ifdef" | "#ifndef" => {
                is_member = lines.peek().is_some_and(|next| is_struct_member(next));
                let not = if directive == "#ifndef" { "!" } else { "" };
                body += &format!("@if({not}{rest}){}", if is_member { "" } else { " {" });
            }
            "#else" => body += "} @else {",
            "#endif" if is_member => is_member = false,
            "#endif" => body += "}",
            _ => body += &with_constants(line),
        }
        body.push('\n');
    }
    Translated { text: imports + &body, module }
}

fn is_struct_member(line: &str) -> bool {
    line.trim().starts_with('@') && line.ends_with(',')
}

/// An import, with the path that its module has now and the name that it had.
fn moved(import: &str) -> String {
    match import.strip_prefix("bevy_pbr::").map(|inner| (inner, inner.split_once("::"))) {
        Some((_, Some((name, items)))) => format!("{}::{items}", pbr_module(name)),
        Some((name, None)) => format!("{} as {name}", pbr_module(name)),
        None => import.to_owned(),
    }
}

/// Turns `#{NAME}`, with or without a `u` after it, into a constant of Bevy's.
fn with_constants(line: &str) -> String {
    let placeholder = line.split_once("#{");
    match placeholder.and_then(|(before, rest)| Some((before, rest.split_once('}')?))) {
        Some((before, (name, after))) => {
            let after = with_constants(after.strip_prefix('u').unwrap_or(after));
            format!("{before}constants::{name}{after}")
        }
        None => line.to_owned(),
    }
}
