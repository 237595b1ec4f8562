//! The shape of `src/game`, read from its source.

use std::collections::{BTreeMap, BTreeSet};

use syn::{UseTree, visit::Visit};

use super::*;

/// From the bottom up.
const LAYERS: [&str; 6] = ["platform", "messages", "services", "stage", "screens", "app"];

struct Source {
    /// From `game` down.
    module: Vec<String>,
    text: String,
    /// Every path that it imports or writes out, with `super` and `self` resolved.
    paths: BTreeSet<Vec<String>>,
}

impl Source {
    fn add(&mut self, path: &[String]) {
        let ups = path.iter().take_while(|part| *part == "super").count();
        let mut whole = Vec::new();
        if ups > 0 {
            whole = vec!["crate".to_owned(), "game".to_owned()];
            whole.extend(self.module.iter().cloned());
            whole.truncate(whole.len() - ups);
        }
        whole.extend(path[ups..].iter().filter(|part| *part != "self").cloned());
        self.paths.insert(whole);
    }

    fn add_tree(&mut self, above: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [above, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            UseTree::Name(name) => self.add(&with(&name.ident)),
            UseTree::Rename(rename) => self.add(&with(&rename.ident)),
            UseTree::Glob(_) => self.add(above),
            UseTree::Group(group) => group.items.iter().for_each(|item| self.add_tree(above, item)),
        }
    }

    /// What it names in `game`, from there down.
    fn uses(&self) -> impl Iterator<Item = &[String]> {
        self.paths
            .iter()
            .filter(|path| path.len() > 2 && path[..2] == ["crate", "game"])
            .map(|path| &path[2..])
    }
}

impl Visit<'_> for Source {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add(&path.segments.iter().map(|part| part.ident.to_string()).collect::<Vec<_>>());
        syn::visit::visit_path(self, path);
    }

    /// `pub(in crate::game)` uses nothing, and neither does a file's module of tests count.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            self.module.push(item.ident.to_string());
            syn::visit::visit_item_mod(self, item);
            self.module.pop();
        }
    }
}

fn sources() -> Vec<Source> {
    let game = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("src/game");
    let files = LAYERS.iter().flat_map(|layer| walkdir::WalkDir::new(game.join(layer))).map(Result::unwrap);
    let read = |file: walkdir::DirEntry| {
        let name = file.path().strip_prefix(&game).unwrap().with_extension("");
        let module = name
            .iter()
            .map(|part| part.to_string_lossy().into_owned())
            .filter(|part| part != "mod")
            .collect();
        let text = fs::read_to_string(file.path()).unwrap();
        let syntax = syn::parse_file(&text).unwrap();
        let mut source = Source { module, text, paths: BTreeSet::new() };
        source.visit_file(&syntax);
        source
    };
    files.filter(|file| file.file_type().is_file()).map(read).collect()
}

#[test]
fn a_module_uses_only_the_layers_below_it_and_no_screen_names_another() {
    let height = |module: &[String]| LAYERS.iter().position(|layer| *layer == module[0]).unwrap();
    let mut crossings = 0;
    for source in sources() {
        for used in source.uses() {
            assert!(height(used) <= height(&source.module), "{:?} uses {used:?}", source.module);
            let is_between_screens =
                source.module.len() > 1 && source.module[0] == "screens" && used[0] == "screens";
            assert!(
                !is_between_screens || used.get(1) == source.module.get(1),
                "{:?} uses {used:?}",
                source.module
            );
            crossings += usize::from(used[0] != source.module[0]);
        }
    }
    assert!(crossings > 100, "the imports were not found");
}

#[test]
fn no_modules_import_each_other_in_a_ring() {
    let sources = sources();
    let mut uses: BTreeMap<&[String], BTreeSet<&[String]>> = BTreeMap::new();
    for source in sources.iter().filter(|source| source.module.len() > 1) {
        let own = &source.module[..2];
        uses.entry(own)
            .or_default()
            .extend(source.uses().filter_map(|used| used.get(..2)).filter(|used| *used != own));
    }
    // What uses nothing that is left can be in no ring.
    while let Some(free) = uses.iter().find(|(_, used)| used.iter().all(|used| !uses.contains_key(used))) {
        uses.remove(*free.0);
    }
    assert!(uses.is_empty(), "{:?}", uses.keys());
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
        "Disk",
    ];
    let is_exempt =
        |module: &[String]| module[0] == "platform" || module.get(1).is_some_and(|name| name == "harness");
    for source in sources().into_iter().filter(|source| !is_exempt(&source.module)) {
        for path in source.paths.iter().filter(|path| path.last().is_some_and(|name| name != "ExitCode")) {
            let is_forbidden =
                |part: &String| forbidden.contains(&part.as_str()) && (path.len() > 1 || part == "Time");
            assert!(!path.iter().any(is_forbidden), "{:?} names {path:?}", source.module);
        }
        assert!(!source.text.contains("target_os"), "{:?}", source.module);
    }
}

#[test]
fn screens_take_their_sizes_from_the_theme() {
    for source in sources().into_iter().filter(|source| source.module[0] == "screens") {
        for call in ["px(", ".width(", ".height(", ".square(", ".round(", "side_panel("] {
            let mut arguments = source.text.split(call).skip(1);
            let is_number = |rest: &str| rest.split(')').next().unwrap().parse::<f32>().is_ok();
            assert!(!arguments.any(is_number), "{:?} has a number in {call})", source.module);
        }
    }
}
