//! The one table of controls. Input, the F1 list, buttons' shortcuts and rebinding all read it.

use std::sync::LazyLock;

use bevy::prelude::GamepadButton as Pad;

use super::Action;
use crate::{
    draft::Turn,
    game::{
        board::ViewAction as View,
        editor::{EditAction as Edit, FileAction as File, Tool},
        lab::LabAction as Lab,
        menus::{LevelsAction, PackAction, SettingsAction},
        play::PlayAction as Play,
        review::ReviewAction as Review,
        screens::{Dialog, Screen},
        ui::FocusAction as Focus,
    },
    maze::Direction,
};

/// Where a binding applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Anywhere,
    /// While a button has the focus.
    Menu,
    /// The title screen and level select.
    Levels,
    Pack,
    Board,
    Play,
    Won,
    Review,
    Editor,
    Lab,
}

impl Context {
    /// The contexts of a screen, the most particular first.
    pub fn of(screen: Screen) -> &'static [Self] {
        match screen {
            Screen::Loading => &[],
            Screen::Title | Screen::Levels => &[Self::Levels, Self::Menu, Self::Anywhere],
            Screen::Pack => &[Self::Pack, Self::Menu, Self::Anywhere],
            Screen::Play => &[Self::Play, Self::Board, Self::Anywhere],
            Screen::Review => &[Self::Review, Self::Board, Self::Anywhere],
            Screen::Editor => &[Self::Editor, Self::Board, Self::Anywhere],
            Screen::Lab => &[Self::Lab, Self::Board, Self::Anywhere],
        }
    }
}

pub struct Binding {
    /// The name under which a player's own keys are stored, so it never changes.
    pub id: String,
    pub context: Context,
    pub label: String,
    pub action: Action,
    /// "Ctrl" is Cmd on macOS.
    pub keys: Vec<String>,
    pub pad: Option<Pad>,
    /// Bound to the key's place and not its letter, so WASD keeps its shape on any layout.
    pub physical: bool,
    pub repeats: bool,
}

impl Binding {
    fn repeating(&mut self) -> &mut Self {
        self.repeats = true;
        self
    }

    fn by_place(&mut self) -> &mut Self {
        self.physical = true;
        self
    }

    fn on_pad(&mut self, button: Pad) -> &mut Self {
        self.pad = Some(button);
        self
    }
}

struct Table(Vec<Binding>, Context);

impl Table {
    fn bind(&mut self, id: &str, label: &str, keys: &str, action: Action) -> &mut Binding {
        let (context, keys) = (self.1, keys.split_whitespace().map(String::from).collect());
        let id = format!("{context:?}.{id}").to_lowercase();
        self.0.push_mut(Binding {
            id,
            context,
            label: label.into(),
            action,
            keys,
            pad: None,
            physical: false,
            repeats: false,
        })
    }

    /// `{}` in `label` and `keys` stands for the direction.
    fn arrows(
        &mut self,
        id: &str,
        label: &str,
        keys: &str,
        action: fn(Direction) -> Action,
    ) -> &mut [Binding] {
        for direction in Direction::ALL {
            let (word, keys) = (direction.word(), keys.replace("{}", &format!("{direction:?}")));
            self.bind(&format!("{id}-{word}"), &label.replace("{}", word), &keys, action(direction))
                .repeating();
        }
        let first = self.0.len() - 4;
        &mut self.0[first..]
    }
}

const D_PAD: [Pad; 4] = [Pad::DPadUp, Pad::DPadDown, Pad::DPadLeft, Pad::DPadRight];

pub static BINDINGS: LazyLock<Vec<Binding>> = LazyLock::new(|| {
    let mut table = Table(Vec::new(), Context::Anywhere);
    for section in [play, review, editor, lab, menus] {
        section(&mut table);
    }
    table.0
});

fn play(t: &mut Table) {
    t.1 = Context::Play;
    let moves = t.arrows("move", "Move {}", "{}", |direction| Action::Play(Play::Move(direction)));
    for ((binding, letter), button) in moves.iter_mut().zip(["W", "S", "A", "D"]).zip(D_PAD) {
        binding.by_place().on_pad(button).keys.push(letter.into());
    }
    t.bind("undo", "Undo", "Z Backspace Ctrl+Z", Action::Play(Play::Undo)).repeating().on_pad(Pad::East);
    t.bind("redo", "Redo", "Y Ctrl+Y", Action::Play(Play::Redo)).repeating().on_pad(Pad::South);
    t.bind("pickup", "Back to the last key", "Shift+Z", Action::Play(Play::UndoToPickup)).on_pad(Pad::West);
    t.bind("restart", "Restart", "R", Action::Play(Play::Restart)).on_pad(Pad::LeftTrigger);
    t.bind("hint", "Hint, a step further each time", "H", Action::Play(Play::Hint)).on_pad(Pad::North);
    t.bind("solution", "Play the solution back", "P", Action::Play(Play::Solution));
    t.bind("review", "Review this attempt", "V", Action::Play(Play::Review)).on_pad(Pad::RightTrigger);
    t.bind("copy", "Copy your route", "Ctrl+C", Action::Play(Play::CopyRoute));
    t.bind("paste", "Paste a route or a maze", "Ctrl+V", Action::Paste);
    t.bind("pause", "Pause menu", "Esc", Action::Play(Play::Pause)).on_pad(Pad::Start);

    t.1 = Context::Won;
    t.bind("next", "Next level", "N", Action::Play(Play::Next));
    t.bind("retry", "Retry", "R", Action::Play(Play::Retry)).on_pad(Pad::LeftTrigger);
    t.bind("review", "Review", "V", Action::Play(Play::Review)).on_pad(Pad::RightTrigger);
    t.bind("undo", "Undo", "Z Backspace Ctrl+Z", Action::Play(Play::Undo));
    t.bind("copy", "Copy your route", "Ctrl+C", Action::Play(Play::CopyRoute));
    t.bind("leave", "Leave", "Esc", Action::Play(Play::Leave)).on_pad(Pad::East);
}

fn review(t: &mut Table) {
    t.1 = Context::Review;
    t.bind("back", "A move back", "Left", Action::Review(Review::Step(-1))).repeating().on_pad(Pad::DPadLeft);
    t.bind("on", "A move on", "Right", Action::Review(Review::Step(1))).repeating().on_pad(Pad::DPadRight);
    t.bind("previous", "Previous mistake", "Up", Action::Review(Review::Mistake(-1))).on_pad(Pad::DPadUp);
    t.bind("next", "Next mistake", "Down", Action::Review(Review::Mistake(1))).on_pad(Pad::DPadDown);
    t.bind("start", "To the start", "Home", Action::Review(Review::Scrub(0.0)));
    t.bind("end", "To the end", "End", Action::Review(Review::Scrub(1.0)));
    t.bind("play", "Play or pause", "Space", Action::Review(Review::Play)).on_pad(Pad::South);
    t.bind("reveal", "Show more", "H", Action::Review(Review::Reveal)).on_pad(Pad::North);
    t.bind("retry", "Retry from here", "R Enter", Action::Review(Review::Retry)).on_pad(Pad::West);
    t.bind("copy", "Copy your route", "Ctrl+C", Action::Review(Review::Copy));
    t.bind("paste", "Review a pasted route", "Ctrl+V", Action::Paste);
    t.bind("leave", "Back", "Esc", Action::Review(Review::Leave)).on_pad(Pad::East);
}

/// Plain letters paint, so none is bound here.
fn editor(t: &mut Table) {
    t.1 = Context::Editor;
    for (tool, digit) in Tool::ALL.into_iter().zip(1..) {
        t.bind(tool.name(), tool.name(), &digit.to_string(), Action::Edit(Edit::Tool(tool)));
    }
    t.arrows("cursor", "Cursor {}", "{}", |direction| Action::Edit(Edit::Cursor(direction)));
    t.bind("apply", "Use the tool at the cursor", "Enter", Action::Edit(Edit::Apply));
    t.bind("erase", "Erase", "Delete Backspace", Action::Edit(Edit::Erase));
    t.bind("letter-back", "Previous letter", "PageUp [", Action::Edit(Edit::StepLetter(-1))).repeating();
    t.bind("letter-on", "Next letter", "PageDown ]", Action::Edit(Edit::StepLetter(1))).repeating();
    t.arrows("select", "Select {}", "Shift+{}", |direction| Action::Edit(Edit::Extend(direction)));
    t.arrows("shift", "Move the selection {}", "Alt+{}", |direction| Action::Edit(Edit::Shift(direction)));
    t.bind("all", "Select all", "Ctrl+A", Action::Edit(Edit::SelectAll));
    t.bind("cut", "Cut", "Ctrl+X", Action::Edit(Edit::Cut));
    t.bind("copy", "Copy", "Ctrl+C", Action::Edit(Edit::Copy));
    t.bind("copy-level", "Copy level", "Ctrl+Shift+C", Action::Edit(Edit::CopyLevel));
    t.bind("paste", "Paste", "Ctrl+V", Action::Paste);
    t.bind("flip", "Flip left to right", "Ctrl+F", Action::Edit(Edit::Turn(Turn::FlipAcross)));
    t.bind("flip-over", "Flip top to bottom", "Ctrl+Shift+F", Action::Edit(Edit::Turn(Turn::FlipOver)));
    t.bind("rotate", "Rotate", "Ctrl+R", Action::Edit(Edit::Turn(Turn::Clockwise)));
    t.bind("undo", "Undo", "Ctrl+Z", Action::Edit(Edit::Undo)).repeating();
    t.bind("redo", "Redo", "Ctrl+Y Ctrl+Shift+Z", Action::Edit(Edit::Redo)).repeating();
    t.bind("details", "Name, author, note and goal", "F2", Action::Open(Dialog::Details));
    t.bind("route", "Show or hide the route", "F3", Action::Edit(Edit::ToggleRoute));
    t.bind("size", "Resize and crop", "F4", Action::Open(Dialog::Size));
    t.bind("try", "Try the level", "F5", Action::Edit(Edit::Try));
    t.bind("lab", "Open in the lab", "F6", Action::Edit(Edit::Lab));
    t.bind("critique", "Mark the critique on the board", "F7", Action::Edit(Edit::ToggleCritique));
    t.bind("generate", "Generate", "Ctrl+G", Action::Open(Dialog::Recipe));
    t.bind("new", "New", "Ctrl+N", Action::File(File::New).guarded());
    t.bind("open", "Open", "Ctrl+O", Action::File(File::Open));
    t.bind("save", "Save", "Ctrl+S", Action::File(File::Save));
    t.bind("save-as", "Save As", "Ctrl+Shift+S", Action::File(File::SaveAs));
    t.bind("menu", "Drop the selection, or open the menu", "Esc", Action::Edit(Edit::Escape))
        .on_pad(Pad::Start);
}

fn lab(t: &mut Table) {
    t.1 = Context::Lab;
    t.bind("play", "Play or pause", "Space", Action::Lab(Lab::Play)).on_pad(Pad::South);
    t.bind("back", "A state back", "Left", Action::Lab(Lab::Step(-1))).repeating().on_pad(Pad::DPadLeft);
    t.bind("on", "A state on", "Right", Action::Lab(Lab::Step(1))).repeating().on_pad(Pad::DPadRight);
    t.bind("layer-back", "A whole distance back", "Up", Action::Lab(Lab::Distance(-1)))
        .repeating()
        .on_pad(Pad::DPadUp);
    t.bind("layer-on", "A whole distance on", "Down", Action::Lab(Lab::Distance(1)))
        .repeating()
        .on_pad(Pad::DPadDown);
    t.bind("start", "To the start", "Home", Action::Lab(Lab::Scrub(0.0)));
    t.bind("end", "To the end", "End", Action::Lab(Lab::Scrub(1.0)));
    t.bind("slower", "Slower", ",", Action::Lab(Lab::Speed(-1)));
    t.bind("faster", "Faster", ".", Action::Lab(Lab::Speed(1)));
    t.bind("count", "Count moves or cells", "C", Action::Lab(Lab::CountCells));
    t.bind("forget", "Mistake: forget the keys", "K", Action::Lab(Lab::ForgetKeys));
    t.bind("depth", "Mistake: depth first", "D", Action::Lab(Lab::DepthFirst));
    t.bind("examples", "Examples", "X", Action::Open(Dialog::Examples)).on_pad(Pad::North);
    t.bind("edit", "Open in editor", "E", Action::Lab(Lab::Edit));
    t.bind("paste", "Paste a maze", "Ctrl+V", Action::Paste);
    t.bind("leave", "Back", "Esc", Action::Lab(Lab::Leave)).on_pad(Pad::East);
}

fn menus(t: &mut Table) {
    t.1 = Context::Board;
    t.bind("zoom-in", "Zoom in", "+ =", Action::View(View::Zoom(1))).repeating().on_pad(Pad::RightTrigger2);
    t.bind("zoom-out", "Zoom out", "-", Action::View(View::Zoom(-1))).repeating().on_pad(Pad::LeftTrigger2);
    t.bind("fit", "Fit the board to the window", "0", Action::View(View::Fit)).on_pad(Pad::RightThumb);

    t.1 = Context::Levels;
    t.bind("previous", "Previous pack", "PageUp", Action::Levels(LevelsAction::StepShelf(-1)))
        .on_pad(Pad::LeftTrigger);
    t.bind("next", "Next pack", "PageDown", Action::Levels(LevelsAction::StepShelf(1)))
        .on_pad(Pad::RightTrigger);
    t.bind(
        "review",
        "Review your best on the chosen level",
        "V",
        Action::Levels(LevelsAction::ReviewFocused),
    )
    .on_pad(Pad::North);
    t.bind("daily", "Daily level", "D", Action::Open(Dialog::Daily));
    t.bind("open", "Open a file", "Ctrl+O", Action::Levels(LevelsAction::Open));
    t.bind("paste", "Paste a maze", "Ctrl+V", Action::Paste);

    t.1 = Context::Pack;
    t.bind("undo", "Undo", "Ctrl+Z", Action::Pack(PackAction::Undo));

    t.1 = Context::Menu;
    let moves = t.arrows("focus", "Choose {}", "{}", |direction| Action::Focus(Focus::Move(direction)));
    moves.iter_mut().zip(D_PAD).for_each(|(binding, button)| binding.pad = Some(button));
    t.bind("press", "Press the chosen button", "Enter Space", Action::Focus(Focus::Press)).on_pad(Pad::South);
    t.bind("back", "Back", "Esc", Action::Focus(Focus::Leave)).on_pad(Pad::East);

    t.1 = Context::Anywhere;
    t.bind("tab", "Next button", "Tab", Action::Focus(Focus::Cycle(1))).repeating().on_pad(Pad::LeftThumb);
    t.bind("tab-back", "Previous button", "Shift+Tab", Action::Focus(Focus::Cycle(-1))).repeating();
    t.bind("controls", "Controls", "F1", Action::Settings(SettingsAction::Controls(None)))
        .on_pad(Pad::Select);
    t.bind("full-screen", "Full screen", "F11", Action::Settings(SettingsAction::FullScreen));
    t.bind("quit", "Quit", "Ctrl+Q", Action::Quit.guarded());
}
