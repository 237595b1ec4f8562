//! Asking the machine for something, and carrying on in a later frame when it has answered.
//!
//! While an errand is out, input waits for a moment, so that Ctrl+S and the keys after it keep their order.

use std::{
    sync::{Arc, Mutex, Weak, mpsc},
    time::Duration,
};

use bevy::prelude::*;

use super::clock::{self, Clock};
use crate::{game::platform::Platform, store::Store};

/// The longest that input waits for an errand.
const HOLD_UP: Duration = Duration::from_millis(500);

pub fn plugin(app: &mut App) {
    let (sender, receiver) = mpsc::channel();
    let wake = app.world().resource::<Platform>().waker();
    app.insert_resource(Inbox {
        postbox: Postbox { sender, wake },
        receiver: Mutex::new(receiver),
        awaited: Vec::new(),
    })
    .add_systems(First, deliver.after(clock::tick));
}

type Letter = Box<dyn FnOnce(&mut World) + Send>;

/// Takes commands from any thread, for the next frame.
#[derive(Clone)]
pub struct Postbox {
    sender: mpsc::Sender<Letter>,
    wake: crate::game::platform::Waker,
}

impl Postbox {
    pub fn post(&self, letter: impl FnOnce(&mut World) + Send + 'static) {
        // The inbox is gone only when the game is closing.
        let _ = self.sender.send(Box::new(letter));
        self.wake.wake();
    }
}

#[derive(Resource)]
pub struct Inbox {
    pub postbox: Postbox,
    receiver: Mutex<mpsc::Receiver<Letter>>,
    /// The errands that are out, each with when it began.
    awaited: Vec<(Weak<()>, Duration)>,
}

impl Inbox {
    pub fn holds_input_up(&self, clock: &Clock) -> bool {
        self.awaited.iter().any(|(errand, since)| errand.strong_count() > 0 && clock.now < *since + HOLD_UP)
    }

    /// Whether no errand is out.
    pub fn is_idle(&self) -> bool {
        self.awaited.iter().all(|(errand, _)| errand.strong_count() == 0)
    }

    /// A callback for any thread, which runs `then` on its value in the next frame.
    pub fn reply<T: Send + 'static, M, S>(&self, then: S) -> impl FnOnce(T) + Send + use<T, M, S>
    where
        S: IntoSystem<In<T>, (), M> + Send + 'static,
        M: 'static,
    {
        let postbox = self.postbox.clone();
        move |value| postbox.post(move |world| world.commands().run_system_cached_with(then, value))
    }

    /// Like [`Self::reply`], but input waits for it.
    pub fn awaited_reply<T: Send + 'static, M, S>(
        &mut self,
        clock: &Clock,
        then: S,
    ) -> impl FnOnce(T) + Send + use<T, M, S>
    where
        S: IntoSystem<In<T>, (), M> + Send + 'static,
        M: 'static,
    {
        let errand = Arc::new(());
        self.awaited.retain(|(errand, _)| errand.strong_count() > 0);
        self.awaited.push((Arc::downgrade(&errand), clock.now));
        let postbox = self.postbox.clone();
        move |value| {
            postbox.post(move |world| {
                world.commands().run_system_cached_with(then, value);
                drop(errand);
            });
        }
    }
}

pub trait Errands {
    /// Does `work` off the frame, and then runs the system `then` on what it returned.
    fn with_store<T: Send + 'static, M: 'static>(
        &mut self,
        work: impl FnOnce(&Store) -> T + Send + 'static,
        then: impl IntoSystem<In<T>, (), M> + Send + 'static,
    );
}

impl Errands for Commands<'_, '_> {
    fn with_store<T: Send + 'static, M: 'static>(
        &mut self,
        work: impl FnOnce(&Store) -> T + Send + 'static,
        then: impl IntoSystem<In<T>, (), M> + Send + 'static,
    ) {
        self.queue(move |world: &mut World| {
            let reply = world
                .resource_scope(|world, mut inbox: Mut<Inbox>| inbox.awaited_reply(world.resource(), then));
            world.resource::<Platform>().with_store(move |store| reply(work(store)));
        });
    }
}

pub fn deliver(inbox: Res<Inbox>, mut commands: Commands) {
    for letter in inbox.receiver.lock().iter().flat_map(|receiver| receiver.try_iter()) {
        commands.queue(letter);
    }
}
