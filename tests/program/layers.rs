//! The shape of `src`, read from its source: the game's layers, no import rings, and one meaning for each name.

use std::collections::{BTreeMap, BTreeSet};

use super::source_tree::{SourceFile, SourceTree};

/// The folders of `src/game`, from the bottom up.
const LAYERS: [&str; 6] = ["platform", "messages", "services", "stage", "screens", "app"];

/// The files of the game's layers, each with its module from `game` down.
fn game_files(tree: &SourceTree) -> impl Iterator<Item = (&[String], &SourceFile)> {
    tree.files()
        .filter(|file| file.module.len() > 1 && file.module[0] == "game")
        .map(|file| (&file.module[1..], file))
}

#[test]
fn a_module_uses_only_the_layers_below_it_and_no_screen_names_another() {
    let height = |module: &[String]| LAYERS.iter().position(|layer| *layer == module[0]).unwrap();
    let mut crossings = 0;
    for (module, file) in game_files(&SourceTree::of_this_crate()) {
        for used in
            file.own_paths.iter().filter(|path| path.len() > 1 && path[0] == "game").map(|path| &path[1..])
        {
            assert!(height(used) <= height(module), "{module:?} uses {used:?}");
            let is_between_screens = module.len() > 1 && module[0] == "screens" && used[0] == "screens";
            assert!(!is_between_screens || used.get(1) == module.get(1), "{module:?} uses {used:?}");
            crossings += usize::from(used[0] != module[0]);
        }
    }
    assert!(crossings > 100, "the imports were not found");
}

/// The files and folders that are part of an import ring with their siblings, or that lead into such a ring.
fn modules_in_rings(tree: &SourceTree) -> Vec<String> {
    let mut uses: BTreeMap<&[String], BTreeSet<&[String]>> = BTreeMap::new();
    for file in tree.files() {
        for home in file.own_paths.iter().map(|path| tree.home_of(path)) {
            // Where the two paths part, they name siblings. They don't part if one module is inside the other.
            if let Some(fork) = file.module.iter().zip(home).position(|(own, other)| own != other) {
                uses.entry(&file.module[..=fork]).or_default().insert(&home[..=fork]);
            }
        }
    }
    // A module that uses none of the remaining modules is in no ring.
    while let Some((&free, _)) =
        uses.iter().find(|(_, used)| used.iter().all(|used| !uses.contains_key(used)))
    {
        uses.remove(free);
    }
    uses.keys().map(|module| module.join("::")).collect()
}

#[test]
fn no_sibling_files_or_folders_import_each_other_in_a_ring() {
    assert_eq!(modules_in_rings(&SourceTree::of_this_crate()), [""; 0]);
}

#[test]
fn a_ring_is_found_behind_re_exports() {
    let files = [
        ("lib.rs", "mod top;"),
        ("top/mod.rs", "mod a; mod b; mod c; pub use a::A; pub use b::*;"),
        ("top/a.rs", "use super::B; pub struct A;"),
        ("top/b.rs", "pub struct B(crate::top::A);"),
        ("top/c.rs", "pub struct C;"),
    ];
    let tree = SourceTree::parse(files.map(|(path, text)| (path.into(), text.into())));
    assert_eq!(modules_in_rings(&tree), ["top::a", "top::b"]);
}

/// The browser's types are left out, since they stand in for the desktop's types of the same names.
#[test]
fn no_two_types_have_the_same_name() {
    let tree = SourceTree::of_this_crate();
    let mut homes = BTreeMap::new();
    for file in tree.files().filter(|file| file.module.iter().all(|part| part != "browser")) {
        for name in &file.types {
            assert_eq!(homes.insert(name, &file.module), None, "{:?} has a {name} too", file.module);
        }
    }
    assert!(homes.len() > 300, "the types were not found");
}

#[test]
fn only_the_platform_names_threads_files_the_environment_or_the_system_clock() {
    let forbidden = [
        "thread",
        "fs",
        "path",
        "env",
        "process",
        "Instant",
        "SystemTime",
        "Time",
        "notify",
        "rfd",
        "jiff",
        "DiskStorage",
    ];
    let is_exempt =
        |module: &[String]| module[0] == "platform" || module.get(1).is_some_and(|name| name == "harness");
    for (module, file) in game_files(&SourceTree::of_this_crate()).filter(|(module, _)| !is_exempt(module)) {
        let paths = file.own_paths.iter().chain(&file.other_paths);
        for path in paths.filter(|path| path.last().is_some_and(|name| name != "ExitCode")) {
            let is_forbidden =
                |part: &String| forbidden.contains(&part.as_str()) && (path.len() > 1 || part == "Time");
            assert!(!path.iter().any(is_forbidden), "{module:?} names {path:?}");
        }
        assert!(!file.text.contains("target_os"), "{module:?}");
    }
}

#[test]
fn the_store_is_reached_only_through_its_queue() {
    let tree = SourceTree::of_this_crate();
    let callers = game_files(&tree)
        .filter(|(module, file)| module[0] != "platform" && file.text.contains("run_store_task"));
    assert_eq!(callers.map(|(module, _)| module.join("::")).collect::<Vec<_>>(), ["services::store_queue"]);
}

#[test]
fn screens_take_their_sizes_from_the_theme() {
    for (module, file) in
        game_files(&SourceTree::of_this_crate()).filter(|(module, _)| module[0] == "screens")
    {
        for call in ["px(", ".width(", ".height(", ".square(", ".round(", "side_panel("] {
            let mut arguments = file.text.split(call).skip(1);
            let is_number = |rest: &str| rest.split(')').next().unwrap().parse::<f32>().is_ok();
            assert!(!arguments.any(is_number), "{module:?} has a number in {call})");
        }
    }
}
