//! The only access to the [`Store`], which holds all that a player keeps. A task gets the store off the frame, and a
//! system then gets the task's result. Tasks run in the order in which they were queued.

use std::sync::mpsc;

use bevy::prelude::*;

use super::callbacks::{AwaitedCallbacks, CommandSender};
use crate::{game::platform::Platform, store::Store};

pub fn plugin(app: &mut App) {
    let platform = app.world().resource::<Platform>().clone();
    let sender = app.world().resource::<CommandSender>().clone();
    app.insert_resource(StoreQueue { platform, sender });
}

/// Queues tasks for the store. A resource that has to write when it is dropped keeps a clone of the queue.
#[derive(Resource, Clone)]
pub struct StoreQueue {
    platform: Platform,
    sender: CommandSender,
}

impl StoreQueue {
    /// Runs `task`, and then the system `then` with its result. Input does not wait for it.
    pub fn run<T: Send + 'static, M: 'static>(
        &self,
        task: impl FnOnce(&Store) -> T + Send + 'static,
        then: impl IntoSystem<In<T>, (), M> + Send + 'static,
    ) {
        self.push(task, self.sender.callback(then));
    }

    /// Blocks until `task` has run. This is for loading before the first frame.
    pub fn wait_for<T: Send + 'static>(&self, task: impl FnOnce(&Store) -> T + Send + 'static) -> T {
        let (sender, result) = mpsc::channel();
        self.push(task, move |value| drop(sender.send(value)));
        result.recv().expect("a store task has panicked")
    }

    fn push<T>(
        &self,
        task: impl FnOnce(&Store) -> T + Send + 'static,
        callback: impl FnOnce(T) + Send + 'static,
    ) {
        self.platform.run_store_task(move |store| callback(task(store)));
    }
}

pub trait StoreCommands {
    /// Like [`StoreQueue::run`], for a task that the player has asked for. Input waits for `then`, up to a time limit.
    fn with_store<T: Send + 'static, M: 'static>(
        &mut self,
        task: impl FnOnce(&Store) -> T + Send + 'static,
        then: impl IntoSystem<In<T>, (), M> + Send + 'static,
    );
}

impl StoreCommands for Commands<'_, '_> {
    fn with_store<T: Send + 'static, M: 'static>(
        &mut self,
        task: impl FnOnce(&Store) -> T + Send + 'static,
        then: impl IntoSystem<In<T>, (), M> + Send + 'static,
    ) {
        self.queue(move |world: &mut World| {
            let callback = world.resource_scope(|world, mut awaited: Mut<AwaitedCallbacks>| {
                awaited.callback(world.resource(), then)
            });
            world.resource::<StoreQueue>().push(task, callback);
        });
    }
}
