//! Starts jobs (slow work, such as a search) off the frame, and keeps each answer in a [`JobSlot`] that its asker adds.

use std::{marker::PhantomData, time::Duration};

use bevy::prelude::*;

use super::callbacks::CommandSender;
use crate::{
    game::platform::{JobRequest, Platform},
    jobs::{JobProgress, MEMORY, SerializableJob},
    solver::Budget,
};

/// Triggered when `JobSlot<J, Tag>` has a new answer.
#[derive(Event)]
pub struct JobFinished<J, Tag = ()>(PhantomData<(J, Tag)>);

/// Holds one job at a time, and then its answer. Starting another job cancels the first and drops its answer.
///
/// Where several features ask for the same kind of job, each has a `Tag` type of its own, and so a slot of its own.
/// The tag's value says what the job was started for.
#[derive(Resource)]
pub struct JobSlot<J: SerializableJob, Tag: Send + Sync + 'static = ()> {
    /// Grows whenever the slot is cleared or started, so that a late answer to an earlier job can be recognised.
    revision: u64,
    /// The budget of the running job. Cancelling the budget ends the job.
    running: Option<Budget>,
    tag: Option<Tag>,
    progress: Option<JobProgress>,
    answer: Option<J::Answer>,
    platform: Platform,
    sender: CommandSender,
}

impl<J: SerializableJob, Tag: Send + Sync> FromWorld for JobSlot<J, Tag> {
    fn from_world(world: &mut World) -> Self {
        Self {
            revision: 0,
            running: None,
            tag: None,
            progress: None,
            answer: None,
            platform: world.resource::<Platform>().clone(),
            sender: world.resource::<CommandSender>().clone(),
        }
    }
}

impl<J: SerializableJob, Tag: Send + Sync> JobSlot<J, Tag> {
    pub fn start(&mut self, job: J)
    where
        Tag: Default,
    {
        self.start_for(Tag::default(), job);
    }

    pub fn start_for(&mut self, tag: Tag, job: J) {
        self.clear();
        let budget = Budget::new(Duration::MAX, MEMORY);
        self.running = Some(budget.clone());
        self.tag = Some(tag);
        let revision = self.revision;
        let sender = self.sender.clone();
        let report = move |progress: JobProgress| {
            sender.send(move |world| {
                if let Some(mut slot) = Self::at_revision(world, revision) {
                    slot.progress = Some(progress);
                }
            });
        };
        let sender = self.sender.clone();
        let deliver = move |answer| {
            sender.send(move |world| {
                if let Some(mut slot) = Self::at_revision(world, revision) {
                    slot.answer = J::answer_from_any(answer);
                    slot.running = None;
                    slot.progress = None;
                    world.trigger(JobFinished::<J, Tag>(PhantomData));
                }
            });
        };
        self.platform.start_job(JobRequest {
            job: job.into_any(),
            budget,
            report: Box::new(report),
            deliver: Box::new(deliver),
        });
    }

    /// Cancels the running job, and drops the answer.
    pub fn clear(&mut self) {
        if let Some(budget) = self.running.take() {
            budget.cancel();
        }
        self.revision += 1;
        self.progress = None;
        self.answer = None;
    }

    pub fn answer(&self) -> Option<&J::Answer> {
        self.answer.as_ref()
    }

    pub fn tag_and_answer(&self) -> Option<(&Tag, &J::Answer)> {
        self.tag.as_ref().zip(self.answer())
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// What the running job reported last.
    pub fn progress(&self) -> Option<JobProgress> {
        self.progress
    }

    /// The slot, unless the job of that revision has been cancelled.
    fn at_revision(world: &mut World, revision: u64) -> Option<Mut<'_, Self>> {
        world.get_resource_mut::<Self>().filter(|slot| slot.revision == revision)
    }
}

impl<J: SerializableJob, Tag: Send + Sync> Drop for JobSlot<J, Tag> {
    fn drop(&mut self) {
        self.clear();
    }
}

/// A system that clears a slot, for when its screen is left.
pub fn clear_job<J: SerializableJob, Tag: Send + Sync>(mut slot: ResMut<JobSlot<J, Tag>>) {
    slot.clear();
}
