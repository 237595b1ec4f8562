//! Short, soft sounds, synthesised when they are needed.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::game::{
    platform::{HAS_SOUND, SAMPLE_RATE, play_samples},
    services::preferences::Preferences,
};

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

pub fn plugin(app: &mut App) {
    if HAS_SOUND {
        app.add_observer(play);
    }
}

/// When it starts and how long it rings, in seconds; its first and last pitch; its loudness.
struct SoundNote(f32, f32, [f32; 2], f32);

fn notes(sound: Sound) -> &'static [SoundNote] {
    match sound {
        Sound::Step => &[SoundNote(0.0, 0.05, [330.0, 260.0], 0.16)],
        Sound::Bump => &[SoundNote(0.0, 0.11, [150.0, 95.0], 0.4)],
        Sound::Key => &[SoundNote(0.0, 0.18, [880.0; 2], 0.22), SoundNote(0.07, 0.3, [1318.5; 2], 0.2)],
        Sound::Door => {
            &[SoundNote(0.12, 0.2, [165.0, 247.0], 0.25), SoundNote(0.3, 0.06, [420.0, 380.0], 0.14)]
        }
        Sound::Arrow => {
            &[SoundNote(0.0, 0.04, [440.0, 520.0], 0.15), SoundNote(0.05, 0.06, [587.0, 700.0], 0.15)]
        }
        Sound::Shutter => &[
            SoundNote(0.12, 0.04, [300.0, 270.0], 0.18),
            SoundNote(0.18, 0.04, [250.0, 225.0], 0.2),
            SoundNote(0.24, 0.04, [205.0, 185.0], 0.22),
            SoundNote(0.32, 0.2, [120.0, 70.0], 0.42),
        ],
        Sound::Coin => &[SoundNote(0.0, 0.06, [1568.0; 2], 0.14), SoundNote(0.05, 0.28, [2093.0; 2], 0.13)],
        Sound::Toll => &[
            SoundNote(0.0, 0.07, [2093.0; 2], 0.11),
            SoundNote(0.08, 0.09, [1568.0; 2], 0.12),
            SoundNote(0.18, 0.16, [392.0, 294.0], 0.22),
        ],
        Sound::Switch => {
            &[SoundNote(0.0, 0.025, [950.0, 700.0], 0.24), SoundNote(0.08, 0.09, [240.0, 330.0], 0.28)]
        }
        Sound::Slide => {
            &[SoundNote(0.0, 0.26, [1250.0, 720.0], 0.08), SoundNote(0.02, 0.26, [1290.0, 750.0], 0.07)]
        }
        Sound::Undo => &[SoundNote(0.0, 0.08, [520.0, 350.0], 0.15)],
        Sound::Win => &[
            SoundNote(0.0, 0.35, [523.3; 2], 0.2),
            SoundNote(0.1, 0.35, [659.3; 2], 0.2),
            SoundNote(0.2, 0.4, [784.0; 2], 0.2),
            SoundNote(0.32, 0.7, [1046.5; 2], 0.22),
        ],
    }
}

impl SoundNote {
    fn sample(&self, now: f32) -> f32 {
        let &Self(start, length, [from, to], loudness) = self;
        let time = (now - start).clamp(0.0, length);
        let phase = TAU * time * (from + (to - from) * time / length / 2.0);
        // A few milliseconds of attack keep the start from clicking.
        let envelope = (time / 0.004).min(1.0) * (1.0 - time / length).powi(3);
        loudness * envelope * (phase.sin() + 0.2 * (2.0 * phase).sin())
    }
}

/// A sound replaces the last of its kind, so a held key piles nothing up.
fn play(sound: On<Sound>, preferences: Res<Preferences>, mut commands: Commands) {
    if preferences.volume == 0 {
        return;
    }
    let notes = notes(*sound);
    let volume = preferences.volume.min(100) as f32 / 100.0;
    let times = (0..).map(|sample: u32| sample as f32 / SAMPLE_RATE as f32);
    let samples = times
        .take_while(|&now| notes.iter().any(|&SoundNote(start, length, ..)| now < start + length))
        .map(|now| volume * notes.iter().map(|note| note.sample(now)).sum::<f32>());
    play_samples(*sound as u8, samples.collect(), &mut commands);
}
