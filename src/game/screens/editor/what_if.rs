//! The what-if map: each cell is tinted by the trap, the par or the twists that the level would have with the chosen
//! or dragged tile there. The trap is the moves lost by always going to the nearest key, coin, toll or win.

use std::sync::Arc;

use bevy::prelude::*;

use super::{OpenDraft, Toolbox, is_editing};
use crate::{
    art::{Palette, Rgb},
    coach::Trap,
    design::{LevelFigures, PlacementTrial, TwistChange},
    draft::{HeldPiece, Mirror},
    game::{
        messages::{Phase, Screen, act_with},
        services::jobs::{JobFinished, JobSlot},
        stage::{
            board::{BoardView, CellTint, MarkLayer, Marks},
            widgets::{Tone, Widget, theme::*},
        },
    },
    jobs::TryCells,
    maze::{Cell, Grid, Tile},
};

const MIN_LABELLED_TILE_SIZE: f32 = 22.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<WhatIf>()
        .init_resource::<JobSlot<TryCells>>()
        .add_observer(add_results)
        .add_systems(OnExit(Screen::Editor), clear_map)
        .add_systems(
            Update,
            (restart_if_stale.in_set(Phase::Jobs), draw_labels.in_set(Phase::Describe)).run_if(is_editing),
        );
}

#[derive(Clone, Copy, Default, PartialEq)]
enum WhatIfMode {
    #[default]
    Off,
    Trap,
    Par,
    Twist,
}

/// Which figure the map shows, and the map. A map needs a mode, and either the brush or a dragged piece.
#[derive(Resource, Default)]
pub struct WhatIf {
    mode: WhatIfMode,
    map: Option<WhatIfMap>,
}

/// What a map was computed from. The map is stale once any of these changes.
#[derive(Clone, Copy, PartialEq)]
struct WhatIfInputs {
    version: u64,
    /// `None` while a piece is dragged: the drag changes the draft, but not the map.
    revision: Option<u64>,
    hand: HeldPiece,
    mirror: Mirror,
    finds_twists: bool,
}

/// A map, which a series of jobs fills in.
struct WhatIfMap {
    inputs: WhatIfInputs,
    trial: Arc<PlacementTrial>,
    /// The cells nearest to this cell are tried first.
    first: Cell,
    /// How many cells have been tried.
    done: usize,
    figures: Grid<Option<LevelFigures>>,
    twist_changes: Grid<TwistChange>,
    /// The lowest and the highest par in `figures`.
    par_range: (usize, usize),
}

impl WhatIfMap {
    fn next_job(&self) -> TryCells {
        let finds_twists = self.inputs.finds_twists;
        TryCells { trial: self.trial.clone(), first: self.first, done: self.done, finds_twists }
    }

    fn twist_change(&self, cell: Cell) -> TwistChange {
        self.twist_changes.get(cell).unwrap_or_default()
    }
}

pub fn next_mode(mut what_if: ResMut<WhatIf>) {
    what_if.mode = match what_if.mode {
        WhatIfMode::Off => WhatIfMode::Trap,
        WhatIfMode::Trap => WhatIfMode::Par,
        WhatIfMode::Par => WhatIfMode::Twist,
        WhatIfMode::Twist => WhatIfMode::Off,
    };
}

/// Choosing the current mode switches the map off.
fn toggle_mode(In(mode): In<WhatIfMode>, mut what_if: ResMut<WhatIf>) {
    what_if.mode = if what_if.mode == mode { WhatIfMode::Off } else { mode };
}

fn clear_map(mut what_if: ResMut<WhatIf>, mut job: ResMut<JobSlot<TryCells>>) {
    what_if.map = None;
    job.clear();
}

/// A stale map is dropped in the same frame as the change that makes it wrong.
fn restart_if_stale(
    draft: Res<OpenDraft>,
    tools: Res<Toolbox>,
    mut what_if: ResMut<WhatIf>,
    mut job: ResMut<JobSlot<TryCells>>,
) {
    let inputs = tools.held_piece().filter(|_| what_if.mode != WhatIfMode::Off).map(|hand| WhatIfInputs {
        version: draft.version(),
        revision: matches!(hand, HeldPiece::New(_)).then(|| draft.revision()),
        hand,
        mirror: tools.mirror,
        finds_twists: what_if.mode == WhatIfMode::Twist,
    });
    if inputs == what_if.map.as_ref().map(|map| map.inputs) {
        return;
    }
    job.clear();
    what_if.map = inputs.map(|inputs| {
        let raw = if inputs.revision.is_some() { draft.raw_level().clone() } else { draft.before_stroke() };
        let trial = Arc::new(PlacementTrial { level: raw, piece: inputs.hand, mirror: inputs.mirror });
        WhatIfMap {
            inputs,
            trial,
            first: tools.cursor,
            done: 0,
            figures: Grid::filled(0, 0, None),
            twist_changes: Grid::filled(0, 0, TwistChange::Same),
            par_range: (usize::MAX, 0),
        }
    });
    if let Some(map) = &what_if.map {
        job.start(map.next_job());
    }
}

fn add_results(
    _: On<JobFinished<TryCells>>,
    mut what_if: ResMut<WhatIf>,
    mut job: ResMut<JobSlot<TryCells>>,
) {
    let Some((map, answers)) = what_if.map.as_mut().zip(job.answer()) else { return };
    if map.done == 0 {
        map.figures = map.trial.level.tiles.map(|_| None);
        map.twist_changes = map.trial.level.tiles.map(|_| TwistChange::Same);
    }
    for &(cell, figures, twist_change) in answers {
        map.twist_changes.set(cell, twist_change);
        map.figures.set(cell, figures);
        if let Some(LevelFigures::Solved { par, .. }) = figures {
            map.par_range = (map.par_range.0.min(par), map.par_range.1.max(par));
        }
    }
    map.done += answers.len();
    if map.done < map.figures.area() {
        job.start(map.next_job());
    }
}

impl WhatIf {
    pub fn is_chosen(&self) -> bool {
        self.mode != WhatIfMode::Off
    }

    /// `tile` is the chosen tile.
    pub fn controls(&self, tile: Tile) -> Widget {
        let modes =
            [("Par", WhatIfMode::Par), ("Obvious route", WhatIfMode::Trap), ("Twists", WhatIfMode::Twist)];
        let modes = modes.map(|(name, mode)| {
            chip(name, act_with(toggle_mode, mode)).hide_shortcut(true).selected(self.mode == mode)
        });
        let legend = match self.mode {
            WhatIfMode::Off => None,
            _ if self.map.is_none() => Some("Take the brush, or drag a piece."),
            WhatIfMode::Trap => Some(
                "A number says how many moves the obvious route would lose. At an exclamation mark it would get stuck, and with no mark it would make par.",
            ),
            WhatIfMode::Par => Some("A number says what par would be."),
            WhatIfMode::Twist => Some(
                "A twist is a surprise, such as a key that is in the way, and takes shutters, switches or ice. A plus marks where you would gain one, and a minus where you would lose one.",
            ),
        };
        column()
            .gap(0.5)
            .with(
                small(format!("What if you added {}? Choose what to show on each tile.", with_article(tile)))
                    .tone(Tone::Text),
            )
            .with(row().gap(0.5).wrap().with_all(modes))
            .maybe(legend.map(small))
            .maybe(self.is_on().then(|| small("At a cross the level could not be won.")))
    }

    pub fn is_on(&self) -> bool {
        self.map.is_some()
    }

    pub fn figures(&self, cell: Cell) -> Option<LevelFigures> {
        self.map.as_ref()?.figures.get(cell)?
    }

    /// The figures of one cell as a sentence, such as "If key b went here: par 24, and the obvious route loses 6 moves".
    pub fn words(&self, cell: Cell) -> Option<String> {
        let map = self.map.as_ref()?;
        let tile = match map.trial.piece {
            HeldPiece::New(tile) => tile,
            HeldPiece::Lifted(from) => map.trial.level.tiles.tile(from),
        };
        let twist = match map.twist_change(cell) {
            TwistChange::Gains(twist) => {
                format!("; {} is {}", twist.tile.name_in_sentence(), twist.kind.words())
            }
            TwistChange::Loses => "; a twist is gone".into(),
            TwistChange::Same | TwistChange::Undecided => String::new(),
        };
        Some(format!("If {} went here: {}{twist}.", with_article(tile), self.figures(cell)?.words()))
    }

    pub fn tints(&self) -> Option<Grid<[u8; 4]>> {
        let map = self.map.as_ref().filter(|map| map.done > 0)?;
        let tint = |cell: Cell| {
            let Some((colour, strength)) = self.look(cell).and_then(|look| look.tint) else {
                return CellTint::CLEAR;
            };
            CellTint::tint(colour, (200.0 * strength.min(1.0)) as u8)
        };
        Some(Grid::from_fn(map.figures.width(), map.figures.height(), tint))
    }

    /// `None` for a cell that is left as it is.
    fn look(&self, cell: Cell) -> Option<CellLook> {
        let map = self.map.as_ref()?;
        let look = |label: &str, tint: Option<(Rgb, f32)>| Some(CellLook { label: label.into(), tint });
        match (self.figures(cell)?, self.mode) {
            (LevelFigures::NoLevel, _) => None,
            (LevelFigures::NoWin, _) => look("×", Some((Palette::FAULT, 0.4))),
            (LevelFigures::Undecided, _) => look("?", None),
            (LevelFigures::Solved { par, .. }, WhatIfMode::Par) => {
                let (least, most) = map.par_range;
                let strength = 0.8 * (par - least) as f32 / (most - least).max(1) as f32;
                look(&par.to_string(), Some((Palette::CURSOR, strength)))
            }
            (LevelFigures::Solved { .. }, WhatIfMode::Twist) => match map.twist_change(cell) {
                TwistChange::Same => None,
                TwistChange::Gains(_) => look("+", Some((Palette::TWIST, 0.8))),
                TwistChange::Loses => look("−", Some((Palette::TEMPTING, 0.4))),
                TwistChange::Undecided => look("?", None),
            },
            (LevelFigures::Solved { trap: Trap::Moves(0), .. }, _) => None,
            (LevelFigures::Solved { trap: Trap::Moves(trap), .. }, _) => {
                look(&trap.to_string(), Some((Palette::BETTER, trap as f32 / 10.0)))
            }
            (LevelFigures::Solved { trap: Trap::Stuck, .. }, _) => look("!", Some((Palette::BETTER, 1.0))),
        }
    }
}

/// "key b", "ice" or "a wall".
fn with_article(tile: Tile) -> String {
    match tile {
        Tile::Key(_) | Tile::Lock(_) | Tile::Shutter(_) | Tile::Ice | Tile::Floor => tile.name(),
        Tile::Start => "the start".into(),
        Tile::Exit | Tile::Arrow(_) => format!("an {}", tile.name()),
        Tile::Wall | Tile::Coin | Tile::Toll | Tile::Switch | Tile::Gate { .. } => {
            format!("a {}", tile.name())
        }
    }
}

/// How the map shows one cell.
struct CellLook {
    label: String,
    /// A colour, and its strength from 0 to 1.
    tint: Option<(Rgb, f32)>,
}

fn draw_labels(what_if: Res<WhatIf>, draft: Res<OpenDraft>, view: Res<BoardView>, mut marks: ResMut<Marks>) {
    if !(what_if.is_changed() || view.is_changed() || draft.is_changed()) {
        return;
    }
    let mut pen = marks.pen(MarkLayer::Numbers, &view);
    let has_labels = what_if.is_on() && view.tile_size() >= MIN_LABELLED_TILE_SIZE;
    let Some(in_sight) = view.cells_in_sight(draft.tiles()).filter(|_| has_labels) else { return };
    for cell in in_sight.cells() {
        let Some(CellLook { label, .. }) = what_if.look(cell) else { continue };
        // A tint hardly shows through ice.
        if what_if.map.as_ref().is_some_and(|map| matches!(map.twist_change(cell), TwistChange::Gains(_))) {
            pen.ring(cell, Palette::TWIST);
        }
        match draft.tiles().tile(cell) {
            Tile::Floor | Tile::Ice => pen.label(cell, &label),
            Tile::Wall => pen.label_in(cell, &label, Rgb::WHITE),
            // A label would hide the piece. Hovering over the cell shows its figures instead.
            _ => {}
        }
    }
}
