//! The rules written a second time, for tests to compare with. They read characters, and share no code with the
//! rules under test.

use std::collections::{BTreeSet, HashSet, VecDeque};

use super::{Cell, Goal, Maze, State, Tokens};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NaiveState {
    pub at: (i32, i32),
    keys: u32,
    taken: BTreeSet<(i32, i32)>,
    flipped: bool,
}

pub struct NaiveRules {
    rows: Vec<Vec<char>>,
    goal: Goal,
    all_keys: u32,
}

fn bit(letter: char) -> u32 {
    1 << (letter.to_ascii_lowercase() as u8 - b'a')
}

impl NaiveRules {
    pub fn new(maze: &Maze) -> Self {
        let rows: Vec<Vec<char>> = maze.tiles().text_rows().iter().map(|row| row.chars().collect()).collect();
        let keys = rows.iter().flatten().filter(|ch| ch.is_ascii_lowercase());
        Self { all_keys: keys.fold(0, |all, &ch| all | bit(ch)), goal: maze.goal(), rows }
    }

    fn char_at(&self, (row, col): (i32, i32)) -> char {
        self.rows.get(row as usize).and_then(|row| row.get(col as usize)).copied().unwrap_or('#')
    }

    pub fn state_of(&self, state: State) -> NaiveState {
        let cells = (0..self.rows.len() as i32)
            .flat_map(|row| (0..self.rows[0].len() as i32).map(move |col| (row, col)));
        let tokens = cells.filter(|&at| "*%".contains(self.char_at(at))).enumerate();
        NaiveState {
            at: (state.cell.row, state.cell.col),
            keys: state.held.keys.bits(),
            taken: tokens
                .filter(|&(index, _)| state.held.taken.meets(Tokens::nth(index)))
                .map(|(_, at)| at)
                .collect(),
            flipped: state.held.flipped,
        }
    }

    fn enter(&self, from: &NaiveState, (rows, cols, against): (i32, i32, char)) -> Option<NaiveState> {
        let at = (from.at.0 + rows, from.at.1 + cols);
        let ch = self.char_at(at);
        let purse: i32 = from.taken.iter().map(|&at| if self.char_at(at) == '*' { 1 } else { -1 }).sum();
        let is_shut = match ch {
            '#' => true,
            'A'..='Z' => from.keys & bit(ch) == 0,
            '1'..='9' => from.keys >> (ch as u8 - b'1') & 1 == 1,
            '=' => !from.flipped,
            ':' => from.flipped,
            '%' => purse == 0 && !from.taken.contains(&at),
            _ => ch == against,
        };
        if is_shut || self.char_at(from.at) == against {
            return None;
        }
        let mut to = NaiveState { at, ..from.clone() };
        match ch {
            'a'..='z' => to.keys |= bit(ch),
            '*' | '%' => to.taken.extend([at]),
            '!' => to.flipped = !to.flipped,
            '~' => return self.enter(&to, (rows, cols, against)).or(Some(to)),
            _ => {}
        }
        Some(to)
    }

    fn is_won(&self, state: &NaiveState) -> bool {
        (self.goal == Goal::Exit || state.keys == self.all_keys)
            && (self.goal == Goal::Keys || self.char_at(state.at) == '$')
    }

    /// The states after each possible move, in the order up, down, left, right.
    pub fn next_states(&self, from: &NaiveState) -> Vec<NaiveState> {
        let ways = [(-1, 0, '_'), (1, 0, '^'), (0, -1, '>'), (0, 1, '<')];
        ways.into_iter().filter(|_| !self.is_won(from)).filter_map(|way| self.enter(from, way)).collect()
    }

    fn fewest_moves(
        &self,
        from: State,
        moves_from: impl Fn(&NaiveState) -> Vec<NaiveState>,
    ) -> Option<usize> {
        let mut seen = HashSet::from([self.state_of(from)]);
        let mut queue = VecDeque::from([(self.state_of(from), 0)]);
        while let Some((state, moves)) = queue.pop_front() {
            if self.is_won(&state) {
                return Some(moves);
            }
            let new = moves_from(&state).into_iter().filter(|next| seen.insert(next.clone()));
            queue.extend(new.map(|next| (next, moves + 1)));
        }
        None
    }
}

/// The fewest moves that win, by a plain breadth-first search.
pub fn naive(maze: &Maze, from: State) -> Option<usize> {
    let game = NaiveRules::new(maze);
    game.fewest_moves(from, |state| game.next_states(state))
}

/// The same, when no slide may end against `cell`.
pub fn naive_without_braking(maze: &Maze, from: State, cell: Cell) -> Option<usize> {
    let game = NaiveRules::new(maze);
    let is_braked = |from: (i32, i32), to: (i32, i32)| {
        let ahead = (to.0 + (to.0 - from.0).signum(), to.1 + (to.1 - from.1).signum());
        game.char_at(to) == '~' && ahead == (cell.row, cell.col)
    };
    game.fewest_moves(from, |state| {
        game.next_states(state).into_iter().filter(|next| !is_braked(state.at, next.at)).collect()
    })
}

/// The same, when the player may also step on `cell` and leave it as it is.
pub fn naive_with_stepping_over(maze: &Maze, from: State, cell: Cell) -> Option<usize> {
    let game = NaiveRules::new(maze);
    let at = (cell.row, cell.col);
    game.fewest_moves(from, |state| {
        let mut next = game.next_states(state);
        if next.iter().any(|next| next.at == at) {
            next.push(NaiveState { at, ..state.clone() });
        }
        next
    })
}
