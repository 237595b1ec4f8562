//! The panel of a win. It takes the place of the bar under the board, so all of the board stays in sight.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Play, moves, pause, race, sharing,
    win::{self, ComparedWin, WinSummary},
};
use crate::{
    coach::Audience,
    game::{
        messages::{LevelOrigin, SpoilerGuard, act, act_with},
        services::{
            dailies::copy_result, jobs::JobSlot, library::LibraryView, links::OpenedLink, solver::CurrentPar,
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
    link: Res<'w, OpenedLink>,
    viewport: Res<'w, Viewport>,
}

impl WinPanel<'_> {
    pub fn panel(&self) -> Widget {
        let Self { play, summary, .. } = self;
        let moves = play.attempt.moves();
        let outcome = self.par.outcome();
        let least_par = outcome.and_then(Outcome::least_par);
        // A win in as few moves as any route must take proves par.
        let par = outcome.and_then(Outcome::par).or(least_par.filter(|&least| least == moves));
        let title = match &summary.milestone {
            Some((title, _)) => title.as_str(),
            None if par == Some(moves) => "Perfect!",
            None => "Solved!",
        };
        let score = par.map_or(count(moves, "move"), |par| format!("{} · par {par}", count(moves, "move")));
        let verdict = match (self.comparison.answer(), par) {
            (_, Some(par)) if par == moves => "Par. No route is shorter.".into(),
            (Some(Ok(comparison)), _) => {
                comparison.verdict(play.spoiler_guard() == SpoilerGuard(None), Audience::Board)
            }
            (_, Some(par)) => format!("{} over par.", moves - par),
            _ if outcome.is_some() => "Par is undecided for this level.".into(),
            _ => "Comparing with the optimum…".into(),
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
            .maybe(summary.milestone.as_ref().map(|(_, line)| text(line).tone(Tone::Accent)))
            .with(text(verdict).tone(Tone::Muted))
            .maybe(self.footnote().map(small))
            .own_line();
        bar().named("won").gap(2.0).min_height(size::WIN_PANEL).with(words).with(self.buttons())
    }

    fn footnote(&self) -> Option<String> {
        let Self { play, summary, .. } = self;
        let moves = play.attempt.moves();
        match (&play.ghost, summary.old_best) {
            _ if play.is_pasted => Some("This began with a pasted route, so it is not recorded.".into()),
            _ if summary.helped && matches!(play.origin, LevelOrigin::Library(_)) => Some(
                "The answer was shown. A win without it clears the “helped” mark in level select.".into(),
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

    fn buttons(&self) -> Widget {
        let leave = match self.play.origin {
            LevelOrigin::Draft(_) => "Editor",
            LevelOrigin::Library(_) => "Levels",
            LevelOrigin::Standalone | LevelOrigin::Daily(_) | LevelOrigin::Endless(_) => "Title",
        };
        let button = |label: &str, action| self.viewport.button(label, action);
        let leave = button(leave, act(pause::leave));
        let (first, last) = match win::next_level(&self.play, &self.library) {
            Some(_) => (button("Next", act(win::next)), Some(leave)),
            None if let LevelOrigin::Daily(day) = self.play.origin => (
                leave,
                Some(button("Copy result", act_with(copy_result, day))).filter(|_| self.play.is_recorded()),
            ),
            None => (leave, None),
        };
        let history = self.play.is_recorded().then(|| button("History", act(race::show_history)));
        let share = button("Share", act(sharing::share)).hide_shortcut(true);
        let line = |buttons: Vec<Widget>| {
            row().with_all(buttons.into_iter().map(|button| button.node(|node| node.flex_grow = 1.0)))
        };
        let others = [Some(button("Review", act(pause::review))), history, last];
        column()
            .own_line()
            .with(line(vec![first.primary(), button("Retry", act(moves::retry)), share]))
            .with(line(others.into_iter().flatten().collect()))
    }
}
