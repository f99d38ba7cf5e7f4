//! The cases that every host of Standee must pass.

use bevy_standee::{CameraCut, ShadowDebugView};
use image::{DynamicImage, GrayImage, RgbaImage};
use standee_scene::Pose;

use crate::game::Game;

impl standee_cases::Host for Game {
    fn shadow(&mut self, pose: &Pose, size: [u32; 2]) -> GrayImage {
        let picture = (self.poser).draw(&mut self.offscreen, pose, size, ShadowDebugView::Shadow);
        DynamicImage::from(picture).into_luma8()
    }

    fn lamps(&mut self, pose: &Pose, size: [u32; 2]) -> GrayImage {
        let picture = (self.poser).draw(&mut self.offscreen, pose, size, ShadowDebugView::Lamps);
        DynamicImage::from(picture).into_luma8()
    }

    fn color(&mut self, pose: &Pose, size: [u32; 2]) -> RgbaImage {
        (self.poser).draw(&mut self.offscreen, pose, size, ShadowDebugView::Off)
    }

    fn cut(&mut self) {
        for &camera in self.poser.cameras.iter() {
            (self.offscreen.app.world_mut().entity_mut(camera)).insert(CameraCut);
        }
    }
}

standee_cases::all_cases!(Game::new());
