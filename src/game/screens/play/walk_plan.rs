//! Opens the plan screen, and walks the plan that comes back from it.

use bevy::prelude::*;

use super::{Play, moves::Mover, show_level};
use crate::{
    game::{
        messages::{Navigator, Screen, StartPlan, WalkPlan},
        services::{preferences::Preferences, records::Records},
    },
    maze::Route,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<PendingLegs>()
        .add_observer(come_back)
        .add_systems(OnEnter(Screen::Play), walk.after(show_level));
}

/// The plan's routes, one to each cell that was picked, to walk once the play screen shows its board again.
#[derive(Resource, Default)]
struct PendingLegs(Vec<Route>);

pub fn plan(play: Res<Play>, preferences: Res<Preferences>, records: Res<Records>, mut commands: Commands) {
    commands.trigger(StartPlan {
        level: play.level.clone(),
        made: play.attempt.trail().clone(),
        hides_par: play.hides_par(&preferences, &records),
        record: play.is_recorded().then(|| play.level.id.clone()),
    });
}

fn come_back(plan: On<WalkPlan>, mut legs: ResMut<PendingLegs>, mut navigator: Navigator) {
    legs.0.clone_from(&plan.0);
    navigator.go(Screen::Play);
}

fn walk(mut legs: ResMut<PendingLegs>, mut mover: Mover) {
    for leg in std::mem::take(&mut legs.0) {
        mover.walk(leg.moves());
    }
}
