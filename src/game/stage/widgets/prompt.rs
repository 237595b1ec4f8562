//! A dialog that asks for a line of text or a file. A file's address can be typed, or picked in the system's dialog.

use bevy::prelude::*;

use super::{Tone, Widget, show_dialog, theme::*};
use crate::{
    game::{
        messages::{Dialog, Navigator, Phase, Prompt, PromptKind, act, act_with, back},
        platform::{FileDialogResult, Platform},
        services::callbacks::CommandSender,
    },
    store::FileId,
    words::{brief, printable},
};

pub fn plugin(app: &mut App) {
    app.add_observer(open).add_systems(
        Update,
        describe.pipe(show_dialog).run_if(in_state(Dialog::Prompt)).in_set(Phase::Describe),
    );
}

#[derive(Resource)]
struct OpenPrompt {
    prompt: Prompt,
    /// The file that the prompt suggested. A name that is typed without a folder goes beside this file.
    offered: Option<FileId>,
    /// The system's file dialog is open.
    is_browsing: bool,
}

fn open(prompt: On<Prompt>, platform: Res<Platform>, mut navigator: Navigator, mut commands: Commands) {
    let offered = (!prompt.text.is_empty()).then(|| platform.locate(&prompt.text, None));
    commands.insert_resource(OpenPrompt { prompt: prompt.clone(), offered, is_browsing: false });
    navigator.open(Dialog::Prompt);
}

fn set_text(In(text): In<String>, mut state: ResMut<OpenPrompt>) {
    state.prompt.text = text;
}

fn submit(state: Res<OpenPrompt>, platform: Res<Platform>, mut commands: Commands) {
    let text = state.prompt.text.trim();
    if text.is_empty() && !matches!(state.prompt.wanted, PromptKind::Text(_)) {
        return;
    }
    let action = match state.prompt.wanted {
        PromptKind::Name(then) | PromptKind::Text(then) => then(text.to_owned()),
        PromptKind::FileToOpen(then) | PromptKind::FileToSave(then) => {
            then(platform.locate(text, state.offered.as_ref()))
        }
    };
    commands.queue(action.chosen());
}

fn browse(mut state: ResMut<OpenPrompt>, platform: Res<Platform>, sender: Res<CommandSender>) {
    if std::mem::replace(&mut state.is_browsing, true) {
        return;
    }
    let typed = if state.prompt.text.is_empty() { "level.ron" } else { &state.prompt.text };
    let near = platform.locate(typed, state.offered.as_ref());
    platform.choose_file(
        &near,
        matches!(state.prompt.wanted, PromptKind::FileToSave(_)),
        sender.callback(set_chosen_file),
    );
}

fn set_chosen_file(In(chosen): In<FileDialogResult>, platform: Res<Platform>, mut state: ResMut<OpenPrompt>) {
    // Another prompt may have been opened meanwhile.
    if !std::mem::take(&mut state.is_browsing) {
        return;
    }
    match chosen {
        FileDialogResult::File(id) => state.prompt.text = platform.address(&id),
        FileDialogResult::NoDialog => {
            state.prompt.error = Some("No file dialog is available here. Type the path.".into())
        }
        FileDialogResult::Cancelled => {}
    }
}

fn describe(state: Res<OpenPrompt>, platform: Res<Platform>) -> Widget {
    let Prompt { title, verb, wanted, text: value, error, offers, alternative } = &state.prompt;
    let on_file = match *wanted {
        PromptKind::Name(_) | PromptKind::Text(_) => None,
        PromptKind::FileToOpen(then) | PromptKind::FileToSave(then) => Some(then),
    };
    let offer = |id: &FileId| {
        let address = platform.address(id);
        let folder = address.strip_suffix(&id.name()).unwrap_or(&address).trim_end_matches(['/', '\\']);
        Some(
            chip(brief(&id.name(), 32), on_file?(id.clone()).chosen())
                .clip()
                .with(small(brief(folder, 44)).one_line().hide_when_compact()),
        )
    };
    let alternative = alternative.map(|(label, then)| button(label, then(value.trim().into()).chosen()));
    let entry = row()
        .with(column().grow().with(field(title, value, |text| act_with(set_text, text), act(submit))))
        .maybe(on_file.map(|_| button("Browse…", act(browse))));
    let content = column()
        .with(heading(*title))
        .with(entry)
        .maybe(error.as_ref().map(|error| text(printable(error)).tone(Tone::Bad)))
        .maybe(
            (!offers.is_empty())
                .then(|| scrolling(column().gap(0.5).with_all(offers.iter().filter_map(offer)))),
        )
        .with(
            footer()
                .with(button(*verb, act(submit)).primary())
                .maybe(alternative)
                .with(button("Cancel", back())),
        );
    dialog(title, size::PROMPT, content)
}
