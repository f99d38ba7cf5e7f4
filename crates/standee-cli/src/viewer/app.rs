//! One window's frames: take input, advance the scene, draw it, and lay the panels over it.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use eframe::egui::{self, Context, Ui, ViewportCommand};
use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};
use standee_scene::Pose;
use standee_stage::Show;

use super::command::{Command, Departure};
use super::framing;
use super::hero::Steering;
use super::host::{self, Watch};
use super::open_scene::OpenScene;
use super::picture::Picture;
use super::tuning;
use super::ui::{self, Notice, Options, Question, ReferencePane};

/// Frames drawn after the last change, for timings to come back.
const SETTLING_FRAMES: u32 = 4;
/// A stall longer than this many seconds pauses the scene rather than skipping it ahead.
const LONGEST_STEP: f32 = 0.25;

pub struct App<'a> {
    pub open: &'a mut OpenScene,
    pub picture: Picture,
    pub options: Options,
    pub reference: ReferencePane,
    pub notice: Option<Notice>,
    question: Option<Question>,
    /// Whether the window may close with settings unsaved.
    is_closing: bool,
    title: String,
    watch: Watch,
    frames_left: u32,
    device_loss: Arc<OnceLock<String>>,
}

impl<'a> App<'a> {
    /// If the device is lost, `device_loss` gets the cause and the window closes.
    pub fn new(
        creation: &eframe::CreationContext,
        open: &'a mut OpenScene,
        device_loss: Arc<OnceLock<String>>,
    ) -> Self {
        let window = creation.wgpu_render_state.as_ref().expect("wgpu is the only renderer");
        let (loss, context) = (device_loss.clone(), creation.egui_ctx.clone());
        window.device.set_device_lost_callback(move |_, cause| {
            _ = loss.set(cause);
            context.request_repaint();
        });
        // The default is to panic.
        window.device.on_uncaptured_error(Arc::new(crate::console::warn));
        ui::set_style(&creation.egui_ctx);
        let mut app = Self {
            open,
            picture: Picture::new(window),
            options: Options::default(),
            reference: ReferencePane::default(),
            notice: None,
            question: None,
            is_closing: false,
            title: String::new(),
            watch: Watch::default(),
            frames_left: 0,
            device_loss,
        };
        app.scene_was_read(&creation.egui_ctx);
        app
    }

    fn scene_was_read(&mut self, context: &Context) {
        self.frames_left = SETTLING_FRAMES;
        if let Err(error) = self.watch.follow_scene(self.open, context) {
            let message = format!("Changes to files won't be noticed; press F5 to reload. {error}");
            self.notice = Some(Notice::Problem(message));
        }
    }

    fn scene_was_read_again(&mut self, context: &Context) {
        if self.open.reload_error.is_none() {
            self.notice.take_if(|notice| matches!(notice, Notice::Problem(_)));
        }
        self.scene_was_read(context);
    }

    fn copy(&mut self, code: String, purpose: &str, context: &Context) {
        if host::copy(context, code) {
            self.notice = Some(Notice::news(format!("Copied the code for {purpose}")));
        }
    }

    /// Marks unsaved settings as editors do.
    fn update_title(&mut self, context: &Context) {
        let mark = if self.open.has_unsaved() { "*" } else { "" };
        let title = format!("{mark}{} – Standee", self.open.source.display());
        if title != self.title {
            self.title.clone_from(&title);
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    fn leave(&mut self, departure: Departure, context: &Context) -> anyhow::Result<()> {
        self.question = None;
        *self.open = match departure {
            Departure::Open(source) => OpenScene::new(&source, &[])?,
            Departure::SwitchTo(opened) => *opened,
            Departure::Close => {
                self.is_closing = true;
                context.send_viewport_cmd(ViewportCommand::Close);
                return Ok(());
            }
        };
        self.notice = ui::hint_on_opening(self.open, &self.options);
        self.reference.close(&mut self.options.show);
        self.scene_was_read(context);
        Ok(())
    }

    fn save(
        &mut self,
        copy: Option<PathBuf>,
        with_view: bool,
        context: &Context,
    ) -> anyhow::Result<()> {
        let news = host::save(self.open, copy, with_view);
        // Even a save that fails has read the file.
        self.scene_was_read(context);
        self.notice = Some(Notice::news(news?));
        self.question = None;
        Ok(())
    }

    /// Carries out a command, or shows why it can't be.
    pub fn command(&mut self, command: Command, context: &Context) {
        if let Err(error) = self.obey(command, context) {
            let problem = format!("{error:#}");
            match &mut self.question {
                Some(question) => question.problem = Some(problem),
                None => self.notice = Some(Notice::Problem(problem)),
            }
        }
    }

    fn obey(&mut self, command: Command, context: &Context) -> anyhow::Result<()> {
        match command {
            Command::Leave(departure) if self.open.has_unsaved() => {
                self.question = Some(Question::new(self.open, Some(departure)));
            }
            Command::Leave(departure) | Command::Discard(departure) => {
                self.leave(departure, context)?;
            }
            Command::Stay => self.question = None,
            Command::Take(dropped) => match host::take(self.open, dropped)? {
                Some(opened) => {
                    self.obey(Command::Leave(Departure::SwitchTo(opened.into())), context)?;
                }
                None => self.scene_was_read_again(context),
            },
            Command::Reload if self.open.is_in_memory => {
                let news = "A page can't see that a file has changed. Drop it again.";
                self.notice = Some(Notice::news(news.into()));
            }
            Command::Reload => {
                self.open.reload();
                self.scene_was_read_again(context);
            }
            Command::Save if host::name_for_copy(self.open).is_none() => {
                self.save(None, false, context)?
            }
            Command::Save => self.question = Some(Question::new(self.open, None)),
            Command::SaveWithView => self.save(None, true, context)?,
            Command::SaveAnswer { copy, then } => {
                self.save(copy, false, context)?;
                if let Some(departure) = then {
                    self.leave(departure, context)?;
                }
            }
            Command::CopyForBevy => self.copy(self.open.bevy_code(), "Bevy", context),
            Command::CopyAsRust => {
                self.copy(tuning::rust_code(&self.open.pose()), "the wgpu library", context);
            }
            Command::ToggleTrace if self.reference.is_open => {
                self.reference.close(&mut self.options.show);
            }
            Command::ToggleTrace => {
                // So that the two pictures show the same thing.
                (self.open.is_playing, self.options.show) = (false, Show::Shadow);
                self.reference.open();
            }
        }
        Ok(())
    }

    fn frame(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        let mut commands = Vec::new();
        if context.cumulative_pass_nr() == 0 {
            self.options.has_settings = !ui::is_narrow(ui);
        }
        let steering = match &mut self.question {
            Some(question) => {
                commands.extend(question.ask(&context, self.open));
                Steering::default()
            }
            None => ui::read_keys(&context, self.open, &mut self.options, &mut commands),
        };
        if self.watch.take_change() {
            commands.push(Command::Reload);
        }
        ui::toolbar(ui, self.open, &mut self.options, self.reference.is_open, &mut commands);
        for command in commands {
            self.command(command, &context);
        }

        let seconds = context.input(|input| input.stable_dt).min(LONGEST_STEP);
        // Fades go on while the scene is paused.
        self.picture.stage.set_frame_seconds(seconds);
        let is_in_motion = self.open.advance(steering, seconds);
        if is_in_motion || context.input(may_change_picture) {
            self.frames_left = SETTLING_FRAMES;
        }
        let pose = self.open.pose();
        if self.options.has_settings {
            ui::settings(ui, self.open, &pose, &mut self.options, &mut self.picture);
        }
        egui::CentralPanel::no_frame().show(ui, |ui| self.pictures(ui, pose));
        self.update_title(&context);

        if self.frames_left > 0 {
            context.request_repaint();
        } else if let Some(delay) = self.watch.pending() {
            context.request_repaint_after(delay);
        }
    }

    fn pictures(&mut self, ui: &mut Ui, mut pose: Pose) {
        let whole = ui.max_rect();
        if whole.size().min_elem() < 2.0 {
            // The window is minimised, or the panels fill it.
            self.frames_left = 0;
            return;
        }
        let (live, traced) = match self.reference.is_open {
            true if whole.height() > whole.width() => whole.split_top_bottom_at_fraction(0.5),
            true => whole.split_left_right_at_fraction(0.5),
            false => (whole, egui::Rect::NOTHING),
        };
        ui::steer_cameras(ui, live, self.open);
        if self.open.is_cut {
            // A switch in the panel came after the pose was taken, and the cut must see it.
            pose = self.open.pose();
            self.picture.stage.cut();
            self.open.is_cut = false;
        }
        let window_pixels = live.size() * ui.pixels_per_point();
        let size = self.picture.size_for(window_pixels, self.picture.scale);
        self.picture.full_size = self.picture.size_for(window_pixels, 1.0);
        framing::fit(&mut pose, size);
        if let Err(error) = self.reference.advance(&mut self.picture.stage, &pose, size) {
            self.notice = Some(Notice::Problem(format!("{error:#}")));
        }
        if self.frames_left > 0 || self.picture.size != size {
            self.picture.draw(&pose, self.options.show, size);
            // After a failure, trying again waits for the user to change something.
            self.frames_left = match self.picture.error {
                Some(_) => 0,
                None if self.picture.is_fading => SETTLING_FRAMES,
                None => self.frames_left.saturating_sub(1),
            };
        }

        ui::live_picture(ui, live, &self.picture, &pose, &self.options);
        if self.reference.is_open {
            self.reference.show(ui, traced);
        }
        ui::key_hint(ui, live, self.open.hero.is_some());
        ui::messages(ui, whole, self.open, &self.picture, &mut self.notice);
        ui::stats(ui, whole, &mut self.options.has_stats, &mut self.picture, &pose);
    }
}

/// Has eframe open the device that the stage needs.
pub fn wgpu_setup() -> WgpuSetup {
    let mut setup = WgpuSetupCreateNew {
        device_descriptor: Arc::new(standee_stage::Gpu::device_descriptor),
        ..WgpuSetupCreateNew::without_display_handle()
    };
    setup.instance_descriptor.flags = standee_stage::Gpu::instance_flags();
    setup.into()
}

/// Hovering changes nothing, and on a software adapter a needless frame is slow.
fn may_change_picture(input: &egui::InputState) -> bool {
    use egui::Event::{MouseMoved, PointerMoved};
    let is_hover = |event: &egui::Event| matches!(event, PointerMoved(_) | MouseMoved(_));
    let is_held = input.pointer.any_down() || !input.keys_down.is_empty();
    is_held || input.is_scrolling() || !input.events.iter().all(is_hover)
}

impl eframe::App for App<'_> {
    /// This runs while the window is minimised too, and it can be closed from there.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        // After a lost device the settings live on in the next window.
        let may_close = self.is_closing || self.device_loss.get().is_some();
        let is_asked_to = context.input(|input| input.viewport().close_requested());
        if is_asked_to && !may_close && self.open.has_unsaved() {
            self.question = Some(Question::new(self.open, Some(Departure::Close)));
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            context.send_viewport_cmd(ViewportCommand::Focus);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if self.device_loss.get().is_none() {
            self.frame(ui);
        }
        if self.device_loss.get().is_some() {
            // egui panics if it has anything to upload to a lost device.
            ui.ctx().graphics_mut(|layers| *layers = Default::default());
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
    }
}
