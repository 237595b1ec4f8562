//! Recording the search, again whenever the maze or a deliberate bug changes, and the toggles for the lab's options.

use bevy::prelude::*;

use super::Lab;
use crate::{
    game::{
        messages::{Phase, Screen},
        services::jobs::{JobSlot, clear_job},
        stage::board::Board,
    },
    jobs::RecordSearch,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<JobSlot<RecordSearch>>()
        .add_systems(OnExit(Screen::Lab), clear_job::<RecordSearch, ()>)
        .add_systems(Update, record.run_if(in_state(Screen::Lab)).in_set(Phase::Rules));
}

pub(super) fn record(mut lab: ResMut<Lab>, mut job: ResMut<JobSlot<RecordSearch>>, mut board: ResMut<Board>) {
    if lab.needs_search {
        lab.needs_search = false;
        lab.pinned = None;
        board.show(lab.level.maze.tiles(), true);
        job.start(RecordSearch { maze: lab.level.maze.clone(), mistakes: lab.mistakes });
    }
}

pub(super) fn toggle_count_cells(mut lab: ResMut<Lab>) {
    lab.count_cells = !lab.count_cells;
}

pub(super) fn toggle_forget_keys(mut lab: ResMut<Lab>) {
    lab.mistakes.forget_keys = !lab.mistakes.forget_keys;
    lab.search_again();
}

pub(super) fn toggle_depth_first(mut lab: ResMut<Lab>) {
    lab.mistakes.depth_first = !lab.mistakes.depth_first;
    lab.search_again();
}
