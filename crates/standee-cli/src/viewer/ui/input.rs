//! What the keys, the pointer and dropped files do.

use eframe::egui::{Context, Event, InputState, Key, PointerButton, Rect, Sense, Ui};
use glam::Vec2;

use super::live::panel_rects;
use super::options::{Options, VIEWS};
use crate::viewer::{
    command::Command, framing, hero::Steering, host, open_scene::OpenScene, orbit::Orbit,
};

/// How fast a key moves the camera, as a pointer that travels so many heights of the picture.
const HEIGHTS_PER_SECOND: f32 = 0.4;

/// Carries out this frame's keys, and returns those that walk the hero.
pub fn read_keys(
    context: &Context,
    open: &mut OpenScene,
    options: &mut Options,
    commands: &mut Vec<Command>,
) -> Steering {
    let is_typing = context.egui_wants_keyboard_input();
    context.input(|input| {
        commands.extend(host::dropped(input));
        let pressed = |key| was_struck(input, key, false);
        commands.extend(was_struck(input, Key::S, true).then_some(Command::Save));
        if is_typing || input.modifiers.command {
            return Steering::default();
        }

        for (key, view) in [Key::Num1, Key::Num2, Key::Num3, Key::Num4].into_iter().zip(VIEWS) {
            if pressed(key) {
                options.show = view;
            }
        }
        open.is_playing ^= pressed(Key::P);
        open.follows_hero ^= pressed(Key::F);
        options.has_settings ^= pressed(Key::H);
        options.has_stats ^= pressed(Key::I);
        commands.extend(pressed(Key::T).then_some(Command::ToggleTrace));
        commands.extend(pressed(Key::F5).then_some(Command::Reload));
        if pressed(Key::R) {
            open.reset_cameras();
        }

        // A tap can begin and end within one slow frame.
        let held = |keys: [Key; 2]| keys.into_iter().any(|key| input.key_down(key) || pressed(key));
        let axis = |less, more| f32::from(held(more)) - f32::from(held(less));
        let travel = Vec2::new(axis([Key::Q; 2], [Key::E; 2]), axis([Key::Z; 2], [Key::X; 2]));
        let doublings = axis([Key::Minus; 2], [Key::Plus, Key::Equals]);
        let seconds = input.stable_dt.min(0.1);
        match (travel, input.modifiers.shift) {
            (Vec2::ZERO, _) => {}
            (_, false) => open.take_camera(0).turn(travel * HEIGHTS_PER_SECOND * seconds),
            (_, true) => open.take_camera(0).pan(travel * HEIGHTS_PER_SECOND * seconds),
        }
        if doublings != 0.0 {
            open.take_camera(0).zoom((doublings * seconds).exp2());
        }
        Steering {
            screen_direction: Vec2::new(
                axis([Key::A, Key::ArrowLeft], [Key::D, Key::ArrowRight]),
                axis([Key::S, Key::ArrowDown], [Key::W, Key::ArrowUp]),
            ),
            jump: pressed(Key::Space),
        }
    })
}

/// By the modifiers at the time, which in a slow frame may since have been released.
fn was_struck(input: &InputState, wanted: Key, with_command: bool) -> bool {
    input.events.iter().any(|event| {
        matches!(event, Event::Key { key, pressed: true, repeat: false, modifiers, .. }
            if *key == wanted && modifiers.command == with_command)
    })
}

/// Lets the pointer move the camera of each panel of `picture`.
pub fn steer_cameras(ui: &Ui, picture: Rect, open: &mut OpenScene) {
    const POINTS_PER_DOUBLING: f32 = 250.0;
    for (index, panel) in panel_rects(picture, open.tuned.viewpoints.len()).enumerate() {
        let response = ui.interact(panel, ui.scope_id().with(index), Sense::DRAG);
        let fingers = ui.input(InputState::multi_touch).filter(|own| panel.contains(own.start_pos));
        let travel =
            fingers.map_or(response.drag_delta(), |own| own.translation_delta) / panel.height();
        let travel = Vec2::new(travel.x, travel.y);
        if travel != Vec2::ZERO {
            let is_shifted = ui.input(|input| input.modifiers.shift);
            if response.dragged_by(PointerButton::Primary) && !is_shifted && fingers.is_none() {
                open.take_camera(index).turn(travel);
            } else {
                open.take_camera(index).pan(travel * framing::widening(picture.aspect_ratio()));
                open.follows_hero &= index != 0;
            }
        }
        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
        let factor = pinch * (scroll / POINTS_PER_DOUBLING).exp2();
        if response.hovered() && factor != 1.0 {
            open.take_camera(index).zoom(factor);
        }
    }
}
