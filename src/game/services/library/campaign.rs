//! Loads the campaign's RON files, which are embedded in the program, through Bevy's asset server.

use bevy::{
    asset::{
        AssetLoader, AssetPath, LoadContext,
        io::{Reader, embedded::EmbeddedAssetRegistry},
    },
    prelude::*,
};

use super::{Library, PackListing};
use crate::{
    game::messages::{LevelAsset, PlayableLevel},
    level::{Legend, SourceText, bundled_packs},
    store::PackId,
};

pub fn plugin(app: &mut App) {
    app.init_asset::<LevelAsset>().register_asset_loader(LevelLoader);
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    let server = app.world().resource::<AssetServer>();
    let mut packs = Vec::new();
    for (index, (name, files)) in bundled_packs().into_iter().enumerate() {
        let entries = files.into_iter().map(|file| {
            registry.insert_asset(default(), file.path(), file.contents());
            PlayableLevel {
                handle: server.load(AssetPath::from(file.path()).with_source("embedded")),
                file: None,
            }
        });
        let entries = entries.collect();
        packs.push(PackListing {
            id: PackId::Campaign(index),
            name,
            author: String::new(),
            entries,
            errors: Vec::new(),
            stamps: None,
        });
    }
    app.insert_resource(Library { packs });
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
            SourceText::new(&context.path().to_string(), &bytes)?.level(&Legend::default())?.content,
        ))
    }

    fn extensions(&self) -> &[&str] {
        &["ron"]
    }
}
