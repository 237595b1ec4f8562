//! Any edits undo and redo, and each tool covers what it should.

use proptest::prelude::*;

use super::{shapes::line, *};
use crate::{
    generator::SeededRng,
    maze::{Direction, samples::*},
};

fn draft(rows: &[&str]) -> Draft {
    Draft::new(RawLevel { details: LevelDetails::default(), tiles: tiles(rows) })
}

fn edit_at_random(draft: &mut Draft, rng: &mut SeededRng) {
    let (height, width) = (draft.tiles().height(), draft.tiles().width());
    let [a, b] = [(); 2].map(|()| Cell::new(rng.below(height) as i32, rng.below(width) as i32));
    let (area, tile) =
        (Area::between(a, b), Tile::from_char(rng.pick(&['#', '.', '@', '$', 'a', 'A', '>'])).unwrap());
    let transforms =
        [GridTransform::FlipHorizontal, GridTransform::FlipVertical, GridTransform::RotateClockwise];
    match rng.below(14) {
        0 | 1 => line(a, b.shifted(1, 1)).into_iter().for_each(|cell| draft.paint(cell, tile)),
        2 => draft.tiles().region(a).into_iter().for_each(|cell| draft.paint(cell, tile)),
        3 => draft.end_stroke(),
        4 => draft.cancel_stroke(),
        5 => drop(draft.move_block(area, b.shifted(-2, 2))),
        6 => drop(draft.paste(draft.copy(area), draft.floating().map_or(b, |_| Cell::default())).unwrap()),
        7 => drop(draft.transform(area, rng.pick(&transforms)).unwrap()),
        8 => _ = draft.resize(rng.pick(&Direction::ALL), rng.below(7) as i32 - 3).unwrap(),
        9 => _ = draft.crop(),
        10 => draft.set_details(
            LevelDetails { name: rng.below(9).to_string(), ..LevelDetails::default() },
            rng.below(2) == 0,
        ),
        11 => drop(draft.undo()),
        12 => drop(draft.redo()),
        _ => draft.delete(area),
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_edits_undo_to_the_start_and_redo_to_the_end(seed: u64, edits in 0..40) {
        let (mut draft, mut rng) = (draft(BEND), SeededRng::new(seed));
        let first = draft.raw_level().clone();
        for _ in 0..edits {
            edit_at_random(&mut draft, &mut rng);
            prop_assert!(draft.tiles().find(Tile::Start).count() <= 1);
            prop_assert_eq!(draft.has(Tile::Exit), draft.tiles().find(Tile::Exit).next().is_some());
            prop_assert!(!draft.is_saved() || draft.raw_level() == &first);
        }
        while draft.redo() {}
        let last = draft.raw_level().clone();
        while draft.undo() {}
        prop_assert_eq!(draft.raw_level(), &first);
        prop_assert!(draft.is_saved());
        while draft.redo() {}
        prop_assert_eq!(draft.raw_level(), &last);
    }

    #[test]
    fn a_line_has_no_gaps(row in -20..20, col in -20..20) {
        let cells = line(Cell::default(), Cell::new(row, col));
        prop_assert_eq!(cells.last(), Some(&Cell::new(row, col)));
        prop_assert!(cells.windows(2).all(|pair| pair[0].neighbours().contains(&pair[1])));
    }
}

#[test]
fn a_paste_past_the_edge_grows_the_grid_and_moves_the_start() {
    let mut draft = draft(&["@.", ".."]);
    draft.paste(tiles(&["a@"]), Cell::new(1, 1)).unwrap();
    draft.end_stroke();
    assert_eq!(draft.tiles().text_rows(), ["...", ".a@"]);
}

#[test]
fn what_floats_harms_nothing_until_it_is_put_down_as_one_step() {
    let mut draft = draft(&["@#a", "###"]);
    let mut area = draft.paste(tiles(&["bB"]), Cell::new(0, 2)).unwrap();
    for _ in 0..4 {
        area = draft.transform(area, GridTransform::RotateClockwise).unwrap();
    }
    draft.move_block(area, Cell::new(1, 0));
    draft.end_stroke();
    assert_eq!(draft.tiles().text_rows(), ["@#a", "bB#"]);
    draft.undo();
    assert!(draft.is_saved() && !draft.can_undo());

    draft.paste(tiles(&["@@@@"]), Cell::new(1, 1)).unwrap();
    draft.cancel_stroke();
    assert_eq!(draft.tiles().text_rows(), ["@#a", "###"]);
    assert!(draft.is_saved() && draft.can_redo());
}

#[test]
fn turning_and_cropping_reshape_the_grid() {
    let mut draft = draft(&["....", ".@a.", ".#..", "...."]);
    draft.crop();
    draft.transform(draft.bounds(), GridTransform::RotateClockwise).unwrap();
    assert_eq!(draft.tiles().text_rows(), ["#@", ".a"]);
}

#[test]
fn the_letter_offered_completes_a_pair_or_is_unused() {
    let draft = draft(&["aAb"]);
    let offers =
        [Tile::Lock(Key::nth(0)), Tile::Key(Key::nth(0))].map(|kind| draft.with_next_letter(kind).to_char());
    assert_eq!(offers, ['B', 'c']);
}

#[test]
fn arrows_turn_with_the_grid() {
    let turned = |transform: GridTransform| transform.apply(&tiles(&["^>", "_<"])).text_rows();
    assert_eq!(turned(GridTransform::FlipHorizontal), ["<^", ">_"]);
    assert_eq!(turned(GridTransform::FlipVertical), ["^<", "_>"]);
    assert_eq!(turned(GridTransform::RotateClockwise), ["<>", "^_"]);
}

#[test]
fn a_mirror_copies_walls_turns_arrows_and_leaves_single_pieces_alone() {
    let drawn = |rows: &[&str], mirror: Mirror, tile: char| {
        let (mut draft, mut tools) = (draft(rows), Tools::default());
        tools.mirror = mirror;
        tools.type_tile(Tile::from_char(tile).unwrap(), &mut draft);
        draft.tiles().text_rows().join("/")
    };
    let (odd, even) = (["...", "...", "..."], ["....", "...."]);
    assert_eq!(
        Mirror::ALL.map(|mirror| drawn(&odd, mirror, '>')),
        [">../.../...", ">.</.../...", ">../.../>..", ">.</.../>.<", ">../.../..<"]
    );
    assert_eq!(
        [Mirror::Both, Mirror::HalfTurn].map(|mirror| drawn(&even, mirror, '^')),
        ["^..^/_.._", "^.../..._"]
    );
    assert_eq!(drawn(&[".", "."], Mirror::Both, '>'), ">/>");
    assert_eq!(drawn(&["..a", "..."], Mirror::Both, '#'), "#.a/#.#");
    assert_eq!(drawn(&even, Mirror::Both, 'a'), "a.../....");
    assert_eq!([["#.#"], ["a.#"]].map(|rows| drawn(&rows, Mirror::LeftRight, '.')), ["...", "..#"]);
}

#[test]
fn an_edit_drops_the_note_of_a_generated_level_and_undo_brings_it_back() {
    let made = crate::Recipe::default().generate(&Default::default()).unwrap().to_raw();
    let mut draft = draft(BEND);
    draft.replace(made.clone());
    assert_eq!(draft.raw_level(), &made);
    let edits: [fn(&mut Draft); 2] = [
        |draft| draft.paint(Cell::default(), Tile::Ice),
        |draft| _ = draft.resize(Direction::Up, 1).unwrap(),
    ];
    for edit in edits {
        edit(&mut draft);
        draft.end_stroke();
        assert_eq!(draft.raw_level().details.note, "");
        draft.undo();
        assert_eq!(draft.raw_level(), &made);
    }
}

#[test]
fn an_arrow_that_is_moved_or_swapped_takes_its_image_along() {
    let old = tiles(&[">...<", ".a..."]);
    let moved = |from: Cell, to: Cell| {
        edited(&old, &HeldPiece::Lifted(from).changes(&old, to, Mirror::LeftRight)).text_rows()
    };
    let (arrow, key) = (Cell::new(0, 0), Cell::new(1, 1));
    assert_eq!(moved(arrow, Cell::new(0, 1)), [".>.<.", ".a..."]);
    assert_eq!([moved(arrow, key), moved(key, arrow)], [["a....", ".>.<."]; 2]);
}
