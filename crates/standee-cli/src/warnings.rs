//! Tells the user what a scene's reader left out or doubted.

use standee_scene::Scene;

pub fn print(scene: &Scene) {
    for warning in scene.warnings() {
        eprintln!("warning: {warning}");
    }
}
