//! The thread that does all reading and writing of the store, so that no frame waits for a disk.
//!
//! It is not one of Bevy's task pools, because the tasks must run in order, and all must be done before the game ends.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, OnceLock, mpsc},
    thread::{self, JoinHandle},
};

type StoreTask = Box<dyn FnOnce() + Send>;

pub struct IoThread {
    thread: Option<(mpsc::Sender<StoreTask>, JoinHandle<()>)>,
    on_panic: Arc<OnceLock<PanicListener>>,
}

type PanicListener = Box<dyn Fn() + Send + Sync>;

impl Default for IoThread {
    fn default() -> Self {
        let (sender, queue) = mpsc::channel::<StoreTask>();
        let on_panic = Arc::<OnceLock<PanicListener>>::default();
        let listener = on_panic.clone();
        let thread = thread::spawn(move || {
            for task in queue {
                // One task that panics must not end all saving.
                if catch_unwind(AssertUnwindSafe(task)).is_err()
                    && let Some(listener) = listener.get()
                {
                    listener();
                }
            }
        });
        Self { thread: Some((sender, thread)), on_panic }
    }
}

impl IoThread {
    pub fn run(&self, task: impl FnOnce() + Send + 'static) {
        if let Some((sender, _)) = &self.thread {
            let _ = sender.send(Box::new(task));
        }
    }

    pub fn on_panic(&self, listener: impl Fn() + Send + Sync + 'static) {
        self.on_panic.get_or_init(|| Box::new(listener));
    }
}

/// Quitting waits for the last write.
impl Drop for IoThread {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
