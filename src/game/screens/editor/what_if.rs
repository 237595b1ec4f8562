//! The what-if map: every cell tinted by what putting the thing in hand there would do.

use std::sync::Arc;

use bevy::prelude::*;

use super::{OpenDraft, Toolbox, is_editing};
use crate::{
    art::{Palette, Rgb},
    coach::Trap,
    design::{LevelFigures, PlacementTrial},
    draft::{Area, HeldPiece, Mirror},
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
};

/// Smaller tiles than this get no number.
const LEAST_LABELLED: f32 = 22.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<WhatIf>()
        .init_resource::<JobSlot<TryCells>>()
        .add_observer(fill_in)
        .add_systems(OnExit(Screen::Editor), put_away)
        .add_systems(Update, (ask.in_set(Phase::Jobs), label.in_set(Phase::Describe)).run_if(is_editing));
}

#[derive(Clone, Copy, Default, PartialEq)]
enum WhatIfState {
    #[default]
    Off,
    Trap,
    Par,
}

#[derive(Resource, Default)]
pub struct WhatIf {
    lens: WhatIfState,
    map: Option<WhatIfMap>,
}

/// What a map is of. While a piece is being dragged, the draft changes and the map doesn't.
#[derive(Clone, Copy, PartialEq)]
struct WhatIfSubject {
    version: u64,
    revision: Option<u64>,
    hand: HeldPiece,
    mirror: Mirror,
}

struct WhatIfMap {
    subject: WhatIfSubject,
    trial: Arc<PlacementTrial>,
    first: Cell,
    done: usize,
    figures: Grid<Option<LevelFigures>>,
    /// The least and the most par among them.
    pars: (usize, usize),
}

pub fn next_lens(mut what_if: ResMut<WhatIf>) {
    what_if.lens = match what_if.lens {
        WhatIfState::Off => WhatIfState::Trap,
        WhatIfState::Trap => WhatIfState::Par,
        WhatIfState::Par => WhatIfState::Off,
    };
}

/// Choosing it again switches the map off.
fn toggle_lens(In(lens): In<WhatIfState>, mut what_if: ResMut<WhatIf>) {
    what_if.lens = if what_if.lens == lens { WhatIfState::Off } else { lens };
}

fn put_away(mut what_if: ResMut<WhatIf>, mut asked: ResMut<JobSlot<TryCells>>) {
    what_if.map = None;
    asked.forget();
}

/// The old map goes in the same frame as the change that makes it wrong.
fn ask(
    (draft, tools): (Res<OpenDraft>, Res<Toolbox>),
    mut what_if: ResMut<WhatIf>,
    mut asked: ResMut<JobSlot<TryCells>>,
) {
    let subject = tools.hand().filter(|_| what_if.lens != WhatIfState::Off).map(|hand| WhatIfSubject {
        version: draft.version(),
        revision: matches!(hand, HeldPiece::New(_)).then(|| draft.revision()),
        hand,
        mirror: tools.mirror,
    });
    if subject == what_if.map.as_ref().map(|map| map.subject) {
        return;
    }
    asked.forget();
    what_if.map = subject.map(|subject| {
        let sheet = if subject.revision.is_some() { draft.sheet().clone() } else { draft.before_stroke() };
        let trial = Arc::new(PlacementTrial { sheet, hand: subject.hand, mirror: subject.mirror });
        asked.ask(TryCells { trial: trial.clone(), first: tools.cursor, done: 0 });
        WhatIfMap {
            subject,
            trial,
            first: tools.cursor,
            done: 0,
            figures: Grid::filled(0, 0, None),
            pars: (usize::MAX, 0),
        }
    });
}

fn fill_in(_: On<JobFinished<TryCells>>, mut what_if: ResMut<WhatIf>, mut asked: ResMut<JobSlot<TryCells>>) {
    let Some((map, answers)) = what_if.map.as_mut().zip(asked.answer()) else { return };
    if map.done == 0 {
        map.figures = map.trial.sheet.tiles.map(|_| None);
    }
    for &(cell, figures) in answers {
        map.figures.set(cell, figures);
        if let Some(LevelFigures::Solved { par, .. }) = figures {
            map.pars = (map.pars.0.min(par), map.pars.1.max(par));
        }
    }
    map.done += answers.len();
    if map.done < map.figures.area() {
        asked.ask(TryCells { trial: map.trial.clone(), first: map.first, done: map.done });
    }
}

impl WhatIf {
    pub fn switch(&self) -> Widget {
        let lens = |name: &str, lens: WhatIfState| {
            chip(name, act_with(toggle_lens, lens)).terse(true).selected(self.lens == lens)
        };
        let title = chip("What if", act(next_lens))
            .terse(self.lens != WhatIfState::Off)
            .node(|node| node.flex_grow = 1.0);
        let lenses = [lens("Trap", WhatIfState::Trap), lens("Par", WhatIfState::Par)]
            .into_iter()
            .filter(|_| self.lens != WhatIfState::Off);
        let key = self.map.as_ref().map(|_| {
            let good = if self.lens == WhatIfState::Trap {
                swatch(Palette::BETTER, "Trap; ! gets stuck")
            } else {
                swatch(Palette::CURSOR, "Par")
            };
            row().wrap().with(good).with(swatch(Palette::FAULT, "× no win"))
        });
        let idle = (self.lens != WhatIfState::Off && self.map.is_none())
            .then(|| small("Take the brush, or drag a piece."));
        column().gap(0.5).with(row().gap(0.5).with(title).with_all(lenses)).maybe(key).maybe(idle)
    }

    pub fn is_on(&self) -> bool {
        self.map.is_some()
    }

    pub fn figures(&self, cell: Cell) -> Option<LevelFigures> {
        self.map.as_ref()?.figures.get(cell)?
    }

    /// "Key b here: par 24, trap 6".
    pub fn words(&self, cell: Cell) -> Option<String> {
        let trial = &self.map.as_ref()?.trial;
        let tile = match trial.hand {
            HeldPiece::New(tile) => tile,
            HeldPiece::Lifted(from) => trial.sheet.tiles.tile(from),
        };
        Some(crate::words::sentence(&format!("{} here: {}", tile.name(), self.figures(cell)?.words())))
    }

    pub fn tints(&self) -> Option<Grid<[u8; 4]>> {
        let WhatIfMap { figures, pars: (least, most), .. } = self.map.as_ref().filter(|map| map.done > 0)?;
        let shade = |colour: Rgb, part: f32| CellTint::tint(colour, (200.0 * part.min(1.0)) as u8);
        Some(figures.map(|figures| match figures {
            Some(LevelFigures::Solved { par, .. }) if self.lens == WhatIfState::Par => {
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

fn label(what_if: Res<WhatIf>, draft: Res<OpenDraft>, view: Res<BoardView>, mut marks: ResMut<Marks>) {
    if !(what_if.is_changed() || view.is_changed() || draft.is_changed()) {
        return;
    }
    let mut pen = marks.pen(MarkLayer::Figures, &view);
    let in_sight = view
        .cells_in_sight(draft.tiles())
        .filter(|_| what_if.map.is_some() && view.tile_size() >= LEAST_LABELLED);
    for cell in in_sight.into_iter().flat_map(Area::cells) {
        let words = match what_if.figures(cell) {
            Some(LevelFigures::Solved { par, .. }) if what_if.lens == WhatIfState::Par => par.to_string(),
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
            // It would hide the piece, and pointing there gives the figures.
            _ => {}
        }
    }
}
