//! The what-if map: each cell is tinted by the par or the trap that the level would have with the chosen or dragged
//! tile there. The trap is the moves lost by always going to the nearest key, coin, toll or win.

use std::sync::Arc;

use bevy::prelude::*;

use super::{OpenDraft, Toolbox, is_editing};
use crate::{
    art::{Palette, Rgb},
    coach::Trap,
    design::{LevelFigures, PlacementTrial},
    draft::{HeldPiece, Mirror},
    game::{
        messages::{Phase, Screen, act, act_with},
        services::jobs::{JobFinished, JobSlot},
        stage::{
            board::{BoardView, CellTint, MarkLayer, Marks},
            widgets::{Widget, theme::*},
        },
    },
    jobs::TryCells,
    maze::{Cell, Grid, Tile},
    words::sentence,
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
    /// The lowest and the highest par in `figures`.
    par_range: (usize, usize),
}

pub fn next_mode(mut what_if: ResMut<WhatIf>) {
    what_if.mode = match what_if.mode {
        WhatIfMode::Off => WhatIfMode::Trap,
        WhatIfMode::Trap => WhatIfMode::Par,
        WhatIfMode::Par => WhatIfMode::Off,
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
    });
    if inputs == what_if.map.as_ref().map(|map| map.inputs) {
        return;
    }
    job.clear();
    what_if.map = inputs.map(|inputs| {
        let raw = if inputs.revision.is_some() { draft.raw_level().clone() } else { draft.before_stroke() };
        let trial = Arc::new(PlacementTrial { level: raw, piece: inputs.hand, mirror: inputs.mirror });
        job.start(TryCells { trial: trial.clone(), first: tools.cursor, done: 0 });
        WhatIfMap {
            inputs,
            trial,
            first: tools.cursor,
            done: 0,
            figures: Grid::filled(0, 0, None),
            par_range: (usize::MAX, 0),
        }
    });
}

fn add_results(
    _: On<JobFinished<TryCells>>,
    mut what_if: ResMut<WhatIf>,
    mut job: ResMut<JobSlot<TryCells>>,
) {
    let Some((map, answers)) = what_if.map.as_mut().zip(job.answer()) else { return };
    if map.done == 0 {
        map.figures = map.trial.level.tiles.map(|_| None);
    }
    for &(cell, figures) in answers {
        map.figures.set(cell, figures);
        if let Some(LevelFigures::Solved { par, .. }) = figures {
            map.par_range = (map.par_range.0.min(par), map.par_range.1.max(par));
        }
    }
    map.done += answers.len();
    if map.done < map.figures.area() {
        job.start(TryCells { trial: map.trial.clone(), first: map.first, done: map.done });
    }
}

impl WhatIf {
    pub fn controls(&self) -> Widget {
        let is_chosen = self.mode != WhatIfMode::Off;
        let title =
            chip("What if", act(next_mode)).hide_shortcut(is_chosen).node(|node| node.flex_grow = 1.0);
        let modes = [("Trap", WhatIfMode::Trap), ("Par", WhatIfMode::Par)].map(|(name, mode)| {
            chip(name, act_with(toggle_mode, mode)).hide_shortcut(true).selected(self.mode == mode)
        });
        let modes = modes.into_iter().filter(|_| is_chosen);
        let legend = self.map.as_ref().map(|_| {
            let good = if self.mode == WhatIfMode::Trap {
                swatch(Palette::BETTER, "Trap; ! gets stuck")
            } else {
                swatch(Palette::CURSOR, "Par")
            };
            row().wrap().with(good).with(swatch(Palette::FAULT, "× no win"))
        });
        let idle = (is_chosen && self.map.is_none()).then(|| small("Take the brush, or drag a piece."));
        column().gap(0.5).with(row().gap(0.5).with(title).with_all(modes)).maybe(legend).maybe(idle)
    }

    pub fn is_on(&self) -> bool {
        self.map.is_some()
    }

    pub fn figures(&self, cell: Cell) -> Option<LevelFigures> {
        self.map.as_ref()?.figures.get(cell)?
    }

    /// The figures of one cell as a sentence, such as "Key b here: par 24, trap 6".
    pub fn words(&self, cell: Cell) -> Option<String> {
        let trial = &self.map.as_ref()?.trial;
        let tile = match trial.piece {
            HeldPiece::New(tile) => tile,
            HeldPiece::Lifted(from) => trial.level.tiles.tile(from),
        };
        Some(sentence(&format!("{} here: {}", tile.name(), self.figures(cell)?.words())))
    }

    pub fn tints(&self) -> Option<Grid<[u8; 4]>> {
        let WhatIfMap { figures, par_range: (least, most), .. } =
            self.map.as_ref().filter(|map| map.done > 0)?;
        let shade = |colour: Rgb, part: f32| CellTint::tint(colour, (200.0 * part.min(1.0)) as u8);
        Some(figures.map(|figures| match figures {
            Some(LevelFigures::Solved { par, .. }) if self.mode == WhatIfMode::Par => {
                shade(Palette::CURSOR, 0.8 * (par - least) as f32 / (most - least).max(1) as f32)
            }
            Some(LevelFigures::Solved { trap: Trap::Moves(trap), .. }) => {
                shade(Palette::BETTER, trap as f32 / 10.0)
            }
            Some(LevelFigures::Solved { trap: Trap::Stuck, .. }) => shade(Palette::BETTER, 1.0),
            Some(LevelFigures::NoWin) => shade(Palette::FAULT, 0.4),
            Some(LevelFigures::NoLevel | LevelFigures::Undecided) | None => CellTint::CLEAR,
        }))
    }
}

fn draw_labels(what_if: Res<WhatIf>, draft: Res<OpenDraft>, view: Res<BoardView>, mut marks: ResMut<Marks>) {
    if !(what_if.is_changed() || view.is_changed() || draft.is_changed()) {
        return;
    }
    let mut pen = marks.pen(MarkLayer::Numbers, &view);
    let has_labels = what_if.is_on() && view.tile_size() >= MIN_LABELLED_TILE_SIZE;
    let Some(in_sight) = view.cells_in_sight(draft.tiles()).filter(|_| has_labels) else { return };
    for cell in in_sight.cells() {
        let words = match what_if.figures(cell) {
            Some(LevelFigures::Solved { par, .. }) if what_if.mode == WhatIfMode::Par => par.to_string(),
            Some(LevelFigures::Solved { trap: Trap::Moves(0), .. } | LevelFigures::NoLevel) | None => {
                continue;
            }
            Some(LevelFigures::Solved { trap: Trap::Moves(trap), .. }) => trap.to_string(),
            Some(LevelFigures::Solved { trap: Trap::Stuck, .. }) => "!".into(),
            Some(LevelFigures::NoWin) => "×".into(),
            Some(LevelFigures::Undecided) => "?".into(),
        };
        match draft.tiles().tile(cell) {
            Tile::Floor | Tile::Ice => pen.label(cell, &words),
            Tile::Wall => pen.label_in(cell, &words, Rgb::WHITE),
            // A label would hide the piece. Hovering over the cell shows its figures instead.
            _ => {}
        }
    }
}
