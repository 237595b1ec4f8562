//! Copying a selection as plain rows or the level as RON or a link, and pasting any form that a file could be.

use bevy::prelude::*;

use super::{
    DraftFiles, Editor, OpenDraft,
    commands::{erase, refuse_if_too_large},
    is_editing,
};
use crate::{
    game::{
        messages::{AskForLegend, Dialog, Question, ReplaceDraft, Toast, act_with},
        services::{
            clipboard::{CopyText, Pasted},
            links,
        },
    },
    level::{Legend, Link, LinkScore, SourceText},
    maze::{Grid, Tile},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Copied>().add_observer(paste.run_if(is_editing).run_if(in_state(Dialog::None)));
}

/// The last selection, which needs no guessing when it comes back.
#[derive(Resource, Default)]
pub(super) struct Copied(Option<Grid>);

pub(super) fn copy(desk: Editor, mut copied: ResMut<Copied>, mut commands: Commands) {
    let piece = desk.draft.copy(desk.tools.target());
    let what = format!("{} × {} tiles", piece.width(), piece.height());
    commands.trigger(CopyText { what, text: piece.text_rows().join("\n") + "\n" });
    copied.0 = Some(piece);
}

pub(super) fn cut(mut commands: Commands) {
    commands.run_system_cached(copy);
    commands.run_system_cached(erase);
}

pub(super) fn copy_level(draft: Res<OpenDraft>, filing: Res<DraftFiles>, mut commands: Commands) {
    commands.trigger(CopyText { what: "the level".into(), text: filing.document(&draft).to_ron() });
}

pub(super) fn share(draft: Res<OpenDraft>, mut commands: Commands) {
    match draft.sheet().level() {
        Ok(level) => commands.run_system_cached_with(links::share, Link::Level(level, LinkScore::Untold)),
        Err(error) => commands.trigger(Toast::warning(format!("Only a level can be shared: {error}."))),
    }
}

fn paste(pasted: On<Pasted>, mut desk: Editor, copied: Res<Copied>, mut commands: Commands) {
    let own = copied.0.clone().filter(|own| pasted.0.lines().eq(own.text_rows()));
    // In any other form, the characters of the five kinds would mean something else, and a piece would get ends.
    let is_piece = |rows: &Grid| {
        rows.iter().any(|(_, tile)| tile.kind().is_some())
            || rows.iter().all(|(_, tile)| tile != Tile::Start && tile.to_char() != 'S')
    };
    match own.or_else(|| Grid::from_rows(pasted.0.lines()).filter(is_piece)) {
        Some(piece) => paste_piece(piece, &mut desk, &mut commands),
        None => commands.run_system_cached_with(read, (pasted.0.clone(), None)),
    }
}

fn paste_piece(piece: Grid, desk: &mut Editor, commands: &mut Commands) {
    refuse_if_too_large(desk.command(|tools, draft| tools.paste(piece, draft)), commands);
}

/// A whole level replaces the draft. Anything else is a piece to paste. There is a legend once the player has given one.
fn read(In((text, legend)): In<(String, Option<Legend>)>, mut desk: Editor, mut commands: Commands) {
    let source = match SourceText::new("clipboard", text.as_bytes()) {
        Ok(source) => source,
        Err(error) => return commands.trigger(Question::about(error)),
    };
    let reading = source.sheet(&legend.clone().unwrap_or_default());
    let again = move |legend| act_with(read, (text.clone(), Some(legend)));
    let is_clear = legend.is_some() || reading.as_ref().is_ok_and(|reading| reading.doubt.is_none());
    if !is_clear && let Some(question) = AskForLegend::if_needed(&source, &Legend::default(), again) {
        return commands.trigger(question);
    }
    match reading {
        Err(error) => commands.trigger(Question::about(error)),
        Ok(reading) if reading.form.has_details() => {
            commands.trigger(ReplaceDraft(reading.content));
            commands.trigger(Toast::new("Pasted a whole level. Undo brings the old one back."));
        }
        Ok(reading) => {
            Toast::tell_guesses(&reading, &mut commands);
            paste_piece(reading.content.tiles, &mut desk, &mut commands);
        }
    }
}
