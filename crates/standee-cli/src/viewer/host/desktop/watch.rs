//! Noticing when a scene's files change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use eframe::egui::Context;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::viewer::open_scene::OpenScene;

/// How long files must rest before they are read, since a save can take several writes.
const SETTLING_TIME: Duration = Duration::from_millis(120);

/// Which changes count.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Files,
    /// Anything beside the files too: a broken scene may be waiting for one that it couldn't read.
    Folders,
}

/// Watches folders rather than files, which editors replace by renaming.
#[derive(Default)]
pub struct Watch {
    watcher: Option<RecommendedWatcher>,
    last_change: Arc<Mutex<Option<Instant>>>,
}

impl Watch {
    /// Watches what a scene was read from, and has the window drawn at each change.
    pub fn follow_scene(&mut self, open: &OpenScene, context: &Context) -> anyhow::Result<()> {
        let scope = match open.reload_error {
            Some(_) => Scope::Folders,
            None => Scope::Files,
        };
        let context = context.clone();
        Ok(self.follow(open.as_read.files(), scope, move || context.request_repaint())?)
    }

    /// Replaces what is watched. `wake` is called from another thread at each change.
    fn follow(
        &mut self,
        files: &[PathBuf],
        scope: Scope,
        wake: impl Fn() + Send + 'static,
    ) -> notify::Result<()> {
        let files: BTreeSet<_> = files.iter().flat_map(|file| real_names(file)).collect();
        let folders = files.iter().filter_map(|file| file.parent());
        let folders: BTreeSet<_> = folders.map(Path::to_owned).collect();
        let last_change = self.last_change.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let counts = |path| scope == Scope::Folders || files.contains(path);
            // Reading a file is an event too, and would make each reload cause the next.
            if let Ok(event) = &event
                && !event.kind.is_access()
                && event.paths.iter().any(counts)
            {
                *last_change.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
                wake();
            }
        })?;
        for folder in folders {
            watcher.watch(&folder, RecursiveMode::NonRecursive)?;
        }
        self.watcher = Some(watcher);
        Ok(())
    }

    /// How soon to ask again, if a change has yet to be taken.
    pub fn pending(&self) -> Option<Duration> {
        (self.last_change.lock().is_ok_and(|change| change.is_some())).then_some(SETTLING_TIME)
    }

    /// True once for each burst of changes, when it has settled.
    pub fn take_change(&self) -> bool {
        let has_settled = |change: &mut Instant| change.elapsed() >= SETTLING_TIME;
        self.last_change.lock().is_ok_and(|mut change| change.take_if(has_settled).is_some())
    }
}

/// The names under which events report a file: its own and, for a link, its target's.
fn real_names(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let own_name = || {
        let file = std::path::absolute(file).ok()?;
        Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?))
    };
    own_name().into_iter().chain(file.canonicalize().ok())
}

#[cfg(test)]
mod tests {
    use std::{fs, sync::mpsc};

    use super::*;

    #[test]
    fn sees_each_save_by_renaming_but_not_reads_or_neighbours() {
        let folder = tempfile::tempdir().unwrap();
        let [file, draft] = ["scene.toml", "draft"].map(|name| folder.path().join(name));
        fs::write(&file, "").unwrap();
        let (sender, woken) = mpsc::channel();
        let mut watch = Watch::default();
        let wake = move || _ = sender.send(());
        watch.follow(std::slice::from_ref(&file), Scope::Files, wake).unwrap();

        for _ in 0..2 {
            fs::read(&file).unwrap();
            fs::write(&draft, "new").unwrap();
            assert!(woken.recv_timeout(2 * SETTLING_TIME).is_err());

            fs::rename(&draft, &file).unwrap();
            woken.recv_timeout(Duration::from_secs(20)).unwrap();
            while woken.recv_timeout(2 * SETTLING_TIME).is_ok() {}
            assert!(watch.take_change() && watch.pending().is_none());
        }
    }
}
