//! The clipboard. A selection is copied as plain rows, and the level as RON or a link. Text in any form that
//! a level file may have can be pasted.

use bevy::prelude::*;

use super::{
    DraftFiles, Editor, OpenDraft,
    drawing::{erase, warn_if_too_large},
    is_editing,
    playtest::not_a_level,
};
use crate::{
    game::{
        messages::{AskForLegend, Dialog, Question, ReplaceDraft, Toast, act_with},
        services::{
            clipboard::{CopyText, Pasted},
            jobs::JobSlot,
            links,
        },
    },
    jobs::Analyse,
    level::{Legend, Link, LinkScore, RawLevel, SourceText},
    maze::{Grid, Tile},
    solver::Outcome,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<CopiedTiles>().add_observer(paste.run_if(is_editing).run_if(in_state(Dialog::None)));
}

/// The tiles last copied. When the same text is pasted, these are used and no format has to be guessed.
#[derive(Resource, Default)]
pub(super) struct CopiedTiles(Option<Grid>);

pub(super) fn copy(editor: Editor, mut copied: ResMut<CopiedTiles>, mut commands: Commands) {
    let piece = editor.draft.copy(editor.tools.target());
    let what = format!("{} × {} tiles", piece.width(), piece.height());
    commands.trigger(CopyText { what, text: piece.text_rows().join("\n") + "\n" });
    copied.0 = Some(piece);
}

pub(super) fn cut(mut commands: Commands) {
    commands.run_system_cached(copy);
    commands.run_system_cached(erase);
}

pub(super) fn copy_level(draft: Res<OpenDraft>, files: Res<DraftFiles>, mut commands: Commands) {
    commands.trigger(CopyText { what: "the level".into(), text: files.document(&draft).to_ron() });
}

pub(super) fn share(draft: Res<OpenDraft>, analysis: Res<JobSlot<Analyse>>, mut commands: Commands) {
    let solved = analysis.answer().and_then(|analysis| analysis.solved.as_ref());
    let cannot_be_won = matches!(solved, Some((_, Outcome::Unsolvable(_))));
    match draft.raw_level().level() {
        Ok(level) => commands.queue(links::share_or_warn(Link::Level(level, LinkScore::None), cannot_be_won)),
        Err(_) => commands.trigger(not_a_level(draft.raw_level())),
    }
}

fn paste(pasted: On<Pasted>, mut editor: Editor, copied: Res<CopiedTiles>, mut commands: Commands) {
    let own_copy = copied.0.clone().filter(|own_copy| pasted.0.lines().eq(own_copy.text_rows()));
    // Rows with arrows, shutters, coins, switches or ice, or without a start, are taken literally. The
    // importer would give those characters other meanings, and would add a start and an exit.
    let is_piece = |rows: &Grid| {
        rows.iter().any(|(_, tile)| tile.kind().is_some())
            || rows.iter().all(|(_, tile)| tile != Tile::Start && tile.to_char() != 'S')
    };
    match own_copy.or_else(|| Grid::from_rows(pasted.0.lines()).filter(is_piece)) {
        Some(piece) => paste_piece(piece, &mut editor, &mut commands),
        None => commands.run_system_cached_with(paste_text, (pasted.0.clone(), None)),
    }
}

/// A whole maze takes the place of an empty grid. Anything else floats over the draft.
fn paste_piece(piece: Grid, editor: &mut Editor, commands: &mut Commands) {
    editor.finish_edit();
    let is_empty = editor.draft.piece_count() == 0 && !editor.draft.has(Tile::Wall);
    if is_empty && piece.find(Tile::Start).count() == 1 && piece.area() > 1 {
        let details = editor.draft.raw_level().details.clone();
        return editor.edit(|_, draft| draft.replace(RawLevel { details, tiles: piece }));
    }
    warn_if_too_large(editor.edit(|tools, draft| tools.paste(piece, draft)), commands);
}

/// RON or a link replaces the draft, and any other form is pasted as tiles. `legend` is `None` until the user has been
/// asked what the characters mean.
fn paste_text(In((text, legend)): In<(String, Option<Legend>)>, mut editor: Editor, mut commands: Commands) {
    let source = match SourceText::new("clipboard", text.as_bytes()) {
        Ok(source) => source,
        Err(error) => return commands.trigger(Question::about(error)),
    };
    let parsed = source.raw_level(&legend.clone().unwrap_or_default());
    let retry = move |legend| act_with(paste_text, (text.clone(), Some(legend)));
    let is_unambiguous = legend.is_some() || parsed.as_ref().is_ok_and(|parsed| parsed.doubt().is_none());
    if !is_unambiguous && let Some(question) = AskForLegend::if_needed(&source, &Legend::default(), retry) {
        return commands.trigger(question);
    }
    match parsed {
        Err(error) => commands.trigger(Question::about(error)),
        Ok(parsed) if parsed.form.has_details() => {
            commands.trigger(ReplaceDraft(parsed.content));
            commands.trigger(Toast::new("Pasted a whole level. Undo brings the old one back."));
        }
        Ok(parsed) => {
            Toast::tell_guesses(&parsed, &mut commands);
            paste_piece(parsed.content.tiles, &mut editor, &mut commands);
        }
    }
}
