//! Looking into the render world of a game that renders on a thread of its own.
//!
//! After each frame that thread waits, and runs what a test sends it, until the game starts its
//! next frame. A test that doesn't look lets it go at once, so the two overlap as in any game.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::render::RenderApp;

enum Request {
    Run(Box<dyn FnOnce(&mut World) + Send>),
    GoOn,
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct RenderAndWait;

#[derive(Resource, Clone)]
pub struct RenderThread(Sender<Request>);

pub fn plugin(app: &mut App) {
    let (sender, requests) = channel();
    let requests: Mutex<Receiver<Request>> = Mutex::new(requests);
    let render_app = app.sub_app_mut(RenderApp);
    let render = render_app.update_schedule.replace(RenderAndWait.intern()).unwrap();
    render_app.add_systems(RenderAndWait, move |world: &mut World| {
        world.run_schedule(render);
        while let Ok(Request::Run(run)) = requests.lock().unwrap().recv() {
            run(world);
        }
    });
    let go_on = |thread: Res<RenderThread>, mut has_started: Local<bool>| {
        if std::mem::replace(&mut *has_started, true) {
            thread.go_on();
        }
    };
    app.insert_resource(RenderThread(sender)).add_systems(First, go_on);
}

impl RenderThread {
    pub fn go_on(&self) {
        // It fails only once the thread has panicked, which the game reports.
        let _ = self.0.send(Request::GoOn);
    }

    /// Has `run` called once the latest frame has been rendered, and doesn't wait for that.
    pub fn later<T: Send + 'static>(
        &self,
        run: impl FnOnce(&mut World) -> T + Send + 'static,
    ) -> Receiver<T> {
        let (sender, result) = channel();
        let request = Request::Run(Box::new(move |world| _ = sender.send(run(world))));
        self.0.send(request).expect("the render thread is alive");
        result
    }
}
