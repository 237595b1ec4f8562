//! Reads the files of `src`, without their tests: what each defines, and which paths it names.

use std::collections::{BTreeMap, BTreeSet};

use syn::{UseTree, visit::Visit};

use super::*;

/// The parts of a path such as `game::stage::Board`. A path within this crate begins below `crate`.
pub type ItemPath = Vec<String>;

#[derive(Default)]
pub struct SourceFile {
    pub module: ItemPath,
    pub text: String,
    /// The structs, enums, traits and type aliases that it defines.
    pub types: Vec<String>,
    /// The paths within this crate that it imports or writes out.
    pub own_paths: BTreeSet<ItemPath>,
    /// All other paths, as they are written.
    pub other_paths: BTreeSet<ItemPath>,
    /// The functions and constants that it defines.
    values: Vec<String>,
    submodules: Vec<String>,
    /// The names that it imports from this crate, each with its path. Other files may reach an item through them.
    imports: BTreeMap<String, ItemPath>,
    glob_imports: Vec<ItemPath>,
}

impl SourceFile {
    /// Notes a path as it is written. Returns where it leads, if that is within this crate.
    fn add_path(&mut self, written: &[String]) -> Option<ItemPath> {
        let ups = written.iter().take_while(|part| *part == "super").count();
        let rest = written[ups..].iter().filter(|part| !["crate", "self"].contains(&part.as_str()));
        let base = if written[0] == "crate" {
            &[]
        } else if ups > 0 || (written.len() > 1 && self.submodules.contains(&written[0])) {
            &self.module[..self.module.len() - ups]
        } else {
            self.other_paths.insert(written.to_vec());
            return None;
        };
        let path: ItemPath = base.iter().chain(rest).cloned().collect();
        self.own_paths.insert(path.clone());
        Some(path)
    }

    fn add_use(&mut self, above: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [above, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_use(&with(&path.ident), &path.tree),
            UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
                let path = self.add_path(&with(ident));
                self.imports.extend(path.map(|path| (ident.to_string(), path)));
            }
            UseTree::Glob(_) => {
                let path = self.add_path(&[above, &["self".into()]].concat());
                self.glob_imports.extend(path);
            }
            UseTree::Group(group) => group.items.iter().for_each(|item| self.add_use(above, item)),
        }
    }

    fn defines(&self, name: &String) -> bool {
        self.types.contains(name) || self.values.contains(name)
    }
}

impl Visit<'_> for SourceFile {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Mod(module) if module.ident == "tests" => return,
            syn::Item::Mod(module) => self.submodules.push(module.ident.to_string()),
            syn::Item::Use(import) => return self.add_use(&[], &import.tree),
            syn::Item::Struct(syn::ItemStruct { ident, .. })
            | syn::Item::Enum(syn::ItemEnum { ident, .. })
            | syn::Item::Trait(syn::ItemTrait { ident, .. })
            | syn::Item::Type(syn::ItemType { ident, .. }) => self.types.push(ident.to_string()),
            syn::Item::Fn(function) => self.values.push(function.sig.ident.to_string()),
            syn::Item::Const(constant) => self.values.push(constant.ident.to_string()),
            _ => {}
        }
        syn::visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 || !path.is_ident("self") {
            self.add_path(&path.segments.iter().map(|part| part.ident.to_string()).collect::<Vec<_>>());
        }
        syn::visit::visit_path(self, path);
    }

    /// `pub(in crate::game)` uses nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

pub struct SourceTree(BTreeMap<ItemPath, SourceFile>);

impl SourceTree {
    pub fn of_this_crate() -> Self {
        let src = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("src");
        let files = walkdir::WalkDir::new(&src).into_iter().map(Result::unwrap);
        Self::parse(files.filter(|file| file.file_type().is_file()).map(|file| {
            (file.path().strip_prefix(&src).unwrap().to_owned(), fs::read_to_string(file.path()).unwrap())
        }))
    }

    /// Takes each file's path below `src`, and its text.
    pub fn parse(files: impl IntoIterator<Item = (PathBuf, String)>) -> Self {
        let mut tree = BTreeMap::new();
        for (path, text) in files {
            let mut module: ItemPath =
                path.with_extension("").iter().map(|part| part.to_string_lossy().into()).collect();
            module.retain(|part| part != "mod" && part != "lib");
            if module.iter().all(|part| part != "tests") {
                let syntax = syn::parse_file(&text).unwrap();
                let mut file = SourceFile { module: module.clone(), text, ..SourceFile::default() };
                file.visit_file(&syntax);
                tree.insert(module, file);
            }
        }
        Self(tree)
    }

    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.0.values()
    }

    /// The module that defines the item at `path`. Re-exports are followed.
    pub fn home_of(&self, path: &[String]) -> &[String] {
        let file = (0..=path.len()).rev().find_map(|length| self.0.get(&path[..length])).unwrap();
        let Some(name) = path.get(file.module.len()) else { return &file.module };
        if let Some(imported) = file.imports.get(name).filter(|imported| !path.starts_with(imported)) {
            return self.home_of(imported);
        }
        let mut globbed = file.glob_imports.iter().filter_map(|module| self.0.get(module));
        &globbed.find(|other| other.defines(name)).unwrap_or(file).module
    }
}
