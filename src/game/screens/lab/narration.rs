//! The search in words: the present step, the queue, the distances of a cell, and the answer.

use super::{Lab, layers::keys_label};
use crate::{
    game::stage::widgets::{Tone, Widget, theme::*},
    maze::{Blocked, Cell, Direction},
    solver::{
        Outcome,
        recording::{MOST_STATES, Recording},
        reference::{Neighbour, Node as Found},
    },
    words::{brief, count, listed, named},
};

fn holding(lab: &Lab, node: Found) -> String {
    match node.state.keys {
        _ if lab.level.maze.keys().is_empty() => String::new(),
        keys if keys.is_empty() => " with no keys".into(),
        keys => format!(" with {}", named("key", keys.iter())),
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
    let tally = |wanted: fn(Neighbour) -> bool| {
        step.neighbours.into_iter().filter(|&neighbour| wanted(neighbour)).count()
    };
    let others = [
        (tally(|neighbour| neighbour == Neighbour::Blocked(Blocked::Wall)), "is a wall", "are walls"),
        (
            tally(|neighbour| matches!(neighbour, Neighbour::Blocked(Blocked::Lock(_)))),
            "is a shut lock",
            "are shut locks",
        ),
        (tally(|neighbour| neighbour == Neighbour::Seen), "was seen", "were seen"),
    ];
    let others = listed(
        others
            .into_iter()
            .filter(|other| other.0 > 0)
            .map(|(number, one, many)| format!("{number} {}", if number == 1 { one } else { many })),
    );
    let added = Direction::ALL
        .into_iter()
        .zip(step.neighbours)
        .filter(|&(_, neighbour)| neighbour == Neighbour::Added);
    let picked = added
        .filter_map(|(way, _)| lab.level.maze.step(node.state, way).ok())
        .find(|step| step.effect.is_some());
    format!(
        "Took {}{}, at distance {}. Added {}{}{others}.{}",
        node.state.cell,
        holding(lab, node),
        lab.distance(node.distance),
        count(tally(|neighbour| neighbour == Neighbour::Added), "neighbour"),
        if others.is_empty() { "" } else { "; " },
        picked.map_or(String::new(), |step| format!(
            " A key is picked up: that state jumps to board “{}”.",
            keys_label(step.to.keys)
        )),
    )
}

pub(super) fn answer(lab: &Lab, recording: &Recording) -> Widget {
    let length = |moves: Option<usize>| {
        moves.map_or("no path (−1)".into(), |moves| {
            format!("{}, {}", count(moves, "move"), count(moves + 1, "cell"))
        })
    };
    let found = recording.tree.winner.map(|winner| recording.tree.nodes[winner].distance as usize);
    let truth = recording.truth.as_ref().map(|truth| match truth {
        Outcome::Undecided { lower_bound, .. } => format!("at least {lower_bound} moves"),
        truth => length(truth.par()),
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
    let title = if recording.cut_short { "Too large to record".into() } else { length(found) };
    card()
        .with(heading(title).tone(if found.is_some() && is_right { Tone::Good } else { Tone::Bad }))
        .with(small(explanation).tone(Tone::Text))
}

pub(super) fn queue(lab: &Lab, recording: &Recording) -> Widget {
    let found = recording.found(lab.at);
    let taken = lab.at.min(recording.steps.len());
    let entry = |index: usize| {
        let node = recording.tree.nodes[index];
        let keys = if lab.level.maze.keys().is_empty() {
            String::new()
        } else {
            format!(" · {}", brief(&keys_label(node.state.keys), 10))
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
            .with(small(keys_label(node.state.keys)).one_line())
            .with(distance)
    });
    let list = row()
        .gap(0.25)
        .wrap()
        .with_all(entries)
        .maybe(recording.nodes_at(cell, lab.at).next().is_none().then(|| small("Not reached.")));
    column().gap(0.5).with(small(format!("Distance to {cell}, by keys held")).tone(Tone::Accent)).with(list)
}
