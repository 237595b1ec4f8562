//! Typing, copying and pasting in the text field that has the focus, and telling the screen of each edit.

use bevy::{
    input_focus::InputFocus,
    prelude::*,
    text::{EditableText, TextEdit},
    window::WindowEvent,
};

use super::{InputEvent, Keyboard};
use crate::game::{
    platform::{Modifiers, is_mac},
    services::clipboard::{CopyText, Pasted, paste},
    stage::{
        keymap::Press,
        widgets::{TextField, WidgetRole},
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(paste_into_field).add_systems(First, report_edits.before(super::queue_window_events));
}

fn edit_for(press: &Press) -> Option<TextEdit> {
    if let Some(text) = &press.text {
        return Some(TextEdit::Insert(text.into()));
    }
    let name = press.logical_name.as_ref().unwrap_or(&press.physical_name);
    let Modifiers { command, alt, shift: select } = press.modifiers;
    let by_word = if is_mac() { alt } else { command };
    Some(match name.rsplit('+').next()? {
        "A" if command => TextEdit::SelectAll,
        "C" if command => TextEdit::Copy,
        "X" if command => TextEdit::Cut,
        "V" if command => TextEdit::Paste,
        "Backspace" if by_word => TextEdit::BackspaceWord,
        "Delete" if by_word => TextEdit::DeleteWord,
        "Left" if by_word => TextEdit::WordLeft(select),
        "Right" if by_word => TextEdit::WordRight(select),
        "Backspace" => TextEdit::Backspace,
        "Delete" => TextEdit::Delete,
        "Left" => TextEdit::Left(select),
        "Right" => TextEdit::Right(select),
        "Home" => TextEdit::TextStart(select),
        "End" => TextEdit::TextEnd(select),
        _ => return None,
    })
}

/// Returns whether the field took the press. Copy and paste are handled here, since Bevy's would bypass `Platform`'s
/// clipboard.
pub fn type_into(field: &mut EditableText, press: &Press, commands: &mut Commands) -> bool {
    let Some(edit) = edit_for(press) else { return false };
    match edit {
        TextEdit::Paste => commands.queue(paste()),
        TextEdit::Copy | TextEdit::Cut => {
            if let Some(text) = field.editor().selected_text() {
                commands.trigger(CopyText { what: "the text".into(), text: text.into() });
                if edit == TextEdit::Cut {
                    field.queue_edit(TextEdit::Backspace);
                }
            }
        }
        edit => field.queue_edit(edit),
    }
    true
}

fn paste_into_field(pasted: On<Pasted>, focus: Res<InputFocus>, mut fields: Query<&mut EditableText>) {
    if let Some(mut field) = focus.get().and_then(|focus| fields.get_mut(focus).ok()) {
        field.queue_edit(TextEdit::Insert(pasted.0.lines().collect::<Vec<_>>().join(" ").into()));
    }
}

/// Whether `input` has to wait a frame. Bevy applies edits at the end of the frame, so Enter or a click waits until the
/// text is complete.
pub(super) fn must_wait(world: &World, input: &InputEvent) -> bool {
    let field = world.resource::<InputFocus>().get().and_then(|focus| world.get::<EditableText>(focus));
    field.is_some_and(|field| !field.pending_edits.is_empty())
        && match input {
            InputEvent::Key(key, modifiers) => {
                let edit =
                    edit_for(&Press::new(key, *modifiers, world.resource::<Keyboard>().is_non_latin_layout));
                key.state.is_pressed()
                    && edit.is_none_or(|edit| matches!(edit, TextEdit::Copy | TextEdit::Cut))
            }
            InputEvent::Pointer(WindowEvent::CursorMoved(_), _) => false,
            _ => true,
        }
}

/// Runs the `on_change` action of each field whose text has been edited.
fn report_edits(mut fields: Query<(&EditableText, &WidgetRole, &mut TextField)>, mut commands: Commands) {
    for (editable, role, mut field) in &mut fields {
        let text = editable.value().to_string();
        if let (WidgetRole::Field { on_change, .. }, true) = (role, text != field.text) {
            field.text.clone_from(&text);
            commands.queue(on_change.0(text));
        }
    }
}
