//! Running the viewer in a web page. `web/viewer.js` is the page's side of it.

use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use eframe::egui::{Context, Id, Rect, Sense, Ui};
use serde::Serialize;
use standee_stage::PendingPicture;
use wasm_bindgen::prelude::*;

use super::app::{App, wgpu_setup};
use super::command::Command;
use super::framing;
use super::host::download;
use super::open_scene::{DroppedFile, OpenScene};
use super::ui::{Notice, problems};

#[wasm_bindgen(js_namespace = standeeHost)]
extern "C" {
    /// Takes a [`Status`] as JSON, whenever that changes.
    fn report(status: &str);
    /// The keyboard has passed the last control, or gone back from the first.
    #[wasm_bindgen(js_name = leaveCanvas)]
    fn leave_canvas();
}

/// What the canvas shows that the page needs too, for its title and for screen readers.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Status<'a> {
    scene: String,
    built_in: Option<&'a str>,
    has_unsaved: bool,
    problems: Vec<String>,
    verdict: Option<&'a str>,
    device_loss: Option<&'a String>,
}

struct PageApp {
    app: App<'static>,
    context: Context,
    device_loss: Arc<OnceLock<String>>,
    ordered_picture: Option<PendingPicture>,
    reported: String,
}

impl PageApp {
    fn order_picture(&mut self) -> Result<()> {
        let (mut pose, show) = (self.app.open.pose(), self.app.options.show);
        let picture = &mut self.app.picture;
        framing::fit(&mut pose, picture.full_size);
        self.ordered_picture = Some(picture.stage.order_picture(&pose, show, picture.full_size)?);
        Ok(())
    }

    fn download_picture_if_ready(&mut self) -> Result<()> {
        let Some(mut ordered) = self.ordered_picture.take() else {
            return Ok(());
        };
        let Some(picture) = ordered.take_if_ready()? else {
            self.ordered_picture = Some(ordered);
            self.context.request_repaint();
            return Ok(());
        };
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png)?;
        // Not the name of the art that it may be a picture of.
        let stem = self.app.open.source.file_stem().unwrap_or_default();
        download(&format!("{}-shadows.png", stem.display()), png.get_ref());
        Ok(())
    }

    fn show_any_error(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.app.notice = Some(Notice::Problem(format!("{error:#}")));
        }
    }

    fn status(&self) -> Status<'_> {
        let app = &self.app;
        let problems = problems(app.open, &app.picture, &app.notice).into_iter();
        Status {
            scene: app.open.source.display().to_string(),
            built_in: app.open.built_in,
            has_unsaved: app.open.has_unsaved(),
            problems: problems.map(|own| format!("{}: {}", own.heading, own.details)).collect(),
            verdict: app.reference.headline(),
            device_loss: self.device_loss.get(),
        }
    }
}

impl eframe::App for PageApp {
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let downloaded = self.download_picture_if_ready();
        self.show_any_error(downloaded);
        self.app.ui(ui, frame);
        // egui takes Tab round and round its own controls. This one, which is last, leads out.
        let nowhere = Rect::from_pos(ui.max_rect().max);
        let way_out = ui.interact(nowhere, Id::unique("way out"), Sense::FOCUSABLE);
        if way_out.has_focus() {
            way_out.surrender_focus();
            leave_canvas();
        }
        let status = serde_json::to_string(&self.status()).unwrap_or_default();
        if status != self.reported {
            report(&status);
            self.reported = status;
        }
    }
}

/// The running viewer.
#[wasm_bindgen]
pub struct Viewer {
    runner: eframe::WebRunner,
    files: Vec<DroppedFile>,
}

#[wasm_bindgen]
impl Viewer {
    /// Shows a built-in scene on a canvas. With `seconds`, it is paused there. If there is no such
    /// scene, it shows the demo and says so.
    pub async fn start(
        canvas: web_sys::HtmlCanvasElement,
        scene: String,
        seconds: Option<f32>,
    ) -> Result<Viewer, JsValue> {
        let (mut open, notice) = match OpenScene::new(scene.as_ref(), &[]) {
            Ok(open) => (open, None),
            Err(error) => {
                let demo =
                    OpenScene::new("demo".as_ref(), &[]).map_err(|error| error.to_string())?;
                (demo, Some(Notice::Problem(format!("{error:#}. This is the demo instead."))))
            }
        };
        (open.seconds, open.is_playing) = (seconds.unwrap_or(0.0), seconds.is_none());
        let mut options = eframe::WebOptions {
            // It would add noise to the shadow view.
            dithering: false,
            ..Default::default()
        };
        options.wgpu_options.wgpu_setup = wgpu_setup();
        let make: eframe::AppCreator = Box::new(|creation| {
            let device_loss = Arc::new(OnceLock::new());
            // It lives as long as the page.
            let mut app = App::new(creation, Box::leak(Box::new(open)), device_loss.clone());
            app.notice = notice;
            Ok(Box::new(PageApp {
                app,
                context: creation.egui_ctx.clone(),
                device_loss,
                ordered_picture: None,
                reported: String::new(),
            }))
        });
        let runner = eframe::WebRunner::new();
        runner.start(canvas, options, make).await?;
        Ok(Self { runner, files: Vec::new() })
    }

    /// Adds one of the files that `openFiles` will open together.
    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, name: String, bytes: &[u8]) {
        self.files.push((name, bytes.into()));
    }

    /// Opens them, or says why not and leaves the scene as it is.
    #[wasm_bindgen(js_name = openFiles)]
    pub fn open_files(&mut self) {
        let files = std::mem::take(&mut self.files);
        self.command(Command::Take(files));
    }

    /// Shows why something that the page tried didn't work.
    #[wasm_bindgen(js_name = showProblem)]
    pub fn show_problem(&self, text: String) {
        self.with_page(|page| page.app.notice = Some(Notice::Problem(text)));
    }

    /// Stops drawing. wgpu doesn't notice when a WebGL context is lost.
    #[wasm_bindgen(js_name = loseDevice)]
    pub fn lose_device(&self, cause: String) {
        self.with_page(|page| _ = page.device_loss.set(cause));
    }

    /// Downloads the scene file, with the user's settings.
    #[wasm_bindgen(js_name = downloadScene)]
    pub fn download_scene(&self) {
        self.command(Command::Save);
    }

    /// Downloads the view as a PNG.
    #[wasm_bindgen(js_name = downloadPicture)]
    pub fn download_picture(&self) {
        self.with_page(|page| {
            let ordered = page.order_picture();
            page.show_any_error(ordered);
        });
    }

    /// The scene, as code for a Bevy game.
    #[wasm_bindgen(js_name = bevyCode)]
    pub fn bevy_code(&self) -> Option<String> {
        self.with_page(|page| page.app.open.bevy_code())
    }
}

impl Viewer {
    fn command(&self, command: Command) {
        self.with_page(|page| page.app.command(command, &page.context));
    }

    /// `None` after a panic.
    fn with_page<T>(&self, act: impl FnOnce(&mut PageApp) -> T) -> Option<T> {
        let mut page = self.runner.app_mut::<PageApp>()?;
        page.context.request_repaint();
        Some(act(&mut page))
    }
}
