//! A level as a Bevy asset. The campaign is embedded, and comes in through the loader.

use std::path::{Path, PathBuf};

use bevy::{
    asset::{
        AssetLoader, AssetPath, LoadContext,
        io::{Reader, embedded::EmbeddedAssetRegistry},
    },
    prelude::*,
};

use super::{Entry, Library, Shelf, ShelfKind};
use crate::{
    level::{Legend, Level, Source, bundled_packs},
    profile::LevelId,
};

pub fn plugin(app: &mut App) {
    app.init_asset::<LevelAsset>().register_asset_loader(LevelLoader);
    let (registry, server) =
        (app.world().resource::<EmbeddedAssetRegistry>(), app.world().resource::<AssetServer>());
    let shelves = bundled_packs().into_iter().map(|(name, files)| {
        let entries = files.into_iter().map(|file| {
            let path = Path::new("levels").join(file.path());
            registry.insert_asset(PathBuf::new(), &path, file.contents());
            Entry { level: server.load(AssetPath::from(path).with_source("embedded")), file: None }
        });
        Shelf { name, kind: ShelfKind::Campaign, entries: entries.collect(), errors: Vec::new() }
    });
    let library = Library { shelves: shelves.collect() };
    app.insert_resource(library);
}

/// A wrapper, so that the library's public `Level` does not depend on Bevy.
#[derive(Asset, TypePath, Clone, Deref)]
pub struct LevelAsset {
    #[deref]
    pub level: Level,
    pub id: LevelId,
}

impl LevelAsset {
    pub fn new(level: Level) -> Self {
        Self { id: LevelId::of(&level.maze), level }
    }
}

#[derive(TypePath)]
struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(LevelAsset::new(
            Source::new(&context.path().to_string(), &bytes)?.level(&Legend::default())?.content,
        ))
    }

    fn extensions(&self) -> &[&str] {
        &["ron"]
    }
}
