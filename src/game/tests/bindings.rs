//! The table of controls, against what players have stored and what the manual says.

use std::path::Path;

use super::*;
use crate::game::{
    messages::KeyContext,
    stage::keymap::{Binding, Bindings, pad_name},
};

fn with_bindings(check: impl FnOnce(&[Binding])) {
    let game = Headless::with_platform(
        Platform::over(std::sync::Arc::new(crate::store::MemoryStorage::default())),
        default(),
    );
    check(&game.app.world().resource::<Bindings>().all);
}

#[test]
fn no_two_controls_share_a_name_or_a_key_in_one_context() {
    with_bindings(|bindings| {
        for (index, binding) in bindings.iter().enumerate() {
            for other in &bindings[..index] {
                let clash = binding.keys.iter().any(|key| other.keys.contains(key))
                    || (binding.pad.is_some() && binding.pad == other.pad);
                let clash = clash && binding.context == other.context;
                assert!(binding.id != other.id && !clash, "{} and {}", binding.id, other.id);
            }
        }
    });
}

/// In tests, an action panics if its system lacks a resource, or if nothing observes its event.
#[test]
fn every_control_can_run_on_its_screen() {
    let mut untried = Vec::new();
    with_bindings(|bindings| untried.extend(bindings.iter().map(|binding| binding.id.clone())));
    for (command, keys, extra_context) in [
        ("", "", Some(KeyContext::Pack)),
        ("play", "", Some(KeyContext::Won)),
        ("play", "t", None),
        ("play", "Right v", None),
        ("edit", "", None),
        ("lab", "", None),
    ] {
        let folder = TestFolder::with(BEND);
        let mut game = folder.run(command);
        game.press(keys);
        let mut bindings = game.app.world().resource::<Bindings>().all.clone();
        let contexts = KeyContext::of(game.screen());
        bindings
            .retain(|binding| contexts.contains(&binding.context) || Some(binding.context) == extra_context);
        // No frame runs in between, so the screen stays the same.
        for binding in bindings {
            untried.retain(|id| *id != binding.id);
            binding.action.apply(game.app.world_mut());
        }
    }
    assert_eq!(untried, [""; 0]);
}

#[test]
#[should_panic = "nothing observes"]
fn an_action_whose_event_nothing_observes_is_noticed() {
    #[derive(Event, Clone, PartialEq)]
    struct Unheard;
    crate::game::messages::send(Unheard).assert_is_observed(&World::new());
}

#[test]
fn every_name_that_a_key_was_stored_under_still_has_its_control() {
    with_bindings(|bindings| {
        let ids = [
            include_str!("../../../tests/fixtures/v1/binding-ids.txt"),
            include_str!("../../../tests/fixtures/v2/binding-ids.txt"),
        ];
        for id in ids.concat().lines() {
            assert!(bindings.iter().any(|binding| binding.id == id), "{id}");
        }
    });
}

/// `KEYMAZE_REWRITE=1` writes the tables again.
#[test]
fn the_manuals_tables_are_the_bindings() {
    use KeyContext::*;
    let sections: [(&str, &[KeyContext]); 8] = [
        ("Play", &[Play]),
        ("After a win", &[Won]),
        ("Plan", &[Plan]),
        ("Review", &[Review]),
        ("Editor", &[Editor]),
        ("Lab", &[Lab]),
        ("On any board", &[Board]),
        ("Menus", &[Levels, Pack, Menu, Anywhere]),
    ];
    with_bindings(|bindings| {
        let mut tables = String::new();
        for (title, contexts) in sections {
            tables += &format!("\n## {title}\n\n| action | keys | gamepad |\n|---|---|---|\n");
            for binding in
                contexts.iter().flat_map(|&context| bindings.iter().filter(move |own| own.context == context))
            {
                let keys = binding.keys.iter().map(|key| format!("`{key}`")).collect::<Vec<_>>().join(" ");
                tables += &format!("| {} | {keys} | {} |\n", binding.label, binding.pad.map_or("", pad_name));
            }
        }
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/controls.md");
        let page = fs::read_to_string(&path).unwrap();
        let (introduction, written) = page.split_at(page.find("\n## ").unwrap());
        if std::env::var_os("KEYMAZE_REWRITE").is_some() {
            return fs::write(&path, format!("{introduction}{tables}")).unwrap();
        }
        assert_eq!(written, tables);
    });
}
