//! Gets results from other threads and from the browser into the ECS, as commands for the next frame.

use std::{
    sync::{Arc, Mutex, PoisonError, Weak},
    time::Duration,
};

use bevy::{ecs::world::CommandQueue, prelude::*};

use super::clock::{self, Clock};
use crate::game::platform::{Platform, Waker};

/// The longest that input waits for one callback.
const LONGEST_INPUT_WAIT: Duration = Duration::from_millis(500);

pub fn plugin(app: &mut App) {
    let sender = CommandSender { queue: Arc::default(), waker: app.world().resource::<Platform>().waker() };
    app.insert_resource(AwaitedCallbacks { sender: sender.clone(), pending: Vec::new() })
        .insert_resource(sender)
        .add_systems(First, apply_sent_commands.after(clock::tick));
}

/// Queues commands from any thread, and wakes the game to apply them.
#[derive(Resource, Clone)]
pub struct CommandSender {
    queue: Arc<Mutex<CommandQueue>>,
    waker: Waker,
}

impl CommandSender {
    pub fn send(&self, command: impl FnOnce(&mut World) + Send + 'static) {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner).push(command);
        self.waker.wake();
    }

    /// A function that any thread can call with a value. The system `then` gets that value in the next frame.
    pub fn callback<T: Send + 'static, M, S>(&self, then: S) -> impl FnOnce(T) + Send + use<T, M, S>
    where
        S: IntoSystem<In<T>, (), M> + Send + 'static,
        M: 'static,
    {
        let sender = self.clone();
        move |value| sender.send(move |world| world.commands().run_system_cached_with(then, value))
    }
}

pub fn apply_sent_commands(sender: Res<CommandSender>, mut commands: Commands) {
    commands.append(&mut sender.queue.lock().unwrap_or_else(PoisonError::into_inner));
}

/// The callbacks that input waits for, so that Ctrl+S and the keys pressed after it take effect in that order.
#[derive(Resource)]
pub struct AwaitedCallbacks {
    sender: CommandSender,
    /// For each callback, a token that lives until the callback has run, and the time at which it was made.
    pending: Vec<(Weak<()>, Duration)>,
}

impl AwaitedCallbacks {
    pub fn holds_input_up(&self, clock: &Clock) -> bool {
        self.pending
            .iter()
            .any(|(token, since)| token.strong_count() > 0 && clock.now < *since + LONGEST_INPUT_WAIT)
    }

    /// Whether every awaited callback has run.
    pub fn is_idle(&self) -> bool {
        self.pending.iter().all(|(token, _)| token.strong_count() == 0)
    }

    /// Like [`CommandSender::callback`], but input waits until `then` has run, for at most [`LONGEST_INPUT_WAIT`].
    pub fn callback<T: Send + 'static, M, S>(
        &mut self,
        clock: &Clock,
        then: S,
    ) -> impl FnOnce(T) + Send + use<T, M, S>
    where
        S: IntoSystem<In<T>, (), M> + Send + 'static,
        M: 'static,
    {
        let token = Arc::new(());
        self.pending.retain(|(token, _)| token.strong_count() > 0);
        self.pending.push((Arc::downgrade(&token), clock.now));
        let sender = self.sender.clone();
        move |value| {
            sender.send(move |world| {
                world.commands().run_system_cached_with(then, value);
                drop(token);
            });
        }
    }
}
