//! Waits for an exercise to be saved. It polls, because an exercise has few files, and polling also
//! works on the network drives and shared folders that students use.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::base::Result;
use crate::disk::{exercises, files};

const PAUSE: Duration = Duration::from_millis(250);
/// How far below an exercise's folder a saved file is noticed.
const DEEPEST: usize = 3;

pub struct Watch<'a> {
    /// Exercises, or folders of them.
    pub paths: &'a [PathBuf],
    /// The files that the command itself writes.
    pub ignored: &'a [PathBuf],
}

/// When each file was saved, and its size.
pub type Stamps = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

impl Watch<'_> {
    /// Does `work`, and returns once a file has changed since that began.
    pub fn after(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let before = self.stamps();
        work()?;
        while self.stamps() == before {
            std::thread::sleep(PAUSE);
        }
        // An editor may save in more than one step.
        std::thread::sleep(PAUSE);
        Ok(())
    }

    /// Differs from an earlier answer if a file has been saved since.
    pub fn stamps(&self) -> Stamps {
        let folders = self.paths.iter().flat_map(|path| exercises::below(path).unwrap_or_default());
        let own = Vec::from_iter(folders.filter_map(|it| it.on_disk()?.canonicalize().ok()));
        let above = own.iter().flat_map(|folder| folder.ancestors().skip(1));
        let shared = above.flat_map(|up| ["locales", "fixtures"].map(|name| up.join(name)));
        let tops = BTreeSet::from_iter(shared.chain(own.iter().cloned()));
        let ignored = Vec::from_iter(self.ignored.iter().flat_map(|path| path.canonicalize()));
        let (mut stamps, mut pending) =
            (Stamps::new(), Vec::from_iter(tops.into_iter().map(|top| (top, 0))));
        while let Some((path, depth)) = pending.pop() {
            let Ok(about) = path.metadata() else { continue };
            if about.is_file() && !ignored.contains(&path) {
                stamps.insert(path, (about.modified().ok(), about.len()));
            } else if depth < DEEPEST {
                let inner = files::list(&path).unwrap_or_default().into_iter();
                let inner = inner.filter(|path| !files::is_clutter(path));
                pending.extend(inner.map(|path| (path, depth + 1)));
            }
        }
        stamps
    }
}
