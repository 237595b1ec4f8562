//! The colours of the interface, the board, the keys and the marks.

use std::fmt;

use crate::maze::Key;

/// A colour as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u32);

impl Rgb {
    pub const INK: Self = Self(0x1b2033);
    pub const WHITE: Self = Self(0xffffff);

    pub const fn bytes(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// The contrast ratio as WCAG defines it, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let luminance = |colour: Self| {
            let [red, green, blue] = colour.bytes().map(|byte| match f32::from(byte) / 255.0 {
                dark @ ..=0.04045 => dark / 12.92,
                light => ((light + 0.055) / 1.055).powf(2.4),
            });
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        };
        let ratio = luminance(self) / luminance(other);
        ratio.max(1.0 / ratio)
    }

    /// The text colour, dark or white, that reads best on this colour.
    pub fn ink(self) -> Self {
        if self.contrast(Self::INK) >= self.contrast(Self::WHITE) { Self::INK } else { Self::WHITE }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// The first seven colours follow Okabe and Ito's palette, which colour-blind players can tell apart.
pub fn key_colour(key: Key) -> Rgb {
    const COLOURS: [u32; Key::COUNT] = [
        0xe69f00, 0x56b4e9, 0x00a87b, 0xf0e442, 0xcc79a7, 0x0072b2, 0xe8701a, 0xb39ddb, 0x9ccc65, 0xf48fb1,
        0x4dd0c4, 0x8d5a3b, 0xffcc99, 0x7a4fc9, 0xc9d6df, 0xb3263e, 0x33691e, 0xd4b483, 0x82a0ff, 0xff8a80,
        0xb2f0d0, 0xa3278f, 0xb5b82e, 0x1d6b75, 0xf3c6f1, 0x5c6470,
    ];
    Rgb(COLOURS[key.index()])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    /// The window's background.
    pub ground: Rgb,
    pub panel: Rgb,
    /// Buttons and other things that sit on a panel.
    pub raised: Rgb,
    pub hover: Rgb,
    pub line: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    pub accent: Rgb,
    pub good: Rgb,
    pub bad: Rgb,
    pub wall: Rgb,
    /// The side of a wall that faces the viewer.
    pub wall_face: Rgb,
    pub floor: Rgb,
    pub grid: Rgb,
}

impl Palette {
    pub const CALM: Self = Self {
        ground: Rgb(0x121622),
        panel: Rgb(0x1c2233),
        raised: Rgb(0x2a324a),
        hover: Rgb(0x38425f),
        line: Rgb(0x343d59),
        text: Rgb(0xf1f2f6),
        muted: Rgb(0xadb5cc),
        accent: Rgb(0xffc857),
        good: Rgb(0x6fdca0),
        bad: Rgb(0xff9a9e),
        wall: Rgb(0x4a5780),
        wall_face: Rgb(0x323b5c),
        floor: Rgb(0xefe9dc),
        grid: Rgb(0xdfd7c5),
    };

    pub const HIGH_CONTRAST: Self = Self {
        ground: Rgb(0x000000),
        panel: Rgb(0x0b0b0f),
        raised: Rgb(0x1c1c24),
        hover: Rgb(0x363646),
        line: Rgb(0xd0d0d8),
        text: Rgb(0xffffff),
        muted: Rgb(0xe6e6ee),
        accent: Rgb(0xffe433),
        good: Rgb(0x7dffb4),
        bad: Rgb(0xffb0b0),
        wall: Rgb(0x23263a),
        wall_face: Rgb(0x05060c),
        floor: Rgb(0xffffff),
        grid: Rgb(0x9a9aa5),
    };

    /// The wall, its face, the floor and its grid for each pack of the campaign after the first.
    const PACKS: [[u32; 4]; 15] = [
        [0x3f6475, 0x2a4653, 0xecebe0, 0xdad8c8], // harbour
        [0x426848, 0x2c4932, 0xeeecd9, 0xdcdac0], // hedge
        [0x6d4c78, 0x4c3355, 0xf1e9e6, 0xe1d5d3], // plum
        [0x7a5a36, 0x563e23, 0xf3ecd9, 0xe4d9be], // brass
        [0x84494a, 0x5d3133, 0xf3e9df, 0xe4d5c7], // brick
        [0x35608f, 0x234367, 0xf2efe8, 0xe0dcd2], // fjord
        [0x5c5f68, 0x3f424a, 0xeeeae2, 0xdcd7cc], // granite
        [0x55663a, 0x3a4726, 0xefecda, 0xdddac1], // moss
        [0x2f6685, 0x1e475f, 0xf1efe9, 0xdfdcd3], // glacier
        [0x824564, 0x5c2e46, 0xf3e9e4, 0xe3d5d0], // wine
        [0x85552e, 0x5e3a1d, 0xf4ecdc, 0xe5d9c2], // copper
        [0x564c94, 0x3b336b, 0xf0eae4, 0xdfd6d0], // dusk
        [0x6b5d55, 0x4b403a, 0xf1ebe1, 0xe0d7c9], // clay
        [0x626238, 0x444425, 0xf0ecdc, 0xdfdac3], // olive
        [0x2c6a66, 0x1c4a48, 0xeeebde, 0xdcd8c6], // verdigris
    ];

    /// The calm palette, with the walls and floor of a pack of the campaign, counted from 0.
    pub fn of_pack(pack: usize) -> Self {
        let Some(colours) = pack.checked_sub(1).and_then(|index| Self::PACKS.get(index)) else {
            return Self::CALM;
        };
        let [wall, wall_face, floor, grid] = colours.map(Rgb);
        Self { wall, wall_face, floor, grid, ..Self::CALM }
    }

    /// An optimal route. It and the colours below mark the light floor, and are the same in every palette.
    pub const OPTIMAL: Rgb = Rgb(0x0e7f48);
    pub const BETTER: Rgb = Rgb(0x3ecf8e);
    pub const OWN: Rgb = Rgb(0x2f62d9);
    pub const FAULT: Rgb = Rgb(0xc62f3e);
    pub const TEMPTING: Rgb = Rgb(0xb0560a);
    pub const CURSOR: Rgb = Rgb(0x2e9bff);
    /// The ways to the cells that a player's plan picked before its last.
    pub const EARLIER: Rgb = Rgb(0x8fa9e6);
    pub const MIRROR: Rgb = Rgb(0xb57bff);
    pub const TWIST: Rgb = Rgb(0xa832c8);
    pub const UNUSED: Rgb = Rgb(0xe3bfae);
    /// The states of a search that the lab shows: current, waiting and done.
    pub const TAKEN: Rgb = Rgb(0xff8f5a);
    pub const QUEUED: Rgb = Rgb(0xffdf6b);
    pub const FINISHED: Rgb = Rgb(0xb4cff2);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pack_has_its_own_walls_and_what_lies_on_its_floor_stands_out() {
        let palettes: Vec<Palette> = (0..crate::level::bundled_packs().len()).map(Palette::of_pack).collect();
        for (pack, palette) in palettes.iter().enumerate() {
            assert!(palettes[..pack].iter().all(|other| other.wall != palette.wall), "pack {pack}");
            assert!(palette.wall.contrast(palette.floor) >= 4.5, "pack {pack}");
            for mark in [Palette::OPTIMAL, Palette::OWN, Palette::FAULT, Palette::TEMPTING, Rgb::INK] {
                assert!(mark.contrast(palette.floor) >= 4.0, "{mark} in pack {pack}");
            }
        }
    }

    #[test]
    fn all_text_has_a_contrast_of_at_least_four_and_a_half() {
        let mut pairs: Vec<(Rgb, Rgb)> =
            Key::all().map(key_colour).map(|colour| (colour.ink(), colour)).collect();
        for p in [Palette::CALM, Palette::HIGH_CONTRAST] {
            for ground in [p.ground, p.panel, p.raised, p.hover] {
                pairs.extend([p.text, p.muted, p.accent, p.good, p.bad].map(|text| (text, ground)));
            }
            pairs.push((Rgb::INK, p.accent));
        }
        pairs.extend(
            [Palette::OPTIMAL, Palette::OWN, Palette::FAULT, Palette::TEMPTING]
                .map(|badge| (Rgb::WHITE, badge)),
        );
        for (text, ground) in pairs {
            assert!(text.contrast(ground) >= 4.5, "{text} on {ground}");
        }
    }
}
