//! What the viewer needs of a browser: downloads and a worker.

mod tracing;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use eframe::egui::{Context, InputState};
use wasm_bindgen::prelude::*;

pub use self::tracing::Tracing;
use crate::viewer::command::Command;
use crate::viewer::open_scene::{DroppedFile, OpenScene};

#[wasm_bindgen(js_namespace = standeeHost)]
extern "C" {
    pub fn download(name: &str, bytes: &[u8]);
    /// Shows code, and tries to copy it.
    #[wasm_bindgen(js_name = offerCode)]
    fn offer_code(code: &str);
}

/// Files that were handed to a page never change.
#[derive(Default)]
pub struct Watch {}

impl Watch {
    pub fn follow_scene(&mut self, _: &OpenScene, _: &Context) -> Result<()> {
        Ok(())
    }

    pub fn pending(&self) -> Option<Duration> {
        None
    }

    pub fn take_change(&self) -> bool {
        false
    }
}

/// The page takes drops itself, since it must wait for their bytes.
pub fn dropped(_: &InputState) -> Option<Command> {
    None
}

pub fn take(open: &mut OpenScene, dropped: Vec<DroppedFile>) -> Result<Option<OpenScene>> {
    open.take_files(dropped)
}

/// A browser may refuse, and only the page hears of that.
pub fn copy(_: &Context, code: String) -> bool {
    offer_code(&code);
    false
}

/// A download overwrites nothing, so it always has the view.
pub fn saves_view_apart(_: &OpenScene) -> bool {
    false
}

pub fn save_label(_: &OpenScene) -> &'static str {
    "Download the scene file"
}

/// The browser decides where a download goes.
pub fn name_for_copy(_: &OpenScene) -> Option<String> {
    None
}

pub fn save(open: &mut OpenScene, _: Option<PathBuf>, _: bool) -> Result<String> {
    let (name, text) = open.save_in_memory()?;
    download(&name, text.as_bytes());
    Ok(format!("Downloaded {name}"))
}
