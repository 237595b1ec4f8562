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
        app.add_observer(play_sound);
    }
}

struct SoundNote {
    /// In seconds, as is `length`.
    start: f32,
    length: f32,
    /// The first and the last frequency, in hertz.
    pitch: [f32; 2],
    loudness: f32,
}

fn notes(sound: Sound) -> Vec<SoundNote> {
    let note = |start, length, pitch, loudness| SoundNote { start, length, pitch, loudness };
    match sound {
        Sound::Step => vec![note(0.0, 0.05, [330.0, 260.0], 0.16)],
        Sound::Bump => vec![note(0.0, 0.11, [150.0, 95.0], 0.4)],
        Sound::Key => vec![note(0.0, 0.18, [880.0; 2], 0.22), note(0.07, 0.3, [1318.5; 2], 0.2)],
        Sound::Door => vec![note(0.12, 0.2, [165.0, 247.0], 0.25), note(0.3, 0.06, [420.0, 380.0], 0.14)],
        Sound::Arrow => vec![note(0.0, 0.04, [440.0, 520.0], 0.15), note(0.05, 0.06, [587.0, 700.0], 0.15)],
        Sound::Shutter => vec![
            note(0.12, 0.04, [300.0, 270.0], 0.18),
            note(0.18, 0.04, [250.0, 225.0], 0.2),
            note(0.24, 0.04, [205.0, 185.0], 0.22),
            note(0.32, 0.2, [120.0, 70.0], 0.42),
        ],
        Sound::Coin => vec![note(0.0, 0.06, [1568.0; 2], 0.14), note(0.05, 0.28, [2093.0; 2], 0.13)],
        Sound::Toll => vec![
            note(0.0, 0.07, [2093.0; 2], 0.11),
            note(0.08, 0.09, [1568.0; 2], 0.12),
            note(0.18, 0.16, [392.0, 294.0], 0.22),
        ],
        Sound::Switch => vec![note(0.0, 0.025, [950.0, 700.0], 0.24), note(0.08, 0.09, [240.0, 330.0], 0.28)],
        Sound::Slide => vec![note(0.0, 0.26, [1250.0, 720.0], 0.08), note(0.02, 0.26, [1290.0, 750.0], 0.07)],
        Sound::Undo => vec![note(0.0, 0.08, [520.0, 350.0], 0.15)],
        Sound::Win => vec![
            note(0.0, 0.35, [523.3; 2], 0.2),
            note(0.1, 0.35, [659.3; 2], 0.2),
            note(0.2, 0.4, [784.0; 2], 0.2),
            note(0.32, 0.7, [1046.5; 2], 0.22),
        ],
    }
}

impl SoundNote {
    fn sample(&self, now: f32) -> f32 {
        let &Self { start, length, pitch: [from, to], loudness } = self;
        let time = (now - start).clamp(0.0, length);
        let phase = TAU * time * (from + (to - from) * time / length / 2.0);
        // A few milliseconds of attack keep the start from clicking.
        let envelope = (time / 0.004).min(1.0) * (1.0 - time / length).powi(3);
        loudness * envelope * (phase.sin() + 0.2 * (2.0 * phase).sin())
    }
}

/// A sound cuts off the previous sound of its kind, so sounds don't pile up while a key is held.
fn play_sound(sound: On<Sound>, preferences: Res<Preferences>, mut commands: Commands) {
    if preferences.volume == 0 {
        return;
    }
    let notes = notes(*sound);
    let volume = preferences.volume.min(100) as f32 / 100.0;
    let times = (0..).map(|sample: u32| sample as f32 / SAMPLE_RATE as f32);
    let samples = times
        .take_while(|&now| notes.iter().any(|note| now < note.start + note.length))
        .map(|now| volume * notes.iter().map(|note| note.sample(now)).sum::<f32>());
    play_samples(*sound as u8, samples.collect(), &mut commands);
}
