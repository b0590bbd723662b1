//! Solutions, seeks, runs, options and random puzzles, against breadth-first search.

use std::collections::HashSet;

use dashu_int::UBig;
use tripos::domain::budget::{Budget, Exhausted};
use tripos::domain::draw::Draw;
use tripos::domain::hanoi::{Choice, Move, Options, RunSize, Solution, Variant, random_puzzle};

use crate::brute::{Game, Position, VARIANTS, after, positions, small_games};

fn small_puzzles() -> impl Iterator<Item = (Game, Position, Position)> {
    small_games().into_iter().flat_map(|game| {
        let mut draw = Draw::new(game.disks as u64);
        (0..12).map(move |_| {
            let (start, goal) = game.pair(&mut draw);
            (game, start, goal)
        })
    })
}

fn seek(solution: &Solution, step: &UBig) -> (Position, Vec<Move>) {
    let (state, moves) = solution.clone().seek(step, &Budget::unlimited()).unwrap();
    (state.pegs().to_vec(), moves.take(20).collect())
}

#[test]
fn solutions_are_legal_and_as_short_as_breadth_first_search() {
    for (game, start, goal) in small_puzzles() {
        let solution = game.solve(&start, &goal);
        let distance = game.distances_to(&goal)[&start];
        assert_eq!(
            *solution.length(),
            distance.into(),
            "{game:?} {start:?} {goal:?}"
        );
        let sequence = positions(&start, solution.into_moves());
        assert!(game.is_sequence(&sequence));
        assert_eq!(
            (sequence.len(), sequence.last()),
            (distance + 1, Some(&goal))
        );
    }
}

#[test]
fn seeking_lands_where_replaying_does() {
    for (game, start, goal) in small_puzzles() {
        let solution = game.solve(&start, &goal);
        let moves: Vec<_> = solution.clone().into_moves().collect();
        for (step, position) in positions(&start, moves.clone()).into_iter().enumerate() {
            let next = moves[step..].iter().copied().take(20).collect();
            assert_eq!(seek(&solution, &step.into()), (position, next));
        }
        assert_eq!(seek(&solution, &(UBig::ONE << 70)), (goal, Vec::new()));
    }
}

#[test]
fn seeking_far_into_a_large_solution_leaves_the_rest_of_it() {
    let mut draw = Draw::new(1);
    for game in VARIANTS.map(|variant| Game::three(300, variant)) {
        for _ in 0..10 {
            let (start, goal) = (game.any(&mut draw), game.any(&mut draw));
            let solution = game.solve(&start, &goal);
            let step = (solution.length() * draw.below(1 << 60)) >> 60;
            let (state, next) = seek(&solution, &step);
            assert_eq!(*game.solve(&start, &state).length(), step);
            assert_eq!(
                *game.solve(&state, &goal).length(),
                solution.length() - &step
            );
            assert_eq!(
                positions(&state, next)[20],
                seek(&solution, &(step + 20u8)).0
            );
        }
    }
}

#[test]
fn of_two_shortest_routes_the_largest_disk_takes_the_one_with_one_move() {
    let game = Game::classic(2, 3);
    let moves: Vec<_> = game.solve(&[1, 0], &[0, 1]).into_moves().collect();
    assert_eq!(
        moves.iter().map(|step| step.disk).collect::<Vec<_>>(),
        [1, 2, 1]
    );
}

#[test]
fn frame_stewart_is_the_best_of_all_splits_and_is_played_in_full() {
    const MOST: usize = 45;
    let mut best: Vec<u64> = (0..=MOST).map(|disks| (1 << disks) - 1).collect();
    for pegs in 4..=16 {
        let fewer_pegs = best.clone();
        for disks in 1..=MOST {
            best[disks] = (0..disks)
                .map(|k| 2 * best[k] + fewer_pegs[disks - k])
                .min()
                .unwrap();
            let game = Game::classic(disks, pegs);
            let (start, goal) = (game.tower(1), game.tower(pegs - 1));
            let solution = game.solve(&start, &goal);
            assert_eq!(*solution.length(), best[disks].into());
            assert_eq!(solution.proven_optimal(), pegs == 4 || disks < pegs.into());
            let sequence = positions(&start, solution.clone().into_moves());
            assert!(game.is_sequence(&sequence));
            assert_eq!(
                (sequence.len() as u64, sequence.last()),
                (best[disks] + 1, Some(&goal))
            );
            let step = sequence.len() * 2 / 3;
            assert_eq!(seek(&solution, &step.into()).0, sequence[step]);
        }
    }
}

#[test]
fn runs_are_short_and_spell_out_the_same_moves() {
    let games = VARIANTS.map(|variant| Game::three(8, variant));
    for game in games
        .into_iter()
        .chain([Game::classic(30, 4), Game::classic(60, 7)])
    {
        let mut moves = game.solve(&game.tower(0), &game.tower(2)).into_moves();
        let expected: Vec<_> = moves.clone().collect();
        let size = RunSize::at_most(40, &game.puzzle(&game.tower(0), &game.tower(2)));
        let mut runs = Vec::new();
        while let Some(run) = moves.next_run(&size) {
            runs.push(moves.of_run(run).collect::<Vec<_>>());
        }
        assert!(runs.iter().all(|run| run.len() <= 40) && runs.len() < expected.len() / 5);
        assert_eq!(runs.concat(), expected);
    }
}

#[test]
fn options_are_the_legal_moves_with_their_breadth_first_distances() {
    let towers = small_games()
        .into_iter()
        .map(|game| (game, game.tower(0), game.tower(2)));
    for (game, start, goal) in small_puzzles().chain(towers) {
        let distances = game.distances_to(&goal);
        let mut expected: Vec<_> = (game.legal_moves(&start).into_iter())
            .map(|step| Choice {
                step,
                remaining: distances[&after(&start, step)].into(),
            })
            .collect();
        expected.sort_by_key(|choice| (choice.remaining.clone(), choice.step.from, choice.step.to));
        let options = Options::find(&game.puzzle(&start, &goal), &Budget::unlimited()).unwrap();
        assert_eq!(options.remaining, distances[&start].into());
        assert_eq!(options.choices, expected, "{game:?} {start:?} {goal:?}");
    }
}

#[test]
fn nearby_states_are_solved_however_many_disks_there_are() {
    let game = Game::classic(200, 4);
    let start = [vec![1; 198], vec![0, 0]].concat();
    let goal = [vec![1; 198], vec![3, 3]].concat();
    assert_eq!(*game.solve(&start, &goal).length(), 3u8.into());
}

#[test]
fn a_search_stops_when_its_budget_is_spent_and_gives_its_memory_back() {
    let game = Game::classic(18, 4);
    let mut draw = Draw::new(3);
    let puzzle = game.puzzle(&game.any(&mut draw), &game.any(&mut draw));
    for (budget, expected) in [
        (Budget::fixed(1_000_000, usize::MAX), Exhausted::Time),
        (Budget::fixed(u64::MAX, 100_000), Exhausted::Memory),
    ] {
        assert_eq!(Solution::find(&puzzle, &budget).unwrap_err(), expected);
        assert_eq!(budget.reserved(), 0);
    }
}

#[test]
fn a_random_start_can_be_any_state_at_the_distance_asked_for() {
    let game = Game::three(4, Variant::Classic);
    let distances = game.distances_to(&game.tower(2));
    for distance in 0..16 {
        let draw = |seed| random_puzzle(4, Some(&distance.into()), seed, true).unwrap();
        let drawn: HashSet<_> = (0..200)
            .map(|seed| draw(seed).start().pegs().to_vec())
            .collect();
        let all = distances.iter().filter(|&(_, &d)| d == distance);
        assert_eq!(drawn, all.map(|(position, _)| position.clone()).collect());
    }
    assert!(random_puzzle(4, Some(&16u8.into()), 0, true).is_err());
}
