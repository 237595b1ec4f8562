//! What a key, a button or a gamepad asks for.
//!
//! An action is a one-shot system with its input, or an event to trigger. Actions can be compared, so that a button
//! can show the key that does the same thing.

use std::{
    any::{Any, TypeId, type_name},
    fmt,
    sync::Arc,
};

use bevy::{ecs::system::RegisteredSystemError, prelude::*};

use super::Dialog;

#[derive(Clone)]
pub struct Action {
    /// The type of the system or the event. With `argument` and `closes_dialog`, it decides whether two actions are
    /// equal.
    system: TypeId,
    name: &'static str,
    argument: Arc<dyn Argument>,
    run: Arc<dyn Fn(&mut World) + Send + Sync>,
    closes_dialog: bool,
    /// A double click runs the action only once.
    pub is_once: bool,
    /// For an action that triggers an event, this finds the key under which the event's observers are kept.
    #[cfg(test)]
    event_key: Option<fn(&World) -> Option<bevy::ecs::event::EventKey>>,
}

/// An action's input, with its type erased.
trait Argument: Any + Send + Sync {
    fn equals(&self, other: &dyn Argument) -> bool;
}

impl<T: PartialEq + Send + Sync + 'static> Argument for T {
    fn equals(&self, other: &dyn Argument) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}

/// The action that runs `system`.
pub fn act<M, S>(system: S) -> Action
where
    S: IntoSystem<(), (), M> + Copy + Send + Sync + 'static,
{
    Action::new::<S>((), move |world| report::<S, _>(world.run_system_cached(system)))
}

/// The action that runs `system` with `argument` as its `In`.
pub fn act_with<T, M, S>(system: S, argument: T) -> Action
where
    T: Clone + PartialEq + Send + Sync + 'static,
    S: IntoSystem<In<T>, (), M> + Copy + Send + Sync + 'static,
{
    Action::new::<S>(argument.clone(), move |world| {
        report::<S, _>(world.run_system_cached_with(system, argument.clone()));
    })
}

/// The action that triggers `event`.
pub fn send<E>(event: E) -> Action
where
    E: for<'a> Event<Trigger<'a>: Default> + Clone + PartialEq,
{
    Action {
        #[cfg(test)]
        event_key: Some(|world| world.event_key::<E>()),
        ..Action::new::<E>(event.clone(), move |world| world.trigger(event.clone()))
    }
}

/// An action that can't run is a bug. Outside tests it is only logged, since a panic could lose unsaved work.
fn report<S, I: SystemInput>(result: Result<(), RegisteredSystemError<I>>) {
    match result {
        Ok(()) | Err(RegisteredSystemError::Skipped(_)) => {}
        Err(error) if cfg!(test) => panic!("{} failed: {error}", type_name::<S>()),
        Err(error) => error!("{} failed: {error}", type_name::<S>()),
    }
}

/// Runs the action. If the draft has unsaved changes, the editor asks about them first.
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
            event_key: None,
        }
    }

    /// The same action as a choice in a dialog: the dialog closes before it runs.
    pub fn chosen(self) -> Self {
        Self { closes_dialog: true, ..self }
    }

    /// The same action, but a double click runs it once. This is for buttons such as Delete.
    pub fn once(self) -> Self {
        Self { is_once: true, ..self }
    }

    /// The same action, but the player is first asked about any unsaved draft.
    pub fn guarded(self) -> Self {
        send(ConfirmUnsaved(self))
    }

    /// Panics if the action triggers an event that nothing observes.
    #[cfg(test)]
    pub fn assert_is_observed(&self, world: &World) {
        if let Some(event_key) = self.event_key {
            let observers = event_key(world).and_then(|key| world.observers().try_get_observers(key));
            assert!(observers.is_some(), "nothing observes {self:?}");
        }
        if let Some(ConfirmUnsaved(guarded)) = self.argument() {
            guarded.assert_is_observed(world);
        }
    }

    /// Whether both actions do the same, apart from closing a dialog.
    pub fn is_like(&self, other: &Self) -> bool {
        self.system == other.system && (*self.argument).equals(&*other.argument)
    }

    /// The action's argument or event, if that is a `T`.
    pub fn argument<T: 'static>(&self) -> Option<&T> {
        (&*self.argument as &dyn Any).downcast_ref()
    }
}

/// An action is a command, so that a system can write `commands.queue(action)`.
impl Command for Action {
    type Out = ();

    fn apply(self, world: &mut World) {
        #[cfg(test)]
        self.assert_is_observed(world);
        if self.closes_dialog {
            world.resource_mut::<NextState<Dialog>>().set(Dialog::None);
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

/// Makes the action for a value that is not known yet: a slider's position, or what is typed.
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
