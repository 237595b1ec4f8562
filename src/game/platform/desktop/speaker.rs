//! Playing samples through Bevy's audio.

use std::time::Duration;

use bevy::{
    audio::{AddAudioSource, ChannelCount, SampleRate, Source},
    platform::collections::HashMap,
    prelude::*,
};

use crate::game::platform::SAMPLE_RATE;

pub fn plugin(app: &mut App) {
    app.add_audio_source::<Tune>();
}

#[derive(Asset, TypePath, Clone)]
struct Tune(std::vec::IntoIter<f32>);

impl Iterator for Tune {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.0.next()
    }
}

impl Source for Tune {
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

impl Decodable for Tune {
    type Decoder = Self;

    fn decoder(&self) -> Self {
        self.clone()
    }
}

/// They replace the last of the same `voice`. So nothing piles up on a machine with no audio device, where no sound
/// ever ends.
pub fn play_samples(voice: u8, samples: Vec<f32>, commands: &mut Commands) {
    commands.run_system_cached_with(play, (voice, Tune(samples.into_iter())));
}

fn play(
    In((voice, tune)): In<(u8, Tune)>,
    mut tunes: ResMut<Assets<Tune>>,
    mut last: Local<HashMap<u8, Entity>>,
    mut commands: Commands,
) {
    let player = commands.spawn((AudioPlayer(tunes.add(tune)), PlaybackSettings::ONCE)).id();
    if let Some(old) = last.insert(voice, player) {
        commands.entity(old).despawn();
    }
}
