//! The mazes that come with the lab, each with what to look for.

use bevy::prelude::*;

use crate::{
    game::{
        messages::{
            AskToOpen, Dialog, Phase, SpoilerGuard, StartFirstExample, StartLab, act_with, back, send,
        },
        stage::widgets::{Tone, Widget, show_dialog, theme::*},
    },
    level::Level,
};

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<StartFirstExample>, mut commands: Commands| {
        commands.run_system_cached_with(start, 0)
    })
    .add_systems(
        Update,
        describe.pipe(show_dialog).run_if(in_state(Dialog::Examples)).in_set(Phase::Describe),
    );
}

/// Each example has a name, a note, and its rows separated by spaces.
const EXAMPLES: [(&str, &str, &str); 6] = [
    (
        "Corner to corner",
        "The search spreads like a ripple, so it comes to each cell by a shortest way first. When it has finished, pick a cell on the path to block it.",
        "11111 00101 11111 10100 11111",
    ),
    (
        "No way through",
        "Nothing is left waiting before the exit is found, and that proves there is no path. Pick a wall to free it, and the search gets through.",
        "111011 101011 111001 100111 110101",
    ),
    (
        "Two keys",
        "Picking up key a moves the search to a new board, where lock A is open. It spreads backwards there too, since those cells are new with a key in hand.",
        "@.a.# ###.# b.A.B",
    ),
    (
        "There and back",
        "The corridor has to be walked twice: once without the key and once with it. Turn on “Forget the keys”, and the search refuses to come back.",
        "$.A.@.... ####.###. .......#. .#####.#. .....#a..",
    ),
    (
        "Six keys",
        "Six keys make up to 64 boards, and the search works on many at once. Point at a cell to see how differently far it is on each.",
        "a..#...#..b .#.#.#.#.#. ...B.#.A... #.##...##.# c....@....d #.##...##.# ...D.#.C... .#.#.#.#.#. e..#...#..f",
    ),
    (
        "The wrong toll",
        "A coin, a paid toll and swapped gates each make a new board too. The board where the coin went on the left-hand toll leads nowhere: whoever is on it is stuck.",
        "..%.*.%.! .###@#### ...#..=.$",
    ),
];

fn start(In(index): In<usize>, mut commands: Commands) -> Result {
    let (name, note, rows) = EXAMPLES[index];
    let is_matrix = rows.starts_with('1');
    let rows: Vec<&str> = rows.split(' ').collect();
    let mut level = Level::parse(if is_matrix { rows.join("\n") } else { format!("Level(grid: {rows:?})") })?;
    level.details.name = name.into();
    level.details.note = note.into();
    commands.trigger(StartLab { level, spoiler_guard: SpoilerGuard(None), counts_cells: is_matrix });
    Ok(())
}

/// A button to the example that follows `level`, if `level` is an example.
pub(super) fn next_example(level: &Level) -> Option<Widget> {
    let next = 1 + EXAMPLES.iter().position(|&(_, note, _)| note == level.details.note)?;
    let (name, ..) = EXAMPLES.get(next)?;
    Some(button(format!("Next example: {name}"), act_with(start, next)).edge(Tone::Accent))
}

fn describe() -> Widget {
    let example = |(index, (name, note, _)): (usize, (&str, &str, &str))| {
        pressable(act_with(start, index))
            .pad(1.5, 0.75)
            .with(column().gap(0.25).grow().with(text(name).bold()).with(small(note)))
    };
    let list = column().with_all(EXAMPLES.into_iter().enumerate().map(example));
    let buttons = footer().with(button("Open a file…", send(AskToOpen))).with(button("Close", back()));
    dialog("examples", size::EXAMPLES, column().with(heading("Examples")).with(scrolling(list)).with(buttons))
}
