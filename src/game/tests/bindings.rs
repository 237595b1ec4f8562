//! The table of controls, against what players have stored and what the manual says.

use std::path::Path;

use super::*;
use crate::game::{
    messages::KeyContext,
    stage::keymap::{Binding, Bindings, pad_name},
};

fn with_bindings(check: impl FnOnce(&[Binding], &World)) {
    let game =
        Headless::on(Platform::over(std::sync::Arc::new(crate::store::MemoryStorage::default())), default());
    check(&game.app.world().resource::<Bindings>().all, game.app.world());
}

#[test]
fn no_two_controls_share_a_name_or_a_key_in_one_context() {
    with_bindings(|bindings, _| {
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

#[test]
fn every_control_is_handled_and_one_that_is_not_would_be_noticed() {
    #[derive(Event, Clone, PartialEq)]
    struct Unheard;
    with_bindings(|bindings, world| {
        for binding in bindings {
            assert!((binding.action.is_handled)(world), "{}", binding.id);
        }
        assert!(!(crate::game::messages::send(Unheard).guarded().is_handled)(world));
    });
}

#[test]
fn every_name_that_a_key_was_stored_under_still_has_its_control() {
    with_bindings(|bindings, _| {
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
    with_bindings(|bindings, _| {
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
