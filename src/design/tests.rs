//! The what-if map and the suggestions, checked against making each edit with the editor's own tools.

use proptest::prelude::*;

use super::*;
use crate::{
    coach::{Audience, Critique, LockRole, Trap, Twist},
    draft::{Draft, HeldPiece, Mirror, Tools, is_piece},
    generator::{Difficulty, Furnishing, Recipe},
    level::{Level, LevelDetails, RawLevel},
    maze::{Cell, Goal, Grid, Kind, Maze, Tile, samples::*},
    solver::{Budget, DistanceCache, solve},
};

fn raw_level(tiles: Grid, goal: Option<Goal>) -> RawLevel {
    RawLevel { details: LevelDetails { goal, ..LevelDetails::default() }, tiles }
}

fn critique(raw: &RawLevel) -> Option<Critique> {
    let maze = raw.level().ok()?.maze;
    Some(Critique::new(
        &maze,
        solve(&maze, &Budget::default()).route()?,
        &DistanceCache::default(),
        &Budget::default(),
    ))
}

/// What the editor's panel would say.
fn figures(raw: &RawLevel) -> LevelFigures {
    let Ok(Level { maze, .. }) = raw.level() else { return LevelFigures::NoLevel };
    let Some(par) = naive(&maze, maze.start()) else { return LevelFigures::NoWin };
    LevelFigures::Solved { par, trap: critique(raw).unwrap().trap().map_or(Trap::Stuck, Trap::Moves) }
}

fn idle(critique: &Critique) -> usize {
    critique.locks_that(LockRole::Idle).unwrap().len() + critique.idle_pieces.as_ref().unwrap().len()
}

fn twists(critique: &Critique) -> &[Twist] {
    critique.twists.as_ref().unwrap()
}

fn any_raw_level() -> impl Strategy<Value = RawLevel> {
    prop_oneof![any_maze(5, 3), any_mixed_maze(5, 3)]
        .prop_map(|maze: Maze| raw_level(maze.tiles(), Some(maze.goal())))
}

fn any_mirror() -> impl Strategy<Value = Mirror> {
    prop::sample::select(Mirror::ALL.to_vec())
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_cell_of_a_map_has_the_figures_of_making_that_edit(raw in any_raw_level(), mirror in any_mirror(), tile in "[#.@$aAd>1*%!=~]", lift in 0..12usize) {
        let tile = Tile::from_char(tile.chars().next().unwrap()).unwrap();
        let piece = raw.tiles.iter().filter(|&(_, tile)| is_piece(tile)).nth(lift);
        let trial = PlacementTrial { level: raw.clone(), piece: piece.map_or(HeldPiece::New(tile), |(cell, _)| HeldPiece::Lifted(cell)), mirror };
        let cells = trial.cells_around(Cell::new(1, 1));
        prop_assert_eq!(cells.len(), raw.tiles.area());
        for cell in cells {
            let (mut draft, mut tools) = (Draft::new(raw.clone()), Tools::default());
            (tools.tile, tools.mirror) = (tile, mirror);
            tools.press(piece.map_or(cell, |(from, _)| from), false, &mut draft);
            if piece.is_some() {
                tools.drag_to(Cell::new(-1, -1), &mut draft);
                tools.drag_to(cell, &mut draft);
                prop_assert_eq!((tools.held_piece(), &draft.before_stroke()), (Some(trial.piece), &raw));
            }
            tools.release(&mut draft);
            match trial.at(cell, &Budget::default()) {
                Some(shown) => prop_assert_eq!(shown, figures(draft.raw_level())),
                None => prop_assert_eq!(draft.raw_level(), &raw),
            }
        }
    }

    #[test]
    fn every_suggestion_is_one_step_to_a_better_level_with_its_figures(raw in any_raw_level(), mirror in any_mirror(), pins in prop::collection::vec((0..5, 0..5), 0..6)) {
        let pins: Vec<Cell> = pins.into_iter().map(|(row, col)| Cell::new(row, col)).collect();
        let old = critique(&raw);
        let suggestions = suggest(&raw, mirror, &pins, &Budget::default()).found;
        for (index, suggestion @ Suggestion { changes, tiles, quality, .. }) in suggestions.iter().enumerate() {
            let mut draft = Draft::new(raw.clone());
            draft.paint_all(changes.clone());
            prop_assert_eq!((draft.tiles(), figures(draft.raw_level())), (tiles, LevelFigures::Solved { par: quality.par, trap: quality.trap }));
            let new = critique(draft.raw_level()).unwrap();
            prop_assert_eq!((new.orders.unwrap().optimal, idle(&new)), (quality.optimal_orders, quality.idle));
            if let Some(old) = &old {
                let merits = |one: &Critique| [twists(one).len().min(3) as i64, one.trap().unwrap_or(12).min(12) as i64, -(one.orders.unwrap().optimal as i64), -(idle(one) as i64)];
                prop_assert!(twists(old).iter().all(|twist| twist.is_among(twists(&new))));
                prop_assert!(merits(&new) != merits(old) && merits(&new).iter().zip(merits(old)).all(|(&new, old)| new >= old));
            }
            for patch in raw.tiles.find(Tile::Ice).map(|cell| raw.tiles.region(cell)) {
                prop_assert!(patch.iter().all(|&cell| (tiles.tile(cell) == Tile::Ice) == (tiles.tile(patch[0]) == Tile::Ice)));
            }
            prop_assert!(pins.iter().all(|&pin| tiles.get(pin) == raw.tiles.get(pin)));
            for &(cell, _) in changes.iter().filter(|&&(_, tile)| tile == Tile::Wall) {
                prop_assert!(mirror.images(tiles, cell, Tile::Wall).all(|(image, _)| tiles.tile(image) == Tile::Wall));
            }
            let words = |suggestion: &Suggestion| suggestion.words(&raw.tiles, mirror, Audience::TextOnly);
            prop_assert!(suggestions[..index].iter().all(|other| other.tiles != *tiles && words(other) != words(suggestion)));
            draft.undo();
            prop_assert_eq!(draft.raw_level(), &raw);
        }
    }
}

#[test]
fn nine_in_ten_levels_without_a_trap_are_offered_one_of_four_or_more() {
    let has_offer = |&seed: &u64| {
        let level = Recipe::new(seed, (9, 9), 4, Difficulty::Easy).generate(&Budget::default()).unwrap();
        suggest(&level.to_raw(), Mirror::Off, &[], &Budget::default())
            .found
            .iter()
            .any(|one| one.quality.trap >= Trap::Moves(4))
    };
    let offered = (0..100).filter(has_offer).count();
    assert!(offered >= 90, "{offered}");
}

#[test]
fn a_suggestion_says_what_it_does_and_what_that_gives() {
    let words = |rows: &[&str]| {
        suggest(&raw_level(tiles(rows), None), Mirror::Off, &[], &Budget::default())
            .found
            .into_iter()
            .map(|one| one.words(&tiles(rows), Mirror::Off, Audience::Board).join(" "))
            .collect::<Vec<_>>()
    };
    assert!(
        words(&["@a...b", "A#####"])
            .contains(&"Take away lock A. Every lock and special tile matters.".into()),
        "{:?}",
        words(&["@a...b", "A#####"])
    );
    assert_eq!(
        words(&["a.@..b.$"])[0],
        "Move the start one to the right. The obvious route now loses 4 moves."
    );
    assert!(words(&["@#a"])[0].ends_with("It can now be won."));
}

const WALLS: &[&str] =
    &["....#....", ".##...##.", ".#..#..#.", "...###...", "#.#...#.#", "....#....", ".##.#.##.", "........."];

#[test]
fn furnishing_keeps_the_walls_and_the_pins_and_meets_the_difficulty() {
    let mut bare = raw_level(tiles(WALLS), None);
    let pins = [Cell::new(7, 4), Cell::new(0, 0)];
    bare.tiles.set(pins[0], Tile::Start);
    bare.tiles.set(Cell::new(2, 2), Tile::from_char('z').unwrap());
    let singly = Kind::ALL.map(|kind| vec![kind]);
    for kinds in singly.into_iter().chain([Vec::new(), vec![Kind::Shutters, Kind::Coins]]) {
        for (seed, difficulty) in (0..).zip([Difficulty::Easy, Difficulty::Medium, Difficulty::Hard]) {
            let furnishing = Furnishing { seed, keys: 3, difficulty, kinds: kinds.clone().into() };
            let tiles =
                furnishing.furnish(&bare, &pins, &Budget::new(std::time::Duration::MAX, 1 << 30)).unwrap();
            assert!(
                bare.tiles.iter().all(|(cell, old)| (old == Tile::Wall) == (tiles.tile(cell) == Tile::Wall))
            );
            assert_eq!(pins.map(|pin| tiles.tile(pin)), [Tile::Start, Tile::Floor]);
            assert_eq!(tiles.iter().filter(|&(_, tile)| matches!(tile, Tile::Key(_))).count(), 3);
            let new = critique(&raw_level(tiles, None)).unwrap();
            let trap = new.trap().unwrap_or(usize::MAX);
            assert_eq!(new.kinds_that(true).unwrap(), kinds);
            assert!(
                match difficulty {
                    Difficulty::Easy => trap == 0,
                    Difficulty::Medium => trap >= 2,
                    Difficulty::Hard if kinds.is_empty() =>
                        trap >= 4 && !new.locks_that(LockRole::Binds).unwrap().is_empty(),
                    Difficulty::Hard => trap >= 6 && trap >= new.par.div_ceil(4),
                },
                "{furnishing:?}"
            );
        }
    }
}

#[test]
fn furnishing_gives_a_pinned_lock_its_key_and_counts_a_pinned_key() {
    let mut level = raw_level(tiles(WALLS), None);
    let pins = [Cell::new(1, 0), Cell::new(7, 8)];
    level.tiles.set(pins[0], Tile::from_char('F').unwrap());
    level.tiles.set(pins[1], Tile::from_char('x').unwrap());
    let furnishing =
        Furnishing { seed: 0, keys: 3, difficulty: Difficulty::Medium, kinds: Default::default() };
    let tiles = furnishing.furnish(&level, &pins, &Budget::new(std::time::Duration::MAX, 1 << 30)).unwrap();
    let keys = Maze::from_tiles(&tiles, None).unwrap().keys();
    assert_eq!(keys.iter().map(|key| key.letter()).collect::<String>(), "afx");
}

#[test]
fn walls_that_cannot_be_furnished_say_why() {
    let refusal = |row: &str| {
        let furnishing =
            Furnishing { seed: 0, keys: 2, difficulty: Difficulty::Hard, kinds: Default::default() };
        furnishing.furnish(&raw_level(tiles(&[row]), None), &[], &Budget::default()).unwrap_err().to_string()
    };
    assert_eq!(refusal("..#."), "5 pieces need more floor than these 3 tiles");
    assert!(refusal("..#..#..#..").starts_with("found no hard level in these walls"));
}

#[test]
fn two_suggestions_never_have_the_same_words() {
    let found = suggest(&raw_level(tiles(&["_@a<"]), None), Mirror::Off, &[], &Budget::default()).found;
    let words: std::collections::HashSet<_> =
        found.iter().map(|one| one.words(&tiles(&["_@a<"]), Mirror::Off, Audience::TextOnly)).collect();
    assert!(found.len() > 1 && words.len() == found.len(), "{words:?}");
}

#[test]
fn a_search_for_suggestions_says_when_its_budget_ended() {
    let coins = raw_level(tiles(&["@****", "*****", "*****", "****%", "***.a"]), None);
    let little_memory = Budget::new(std::time::Duration::MAX, 1 << 16);
    assert!(suggest(&coins, Mirror::Off, &[], &little_memory).is_cut_short);
    assert!(!suggest(&raw_level(tiles(&["@a"]), None), Mirror::Off, &[], &Budget::default()).is_cut_short);
}

#[test]
fn no_suggestion_for_a_rink_breaks_its_ice_or_its_twists() {
    let rink = raw_level(tiles(EMPTY_PURSE), None);
    let mut with_spare_arrow = rink.clone();
    with_spare_arrow.tiles.set(Cell::new(0, 6), Tile::from_char('_').unwrap());
    let found = suggest(&with_spare_arrow, Mirror::Off, &[], &Budget::default()).found;
    assert!(!found.is_empty());
    for Suggestion { tiles, .. } in found {
        assert!(tiles.find(Tile::Ice).eq(rink.tiles.find(Tile::Ice)));
        let new = critique(&raw_level(tiles, None)).unwrap();
        assert!(
            twists(&critique(&with_spare_arrow).unwrap()).iter().all(|twist| twist.is_among(twists(&new)))
        );
    }
}

/// The slide along the top runs past key a. A shut lock on the floor there would stop it, as in [`DOORSTOP`].
const NO_BRAKE_YET: &[&str] = &["b~.~~~.", ".##a##~", "....##~", "###A##~", "@~~~~~."];

#[test]
fn a_suggestion_that_makes_a_twist_comes_first() {
    let level = raw_level(tiles(NO_BRAKE_YET), None);
    assert_eq!(twists(&critique(&level).unwrap()), []);
    let first = suggest(&level, Mirror::Off, &[], &Budget::default()).found.remove(0);
    let [_, gain] = first.words(&level.tiles, Mirror::Off, Audience::Board);
    assert!(gain.starts_with("There is a new twist"), "{gain}");
    assert_eq!(twists(&critique(&raw_level(first.tiles, None)).unwrap()).len(), 1);
}

#[test]
fn the_map_shows_where_a_piece_would_make_a_twist_and_where_it_would_lose_one() {
    let change = |rows: &[&str], tile: char, (row, col)| {
        let piece = HeldPiece::New(Tile::from_char(tile).unwrap());
        let trial = PlacementTrial { level: raw_level(tiles(rows), None), piece, mirror: Mirror::Off };
        trial.twist_change_at(
            Cell::new(row, col),
            &trial.twists(&Budget::default()).unwrap(),
            &Budget::default(),
        )
    };
    let brake = twists(&critique(&raw_level(tiles(DOORSTOP), None)).unwrap())[0];
    assert_eq!(change(NO_BRAKE_YET, 'A', (0, 2)), TwistChange::Gains(brake));
    assert_eq!(change(NO_BRAKE_YET, 'A', (3, 0)), TwistChange::Same);
    assert_eq!(change(DOORSTOP, '.', (0, 3)), TwistChange::Loses);
}

#[test]
fn furnishing_keeps_every_twist() {
    let rows = ["#*.#.A#..", "%.~~~*...", "..~~~.@#.", "##~~~###.", "#b%#.a#.."];
    let level = raw_level(tiles(&rows), None);
    let old = critique(&level).unwrap();
    assert!(!twists(&old).is_empty());
    for seed in 0..3 {
        let furnishing =
            Furnishing { seed, keys: 3, difficulty: Difficulty::Medium, kinds: Default::default() };
        let tiles = furnishing.furnish(&level, &[], &Budget::new(std::time::Duration::MAX, 1 << 30)).unwrap();
        let new = critique(&raw_level(tiles, None)).unwrap();
        assert_eq!(new.order.len(), 3);
        assert!(twists(&old).iter().all(|twist| twist.is_among(twists(&new))));
    }
}

#[test]
fn furnishing_with_ice_or_shutters_makes_a_twist() {
    for (seed, kind) in (0..4).zip([Kind::Ice, Kind::Shutters].into_iter().cycle()) {
        let furnishing =
            Furnishing { seed, keys: 3, difficulty: Difficulty::Medium, kinds: vec![kind].into() };
        let budget = Budget::new(std::time::Duration::MAX, 1 << 30);
        let tiles = furnishing.furnish(&raw_level(tiles(WALLS), None), &[], &budget).unwrap();
        assert!(!twists(&critique(&raw_level(tiles, None)).unwrap()).is_empty(), "{furnishing:?}");
    }
}
