//! A level or a pack as a line of text, for the fragment of an address.
//!
//! A code is `km`, the format's version, a hyphen, and then JSON, compressed with zlib and written in URL-safe
//! Base64. zlib's checksum tells a code that was cut short or changed.

use std::io::{self, Read};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{
    Compression,
    read::{ZlibDecoder, ZlibEncoder},
};
use serde::{Deserialize, Serialize};

use super::{Level, LevelDetails, Pack, RawLevel, error::ParseFault, files, ron_syntax};
use crate::maze::{Goal, Grid, MAX_SIDE, Route};

const VERSION: u64 = 1;

/// The variable that holds the address of a hosted page, for links that are made away from it.
pub const BASE_VARIABLE: &str = "KEYMAZE_LINK_BASE";

#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    Level(Level, LinkScore),
    Pack(Pack),
}

/// What the sender of a level tells of their own attempt.
#[derive(Clone, Debug, PartialEq)]
pub enum LinkScore {
    Untold,
    /// A challenge.
    Moves(usize),
    /// For a review.
    Route(Route),
}

/// Links that have been sent depend on these names and on the order of the fields.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Packed {
    Level(PackedLevel),
    Moves(PackedLevel, u32),
    Route(PackedLevel, String),
    /// Its name, its author and its levels.
    Pack(String, String, Vec<PackedLevel>),
}

/// The name, author, note, goal and rows, with `/` between the rows. Names of fields would lengthen every link.
#[derive(Serialize, Deserialize)]
struct PackedLevel(String, String, String, Option<Goal>, String);

impl Link {
    /// With no `base`, it is the code alone.
    pub fn address(&self, base: Option<&str>) -> io::Result<String> {
        let page = base.and_then(|base| base.trim().split('#').next()).filter(|page| !page.is_empty());
        let code = self.code()?;
        Ok(page.map(|page| format!("{page}#{code}")).unwrap_or(code))
    }

    fn code(&self) -> io::Result<String> {
        let packed = match self {
            Self::Level(level, LinkScore::Untold) => Packed::Level(PackedLevel::of(level)?),
            Self::Level(level, LinkScore::Moves(moves)) => {
                Packed::Moves(PackedLevel::of(level)?, u32::try_from(*moves).map_err(io::Error::other)?)
            }
            Self::Level(level, LinkScore::Route(route)) => {
                Packed::Route(PackedLevel::of(level)?, route.to_string())
            }
            Self::Pack(pack) => {
                pack.checked_ron(&[])?;
                let levels = pack.levels.iter().map(PackedLevel::of).collect::<io::Result<_>>()?;
                Packed::Pack(pack.name.clone(), pack.author.clone(), levels)
            }
        };
        let json = serde_json::to_vec(&packed)?;
        files::check_size(json.len())?;
        let mut compressed = Vec::new();
        ZlibEncoder::new(json.as_slice(), Compression::best()).read_to_end(&mut compressed)?;
        Ok(format!("km{VERSION}-{}", BASE64_URL_SAFE_NO_PAD.encode(compressed)))
    }

    /// Whether `text` is meant to be a link, whole or not.
    pub fn is_meant(text: &str) -> bool {
        let text = text.trim();
        let is_address = ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme));
        !text.contains('\n') && !ron_syntax::starts(text) && (is_address || code_in(text).is_some())
    }

    pub(super) fn read(text: &str) -> Result<Self, ParseFault> {
        let (version, digits) = code_in(text.trim()).ok_or(ParseFault::new(
            "this link holds no level: the part after its # is missing or cut short, and keymaze fetches nothing",
        ))?;
        if version > VERSION {
            let message = format!(
                "this link is from a newer keymaze: it has version {version}, and this one reads {VERSION}"
            );
            return Err(ParseFault { is_newer: true, ..ParseFault::new(message) });
        }
        let cut_short =
            || ParseFault::new("this link is cut short or damaged; ask for it again, and copy all of it");
        let compressed = BASE64_URL_SAFE_NO_PAD.decode(digits).map_err(|_| cut_short())?;
        let json =
            files::read_bounded(ZlibDecoder::new(compressed.as_slice())).map_err(|error| {
                match error.kind() {
                    io::ErrorKind::FileTooLarge => {
                        ParseFault::new("this link unpacks to more than the limit of 16 MiB")
                    }
                    _ => cut_short(),
                }
            })?;
        serde_json::from_slice::<Packed>(&json).map_err(|_| cut_short())?.unpack()
    }
}

/// The version and the digits of the code at the start of `text`, or after a `#` in it. Whatever a sentence puts
/// after a link is left out.
fn code_in(text: &str) -> Option<(u64, &str)> {
    text.split('#').find_map(|part| {
        let (version, rest) = part.strip_prefix("km")?.split_once('-')?;
        let digits = rest.split(|ch: char| !ch.is_ascii_alphanumeric() && ch != '-' && ch != '_').next()?;
        Some((version.parse().ok()?, digits))
    })
}

impl Packed {
    fn unpack(self) -> Result<Link, ParseFault> {
        Ok(match self {
            Self::Level(level) => Link::Level(level.unpack()?, LinkScore::Untold),
            Self::Moves(level, moves) => Link::Level(level.unpack()?, LinkScore::Moves(moves as usize)),
            Self::Route(level, moves) => {
                let level = level.unpack()?;
                let walked = moves.parse::<Route>().and_then(|route| level.maze.walk(&route).map(|_| route));
                let route = walked
                    .map_err(|error| ParseFault::new(format!("this link's route is wrong: {error}")))?;
                Link::Level(level, LinkScore::Route(route))
            }
            Self::Pack(_, _, levels) if levels.len() > MAX_SIDE => {
                return Err(ParseFault::new(format!(
                    "this link's pack has more than the limit of {MAX_SIDE} levels"
                )));
            }
            Self::Pack(name, author, levels) => {
                let levels = levels.into_iter().map(PackedLevel::unpack).collect::<Result<_, _>>()?;
                Link::Pack(Pack { name, author, levels })
            }
        })
    }
}

impl PackedLevel {
    fn of(level: &Level) -> io::Result<Self> {
        if let Some(why) = level.maze.unwritable() {
            return Err(io::Error::other(why.to_string()));
        }
        let LevelDetails { name, author, note, goal } = level.details.clone();
        Ok(Self(name, author, note, goal, level.rows().join("/")))
    }

    fn unpack(self) -> Result<Level, ParseFault> {
        let Self(name, author, note, goal, rows) = self;
        if rows.split('/').enumerate().any(|(index, row)| index >= MAX_SIDE || row.len() > MAX_SIDE) {
            return Err(ParseFault::new(format!(
                "this link's grid is larger than the limit of {MAX_SIDE} × {MAX_SIDE}"
            )));
        }
        let tiles = Grid::from_rows(rows.split('/')).ok_or(ParseFault::new(
            "this link's grid has rows of different lengths, or a character that is no tile",
        ))?;
        let sheet = RawLevel { details: LevelDetails { name, author, note, goal }, tiles };
        sheet.level().map_err(|error| ParseFault::new(format!("this link holds no valid level: {error}")))
    }
}
