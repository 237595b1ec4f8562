//! The what-if map: every cell tinted by what putting the thing in hand there would do.

use std::sync::Arc;

use bevy::prelude::*;

use super::{OpenDraft, Toolbox, is_editing};
use crate::{
    art::{Palette, Rgb},
    coach::Trap,
    design::{Figures, Trial},
    draft::{Area, Hand, Mirror},
    game::{
        messages::{Phase, Screen, act, act_with},
        services::jobs::{Answered, Asked},
        stage::{
            board::{Layer, Marks, View, Wash},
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
        .init_resource::<Asked<TryCells>>()
        .add_observer(fill_in)
        .add_systems(OnExit(Screen::Editor), put_away)
        .add_systems(Update, (ask.in_set(Phase::Jobs), label.in_set(Phase::Describe)).run_if(is_editing));
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Lens {
    #[default]
    Off,
    Trap,
    Par,
}

#[derive(Resource, Default)]
pub struct WhatIf {
    lens: Lens,
    map: Option<Map>,
}

/// What a map is of. While a piece is being dragged, the draft changes and the map doesn't.
#[derive(Clone, Copy, PartialEq)]
struct Subject {
    version: u64,
    revision: Option<u64>,
    hand: Hand,
    mirror: Mirror,
}

struct Map {
    subject: Subject,
    trial: Arc<Trial>,
    first: Cell,
    done: usize,
    figures: Grid<Option<Figures>>,
    /// The least and the most par among them.
    pars: (usize, usize),
}

pub fn next_lens(mut what_if: ResMut<WhatIf>) {
    what_if.lens = match what_if.lens {
        Lens::Off => Lens::Trap,
        Lens::Trap => Lens::Par,
        Lens::Par => Lens::Off,
    };
}

/// Choosing it again switches the map off.
fn toggle_lens(In(lens): In<Lens>, mut what_if: ResMut<WhatIf>) {
    what_if.lens = if what_if.lens == lens { Lens::Off } else { lens };
}

fn put_away(mut what_if: ResMut<WhatIf>, mut asked: ResMut<Asked<TryCells>>) {
    what_if.map = None;
    asked.forget();
}

/// The old map goes in the same frame as the change that makes it wrong.
fn ask(
    (draft, tools): (Res<OpenDraft>, Res<Toolbox>),
    mut what_if: ResMut<WhatIf>,
    mut asked: ResMut<Asked<TryCells>>,
) {
    let subject = tools.hand().filter(|_| what_if.lens != Lens::Off).map(|hand| Subject {
        version: draft.version(),
        revision: matches!(hand, Hand::New(_)).then(|| draft.revision()),
        hand,
        mirror: tools.mirror,
    });
    if subject == what_if.map.as_ref().map(|map| map.subject) {
        return;
    }
    asked.forget();
    what_if.map = subject.map(|subject| {
        let sheet = if subject.revision.is_some() { draft.sheet().clone() } else { draft.before_stroke() };
        let trial = Arc::new(Trial { sheet, hand: subject.hand, mirror: subject.mirror });
        asked.ask(TryCells { trial: trial.clone(), first: tools.cursor, done: 0 });
        Map {
            subject,
            trial,
            first: tools.cursor,
            done: 0,
            figures: Grid::filled(0, 0, None),
            pars: (usize::MAX, 0),
        }
    });
}

fn fill_in(_: On<Answered<TryCells>>, mut what_if: ResMut<WhatIf>, mut asked: ResMut<Asked<TryCells>>) {
    let Some((map, answers)) = what_if.map.as_mut().zip(asked.answer()) else { return };
    if map.done == 0 {
        map.figures = map.trial.sheet.tiles.map(|_| None);
    }
    for &(cell, figures) in answers {
        map.figures.set(cell, figures);
        if let Some(Figures::Solved { par, .. }) = figures {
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
        let lens = |name: &str, lens: Lens| {
            chip(name, act_with(toggle_lens, lens)).terse(true).selected(self.lens == lens)
        };
        let title =
            chip("What if", act(next_lens)).terse(self.lens != Lens::Off).node(|node| node.flex_grow = 1.0);
        let lenses =
            [lens("Trap", Lens::Trap), lens("Par", Lens::Par)].into_iter().filter(|_| self.lens != Lens::Off);
        let key = self.map.as_ref().map(|_| {
            let good = if self.lens == Lens::Trap {
                swatch(Palette::BETTER, "Trap; ! gets stuck")
            } else {
                swatch(Palette::CURSOR, "Par")
            };
            row().wrap().with(good).with(swatch(Palette::FAULT, "× no win"))
        });
        let idle =
            (self.lens != Lens::Off && self.map.is_none()).then(|| small("Take the brush, or drag a piece."));
        column().gap(0.5).with(row().gap(0.5).with(title).with_all(lenses)).maybe(key).maybe(idle)
    }

    pub fn is_on(&self) -> bool {
        self.map.is_some()
    }

    pub fn figures(&self, cell: Cell) -> Option<Figures> {
        self.map.as_ref()?.figures.get(cell)?
    }

    /// "Key b here: par 24, trap 6".
    pub fn words(&self, cell: Cell) -> Option<String> {
        let trial = &self.map.as_ref()?.trial;
        let tile = match trial.hand {
            Hand::New(tile) => tile,
            Hand::Lifted(from) => trial.sheet.tiles.tile(from),
        };
        Some(crate::words::sentence(&format!("{} here: {}", tile.name(), self.figures(cell)?.words())))
    }

    pub fn tints(&self) -> Option<Grid<[u8; 4]>> {
        let Map { figures, pars: (least, most), .. } = self.map.as_ref().filter(|map| map.done > 0)?;
        let shade = |colour: Rgb, part: f32| Wash::tint(colour, (200.0 * part.min(1.0)) as u8);
        Some(figures.map(|figures| match figures {
            Some(Figures::Solved { par, .. }) if self.lens == Lens::Par => {
                shade(Palette::CURSOR, 0.8 * (par - least) as f32 / (most - least).max(1) as f32)
            }
            Some(Figures::Solved { trap: Trap::Moves(trap), .. }) => {
                shade(Palette::BETTER, trap as f32 / 10.0)
            }
            Some(Figures::Solved { trap: Trap::Stuck, .. }) => shade(Palette::BETTER, 1.0),
            Some(Figures::NoWin) => shade(Palette::FAULT, 0.4),
            Some(Figures::NoLevel | Figures::Undecided) | None => Wash::CLEAR,
        }))
    }
}

fn label(what_if: Res<WhatIf>, draft: Res<OpenDraft>, view: Res<View>, mut marks: ResMut<Marks>) {
    if !(what_if.is_changed() || view.is_changed() || draft.is_changed()) {
        return;
    }
    let mut pen = marks.pen(Layer::Figures, &view);
    let in_sight = view
        .cells_in_sight(draft.tiles())
        .filter(|_| what_if.map.is_some() && view.tile_size() >= LEAST_LABELLED);
    for cell in in_sight.into_iter().flat_map(Area::cells) {
        let words = match what_if.figures(cell) {
            Some(Figures::Solved { par, .. }) if what_if.lens == Lens::Par => par.to_string(),
            Some(Figures::Solved { trap: Trap::Moves(0), .. } | Figures::NoLevel) | None => continue,
            Some(Figures::Solved { trap: Trap::Moves(trap), .. }) => trap.to_string(),
            Some(Figures::Solved { trap: Trap::Stuck, .. }) => "!".into(),
            Some(Figures::NoWin) => "×".into(),
            Some(Figures::Undecided) => "?".into(),
        };
        match draft.tiles().tile(cell) {
            Tile::Floor | Tile::Ice => pen.label(cell, &words),
            Tile::Wall => pen.label_in(cell, &words, Rgb::WHITE),
            // It would hide the piece, and pointing there gives the figures.
            _ => {}
        }
    }
}
