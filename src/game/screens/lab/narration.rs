//! The search in words: the present step, the queue, the distances of a cell, and the answer.

use std::collections::BTreeMap;

use super::{Lab, inventory_labels};
use crate::{
    game::stage::widgets::{Tone, Widget, theme::*},
    maze::{Blocked, Cell, Direction, Effect, Route},
    solver::{
        Outcome,
        recording::{MOST_STATES, Recording},
        reference::Neighbour,
    },
    words::{brief, count, listed},
};

/// Says what the last step of the search did.
pub(super) fn narrate(lab: &Lab, recording: &Recording) -> String {
    let Some(step) = recording.step(lab.position) else {
        return format!(
            "The queue holds only the start, at distance {}. Press Play, or step with →.",
            lab.distance(0)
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
        format!(" {cause}: that state jumps to board “{}”.", lab.label(held))
    });
    let held = inventory_labels::words(&lab.level.maze, node.state.held);
    let with = if lab.has_several_boards() { format!(" with {held}") } else { String::new() };
    format!(
        "Took {}{with}, at distance {}. Added {}{}{others}.{jump}",
        node.state.cell,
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
        Neighbour::Seen => (2, "was seen", "were seen"),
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
            format!("The lab keeps the first {MOST_STATES} states. The solver's answer: {truth}.")
        }
        (Some(truth), _) if is_right => {
            format!("The right answer is also {truth}: on this maze the mistake happens not to matter.")
        }
        (Some(truth), _) => format!("Wrong. The right answer is {truth}, shown in green dots."),
        (None, Some(_)) => {
            "The path is traced back from the goal, each state to the one that added it.".into()
        }
        (None, None) => format!(
            "The queue ran dry after {}. Everything that can be reached is coloured.",
            count(recording.found(lab.position), "state")
        ),
    };
    let title = if recording.cut_short { "Too large to record".into() } else { length(route.as_ref()) };
    card()
        .with(heading(title).tone(if found.is_some() && is_right { Tone::Good } else { Tone::Bad }))
        .with(small(explanation).tone(Tone::Text))
}

pub(super) fn queue(lab: &Lab, recording: &Recording) -> Widget {
    let found = recording.found(lab.position);
    let taken = lab.position.min(recording.steps.len());
    let entry = |index: usize| {
        let node = recording.tree.nodes[index];
        let keys = if lab.has_several_boards() {
            format!(" · {}", brief(&lab.label(node.state.held), 10))
        } else {
            String::new()
        };
        row()
            .with(small(format!("{}{keys}", node.state.cell)).tone(Tone::Text).one_line())
            .with(spacer())
            .with(small(format!("at {}", lab.distance(node.distance))).one_line())
    };
    let front = if found == taken {
        "Nothing is waiting."
    } else if lab.mistakes.depth_first {
        "Top of the stack"
    } else {
        "Front of the queue"
    };
    column()
        .gap(0.25)
        .with(small(format!("{found} found · {taken} taken · {} waiting", found - taken)).tone(Tone::Accent))
        .with(small(front))
        .with_all(recording.queue(lab.position, lab.mistakes.depth_first).into_iter().take(5).map(entry))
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
    let title = small(format!("Distance to {cell}, by what is held")).tone(Tone::Accent);
    column().gap(0.5).with(title).with(row().gap(0.25).wrap().with_all(entries).maybe(none))
}
