//! The thread that reads and writes, one thing after another, so that no frame waits for a disk.

use std::{
    sync::mpsc,
    thread::{self, JoinHandle},
};

type Work = Box<dyn FnOnce() + Send>;

pub struct Clerk(Option<(mpsc::Sender<Work>, JoinHandle<()>)>);

impl Default for Clerk {
    fn default() -> Self {
        let (tray, inbox) = mpsc::channel::<Work>();
        let thread = thread::spawn(move || inbox.into_iter().for_each(|work| work()));
        Self(Some((tray, thread)))
    }
}

impl Clerk {
    pub fn run(&self, work: impl FnOnce() + Send + 'static) {
        if let Some((tray, _)) = &self.0 {
            let _ = tray.send(Box::new(work));
        }
    }
}

/// Quitting waits for the last write.
impl Drop for Clerk {
    fn drop(&mut self) {
        if let Some((tray, thread)) = self.0.take() {
            drop(tray);
            let _ = thread.join();
        }
    }
}
