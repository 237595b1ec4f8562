//! Two copies on one store, whose writes fail at times, and every button that destroys something. Whatever the game
//! has called saved, and every win, must still be there.

use std::{collections::BTreeSet, io::ErrorKind};

use super::*;
use crate::{
    game::services::records::Records,
    generator::SeededRng,
    maze::samples::maze,
    profile::{LevelId, Progress},
};

const DESTRUCTIVE: [&str; 8] =
    ["Delete", "Delete pack", "Delete for good", "Replace", "Discard", "Undo", "Restore", "Empty it"];
/// So few that they often clash.
const NAMES: [&str; 2] = ["One", "Two"];

struct Monkey {
    memory: Arc<MemoryStorage>,
    rng: SeededRng,
    levels_made: usize,
    writes_fail: bool,
    /// Each level has a single row, which no other has.
    saved: BTreeSet<String>,
    won: Vec<String>,
    clicked: BTreeSet<&'static str>,
}

impl Monkey {
    fn new_row(&mut self) -> String {
        self.levels_made += 1;
        format!("@{}{}", ".".repeat(self.levels_made / 26), char::from(b'a' + (self.levels_made % 26) as u8))
    }

    /// Clicks the labels in turn, for as long as they are there. Returns whether all were.
    fn click(&mut self, game: &mut Headless, labels: &[&'static str]) -> bool {
        labels.iter().all(|&label| {
            let is_there = game.shows(label);
            if is_there {
                game.click(label);
                self.clicked.insert(label);
            }
            is_there
        })
    }

    fn act(&mut self, game: &mut Headless) {
        game.wait_a_while();
        game.go_to(Screen::Levels);
        self.click(game, &["Discard"]);
        assert_eq!(game.screen(), Screen::Levels, "{}", game.text());
        let name = self.rng.pick(&NAMES);
        match self.rng.below(12) {
            0..3 => self.save_level(game, name),
            3 => self.win(game),
            4 | 5 => self.open_pack(game, name),
            6 | 7 => self.delete(game, &["My levels", "Delete"]),
            8 => {
                let button = self.rng.pick(&["Delete", "Delete pack"]);
                self.delete(game, &[name, "Edit pack", button]);
            }
            9 => drop(self.click(game, &["Recently deleted", "Restore"])),
            10 => self.empty_the_trash(game),
            _ => {
                game.draw(name, &self.new_row());
                game.go_to(Screen::Title);
                self.click(game, &["Discard"]);
            }
        }
        if self.rng.below(3) == 0 {
            self.click(game, &["Undo"]);
        }
    }

    /// In the place of a level that was open, if there is one.
    fn save_level(&mut self, game: &mut Headless, name: &str) {
        let row = self.new_row();
        if self.click(game, &["My levels", "Edit"]) && game.screen() == Screen::Editor {
            game.paste(&level_text(name, &row));
        } else {
            game.draw(name, &row);
        }
        game.press("Ctrl+s Enter");
        self.click(game, &["Replace"]);
        if game.shows("*Saved to My levels.*") {
            self.saved.insert(row);
        }
    }

    fn win(&mut self, game: &mut Headless) {
        let row = self.new_row();
        game.paste(&row);
        game.walk(&"R".repeat(row.len() - 1));
        game.see("Perfect!");
        self.won.push(row);
    }

    fn open_pack(&mut self, game: &mut Headless, name: &str) {
        let rows = [self.new_row(), self.new_row()];
        game.paste(&pack_link(name, &[&rows[0], &rows[1]]));
        let choice = self.rng.pick(&["Replace", "Replace", "Keep both"]);
        self.click(game, &[choice]);
        if game.shows("*is now in level select.*") {
            self.saved.extend(rows);
        }
    }

    fn delete(&mut self, game: &mut Headless, labels: &[&'static str]) {
        self.click(game, labels);
        if self.click(game, &["Delete for good"]) {
            // The player has agreed to lose one level, or one pack of two.
            let lost = self.lost();
            assert!(lost.len() <= if labels.contains(&"Delete pack") { 2 } else { 1 }, "{lost:?}");
            self.saved.retain(|row| !lost.contains(row));
        }
    }

    fn empty_the_trash(&mut self, game: &mut Headless) {
        let in_trash = stored(&self.memory, Folder::Trash);
        if self.click(game, &["Recently deleted", "Empty…", "Empty it"]) {
            let lost = self.lost();
            self.saved.retain(|row| !(lost.contains(row) && in_trash.contains(row)));
        }
    }

    fn lost(&self) -> Vec<String> {
        let there = [Folder::Levels, Folder::Packs, Folder::Trash]
            .map(|folder| stored(&self.memory, folder))
            .concat();
        self.saved.iter().filter(|row| !there.contains(row)).cloned().collect()
    }

    fn break_or_mend_writes(&mut self) {
        let fault = self.rng.pick(&[
            None,
            None,
            None,
            Some(ErrorKind::StorageFull),
            Some(ErrorKind::PermissionDenied),
        ]);
        self.writes_fail = fault.is_some();
        self.memory.fail_writes(fault);
    }
}

/// Animation would take most of the test's frames.
fn run_without_animation(memory: &Arc<MemoryStorage>) -> Headless {
    let mut game = run_in(memory);
    game.app.world_mut().resource_mut::<Preferences>().animation_speed = 0;
    game
}

#[test]
fn every_saved_level_and_every_win_can_still_be_had() {
    let mut clicked = BTreeSet::new();
    let seeds: u64 = std::env::var("KEYMAZE_CASES").map_or(2, |cases| cases.parse().unwrap());
    for seed in 0..seeds {
        let memory = Arc::default();
        let mut copies = [run_without_animation(&memory), run_without_animation(&memory)];
        let mut monkey = Monkey {
            memory: memory.clone(),
            rng: SeededRng::new(seed),
            levels_made: 0,
            writes_fail: false,
            saved: BTreeSet::new(),
            won: Vec::new(),
            clicked,
        };
        for step in 0..80 {
            let game = &mut copies[monkey.rng.below(2)];
            match monkey.rng.below(20) {
                0..6 => monkey.break_or_mend_writes(),
                6..12 => game.hear_of_changes(),
                12 if !monkey.writes_fail => *game = run_without_animation(&memory),
                _ => {}
            }
            monkey.act(game);
            assert_eq!(monkey.lost(), [""; 0], "seed {seed}, step {step}: {}", game.text());
        }
        memory.fail_writes(None);
        copies.iter_mut().for_each(Headless::wait_a_while);
        copies.iter_mut().for_each(Headless::hear_of_changes);
        let progress: Progress = Store::new(memory).load(&mut Vec::new());
        for level in monkey.won.iter().map(|row| LevelId::of(&maze(&[row]))) {
            assert_eq!(progress.stars(&level), 3, "seed {seed}");
            assert!(copies.iter().all(|game| game.app.world().resource::<Records>().stars(&level) == 3));
        }
        assert!(!monkey.saved.is_empty() && !monkey.won.is_empty());
        clicked = monkey.clicked;
    }
    assert_eq!(DESTRUCTIVE.into_iter().filter(|label| !clicked.contains(label)).collect::<Vec<_>>(), [""; 0]);
}
