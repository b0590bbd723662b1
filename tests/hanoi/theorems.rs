//! The theorems of the formal treatment, with the grader as the judge of what is legal.

use dashu_int::UBig;
use tripos::domain::draw::Draw;
use tripos::domain::hanoi::{Move, Replay, Variant};

use crate::brute::{Game, Position, VARIANTS, layout, positions};

/// Whether the grader accepts a sequence of states. It must agree with the definition.
fn is_legal(sequence: &[Position]) -> bool {
    let game = Game::classic(sequence[0].len(), 3);
    let puzzle = game.puzzle(&sequence[0], &sequence[0]);
    let mut replay = Replay::new(&puzzle);
    for position in &sequence[1..] {
        replay.submit_state(Ok(puzzle.state(&layout(position)).unwrap()));
    }
    assert_eq!(replay.fault().is_none(), game.is_sequence(sequence));
    replay.fault().is_none()
}

/// Seeded legal sequences of 1 to 6 disks.
fn sequences() -> impl Iterator<Item = (Vec<Position>, Draw)> {
    (0..200).map(|seed| {
        let mut draw = Draw::new(seed);
        let game = Game::classic(1 + draw.below(6) as usize, 3);
        let start = game.any(&mut draw);
        (positions(&start, game.wander(&start, 40, &mut draw)), draw)
    })
}

fn mapped(sequence: &[Position], change: impl Fn(&Position) -> Position) -> Vec<Position> {
    sequence.iter().map(change).collect()
}

#[test]
fn a_step_moves_exactly_one_disk_and_can_be_reversed() {
    let all = Game::classic(4, 3).all();
    let mut steps = 0;
    for (f, g) in all.iter().flat_map(|f| all.iter().map(move |g| (f, g))) {
        if is_legal(&[f.clone(), g.clone()]) {
            steps += 1;
            assert_eq!(f.iter().zip(g).filter(|(a, b)| a != b).count(), 1);
            assert!(is_legal(&[g.clone(), f.clone()]));
        }
    }
    assert_eq!(steps, 3 * 81 - 3);
}

#[test]
fn a_sequence_stays_legal_when_pegs_are_permuted() {
    for (sequence, _) in sequences() {
        for order in [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let permuted = |position: &Position| {
                position
                    .iter()
                    .map(|&peg| order[usize::from(peg)])
                    .collect()
            };
            assert!(is_legal(&mapped(&sequence, permuted)));
        }
    }
}

#[test]
fn a_sequence_stays_legal_when_larger_disks_are_added() {
    for (sequence, mut draw) in sequences() {
        let larger = Game::classic(3, 3).any(&mut draw);
        assert!(is_legal(&mapped(&sequence, |position| [
            &position[..],
            &larger
        ]
        .concat())));
    }
}

#[test]
fn a_sequence_stays_legal_when_unmoved_disks_are_dropped() {
    let mut dropped = 0;
    for (sequence, _) in sequences() {
        let disks = sequence[0].len();
        let moves = |disk: usize| {
            sequence
                .iter()
                .any(|position| position[disk] != sequence[0][disk])
        };
        let kept = (0..disks).rposition(moves).unwrap() + 1;
        dropped += disks - kept;
        assert!(is_legal(
            &mapped(&sequence, |position| position[..kept].to_vec())
        ));
    }
    assert!(dropped > 100);
}

#[test]
fn a_sequence_stays_legal_when_cut_or_joined() {
    for (sequence, mut draw) in sequences() {
        let cut = 1 + draw.below(39) as usize;
        let (head, tail) = sequence.split_at(cut);
        assert!(is_legal(head) && is_legal(tail));

        let game = Game::classic(head[0].len(), 3);
        let last = head.last().unwrap();
        let other_tail = &positions(last, game.wander(last, 20, &mut draw))[1..];
        assert!(is_legal(other_tail));
        assert!(is_legal(&[head, other_tail].concat()));
    }
}

#[test]
fn any_state_reaches_any_other() {
    for game in VARIANTS.map(|variant| Game::three(3, variant)) {
        for (start, goal) in game
            .all()
            .iter()
            .flat_map(|f| game.all().into_iter().map(move |g| (f, g)))
        {
            let sequence = positions(start, game.solve(start, &goal).into_moves());
            assert!(game.is_sequence(&sequence));
            assert_eq!(sequence.last(), Some(&goal));
        }
    }
}

#[test]
fn the_standard_solution_has_two_to_the_n_states_and_none_has_fewer() {
    for disks in 0..=8 {
        let game = Game::classic(disks, 3);
        let (start, goal) = (game.tower(0), game.tower(2));
        assert_eq!(
            positions(&start, game.solve(&start, &goal).into_moves()).len(),
            1 << disks
        );
        assert_eq!(game.distances_to(&goal)[&start] + 1, 1 << disks);
    }
    let game = Game::three(10_000, Variant::Classic);
    assert_eq!(
        game.solve(&game.tower(0), &game.tower(2)).length() + 1u8,
        UBig::ONE << 10_000
    );
}

fn recursive(disk: u32, from: u8, to: u8) -> Vec<Move> {
    if disk == 0 {
        return Vec::new();
    }
    let other = 3 - from - to;
    let largest = vec![Move { disk, from, to }];
    [
        recursive(disk - 1, from, other),
        largest,
        recursive(disk - 1, other, to),
    ]
    .concat()
}

/// One recursive call, whose answer is used twice under two permutations of the pegs.
fn permute_and_shift(disk: u32, from: u8, to: u8) -> Vec<Move> {
    if disk == 0 {
        return Vec::new();
    }
    let smaller = permute_and_shift(disk - 1, 0, 1);
    let permuted = |from: u8, to: u8| {
        let order = [from, to, 3 - from - to];
        smaller.iter().map(move |step| Move {
            disk: step.disk,
            from: order[usize::from(step.from)],
            to: order[usize::from(step.to)],
        })
    };
    let other = 3 - from - to;
    (permuted(from, other)
        .chain([Move { disk, from, to }])
        .chain(permuted(other, to)))
    .collect()
}

#[test]
fn the_recursive_solution_the_permute_and_shift_solution_and_the_stream_agree() {
    for disks in 0..=10 {
        for (from, to) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            let game = Game::classic(disks as usize, 3);
            let stream: Vec<_> = game
                .solve(&game.tower(from), &game.tower(to))
                .into_moves()
                .collect();
            assert_eq!(stream, recursive(disks, from, to));
            assert_eq!(stream, permute_and_shift(disks, from, to));
        }
    }
}

#[test]
fn lengths_equal_breadth_first_search_for_all_pairs_up_to_five_disks() {
    for game in (0..=5).flat_map(|disks| VARIANTS.map(|variant| Game::three(disks, variant))) {
        for goal in game.all() {
            let distances = game.distances_to(&goal);
            assert_eq!(distances.len(), 3usize.pow(game.disks as u32));
            for (start, distance) in distances {
                assert_eq!(
                    *game.solve(&start, &goal).length(),
                    distance.into(),
                    "{game:?} {start:?} {goal:?}"
                );
            }
        }
    }
}
