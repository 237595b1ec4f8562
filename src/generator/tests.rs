use super::*;
use crate::{
    coach::{Critique, LockRole},
    maze::samples::naive,
    solver::solve,
};

fn generate(seed: u64, side: usize, keys: usize, difficulty: Difficulty) -> Result<Level, GenerateError> {
    Recipe::new(seed, (side, side), keys, difficulty).generate(&Budget::default())
}

#[test]
fn a_hundred_seeds_keep_each_promise() {
    for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        for seed in 0..100 {
            let (side, keys) = (9 + seed as usize % 5, 3 + seed as usize % 3);
            let maze = generate(seed, side, keys, difficulty).unwrap().maze;
            let par = naive(&maze, maze.start()).unwrap();
            let critique = Critique::new(
                &maze,
                solve(&maze, &Budget::default()).route().unwrap(),
                &Default::default(),
                &Budget::default(),
            );
            let (trap, binds) =
                (critique.trap().unwrap(), !critique.locks_that(LockRole::Binds).unwrap().is_empty());
            assert_eq!(
                (maze.terrain().width(), maze.terrain().height(), maze.keys().len()),
                (side, side, keys)
            );
            assert!(critique.locks_that(LockRole::Idle).unwrap().is_empty());
            match difficulty {
                Difficulty::Easy => assert_eq!(trap, 0),
                Difficulty::Medium => assert!(trap >= 2),
                Difficulty::Hard => assert!(trap >= 4 && 10 * trap >= par && binds, "seed {seed}"),
            }
        }
    }
}

fn keeps_its_promise(recipe: Recipe) -> Maze {
    let level = recipe.generate(&Budget::new(std::time::Duration::MAX, 1 << 30)).unwrap();
    assert!(level.to_raw().warnings().is_empty(), "{recipe:?}");
    let maze = level.maze;
    let par = naive(&maze, maze.start()).unwrap();
    for kind in recipe.tiles.iter() {
        assert_ne!(naive(&maze.without(&[kind]), maze.start()), Some(par), "{recipe:?}");
    }
    assert_eq!((Kinds::from(maze.kinds().to_vec()), maze.keys().len()), (recipe.tiles, recipe.keys));
    let trap = crate::coach::trap(&maze, par, &Budget::default()).unwrap().moves().unwrap_or(usize::MAX);
    let least = match recipe.difficulty {
        Difficulty::Easy => 0..=0,
        Difficulty::Medium => 2..=usize::MAX,
        Difficulty::Hard => par.div_ceil(4).max(6)..=usize::MAX,
    };
    assert!(least.contains(&trap), "{recipe:?}");
    Maze::clone(&maze)
}

#[test]
fn a_hundred_seeds_of_each_kind_keep_their_promise() {
    for (kind, seed) in Kind::ALL.into_iter().flat_map(|kind| (0..100).map(move |seed| (kind, seed))) {
        let difficulty = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard][seed as usize % 3];
        let side = 7 + seed as usize % 4;
        let recipe = Recipe { tiles: vec![kind].into(), ..Recipe::new(seed, (side, side), 3, difficulty) };
        keeps_its_promise(recipe);
    }
}

#[test]
fn the_smallest_hard_level_is_always_delivered() {
    for (seed, keys) in (0..20).zip([2, 3].into_iter().cycle()) {
        generate(seed, 5, keys, Difficulty::Hard).unwrap();
    }
}

#[test]
fn a_seed_always_gives_the_same_level() {
    let rows =
        |seed, side, keys, difficulty| generate(seed, side, keys, difficulty).unwrap().rows().join("/");
    assert_eq!(rows(1, 7, 2, Difficulty::Easy), "..#$#../.@#.#a./.##A##./.....B./.#####./......./..#.#b.");
    assert_eq!(
        rows(2, 9, 3, Difficulty::Medium),
        "..a#@#..$/.....#.../c..#.#.../#B##.##A#/........./#.##.##.#/..b#.#.../...#...../...#.#..."
    );
    assert_eq!(
        rows(3, 9, 4, Difficulty::Hard),
        "........./a..#.#.../#.##.##.#/...#.#..c/.#.....#./..@#.#.../#C##.##.#/...#.#d../b..A.B..."
    );
}

#[test]
fn an_impossible_request_is_refused_with_its_reason() {
    assert!(generate(1, 5, 9, Difficulty::Easy).unwrap_err().to_string().contains("at most 3 keys"));
    assert!(generate(1, 9, 1, Difficulty::Hard).unwrap_err().to_string().contains("at least 2 keys"));
    assert!(generate(1, 2, 0, Difficulty::Easy).unwrap_err().to_string().contains("from 5 to 51"));
}

#[test]
fn every_generated_daily_up_to_2028_keeps_its_promise_and_the_week_grows_harder() {
    use rayon::prelude::*;
    let days: Vec<Day> =
        (0..1096).map(|days| Day::FIRST.later(days)).filter(|day| !day.is_stored()).collect();
    assert!(days.windows(2).all(|pair| pair[0].recipe().tiles != pair[1].recipe().tiles));
    let difficulty = |day: &Day| {
        let maze = keeps_its_promise(day.recipe());
        let route = solve(&maze, &Budget::default()).route().unwrap().clone();
        Critique::new(&maze, &route, &Default::default(), &Budget::default()).difficulty.unwrap()
    };
    let difficulties: Vec<usize> = days.par_iter().map(difficulty).collect();
    assert!(days[0].to_string().starts_with("Monday"));
    let weeks = difficulties.chunks_exact(7);
    let totals: Vec<usize> = (0..7).map(|weekday| weeks.clone().map(|week| week[weekday]).sum()).collect();
    assert!(totals.is_sorted(), "{totals:?}");
}

#[test]
fn a_date_always_gives_the_same_level() {
    for line in include_str!("../../tests/fixtures/v1/daily-levels.txt").lines() {
        let (date, rows) = line.split_once(' ').unwrap();
        let sheet = Day(date.parse().unwrap()).sheet(&Budget::default()).unwrap();
        assert_eq!(sheet.tiles.text_rows().join("/"), rows);
    }
}

#[test]
fn the_days_through_january_2027_are_stored_and_each_note_names_only_what_is_there() {
    let days: Vec<Day> = (0..).map(|days| Day::FIRST.later(days)).take_while(|day| day.is_stored()).collect();
    assert_eq!(days.last().unwrap().to_string(), "Sunday 31 January 2027");
    let mut ids = String::new();
    for day in days {
        let sheet = day.sheet(&Budget::default()).unwrap();
        let maze = sheet.level().unwrap().maze;
        assert!(solve(&maze, &Budget::default()).par().is_some(), "{day}");
        let has = |ch: char| sheet.tiles.text_rows().concat().contains(ch);
        assert_eq!(
            ["coins", "switches"].map(|kind| sheet.details.note.contains(kind)),
            ['*', '!'].map(has),
            "{day}"
        );
        ids += &crate::profile::LevelId::of(&maze).0[..2];
    }
    assert_eq!(ids, include_str!("../../tests/fixtures/v1/daily-ids.txt").replace('\n', ""));
}

#[test]
fn a_hard_level_with_coins_and_switches_has_both() {
    for seed in 1..=8 {
        let tiles = vec![Kind::Coins, Kind::Switches].into();
        keeps_its_promise(Recipe { tiles, ..Recipe::new(seed, (9, 9), 4, Difficulty::Hard) });
    }
}

#[test]
fn a_month_is_laid_out_in_weeks_from_monday() {
    let numbers =
        |week: &Vec<Option<Day>>| week.iter().map(|day| day.map_or(0, Day::number_in_month)).collect();
    let weeks: Vec<Vec<i8>> =
        Day::FIRST.month_start(25).later(9).weeks_of_month().iter().map(numbers).collect();
    assert_eq!((&weeks[0][..], &weeks[4][..]), (&[0, 1, 2, 3, 4, 5, 6][..], &[28, 29, 0, 0, 0, 0, 0][..]));
}

#[test]
fn each_harder_recipe_is_accepted_and_the_steps_end() {
    let classic = Recipe::new(0, (5, 5), 0, Difficulty::Easy);
    for (first, last) in [
        (classic, "hard 15x15 level with 8 keys"),
        (Recipe { tiles: vec![Kind::Ice].into(), ..classic }, "hard 15x15 level with 6 keys and ice"),
        (Recipe::new(0, (31, 9), 12, Difficulty::Medium), "hard 31x9 level with 12 keys"),
    ] {
        let steps: Vec<Recipe> =
            std::iter::successors(Some(first), |recipe| Some(recipe.harder())).take(30).collect();
        assert!(steps.iter().all(|recipe| recipe.objection().is_none()));
        assert_eq!(steps[29].to_string(), last);
    }
}

#[test]
fn the_quick_test_for_an_idle_lock_agrees_with_the_critique() {
    let (mut dice, budget) = (SeededRng::new(1), Budget::default());
    let (recipe, mut seen) = (Recipe::new(0, (11, 11), 6, Difficulty::Hard), Vec::new());
    for _ in 0..400 {
        let design = Design::new(layout::layout(11, 11, &mut dice), &recipe, &mut dice);
        let Some(maze) = design.map(|design| Maze::from_tiles(&design.tiles, None).unwrap()) else {
            continue;
        };
        let Some(route) = solve(&maze, &budget).route().cloned() else { continue };
        let allowance = Allowance::unlimited(&budget);
        let locks = locks::Locks::new(&maze, &route, &allowance);
        let roles = TileRoles::new(&maze, route.len(), &budget).unwrap().of_locks(&budget).unwrap();
        assert_eq!(locks.any_binds().unwrap(), roles.iter().any(|&(_, role)| role == LockRole::Binds));
        assert_eq!(locks.suspects().count(), roles.len());
        for (key, role) in roles {
            assert_eq!(locks.is_idle(key).unwrap(), role == LockRole::Idle);
            seen.push(role);
        }
    }
    assert!([LockRole::Binds, LockRole::Used, LockRole::Idle].iter().all(|role| seen.contains(role)));
}
