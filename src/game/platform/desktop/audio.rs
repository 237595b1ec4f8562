//! Playing samples through Bevy's audio.

use std::time::Duration;

use bevy::{
    audio::{AddAudioSource, ChannelCount, SampleRate, Source},
    platform::collections::HashMap,
    prelude::*,
};

use crate::game::platform::SAMPLE_RATE;

pub fn plugin(app: &mut App) {
    app.add_audio_source::<Samples>();
}

#[derive(Asset, TypePath, Clone)]
struct Samples(std::vec::IntoIter<f32>);

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.0.next()
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

impl Decodable for Samples {
    type Decoder = Self;

    fn decoder(&self) -> Self {
        self.clone()
    }
}

/// Plays a sound in place of the last sound with the same `voice`. So no entities pile up on a machine without an
/// audio device, where a sound never ends.
pub fn play_samples(voice: u8, samples: Vec<f32>, commands: &mut Commands) {
    commands.run_system_cached_with(play, (voice, Samples(samples.into_iter())));
}

fn play(
    In((voice, samples)): In<(u8, Samples)>,
    mut assets: ResMut<Assets<Samples>>,
    mut last: Local<HashMap<u8, Entity>>,
    mut commands: Commands,
) {
    let player = commands.spawn((AudioPlayer(assets.add(samples)), PlaybackSettings::ONCE)).id();
    if let Some(old) = last.insert(voice, player) {
        commands.entity(old).despawn();
    }
}
