//! Every screen, sheet and dialog at the size of a phone.

use bevy::ui::CalculatedClip;

use super::*;
use crate::game::{messages::Dialog, stage::widgets::WidgetRole};

struct Tour {
    game: Headless,
    faults: Vec<String>,
    seen: Vec<(Screen, Dialog)>,
}

fn rect_of(world: &World, entity: Entity) -> Rect {
    let (place, node) =
        (world.get::<UiGlobalTransform>(entity).unwrap(), world.get::<ComputedNode>(entity).unwrap());
    Rect::from_center_size(place.translation, node.size())
}

fn words_in(world: &World, entity: Entity) -> Vec<String> {
    let own = world.get::<Text>(entity).map(|text| text.0.clone());
    let children = world.get::<Children>(entity).into_iter().flatten();
    let name =
        world.get::<bevy::a11y::AccessibilityNode>(entity).and_then(|node| node.label().map(String::from));
    own.into_iter().chain(children.flat_map(|&child| words_in(world, child))).chain(name).collect()
}

/// Whether all of it is in the window, or can be scrolled there.
fn can_be_seen(world: &World, entity: Entity, window: Rect) -> bool {
    let holds = |outer: Rect, inner: Rect| {
        outer.inflate(1.0).contains(inner.min) && outer.inflate(1.0).contains(inner.max)
    };
    let rect = rect_of(world, entity);
    let mut above = std::iter::successors(Some(entity), |&child| Some(world.get::<ChildOf>(child)?.parent()));
    let Some(list) = above.find(|&parent| world.get::<WidgetRole>(parent) == Some(&WidgetRole::Scroll))
    else {
        return holds(window, rect)
            && world.get::<CalculatedClip>(entity).is_none_or(|clip| holds(clip.clip, rect));
    };
    let (view, node) = (rect_of(world, list), world.get::<ComputedNode>(list).unwrap());
    let top = view.min.y - node.scroll_position.y;
    let reach = Rect::new(view.min.x, top, view.max.x, top + node.content_size().y.max(view.height()));
    holds(window, view) && view.height() >= 44.0 && holds(reach, rect)
}

impl Tour {
    /// Does what the last button with this label does, wherever it has been scrolled to.
    #[track_caller]
    fn choose(&mut self, label: &str) {
        let find = |game: &mut Headless| {
            let world = game.app.world();
            world.resource::<bevy::ui::UiStack>().uinodes.iter().rev().find_map(|&entity| {
                match world.get::<WidgetRole>(entity) {
                    Some(WidgetRole::Button { action, .. })
                        if words_in(world, entity).iter().any(|words| words.starts_with(label)) =>
                    {
                        Some(action.clone())
                    }
                    _ => None,
                }
            })
        };
        self.game.wait_until(label, |game| find(game).is_some());
        find(&mut self.game).unwrap().apply(self.game.app.world_mut());
        self.look();
    }

    #[track_caller]
    fn visit(&mut self, labels: &str) {
        for label in labels.split('|') {
            self.choose(label);
        }
    }

    fn press(&mut self, keys: &str) {
        self.game.press(keys);
        self.look();
    }

    fn look(&mut self) {
        self.game.frames(3);
        self.game.settle();
        let world = self.game.app.world();
        let place = (self.game.screen(), **world.resource::<State<Dialog>>());
        self.seen.push(place);
        assert_eq!(world.resource::<UiScale>().0, 1.0);
        let window = Rect::from_corners(Vec2::ZERO, world.get::<Window>(self.game.window).unwrap().size());
        for &entity in &world.resource::<bevy::ui::UiStack>().uinodes {
            let rect = rect_of(world, entity);
            let is_small = |font: &TextFont| matches!(font.font_size, FontSize::Px(size) if size < 14.0);
            let fault = match world.get::<WidgetRole>(entity) {
                _ if rect.is_empty()
                    && world.get::<WidgetRole>(entity).is_none_or(|role| *role == WidgetRole::Passive) =>
                {
                    continue;
                }
                _ if world.get::<TextFont>(entity).is_some_and(is_small) => "is small text",
                Some(WidgetRole::Board) if rect.size().min_element() < 150.0 => "leaves the board no room",
                Some(WidgetRole::Button { .. } | WidgetRole::Field { .. } | WidgetRole::Slider { .. })
                    if rect.size().min_element() < 43.5 =>
                {
                    "is a small target"
                }
                Some(WidgetRole::Button { .. } | WidgetRole::Field { .. } | WidgetRole::Slider { .. })
                    if !can_be_seen(world, entity, window) =>
                {
                    "is out of reach"
                }
                _ if world.get::<Text>(entity).is_some() && !can_be_seen(world, entity, window) => {
                    "is cut off"
                }
                _ => continue,
            };
            let fault = format!("{place:?}: {:?} {fault}", words_in(world, entity));
            if !self.faults.contains(&fault) {
                self.faults.push(fault);
            }
        }
    }
}

fn tour(width: f32, height: f32) {
    let folder = TestFolder::with(BEND);
    let game = folder.run_on_phone(StartScreen::Title, width, height);
    let mut tour = Tour { game, faults: Vec::new(), seen: Vec::new() };
    tour.look();
    tour.visit(
        "Progress|Back|Daily|Menu|Calendar|Close|Menu|Title screen|Open a maze|Cancel|Settings|Export|Cancel",
    );
    tour.visit(
        "Settings|Change keys|Editor|Tiles|Done|Endless|Ice|Play|Menu|More|Recipe|Close|Menu|Title screen",
    );
    tour.visit("Search lab|This maze|Examples|Six keys|Search|End|Back");

    tour.game.paste("*P***\n*---*\n***Q*");
    tour.visit("*: another tile|the exit|Cancel");
    tour.game.drop_file(folder.path("level.ron"));
    tour.visit("Hint|Plan");
    tour.press("n Enter n Enter");
    if height > width {
        tour.visit("This plan, and");
    }
    tour.visit("Back|Restart");
    tour.game.walk("RLRRRDDLLL");
    tour.visit("Share|Cancel|History|Close|Review|Show the first mistake|Show the best route|Next mistake|Details|Back");
    tour.visit("Retry|Menu|More|Edit this level|Select|Report|More|Obvious route|Suggest");
    tour.game.wait_until("the suggestions", |game| !game.text().contains("Trying small changes"));
    tour.look();
    tour.visit("Close|Furnish|Cancel|Menu|Details|Done|Menu|Size|Done|Menu|Save As");
    tour.game.paste(folder.path("home/levels/mine.ron").to_str().unwrap());
    tour.press("Enter");
    tour.visit("Menu|Level select|My levels|New pack");
    tour.press("G i f t Enter");
    tour.visit("Add a saved level|level|Back|Gift|First steps|Back|Progress");

    assert!(tour.faults.is_empty(), "{}", tour.faults.join("\n"));
    use Dialog::*;
    for screen in [
        Screen::Title,
        Screen::Levels,
        Screen::Pack,
        Screen::Progress,
        Screen::Play,
        Screen::Plan,
        Screen::Review,
        Screen::Editor,
        Screen::Lab,
    ] {
        assert!(tour.seen.contains(&(screen, None)), "{screen:?}");
    }
    for dialog in [
        Question, Prompt, Controls, Settings, Recipe, Calendar, Pause, Won, History, EditorMenu, Details,
        Size, Suggest, Furnish, AddLevel, Packs, Examples, Legend,
    ] {
        assert!(tour.seen.iter().any(|&(_, seen)| seen == dialog), "{dialog:?}");
    }
}

#[test]
fn every_button_is_within_reach_on_a_small_upright_phone() {
    tour(360.0, 640.0);
}

#[test]
fn every_button_is_within_reach_on_a_phone_that_lies_sideways() {
    tour(844.0, 390.0);
}

#[test]
fn a_narrow_desktop_window_gets_the_same_layout_with_no_shortcuts_on_its_buttons() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.see("Undo|Z");
    game.resize(400.0, 700.0);
    game.see("Undo|Redo|Restart|Plan|Hint");
    assert_eq!(game.app.world().resource::<UiScale>().0, 1.0);
}
