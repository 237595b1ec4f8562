//! The search in words: the present step, the queue, the distances of a cell, and the answer.

use std::collections::BTreeMap;

use super::{Lab, inventory_labels};
use crate::{
    art::{Palette, Rgb},
    game::stage::widgets::{Tone, Widget, theme::*},
    maze::{Blocked, Cell, Direction, Effect, Route},
    solver::{
        Outcome,
        recording::{MOST_STATES, Recording},
        reference::Neighbour,
    },
    words::{count, listed},
};

/// Says what the last step of the search did.
pub(super) fn narrate(lab: &Lab, recording: &Recording) -> String {
    let Some(step) = recording.step(lab.position) else {
        return format!(
            "Only the start is waiting, at distance {}. Press Play to watch the search.",
            if lab.distance(0) == 0 { "0" } else { "1, since this maze counts cells and not moves" }
        );
    };
    let node = recording.tree.nodes[step.node];
    let mut tally: BTreeMap<(u8, &str, &str), usize> = BTreeMap::new();
    for words in step.neighbours.into_iter().filter_map(why_not_added) {
        *tally.entry(words).or_default() += 1;
    }
    let others = listed(
        tally
            .into_iter()
            .map(|((_, one, many), number)| format!("{number} {}", if number == 1 { one } else { many })),
    );
    let added: Vec<Direction> = Direction::ALL
        .into_iter()
        .zip(step.neighbours)
        .filter_map(|(direction, neighbour)| (neighbour == Neighbour::Added).then_some(direction))
        .collect();
    let picked = added
        .iter()
        .filter_map(|&direction| lab.level.maze.step(node.state, direction).ok())
        .find_map(|step| Some((step.effect?, step.to.held)));
    let jump = picked.map_or(String::new(), |(effect, held)| {
        let cause = match effect {
            Effect::Key { .. } => "A key is picked up",
            Effect::Coin => "A coin is picked up",
            Effect::Toll => "A toll is paid",
            Effect::Switch => "A switch is thrown",
        };
        format!(" {cause}, so the search also enters board “{}”.", lab.label(held))
    });
    let held = inventory_labels::words(&lab.level.maze, node.state.held);
    let with = if lab.has_several_boards() { format!(", with {held}") } else { String::new() };
    format!(
        "The current cell is at distance {}{with}. It adds {}{}{others}.{jump}",
        lab.distance(node.distance),
        count(added.len(), "neighbour"),
        if others.is_empty() { "" } else { "; " },
    )
}

/// Why a neighbour was not queued: the reason's rank in the sentence, and its singular and plural wording.
fn why_not_added(neighbour: Neighbour) -> Option<(u8, &'static str, &'static str)> {
    Some(match neighbour {
        Neighbour::Added | Neighbour::Blocked(Blocked::AlreadyWon) => return None,
        Neighbour::Blocked(Blocked::Wall) => (0, "is a wall", "are walls"),
        Neighbour::Blocked(Blocked::Lock(_)) => (1, "is a shut lock", "are shut locks"),
        Neighbour::Blocked(Blocked::Arrow) => (1, "goes against an arrow", "go against arrows"),
        Neighbour::Blocked(Blocked::Shutter(_)) => (1, "is a dropped shutter", "are dropped shutters"),
        Neighbour::Blocked(Blocked::Toll) => {
            (1, "is a toll that can't be paid", "are tolls that can't be paid")
        }
        Neighbour::Blocked(Blocked::Gate) => (1, "is a shut gate", "are shut gates"),
        Neighbour::Seen => (2, "was found before", "were found before"),
    })
}

/// What the finished search found, and the right answer if a deliberate bug is on or the recording was cut short.
pub(super) fn answer(lab: &Lab, recording: &Recording) -> Widget {
    let maze = &lab.level.maze;
    let length = |route: Option<&Route>| {
        let Some(route) = route else { return "no path (−1)".into() };
        let cells = maze.follow(maze.start(), route).cells().count();
        format!("{}, {}", count(route.len(), "move"), count(cells, "cell"))
    };
    let route = recording.tree.winner.map(|winner| recording.tree.route_to(winner));
    let found = route.as_ref().map(Route::len);
    let truth = recording.truth.as_ref().map(|truth| match truth {
        Outcome::Undecided { lower_bound, .. } => format!("at least {lower_bound} moves"),
        truth => length(truth.route()),
    });
    let is_right = recording.truth.as_ref().is_none_or(|truth| truth.par() == found);
    let explanation = match (truth, found) {
        (Some(truth), _) if recording.cut_short => {
            format!("The lab stops after {MOST_STATES} cells. The answer is {truth}.")
        }
        (Some(truth), _) if is_right => {
            format!("The right answer is also {truth}: on this maze the mistake happens not to matter.")
        }
        (Some(truth), _) => format!("Wrong. The right answer is {truth}, shown in green dots."),
        (None, Some(_)) => {
            "The path is traced back from the goal, each cell to the one that added it.".into()
        }
        (None, None) => "Nothing is waiting any more. Everything that can be reached is coloured.".into(),
    };
    let title = if recording.cut_short { "Too large to record".into() } else { length(route.as_ref()) };
    card()
        .with(heading(title).tone(if found.is_some() && is_right { Tone::Good } else { Tone::Bad }))
        .with(small(explanation).tone(Tone::Text))
}

/// The distances of the states that will be taken next.
pub(super) fn queue(lab: &Lab, recording: &Recording) -> Widget {
    let waiting = recording.found(lab.position) - lab.position.min(recording.steps.len());
    let entry = |index: usize| {
        let distance = small(lab.distance(recording.tree.nodes[index].distance).to_string());
        let distance = distance.tone(Tone::Exact(Rgb::INK)).bold().one_line();
        row().pad(0.75, 0.125).round(size::TINY_RADIUS).fill(Tone::Exact(Palette::QUEUED)).with(distance)
    };
    let container =
        if lab.mistakes.depth_first { "on the stack, from its top" } else { "in the queue, from its front" };
    let entries = recording.queue(lab.position, lab.mistakes.depth_first).into_iter().take(5).map(entry);
    column()
        .gap(0.5)
        .with(small(format!("{waiting} waiting {container}:")))
        .with(row().gap(0.25).wrap().with_all(entries).maybe((waiting > 5).then(|| small("…"))))
}

pub(super) fn distances_at(lab: &Lab, recording: &Recording, cell: Cell) -> Widget {
    let entries = recording.nodes_at(cell, lab.position).take(64).map(|index| {
        let node = recording.tree.nodes[index];
        let distance = small(lab.distance(node.distance).to_string()).tone(Tone::Text).bold().one_line();
        row()
            .gap(0.5)
            .pad(0.5, 0.0)
            .round(size::TINY_RADIUS)
            .fill(Tone::Raised)
            .with(small(lab.label(node.state.held)).one_line())
            .with(distance)
    });
    let entries: Vec<Widget> = entries.collect();
    let none = entries.is_empty().then(|| small("Not reached."));
    let title = small("The distance to the ringed cell, on each board").tone(Tone::Accent);
    column().gap(0.5).with(title).with(row().gap(0.25).wrap().with_all(entries).maybe(none))
}
