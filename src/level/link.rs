//! A level or a pack as a code: a line of text that can stand alone, or after the `#` of a web address.
//!
//! A code is `km`, the format's version, a hyphen, and then JSON, compressed with zlib and written in URL-safe
//! Base64. zlib's checksum detects a code that was cut short or changed.

use std::io::{self, Read};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{
    Compression,
    read::{ZlibDecoder, ZlibEncoder},
};
use serde::{Deserialize, Serialize};

use super::{Level, LevelDetails, Pack, RawLevel, error::ParseFault, link_text, size_limit};
use crate::maze::{Goal, Grid, MAX_SIDE, Route};

const VERSION: u64 = 1;

/// The environment variable with the address of the game's web page, for links that are made outside that page.
pub const BASE_VARIABLE: &str = "KEYMAZE_LINK_BASE";

/// What a link holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    Level(Level, LinkScore),
    Pack(Pack),
}

/// What the sender of a level shares of their own attempt.
#[derive(Clone, Debug, PartialEq)]
pub enum LinkScore {
    None,
    /// The number of moves, as a challenge.
    Moves(usize),
    /// The whole route, to be reviewed.
    Route(Route),
}

/// The JSON in a link. Links that have been sent depend on these variants' names and on the order of their fields.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum LinkPayload {
    Level(LinkLevel),
    Moves(LinkLevel, u32),
    Route(LinkLevel, String),
    /// The pack's name, author and levels.
    Pack(String, String, Vec<LinkLevel>),
}

/// A level's name, author, note, goal and rows, with `/` between the rows. Named fields would lengthen every link.
#[derive(Serialize, Deserialize)]
struct LinkLevel(String, String, String, Option<Goal>, String);

impl Link {
    /// The address of the page `base` with the link's code as its fragment, or with no `base`, the code alone.
    pub fn address(&self, base: Option<&str>) -> io::Result<String> {
        let page = base.and_then(|base| base.trim().split('#').next()).filter(|page| !page.is_empty());
        let code = self.code()?;
        Ok(page.map(|page| format!("{page}#{code}")).unwrap_or(code))
    }

    fn code(&self) -> io::Result<String> {
        let payload = match self {
            Self::Level(level, LinkScore::None) => LinkPayload::Level(LinkLevel::of(level)?),
            Self::Level(level, LinkScore::Moves(moves)) => {
                LinkPayload::Moves(LinkLevel::of(level)?, u32::try_from(*moves).map_err(io::Error::other)?)
            }
            Self::Level(level, LinkScore::Route(route)) => {
                LinkPayload::Route(LinkLevel::of(level)?, route.to_string())
            }
            Self::Pack(pack) => {
                pack.checked_ron(&[])?;
                let levels = pack.levels.iter().map(LinkLevel::of).collect::<io::Result<_>>()?;
                LinkPayload::Pack(pack.name.clone(), pack.author.clone(), levels)
            }
        };
        let json = serde_json::to_vec(&payload)?;
        size_limit::check_size(json.len())?;
        let mut compressed = Vec::new();
        ZlibEncoder::new(json.as_slice(), Compression::best()).read_to_end(&mut compressed)?;
        let base64 = BASE64_URL_SAFE_NO_PAD.encode(compressed);
        // A program that makes text into a link leaves a last `_` or `-` out. "AA" is a zero byte, which no reader reads.
        let ending = if base64.ends_with(['_', '-']) { "AA" } else { "" };
        Ok(format!("km{VERSION}-{base64}{ending}"))
    }

    /// Whether `text` is meant to be a link, even a damaged link.
    pub fn looks_like_link(text: &str) -> bool {
        link_text::looks_like_link(text)
    }

    pub(super) fn read(text: &str) -> Result<Self, ParseFault> {
        let (version, base64) = link_text::find_code(text).ok_or(ParseFault::new(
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
        // Base64 decodes four characters at a time. An `A` adds only zeros, after the end of the compressed data.
        let padded = format!("{base64}AAA");
        let mut compressed =
            BASE64_URL_SAFE_NO_PAD.decode(&padded[..padded.len() / 4 * 4]).map_err(|_| cut_short())?;
        compressed.truncate(base64.len() * 3 / 4);
        let json = size_limit::read_bounded(ZlibDecoder::new(compressed.as_slice()));
        let json = json.map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => {
                ParseFault::new("this link unpacks to more than the limit of 16 MiB")
            }
            _ => cut_short(),
        })?;
        serde_json::from_slice::<LinkPayload>(&json).map_err(|_| cut_short())?.validate()
    }
}

impl LinkPayload {
    fn validate(self) -> Result<Link, ParseFault> {
        Ok(match self {
            Self::Level(level) => Link::Level(level.validate()?, LinkScore::None),
            Self::Moves(level, moves) => Link::Level(level.validate()?, LinkScore::Moves(moves as usize)),
            Self::Route(level, moves) => {
                let level = level.validate()?;
                let walked = moves.parse::<Route>().and_then(|route| level.maze.walk(&route).map(|_| route));
                let route = walked.map_err(|error| {
                    ParseFault::new(format!("this link's route is wrong at move {}", error.number))
                })?;
                Link::Level(level, LinkScore::Route(route))
            }
            Self::Pack(_, _, levels) if levels.len() > MAX_SIDE => {
                return Err(ParseFault::new(format!(
                    "this link's pack has more than the limit of {MAX_SIDE} levels"
                )));
            }
            Self::Pack(name, author, levels) => {
                let levels = levels.into_iter().map(LinkLevel::validate).collect::<Result<_, _>>()?;
                Link::Pack(Pack { name, author, levels })
            }
        })
    }
}

impl LinkLevel {
    fn of(level: &Level) -> io::Result<Self> {
        if let Some(why) = level.maze.unwritable() {
            return Err(io::Error::other(why.to_string()));
        }
        let LevelDetails { name, author, note, goal } = level.details.clone();
        Ok(Self(name, author, note, goal, level.rows().join("/")))
    }

    fn validate(self) -> Result<Level, ParseFault> {
        let Self(name, author, note, goal, rows) = self;
        if rows.split('/').enumerate().any(|(index, row)| index >= MAX_SIDE || row.len() > MAX_SIDE) {
            return Err(ParseFault::new(format!(
                "this link's grid is larger than the limit of {MAX_SIDE} × {MAX_SIDE}"
            )));
        }
        let tiles = Grid::from_rows(rows.split('/')).ok_or(ParseFault::new(
            "this link's grid has rows of different lengths, or a character that is no tile",
        ))?;
        let raw = RawLevel { details: LevelDetails { name, author, note, goal }, tiles };
        raw.level().map_err(|error| ParseFault::new(format!("this link holds no valid level: {error}")))
    }
}
