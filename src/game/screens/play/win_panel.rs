//! The panel of a win. It takes the place of the bar under the board, so all of the board stays in sight.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Play, moves, pause, race, sharing,
    win::{self, ComparedWin, WinSummary},
};
use crate::{
    coach::Audience,
    game::{
        messages::{Dialog, LevelOrigin, act, act_with, open},
        platform::Platform,
        services::{
            dailies::{Dailies, copy_result},
            jobs::JobSlot,
            library::LibraryView,
            links::OpenedLink,
            records::Records,
            solver::CurrentPar,
        },
        stage::widgets::{Tone, Viewport, Widget, theme::*},
    },
    jobs::Compare,
    profile,
    solver::Outcome,
    words::count,
};

#[derive(SystemParam)]
pub struct WinPanel<'w> {
    play: Res<'w, Play>,
    summary: Res<'w, WinSummary>,
    par: CurrentPar<'w>,
    comparison: Res<'w, JobSlot<Compare, ComparedWin>>,
    library: LibraryView<'w>,
    records: Res<'w, Records>,
    dailies: Res<'w, Dailies>,
    platform: Res<'w, Platform>,
    link: Res<'w, OpenedLink>,
    viewport: Res<'w, Viewport>,
}

impl WinPanel<'_> {
    pub fn panel(&self) -> Widget {
        let play = &self.play;
        let milestone =
            self.summary.is_milestone.then(|| win::milestone(play, &self.library, &self.records)).flatten();
        let moves = play.attempt.moves();
        let outcome = self.par.outcome();
        let least_par = outcome.and_then(Outcome::least_par);
        // A win in as few moves as any route must take proves par.
        let par = outcome.and_then(Outcome::par).or(least_par.filter(|&least| least == moves));
        let title = match &milestone {
            Some((title, _)) => title.as_str(),
            None if par == Some(moves) => "Perfect!",
            None => "Solved!",
        };
        let score = par.map_or(count(moves, "move"), |par| format!("{} · par {par}", count(moves, "move")));
        let verdict = match (self.comparison.answer(), par) {
            (_, Some(par)) if par == moves => "No route is shorter.".into(),
            (Some(Ok(comparison)), _) => comparison.verdict(Audience::Board),
            (_, Some(par)) => format!("{} over par.", count(moves - par, "move")),
            _ if outcome.is_some() => "Par is not known for this level.".into(),
            _ => "Working out par…".into(),
        };
        let headline = row()
            .gap(1.5)
            .wrap()
            .with(stars(least_par.map_or(1, |par| profile::stars(moves, par)), size::WIN_STARS))
            .with(heading(title).one_line())
            .with(text(score).bold().one_line());
        let words = column()
            .gap(0.5)
            .grow()
            .with(headline)
            .maybe(
                self.streak().or(milestone.map(|(_, line)| line)).map(|line| text(line).tone(Tone::Accent)),
            )
            .with(text(verdict).tone(Tone::Muted))
            .maybe(self.footnote().map(small))
            .announced()
            .own_line();
        bar()
            .named("won")
            .gap(2.0)
            .min_height(size::WIN_PANEL)
            .with(words)
            .with(self.buttons(par == Some(moves)))
    }

    /// After a daily level, the streak and when the next level comes.
    fn streak(&self) -> Option<String> {
        matches!(self.play.origin, LevelOrigin::Daily(_))
            .then(|| self.dailies.outlook(self.platform.local_time()))
    }

    fn footnote(&self) -> Option<String> {
        let Self { play, summary, .. } = self;
        let moves = play.attempt.moves();
        match (&play.ghost, summary.old_best) {
            _ if play.is_pasted => Some("This began with a pasted route, so it is not recorded.".into()),
            _ if summary.helped && matches!(play.origin, LevelOrigin::Library(_)) => Some(
                "The answer was shown, so this win counts as helped. Win again without help to clear that."
                    .into(),
            ),
            _ if summary.helped => Some("The answer was shown, so this win counts as helped.".into()),
            _ if let Some(challenge) = self.link.challenge(&play.level.id) => {
                Some(sharing::challenge_result(challenge, moves))
            }
            (Some(ghost), _) => Some(race::words(ghost, moves, true)),
            (None, Some(best)) if moves < best => Some(format!("A new best. It was {best}.")),
            (None, Some(best)) if moves > best => Some(format!("Your best is {best}.")),
            (None, _) => None,
        }
    }

    fn buttons(&self, is_par: bool) -> Widget {
        let leave = match self.play.origin {
            LevelOrigin::Draft(_) => "Editor",
            LevelOrigin::Library(_) => "Levels",
            LevelOrigin::Standalone | LevelOrigin::Daily(_) | LevelOrigin::Endless(_) => "Title",
        };
        let button = |label: &str, action| self.viewport.button(label, action);
        let leave = button(leave, act(pause::leave));
        let retry = button("Retry", act(moves::retry));
        let share = button("Share", act(sharing::share)).hide_shortcut(true);
        let ([main, second, third], last) = match self.play.origin {
            LevelOrigin::Daily(day) if self.play.is_recorded() => {
                let copy = button("Copy result", act_with(copy_result, day));
                let calendar = button("Calendar", open(Dialog::Calendar));
                (if is_par { [copy, retry, calendar] } else { [retry, copy, calendar] }, Some(leave))
            }
            _ if win::next_level(&self.play, &self.library).is_some() => {
                ([button("Next", act(win::next)), retry, share], Some(leave))
            }
            _ => ([leave, retry, share], None),
        };
        let history = self.play.is_recorded().then(|| button("History", act(race::show_history)));
        let line = |buttons: Vec<Widget>| {
            row().with_all(buttons.into_iter().map(|button| button.node(|node| node.flex_grow = 1.0)))
        };
        let others = [Some(button("Review", act(pause::review))), history, last];
        column()
            .own_line()
            .with(line(vec![main.primary(), second, third]))
            .with(line(others.into_iter().flatten().collect()))
    }
}
