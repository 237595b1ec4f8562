//! Keys for the text field that has the focus.

use bevy::{
    input_focus::InputFocus,
    prelude::*,
    text::{EditableText, TextEdit},
    window::WindowEvent,
};

use super::{Input, keyboard::Press};
use crate::game::{
    clipboard::{Paste, Pasted},
    ui::{TextField, Typed},
};

fn edit_for(press: &Press) -> Option<TextEdit> {
    if let Some(text) = &press.text {
        return Some(TextEdit::Insert(text.into()));
    }
    let name = press.by_letter.as_ref().unwrap_or(&press.by_place);
    let (by_word, select) = (if cfg!(target_os = "macos") { press.alt } else { press.command }, press.shift);
    Some(match name.rsplit('+').next()? {
        "A" if press.command => TextEdit::SelectAll,
        "C" if press.command => TextEdit::Copy,
        "X" if press.command => TextEdit::Cut,
        "V" if press.command => TextEdit::Paste,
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

/// Returns whether a field took the press.
pub fn type_into_field(world: &mut World, press: &Press) -> bool {
    let field = world.resource::<InputFocus>().get().and_then(|focus| world.get_mut::<EditableText>(focus));
    let Some((mut field, edit)) = field.zip(edit_for(press)) else { return false };
    match edit {
        // Bevy would wait for the clipboard within the frame.
        TextEdit::Paste => world.trigger(Paste),
        edit => field.queue_edit(edit),
    }
    true
}

pub fn paste_into_field(pasted: On<Pasted>, focus: Res<InputFocus>, mut fields: Query<&mut EditableText>) {
    if let Some(mut field) = focus.get().and_then(|focus| fields.get_mut(focus).ok()) {
        field.queue_edit(TextEdit::Insert(pasted.0.lines().collect::<Vec<_>>().join(" ").into()));
    }
}

/// Bevy applies edits at the end of the frame, so Enter or a click waits until the text is whole.
pub fn must_wait(world: &World, input: &Input) -> bool {
    let field = world.resource::<InputFocus>().get().and_then(|focus| world.get::<EditableText>(focus));
    field.is_some_and(|field| !field.pending_edits.is_empty())
        && match input {
            Input::Key(key, modifiers) => {
                key.state.is_pressed() && edit_for(&Press::new(key, *modifiers, world.resource())).is_none()
            }
            Input::Window(WindowEvent::CursorMoved(_)) => false,
            _ => true,
        }
}

pub fn report_text(mut fields: Query<(&EditableText, &mut TextField)>, mut commands: Commands) {
    for (editable, mut field) in &mut fields {
        let text = editable.value().to_string();
        if text != field.text {
            field.text.clone_from(&text);
            commands.trigger(Typed { field: field.id, text });
        }
    }
}
