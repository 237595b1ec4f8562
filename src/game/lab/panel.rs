//! The lab's words and buttons: the present step, the queue, the answer, and the controls.

use bevy::prelude::*;

use super::{
    Lab, LabAction, SPEEDS,
    layers::{Boards, keys_label, small_boards},
    recording::{MOST_STATES, Recording},
};
use crate::{
    art::Palette,
    game::{
        Step,
        board::HoveredCell,
        caption::{self, caption},
        input::Action,
        screens::{Dialog, Screen},
        solver::Solver,
        ui::{self, Role, Room, Slider, Tone, Widget, theme::*},
    },
    maze::{Blocked, Cell, Direction},
    solver::{
        Outcome,
        reference::{Neighbour, Node as Found},
    },
    words::{brief, count, listed, named},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, title.pipe(caption::show).run_if(in_state(Screen::Lab)).in_set(Step::Describe));
    app.add_systems(
        Update,
        describe.pipe(ui::show_screen).run_if(in_state(Screen::Lab)).in_set(Step::Describe),
    );
}

fn describe(
    (lab, recorder, boards): (Res<Lab>, Res<Solver<Recording>>, Res<Boards>),
    (hovered, room): (Res<HoveredCell>, Res<Room>),
) -> Widget {
    let (narrow, details, recording) = (room.is_narrow(), &lab.level.details, recorder.answer());
    let act = |label: &str, action: LabAction| chip(label, Action::Lab(action));
    let title = column()
        .gap(0.0)
        .grow()
        .clip()
        .with(text(format!("Search lab: {}", details.title(40))).bold().one_line());
    let top = bar()
        .with(act("Back", LabAction::Leave))
        .with(title.pad(0.5, 0.0).maybe((!details.note.is_empty()).then(|| small(brief(&details.note, 200)))))
        .with(chip("Examples", Action::Open(Dialog::Examples)).terse(narrow))
        .with(act("Open in editor", LabAction::Edit).terse(narrow));

    let has_keys = !lab.level.maze.keys().is_empty();
    let findings = recording.map_or(text("Searching…").tone(Tone::Muted), |recording| {
        let lower = match **hovered {
            Some(cell) if has_keys && !lab.level.maze.is_wall(cell) => distances_at(&lab, recording, cell),
            _ => queue(&lab, recording),
        };
        column()
            .with(
                if recording.is_end(lab.at) {
                    answer(&lab, recording)
                } else {
                    card().with(small(narrate(&lab, recording)).tone(Tone::Text))
                }
                .node(|node| node.min_height = px(82)),
            )
            .with(lower.node(|node| node.min_height = px(124)))
            .maybe((has_keys && !lab.mistakes.forget_keys).then(|| small_boards(&lab, recording, &boards)))
    });
    let side = side_panel(if narrow { 268.0 } else { 388.0 }).with(scrolling(findings));

    let layer = recording.filter(|_| has_keys).map(|recording| {
        small(format!("Holding: {}", keys_label(lab.layer(recording)))).tone(Tone::Text).one_line()
    });
    let colours = [
        (Palette::TAKEN, "Being expanded"),
        (Palette::QUEUED, "In the queue"),
        (Palette::FINISHED, "Finished"),
    ];
    let legend = row()
        .centred()
        .gap(1.5)
        .height(28.0)
        .fill(Tone::Ground)
        .role(Role::Solid)
        .maybe(layer)
        .with_all(colours.map(|(colour, meaning)| swatch(colour, meaning)));

    let along = recording.map_or(0.0, |recording| {
        lab.at.min(recording.steps.len()) as f32 / recording.steps.len().max(1) as f32
    });
    let travel = row()
        .gap(0.75)
        .with(
            act(if lab.playing.is_some() { "Pause" } else { "Play" }, LabAction::Play).primary().width(104.0),
        )
        .with(act("←", LabAction::Step(-1)).terse(true))
        .with(act("→", LabAction::Step(1)).terse(true))
        .with(act("Layer", LabAction::Distance(1)))
        .with(act("End", LabAction::Scrub(1.0)).terse(true))
        .with(scrub_bar(along))
        .with(act("−", LabAction::Speed(-1)).terse(true))
        .with(row().centred().width(64.0).with(small(format!("{}/s", SPEEDS[lab.speed])).one_line()))
        .with(act("+", LabAction::Speed(1)).terse(true));
    let switches = row()
        .gap(0.75)
        .with(toggle("Count cells", lab.count_cells, Action::Lab(LabAction::CountCells)))
        .with(spacer())
        .with(small("Classic mistakes:").one_line())
        .with(toggle("Forget the keys", lab.mistakes.forget_keys, Action::Lab(LabAction::ForgetKeys)))
        .with(toggle("Depth first", lab.mistakes.depth_first, Action::Lab(LabAction::DepthFirst)));
    let centre = middle().with(column().gap(0.0).grow().with(board()).with(legend)).with(side);
    screen("lab")
        .with(top)
        .with(centre)
        .with(bar().with(column().grow().gap(0.75).with(travel).with(switches)))
}

fn scrub_bar(along: f32) -> Widget {
    let track = |part: f32, tone: Tone| {
        block()
            .height(6.0)
            .round(3.0)
            .fill(tone)
            .at(px(0), px(12))
            .node(|node| node.width = percent(100.0 * part))
    };
    let knob = block()
        .width(16.0)
        .height(16.0)
        .round(8.0)
        .fill(Tone::Text)
        .at(percent(100.0 * along), px(7))
        .node(|node| node.margin.left = px(-8));
    let bar = block()
        .height(30.0)
        .role(Role::Slider(Slider::Lab))
        .node(|node| (node.flex_grow, node.margin) = (1.0, UiRect::horizontal(px(1.5 * UNIT))));
    bar.with(track(1.0, Tone::Hover)).with(track(along, Tone::Accent)).with(knob)
}

fn holding(lab: &Lab, node: Found) -> String {
    match node.state.keys {
        _ if lab.level.maze.keys().is_empty() => String::new(),
        keys if keys.is_empty() => " with no keys".into(),
        keys => format!(" with {}", named("key", keys.iter())),
    }
}

fn narrate(lab: &Lab, recording: &Recording) -> String {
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
        .find(|next| next.keys != node.state.keys);
    format!(
        "Took {}{}, at distance {}. Added {}{}{others}.{}",
        node.state.cell,
        holding(lab, node),
        lab.distance(node.distance),
        count(tally(|neighbour| neighbour == Neighbour::Added), "neighbour"),
        if others.is_empty() { "" } else { "; " },
        picked.map_or(String::new(), |next| format!(
            " A key is picked up: that state jumps to board “{}”.",
            keys_label(next.keys)
        )),
    )
}

fn answer(lab: &Lab, recording: &Recording) -> Widget {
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

fn queue(lab: &Lab, recording: &Recording) -> Widget {
    let (found, taken) = (recording.found(lab.at), lab.at.min(recording.steps.len()));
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

fn distances_at(lab: &Lab, recording: &Recording, cell: Cell) -> Widget {
    let entries = recording.nodes_at(cell, lab.at).take(64).map(|index| {
        let node = recording.tree.nodes[index];
        let distance = small(lab.distance(node.distance).to_string()).tone(Tone::Text).bold().one_line();
        row()
            .gap(0.5)
            .pad(0.5, 0.0)
            .round(4.0)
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

fn title(lab: Res<Lab>, recorder: Res<Solver<Recording>>) -> String {
    let state =
        recorder.answer().map(|recording| match recording.tree.winner.filter(|_| recording.is_end(lab.at)) {
            Some(winner) => count(recording.tree.nodes[winner].distance as usize, "move"),
            None => format!("{} taken", lab.at.min(recording.steps.len())),
        });
    caption(&lab.level.details, [Some("lab".into()), state])
}
