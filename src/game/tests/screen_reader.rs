//! The game without sight: by named elements and announcements. Also the other aids, for motion, contrast and swiping.

use accesskit::{Action, NodeId, Role, TreeId};
use bevy::a11y::{AccessibilityNode, ActionRequest};

use super::*;
use crate::{
    game::platform::{ElementKind, PageElement, PageMirror},
    profile::SystemWishes,
};

impl Headless {
    /// As in a browser, which mirrors the widgets.
    fn mirrored(mut self) -> Self {
        self.app.init_resource::<PageMirror>();
        self.frames(2);
        self
    }

    fn elements(&self) -> Vec<PageElement> {
        self.app.world().resource::<PageMirror>().elements.clone()
    }

    fn names(&self) -> Vec<String> {
        self.elements().into_iter().map(|element| element.name).collect()
    }

    #[track_caller]
    fn control(&self, name: &str) -> PageElement {
        let is_it = |element: &PageElement| {
            element.name == name && !matches!(element.kind, ElementKind::Text | ElementKind::Heading)
        };
        self.elements().into_iter().find(is_it).unwrap_or_else(|| panic!("no “{name}”: {:?}", self.names()))
    }

    /// Presses a button by its name, and returns all that is said until the game rests.
    #[track_caller]
    fn say_after(&mut self, name: &str) -> String {
        let id = self.control(name).id;
        self.app.world_mut().trigger(FromPage::Pressed { id });
        let mut said = Vec::new();
        let mut number = self.app.world().resource::<PageMirror>().announcement_number;
        for _ in 0..4 {
            self.frame();
            let mirror = self.app.world().resource::<PageMirror>();
            if mirror.announcement_number != number {
                number = mirror.announcement_number;
                said.push(mirror.announcement.clone());
            }
        }
        self.settle();
        said.join("\n")
    }

    fn hears(&mut self, words: &str) {
        self.wait_until(words, |game| game.app.world().resource::<PageMirror>().announcement.contains(words));
    }
}

#[test]
fn a_level_is_won_by_named_buttons_and_each_move_is_told() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play").mirrored();
    game.see("Par|8");
    assert_eq!([game.say_after("Move up"), game.say_after("Move up")], ["Wall.", "Wall."]);
    assert_eq!(
        game.say_after("Look around"),
        "After 0 moves, you are at row 1, column 1. Up: wall. Down: wall. Left: wall. \
         Right: floor, key a, floor, wall. Key a is 2 right. Key b is 2 down."
    );
    assert!(game.say_after("Move right").starts_with("Right. Open: left and right."));
    assert!(game.say_after("Move right").starts_with("Right. Took key a. Open: left and right."));
    assert!(game.names().contains(&"Key a: held".into()) && game.names().contains(&"Moves: 2".into()));
    assert!(game.say_after("Undo").starts_with("After 1 move, you are at row 1, column 2."));
    game.walk("RRDD");
    assert!(game.say_after("Move right").starts_with("Blocked.\nLock B needs key b."));
    assert!(
        game.say_after("Look around")
            .contains("Left: open lock A, floor, key b, wall. Right: shut lock B, wall.")
    );
    game.walk("LL");
    let said = game.say_after("Move left");
    assert!(
        said.starts_with("Left. Took key b. Won.") && said.contains("3 of 3 stars, Perfect! 8 moves"),
        "{said}"
    );
}

#[test]
fn every_kind_of_tile_is_told_as_it_is_now() {
    let folder = TestFolder::with(EVERY_KIND);
    let mut game = folder.run("play").mirrored();
    let around = "Left: arrow left, key a, wall. Right: open shutter a, coin, toll, switch, shut gate, 2 ice, and more.";
    assert!(game.say_after("Look around").contains(around));
    for words in [
        "Right. Open",
        "Took a coin.",
        "Paid a toll.",
        "The gates swapped.",
        "Right. Open",
        "Slid 3 right. Took key b.",
    ] {
        let said = game.say_after("Move right");
        assert!(said.contains(words), "{said}");
    }
    assert!(
        game.say_after("Look around").contains("Left: 2 ice, open gate, switch, 2 floor, open shutter a,")
    );
}

#[test]
fn hints_are_told_with_rows_and_moves_in_place_of_rings_and_lines() {
    let folder = TestFolder::with(&["#@c", "c3#", ".b."]);
    let mut game = folder.run("play").mirrored();
    game.press("h h");
    game.hears("Hint 2 of 4: Key c at row 1, column 3 is nearer");
    game.press("h h");
    game.hears("to go. Next: down, ");
}

#[test]
fn a_dialog_hides_what_is_under_it_and_a_checkbox_tells_its_state() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play").mirrored();
    let id = game.control("Move right").id;
    assert_eq!(game.say_after("Menu"), "Paused");
    assert!(game.control("Resume").has_focus && !game.names().contains(&"Move right".into()));
    game.hear(FromPage::Pressed { id });
    assert!(game.page().title.contains("0 moves"));
    game.say_after("Settings");
    assert_eq!(game.say_after("Volume: more"), "Volume: 80%");
    game.say_after("High contrast");
    assert_eq!(game.control("High contrast").kind, ElementKind::Checkbox { is_checked: true });
}

#[test]
fn every_control_has_a_name_in_words_on_every_screen() {
    let folder = TestFolder::with(EVERY_KIND);
    for (screen, steps) in [
        (StartScreen::Title, &["Settings", "Change keys…"][..]),
        (StartScreen::Title, &["Levels"]),
        (StartScreen::Play, &["Move right", "Plan"]),
        (StartScreen::Play, &["Move right", "Move left", "Menu", "Review so far"]),
        (StartScreen::Editor, &["Menu", "Details"]),
        (StartScreen::Lab, &[]),
    ] {
        let mut game = folder.run_on_phone(screen, 390.0, 844.0).mirrored();
        for step in steps.iter().map(Some).chain([None]) {
            let controls = game.elements().into_iter().filter(|element| element.kind != ElementKind::Text);
            let names: Vec<String> = controls.map(|element| element.name).collect();
            assert!(
                names.len() > 2 && names.iter().all(|name| name.contains(char::is_alphanumeric)),
                "{names:?}"
            );
            if let Some(step) = step {
                game.say_after(step);
            }
        }
    }
}

#[test]
fn the_desktops_tree_has_the_same_buttons_and_takes_requests() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    let world = game.app.world_mut();
    let mut nodes = world.query::<(Entity, &AccessibilityNode)>();
    let mut find = |name: &str| nodes.iter(world).find(|(_, node)| node.label() == Some(name)).unwrap();
    let (_, undo) = find("Undo");
    assert!(undo.role() == Role::Button && undo.is_disabled() && undo.bounds().unwrap().width() > 40.0);
    let target_node = NodeId(find("Move right").0.to_bits());
    let request = accesskit::ActionRequest {
        action: Action::Click,
        target_tree: TreeId::ROOT,
        target_node,
        data: None,
    };
    world.write_message(ActionRequest(request));
    game.see("Moves|1");
}

#[test]
fn the_pages_inputs_lie_over_the_fields_and_type_into_them() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run_on_phone(StartScreen::Editor, 390.0, 844.0).mirrored();
    game.click("Menu");
    game.click("Details");
    let [name, author, note] =
        ["Name", "Author", "Note, shown while the level is played"].map(|name| game.control(name));
    assert_eq!(name.kind, ElementKind::Field { text: "level".into() });
    assert!(game.point_of("Author").y < author.top && author.top + author.height < note.top);
    game.hear(FromPage::Typed { id: name.id.clone(), text: "Ünder <b>".into() });
    game.hear(FromPage::Pressed { id: name.id });
    assert!(game.page().title.starts_with("Ünder <b>: editor") && !game.names().contains(&"Name".into()));
}

#[test]
fn arrows_on_the_screen_move_the_player_once_they_are_turned_on() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run_on_phone(StartScreen::Play, 360.0, 640.0).mirrored();
    game.lacks("→");
    for name in ["Menu", "Settings", "Show arrows to move with", "Done"] {
        game.say_after(name);
    }
    game.see("←|↑|↓|→");
    game.click("→");
    game.see("Moves|1");
}

#[test]
fn on_a_phone_back_opens_the_menu_and_keeps_the_level() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run_on_phone(StartScreen::Play, 390.0, 844.0);
    game.hear(FromPage::Back);
    game.see("Paused");
    game.hear(FromPage::Back);
    game.lacks("Paused");
    assert_eq!(game.screen(), Screen::Play);
}

#[test]
fn the_systems_wishes_set_the_defaults_and_never_overrule_a_choice() {
    let memory = Arc::new(MemoryStorage::default());
    let start = |wish: bool, choose: fn(&mut Preferences)| {
        let mut platform = Platform::over(memory.clone());
        platform.wishes = Some(SystemWishes { reduced_motion: wish, more_contrast: wish });
        let mut game = Headless::with_platform(platform, Launch::default());
        let mut preferences = game.app.world_mut().resource_mut::<Preferences>();
        let found = (preferences.animation_speed, preferences.high_contrast);
        choose(&mut preferences);
        game.settle();
        game.app.world().resource::<Platform>().wait_for_store();
        found
    };
    assert_eq!(start(true, |_| {}), (0, true));
    assert_eq!(start(false, |_| {}), (100, false));
    assert_eq!(start(true, |preferences| preferences.high_contrast = false), (0, true));
    assert_eq!(start(true, |preferences| preferences.animation_speed = 200), (0, false));
    assert_eq!(start(false, |_| {}), (200, false));
}
