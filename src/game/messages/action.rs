//! What a key, a button or a gamepad asks for.
//!
//! An action is a system to run, so there can't be one that nothing handles. Where the work belongs to
//! another screen, the system sends an event, and the tests check that something observes it.

use std::{
    any::{Any, TypeId, type_name},
    fmt,
    sync::Arc,
};

use bevy::{ecs::system::RegisteredSystemError, prelude::*};

use super::{Dialog, open};

#[derive(Clone)]
pub struct Action {
    /// Two actions are equal if they run the same system on an equal argument.
    system: TypeId,
    name: &'static str,
    argument: Arc<dyn Argument>,
    run: Arc<dyn Fn(&mut World) + Send + Sync>,
    closes_dialog: bool,
    /// A double click does it only once.
    pub is_once: bool,
    #[cfg(test)]
    pub is_handled: fn(&World) -> bool,
}

trait Argument: Any + Send + Sync {
    fn equals(&self, other: &dyn Argument) -> bool;
}

impl<T: PartialEq + Send + Sync + 'static> Argument for T {
    fn equals(&self, other: &dyn Argument) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}

pub fn act<M, S>(system: S) -> Action
where
    S: IntoSystem<(), (), M> + Copy + Send + Sync + 'static,
{
    Action::new::<S>((), move |world| report::<S, _>(world.run_system_cached(system)))
}

pub fn act_with<T, M, S>(system: S, argument: T) -> Action
where
    T: Clone + PartialEq + Send + Sync + 'static,
    S: IntoSystem<In<T>, (), M> + Copy + Send + Sync + 'static,
{
    Action::new::<S>(argument.clone(), move |world| {
        report::<S, _>(world.run_system_cached_with(system, argument.clone()));
    })
}

pub fn send<E>(event: E) -> Action
where
    E: for<'a> Event<Trigger<'a>: Default> + Clone + PartialEq,
{
    Action {
        #[cfg(test)]
        is_handled: |world| {
            let observers = world.event_key::<E>().and_then(|key| world.observers().try_get_observers(key));
            observers.is_some_and(|observers| !observers.global_observers().is_empty())
        },
        ..Action::new::<E>(event.clone(), move |world| world.trigger(event.clone()))
    }
}

/// An action that can't run is a bug, but not one worth a player's unsaved work.
fn report<S, I: SystemInput>(result: Result<(), RegisteredSystemError<I>>) {
    match result {
        Ok(()) | Err(RegisteredSystemError::Skipped(_)) => {}
        Err(error) if cfg!(test) => panic!("{} failed: {error}", type_name::<S>()),
        Err(error) => error!("{} failed: {error}", type_name::<S>()),
    }
}

/// Does the action, after asking about an unsaved draft if there is one.
#[derive(Event, Clone, PartialEq)]
pub struct ConfirmUnsaved(pub Action);

impl Action {
    fn new<S: 'static>(argument: impl Argument, run: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        Self {
            system: TypeId::of::<S>(),
            name: type_name::<S>(),
            argument: Arc::new(argument),
            run: Arc::new(run),
            closes_dialog: false,
            is_once: false,
            #[cfg(test)]
            is_handled: |_| true,
        }
    }

    /// Closes the dialog first.
    pub fn chosen(self) -> Self {
        Self { closes_dialog: true, ..self }
    }

    /// For a button that stays in its place, and that nobody means to press twice in a row, such as Delete.
    pub fn once(self) -> Self {
        Self { is_once: true, ..self }
    }

    /// Asks about an unsaved draft first.
    pub fn guarded(self) -> Self {
        Self {
            #[cfg(test)]
            is_handled: self.is_handled,
            ..send(ConfirmUnsaved(self))
        }
    }

    /// Whether both do the same, apart from closing a dialog.
    pub fn is_like(&self, other: &Self) -> bool {
        self.system == other.system && (*self.argument).equals(&*other.argument)
    }

    /// What it was made with, if that is a `T`.
    pub fn argument<T: 'static>(&self) -> Option<&T> {
        (&*self.argument as &dyn Any).downcast_ref()
    }
}

/// So that a system can write `commands.queue(action)`.
impl Command for Action {
    type Out = ();

    fn apply(self, world: &mut World) {
        if self.closes_dialog {
            open(Dialog::None).apply(world);
        }
        (self.run)(world);
        world.flush();
    }
}

impl PartialEq for Action {
    fn eq(&self, other: &Self) -> bool {
        self.is_like(other) && self.closes_dialog == other.closes_dialog
    }
}

impl fmt::Debug for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// Makes the action for a value that is not known yet: a slider's place, or what is typed.
#[derive(Debug)]
pub struct ValueAction<T>(pub fn(T) -> Action);

impl<T> Clone for ValueAction<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ValueAction<T> {}

impl<T> PartialEq for ValueAction<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::fn_addr_eq(self.0, other.0)
    }
}

/// Ends the game, after asking about any of the player's data that could not be saved.
#[derive(Event, Clone, PartialEq)]
pub struct Quit;

pub fn quit() -> Action {
    send(Quit).guarded()
}
