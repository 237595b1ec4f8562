//! The search in words: the present step, the queue, the distances of a cell, and the answer.

use std::collections::BTreeMap;

use super::{Lab, held};
use crate::{
    game::stage::widgets::{Tone, Widget, theme::*},
    maze::{Blocked, Cell, Direction, Effect, Route},
    solver::{
        Outcome,
        recording::{MOST_STATES, Recording},
        reference::{BfsNode as Found, Neighbour},
    },
    words::{brief, count, listed},
};

fn holding(lab: &Lab, node: Found) -> String {
    if lab.has_layers() {
        format!(" with {}", held::words(&lab.level.maze, node.state.held))
    } else {
        String::new()
    }
}

pub(super) fn narrate(lab: &Lab, recording: &Recording) -> String {
    let Some(step) = recording.step(lab.at) else {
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
    let added = Direction::ALL
        .into_iter()
        .zip(step.neighbours)
        .filter(|&(_, neighbour)| neighbour == Neighbour::Added);
    let picked = added
        .filter_map(|(way, _)| lab.level.maze.step(node.state, way).ok())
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
    format!(
        "Took {}{}, at distance {}. Added {}{}{others}.{jump}",
        node.state.cell,
        holding(lab, node),
        lab.distance(node.distance),
        count(
            step.neighbours.iter().filter(|&&neighbour| neighbour == Neighbour::Added).count(),
            "neighbour"
        ),
        if others.is_empty() { "" } else { "; " },
    )
}

/// Its place in the sentence, and the words for one and for several.
fn why_not_added(neighbour: Neighbour) -> Option<(u8, &'static str, &'static str)> {
    Some(match neighbour {
        Neighbour::Added | Neighbour::Blocked(Blocked::AlreadyWon | Blocked::TooManyMoves) => return None,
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

pub(super) fn answer(lab: &Lab, recording: &Recording) -> Widget {
    let maze = &lab.level.maze;
    let length = |route: Option<&Route>| {
        route.map_or("no path (−1)".into(), |route| {
            format!(
                "{}, {}",
                count(route.len(), "move"),
                count(maze.follow(maze.start(), route).cells().count(), "cell")
            )
        })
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
            count(recording.found(lab.at), "state")
        ),
    };
    let title = if recording.cut_short { "Too large to record".into() } else { length(route.as_ref()) };
    card()
        .with(heading(title).tone(if found.is_some() && is_right { Tone::Good } else { Tone::Bad }))
        .with(small(explanation).tone(Tone::Text))
}

pub(super) fn queue(lab: &Lab, recording: &Recording) -> Widget {
    let found = recording.found(lab.at);
    let taken = lab.at.min(recording.steps.len());
    let entry = |index: usize| {
        let node = recording.tree.nodes[index];
        let keys = if !lab.has_layers() {
            String::new()
        } else {
            format!(" · {}", brief(&lab.label(node.state.held), 10))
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
        .with_all(recording.queue(lab.at, lab.mistakes.depth_first).into_iter().take(5).map(entry))
}

pub(super) fn distances_at(lab: &Lab, recording: &Recording, cell: Cell) -> Widget {
    let entries = recording.nodes_at(cell, lab.at).take(64).map(|index| {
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
    let list = row()
        .gap(0.25)
        .wrap()
        .with_all(entries)
        .maybe(recording.nodes_at(cell, lab.at).next().is_none().then(|| small("Not reached.")));
    column()
        .gap(0.5)
        .with(small(format!("Distance to {cell}, by what is held")).tone(Tone::Accent))
        .with(list)
}
