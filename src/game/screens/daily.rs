//! The daily level, and the calendar of earlier ones.

use bevy::prelude::*;

use crate::{
    game::{
        messages::{Dialog, LevelOrigin, Navigator, Phase, StartDaily, StartPlay, act_with, back},
        platform::Platform,
        services::{
            dailies::{Dailies, copy_result},
            library::LibraryMut,
            records::Records,
        },
        stage::widgets::{Tone, Widget, show_dialog, theme::*},
    },
    generator::Day,
    profile::daily_level,
};

const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

pub fn plugin(app: &mut App) {
    app.insert_resource(ShownMonth(Day::FIRST))
        .add_observer(open_daily)
        .add_systems(OnEnter(Dialog::Calendar), turn_to_today)
        .add_systems(
            Update,
            calendar.pipe(show_dialog).run_if(in_state(Dialog::Calendar)).in_set(Phase::Describe),
        );
}

/// The first day of the month that the calendar shows.
#[derive(Resource)]
struct ShownMonth(Day);

/// Starts today's level, or shows the calendar if that has been won.
fn open_daily(
    _: On<StartDaily>,
    dailies: Res<Dailies>,
    platform: Res<Platform>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    if dailies.is_won(platform.today()) {
        navigator.open(Dialog::Calendar);
    } else {
        commands.run_system_cached_with(start, platform.today());
    }
}

fn start(In(day): In<Day>, records: Res<Records>, mut library: LibraryMut, mut commands: Commands) {
    let level = library.add_level(daily_level(day, &records), None);
    commands.trigger(StartPlay { level, origin: LevelOrigin::Daily(day) });
}

fn turn_to_today(platform: Res<Platform>, mut month: ResMut<ShownMonth>) {
    month.0 = platform.today().month_start(0);
}

fn turn(In(by): In<i32>, platform: Res<Platform>, mut month: ResMut<ShownMonth>) {
    month.0 = month.0.month_start(by).max(Day::FIRST).min(platform.today().month_start(0));
}

fn calendar(
    month: Res<ShownMonth>,
    dailies: Res<Dailies>,
    records: Res<Records>,
    platform: Res<Platform>,
) -> Widget {
    let today = platform.today();
    let top = row()
        .with(heading(month.0.month_name()).one_line())
        .with(spacer())
        .with(chip("Earlier", act_with(turn, -1)).enabled(month.0 > Day::FIRST))
        .with(chip("Later", act_with(turn, 1)).enabled(month.0.month_start(1) <= today));
    let names = WEEKDAYS.map(|name| row().centred().grow().with(small(name).one_line()));
    let square = |day: Option<Day>| {
        let square = match day {
            None => block(),
            Some(day) if day > today => block().with(small(day.number_in_month().to_string())),
            Some(day) => day_button(day, day == today, dailies.stars(day, &records)),
        };
        // The outer block has no border, so that days with a button are as wide as days without.
        block().grow().height(size::DAY_HEIGHT).with(square.centred().grow())
    };
    let mut weeks = month.0.weeks_of_month();
    // There are always six weeks, so that the buttons stay under the pointer from month to month.
    weeks.resize(6, vec![None; WEEKDAYS.len()]);
    let weeks = weeks.into_iter().map(|week| row().gap(0.375).with_all(week.into_iter().map(square)));
    let copy = dailies.is_won(today).then(|| button("Copy today's result", act_with(copy_result, today)));
    let content = column()
        .with(top)
        .with(column().gap(0.375).with(row().gap(0.375).with_all(names)).with_all(weeks))
        .with(small(format!(
            "{}. Any day can be played. For the streak, open it on its day and win it by the next.",
            dailies.status(today)
        )))
        .with(footer().maybe(copy).with(button("Close", back())));
    dialog("calendar", size::CALENDAR, content)
}

fn day_button(day: Day, is_today: bool, earned: u8) -> Widget {
    let button = pressable(act_with(start, day))
        .stacked()
        .gap(0.25)
        .with(text(day.number_in_month().to_string()).one_line())
        .maybe((earned > 0).then(|| stars(earned, size::DAY_STARS)));
    if is_today { button.edge(Tone::Accent).first() } else { button }
}
