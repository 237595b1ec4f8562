//! Jobs, of which only the newest of each kind counts.

use std::{marker::PhantomData, time::Duration};

use bevy::prelude::*;

use super::errands::{Inbox, Postbox};
use crate::{
    game::platform::{JobRequest, Platform},
    jobs::{JobProgress, MEMORY, SerializableJob},
    solver::Budget,
};

/// Triggered when `JobSlot<J>` has a new answer.
#[derive(Event)]
pub struct JobFinished<J>(PhantomData<J>);

/// The last job of one kind, and its answer. Whoever asks for a kind adds this with `init_resource`.
#[derive(Resource)]
pub struct JobSlot<J: SerializableJob> {
    revision: u64,
    /// The budget of the open job, by which it is cancelled.
    working: Option<Budget>,
    /// What the open job last reported.
    progress: Option<JobProgress>,
    answer: Option<J::Answer>,
    platform: Platform,
    postbox: Postbox,
}

impl<J: SerializableJob> FromWorld for JobSlot<J> {
    fn from_world(world: &mut World) -> Self {
        Self {
            revision: 0,
            working: None,
            progress: None,
            answer: None,
            platform: world.resource::<Platform>().clone(),
            postbox: world.resource::<Inbox>().postbox.clone(),
        }
    }
}

impl<J: SerializableJob> JobSlot<J> {
    /// Cancels the open job and forgets the old answer, so that it is never shown as current.
    pub fn ask(&mut self, job: J) {
        self.forget();
        let budget = Budget::new(Duration::MAX, MEMORY);
        self.working = Some(budget.clone());
        let revision = self.revision;
        let postbox = self.postbox.clone();
        let report = move |progress: JobProgress| {
            postbox.post(move |world| {
                if let Some(mut asked) = Self::still_at(world, revision) {
                    asked.progress = Some(progress);
                }
            });
        };
        let postbox = self.postbox.clone();
        let deliver = move |answer| {
            postbox.post(move |world| {
                if let Some(mut asked) = Self::still_at(world, revision) {
                    asked.answer = J::unpack(answer);
                    asked.working = None;
                    world.trigger(JobFinished::<J>(PhantomData));
                }
            });
        };
        self.platform.start_job(JobRequest {
            job: job.pack(),
            budget,
            report: Box::new(report),
            deliver: Box::new(deliver),
        });
    }

    pub fn forget(&mut self) {
        if let Some(budget) = self.working.take() {
            budget.cancel();
        }
        self.revision += 1;
        self.progress = None;
        self.answer = None;
    }

    pub fn answer(&self) -> Option<&J::Answer> {
        self.answer.as_ref()
    }

    pub fn is_working(&self) -> bool {
        self.working.is_some()
    }

    /// Of the open job, if it has reported any.
    pub fn progress(&self) -> Option<JobProgress> {
        self.progress.filter(|_| self.is_working())
    }

    /// `None` if the job of that revision has been superseded.
    fn still_at(world: &mut World, revision: u64) -> Option<Mut<'_, Self>> {
        world.get_resource_mut::<Self>().filter(|asked| asked.revision == revision)
    }
}

impl<J: SerializableJob> Drop for JobSlot<J> {
    fn drop(&mut self) {
        self.forget();
    }
}

/// A system, for leaving the screen that asked.
pub fn forget<J: SerializableJob>(mut asked: ResMut<JobSlot<J>>) {
    asked.forget();
}
