//! Short, soft sounds, synthesised as they play. Without the feature `sound`, nobody listens for them.

use bevy::prelude::*;

#[derive(Event, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    Step,
    Bump,
    Key,
    Door,
    Arrow,
    Shutter,
    Coin,
    Toll,
    Switch,
    Slide,
    Undo,
    Win,
}

#[cfg(not(feature = "sound"))]
pub fn plugin(_: &mut App) {}

#[cfg(feature = "sound")]
pub use synthesis::plugin;

#[cfg(feature = "sound")]
mod synthesis {
    use std::{f32::consts::TAU, time::Duration};

    use bevy::{
        audio::{AddAudioSource, ChannelCount, SampleRate, Source, Volume},
        prelude::*,
    };

    use super::Sound;
    use crate::game::services::preferences::Preferences;

    const RATE: SampleRate = SampleRate::new(44_100).unwrap();

    pub fn plugin(app: &mut App) {
        app.add_audio_source::<Tune>().add_observer(play);
    }

    /// When it starts and how long it rings, in seconds; its first and last pitch; its loudness.
    struct Note(f32, f32, [f32; 2], f32);

    #[derive(Asset, TypePath, Clone)]
    struct Tune {
        notes: &'static [Note],
        sample: u32,
    }

    fn notes(sound: Sound) -> &'static [Note] {
        match sound {
            Sound::Step => &[Note(0.0, 0.05, [330.0, 260.0], 0.16)],
            Sound::Bump => &[Note(0.0, 0.11, [150.0, 95.0], 0.4)],
            Sound::Key => &[Note(0.0, 0.18, [880.0; 2], 0.22), Note(0.07, 0.3, [1318.5; 2], 0.2)],
            Sound::Door => &[Note(0.12, 0.2, [165.0, 247.0], 0.25), Note(0.3, 0.06, [420.0, 380.0], 0.14)],
            Sound::Arrow => &[Note(0.0, 0.04, [440.0, 520.0], 0.15), Note(0.05, 0.06, [587.0, 700.0], 0.15)],
            Sound::Shutter => &[
                Note(0.12, 0.04, [300.0, 270.0], 0.18),
                Note(0.18, 0.04, [250.0, 225.0], 0.2),
                Note(0.24, 0.04, [205.0, 185.0], 0.22),
                Note(0.32, 0.2, [120.0, 70.0], 0.42),
            ],
            Sound::Coin => &[Note(0.0, 0.06, [1568.0; 2], 0.14), Note(0.05, 0.28, [2093.0; 2], 0.13)],
            Sound::Toll => &[
                Note(0.0, 0.07, [2093.0; 2], 0.11),
                Note(0.08, 0.09, [1568.0; 2], 0.12),
                Note(0.18, 0.16, [392.0, 294.0], 0.22),
            ],
            Sound::Switch => {
                &[Note(0.0, 0.025, [950.0, 700.0], 0.24), Note(0.08, 0.09, [240.0, 330.0], 0.28)]
            }
            Sound::Slide => {
                &[Note(0.0, 0.26, [1250.0, 720.0], 0.08), Note(0.02, 0.26, [1290.0, 750.0], 0.07)]
            }
            Sound::Undo => &[Note(0.0, 0.08, [520.0, 350.0], 0.15)],
            Sound::Win => &[
                Note(0.0, 0.35, [523.3; 2], 0.2),
                Note(0.1, 0.35, [659.3; 2], 0.2),
                Note(0.2, 0.4, [784.0; 2], 0.2),
                Note(0.32, 0.7, [1046.5; 2], 0.22),
            ],
        }
    }

    impl Iterator for Tune {
        type Item = f32;

        fn next(&mut self) -> Option<f32> {
            let now = self.sample as f32 / RATE.get() as f32;
            self.sample += 1;
            let ringing = |&Note(start, length, [from, to], loudness): &Note| {
                let time = (now - start).clamp(0.0, length);
                let phase = TAU * time * (from + (to - from) * time / length / 2.0);
                // A few milliseconds of attack keep the start from clicking.
                let envelope = (time / 0.004).min(1.0) * (1.0 - time / length).powi(3);
                loudness * envelope * (phase.sin() + 0.2 * (2.0 * phase).sin())
            };
            let is_ringing = self.notes.iter().any(|&Note(start, length, ..)| now < start + length);
            is_ringing.then(|| self.notes.iter().map(ringing).sum())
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
            RATE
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

    /// A sound replaces the last of its kind. So a held key piles nothing up, and neither does a
    /// machine with no audio device, where no sound ever ends.
    fn play(
        sound: On<Sound>,
        preferences: Res<Preferences>,
        mut tunes: ResMut<Assets<Tune>>,
        mut last: Local<bevy::platform::collections::HashMap<Sound, Entity>>,
        mut commands: Commands,
    ) {
        if preferences.volume > 0 {
            let tune = tunes.add(Tune { notes: notes(*sound), sample: 0 });
            let volume = Volume::Linear(preferences.volume.min(100) as f32 / 100.0);
            let player = commands.spawn((AudioPlayer(tune), PlaybackSettings::ONCE.with_volume(volume))).id();
            if let Some(old) = last.insert(*sound, player) {
                commands.entity(old).despawn();
            }
        }
    }
}
