//! A dialog that asks for a name or a file. An address can always be typed; the system's dialog is an extra.

use bevy::prelude::*;

use super::{Tone, Widget, show_dialog, theme::*};
use crate::{
    game::{
        messages::{Dialog, Navigator, Phase, Prompt, PromptKind, act, act_with, back},
        platform::{FileDialogResult, Platform},
        services::errands::Inbox,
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
    /// A bare name goes beside the file that was offered.
    offered: Option<FileId>,
    is_browsing: bool,
}

fn open(prompt: On<Prompt>, platform: Res<Platform>, mut navigator: Navigator, mut commands: Commands) {
    let offered = (!prompt.text.is_empty()).then(|| platform.locate(&prompt.text, None));
    commands.insert_resource(OpenPrompt { prompt: prompt.clone(), offered, is_browsing: false });
    navigator.open(Dialog::Prompt);
}

fn take_text(In(text): In<String>, mut asked: ResMut<OpenPrompt>) {
    asked.prompt.text = text;
}

fn submit(asked: Res<OpenPrompt>, platform: Res<Platform>, mut commands: Commands) {
    let text = asked.prompt.text.trim();
    if text.is_empty() && !matches!(asked.prompt.wanted, PromptKind::Text(_)) {
        return;
    }
    let action = match asked.prompt.wanted {
        PromptKind::Name(then) | PromptKind::Text(then) => then(text.to_owned()),
        PromptKind::FileToOpen(then) | PromptKind::FileToSave(then) => {
            then(platform.locate(text, asked.offered.as_ref()))
        }
    };
    commands.queue(action.chosen());
}

fn browse(mut asked: ResMut<OpenPrompt>, platform: Res<Platform>, inbox: Res<Inbox>) {
    if std::mem::replace(&mut asked.is_browsing, true) {
        return;
    }
    let typed = if asked.prompt.text.is_empty() { "level.ron" } else { &asked.prompt.text };
    let near = platform.locate(typed, asked.offered.as_ref());
    platform.choose_file(
        &near,
        matches!(asked.prompt.wanted, PromptKind::FileToSave(_)),
        inbox.reply(take_chosen),
    );
}

fn take_chosen(In(chosen): In<FileDialogResult>, platform: Res<Platform>, mut asked: ResMut<OpenPrompt>) {
    // Another prompt may have been opened meanwhile.
    if !std::mem::take(&mut asked.is_browsing) {
        return;
    }
    match chosen {
        FileDialogResult::File(id) => asked.prompt.text = platform.address(&id),
        FileDialogResult::NoDialog => {
            asked.prompt.error = Some("No file dialog is available here. Type the path.".into())
        }
        FileDialogResult::Nothing => {}
    }
}

fn describe(asked: Res<OpenPrompt>, platform: Res<Platform>) -> Widget {
    let Prompt { title, verb, wanted, text: value, error, offers, alternative } = &asked.prompt;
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
                .with(small(brief(folder, 44)).one_line().spare()),
        )
    };
    let alternative = alternative.map(|(label, then)| button(label, then(value.trim().into()).chosen()));
    let entry = row()
        .with(column().grow().with(field(value, |text| act_with(take_text, text), act(submit))))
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
