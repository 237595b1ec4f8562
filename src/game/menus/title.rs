//! The title screen.

use bevy::prelude::*;

use super::{LevelsAction, previews::Previews};
use crate::{
    art::Piece,
    game::{
        Step,
        editor::FileAction,
        input::Action,
        lab::LabAction,
        library::{Catalogue, Tally},
        saving::Profile,
        screens::{Dialog, Screen},
        ui::{self, Room, Tone, Widget, theme::*},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        describe.pipe(ui::show_screen).run_if(in_state(Screen::Title)).in_set(Step::Describe),
    );
}

fn describe(catalogue: Catalogue, profile: Res<Profile>, room: Res<Room>, mut previews: Previews) -> Widget {
    let tally = Tally::of(catalogue.campaign(), &profile.progress);
    let go_on = match tally.first_unfinished {
        Some(slot) => {
            button(if tally.won == 0 { "Play" } else { "Continue" }, Action::Levels(LevelsAction::Play(slot)))
        }
        None => button("Play on", Action::Open(Dialog::Recipe)),
    };
    let pair = |left: Widget, right: Widget| row().with(left.grow()).with(right.grow());
    let menu = column()
        .width(300.0)
        .with(row().gap(1.5).with(icon(Piece::Icon, 56.0)).with(wordmark()))
        .with(
            text("Collect the keys, open the locks, and find the shortest way.")
                .tone(Tone::Muted)
                .node(|node| node.margin.bottom = px(2.0 * UNIT)),
        )
        .with(go_on.primary().height(44.0))
        .with(button("Levels", Action::Go(Screen::Levels)))
        .with(pair(
            button("Daily", Action::Open(Dialog::Daily)),
            button("Endless", Action::Open(Dialog::Recipe)),
        ))
        .with(button("Editor", Action::File(FileAction::New)))
        .with(button("Search lab", Action::Lab(LabAction::Example(0))))
        .with(button("Open a maze…", Action::Levels(LevelsAction::Open)))
        .with(pair(button("Settings", Action::Open(Dialog::Settings)), button("Quit", Action::Quit)));

    // A newcomer sees the tutorial's last level, which shows a little of everything.
    let shown = tally.first_unfinished.filter(|_| tally.won > 0).and_then(|slot| catalogue.level(slot));
    let caption = shown.map(|next| {
        small(format!(
            "Next: {} · {} of {} won · ★ {}",
            next.details.title(30),
            tally.won,
            tally.levels,
            tally.stars
        ))
    });
    let side = if room.is_narrow() { 360.0 } else { 480.0 };
    let hero = shown
        .or(catalogue.levels(0).last().map(|(_, level)| level))
        .map(|level| previews.thumbnail(level, Vec2::splat(side)).pad(1.25, 1.25).round(2.0 * RADIUS));
    let content = row()
        .gap(if room.is_narrow() { 5.0 } else { 10.0 })
        .with(menu)
        .with(column().centred().gap(1.5).width(side + 16.0).maybe(hero).maybe(caption));
    screen("title").centred().with(content)
}
