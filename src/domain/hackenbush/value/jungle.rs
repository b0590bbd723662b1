//! Values of jungles: blocks with only green at their foot, which are all-small.
//!
//! Few of a jungle's subgraphs need a value. Make a *guess*: the game with only some of its options.
//! By the gift horse principle, the jungle equals the guess if no other option is at least as good
//! for its player as the guess. That asks only who wins, which a search settles from few positions.
//! So an option is valued, and joins the guess, only if it is that good.

use std::cmp::Reverse;

use super::pieces::{Change, Piece, PieceMove};
use super::{Merit, Valuer};
use crate::domain::budget::{Budget, Exhausted, Memo, Recursive, Reservation};
use crate::domain::game::{Game, Options, Player};
use crate::domain::hackenbush::graph::GROUND;

/// The memory that a search holds for each move of a position that it is in.
const BYTES_PER_MOVE: usize = 100;

/// What is known of jungles.
#[derive(Debug)]
pub struct Jungles {
    values: Memo<Piece, Game>,
    at_least: Memo<(Player, Piece, Game), bool>,
}

impl Jungles {
    pub fn new(budget: &Budget) -> Self {
        Self {
            values: Memo::new(budget),
            at_least: Memo::new(budget),
        }
    }
}

/// A game, plus perhaps a jungle that has not been valued.
#[derive(Debug, Clone, Copy)]
pub struct PartlyValued {
    pub game: Game,
    pub jungle: Option<Piece>,
}

/// A move in `jungle - bar`, where the bar is the game that the jungle is compared with.
#[derive(Clone, Copy)]
enum Reply {
    InJungle(Change),
    InBar { option: Game },
}

impl Valuer {
    pub(super) fn jungle_value(&mut self, jungle: Piece) -> Result<Game, Exhausted> {
        if let Some(nimber) = self.fused(jungle) {
            return self.values.games.nimber(nimber);
        } else if let Some(known) = self.jungles.values.get(&jungle) {
            return Ok(known);
        }
        let value = self.descend(200, |valuer| valuer.by_guesses(jungle))?;
        self.jungles.values.put(jungle, value)
    }

    fn by_guesses(&mut self, jungle: Piece) -> Result<Game, Exhausted> {
        let moves = self.pieces.moves(jungle, &mut self.values)?;
        let _held = Reservation::of(BYTES_PER_MOVE * moves.len(), self.budget())?;
        let (mut taken, mut others) = ([Options::new(), Options::new()], Vec::new());
        for a_move in moves {
            let option = self.option(jungle, a_move.change)?;
            for player in Player::BOTH {
                if a_move.edge.colour.is_cut_by(player) {
                    let name = self.move_name(jungle, player, a_move.edge.ends());
                    match option.jungle {
                        None => taken[player].push(option.game),
                        Some(_) => others.push((name, player, option)),
                    }
                }
            }
        }
        others.sort_by_key(|&(name, ..)| Reverse(self.merit.of(name)));
        'guesses: loop {
            let guess = self.values.games.with_options(taken.clone())?;
            // Each side first gets an option, since only then is the guess all-small.
            others.sort_by_key(|&(_, player, _)| !taken[player].is_empty());
            for place in 0..others.len() {
                let (_, player, option) = others[place];
                if taken[player].is_empty() || self.at_least(player, option, guess)? {
                    let rest = option.jungle.map(|jungle| self.jungle_value(jungle));
                    let rest = rest.unwrap_or(Ok(Game::ZERO))?;
                    taken[player].push(self.values.games.add(option.game, rest)?);
                    others.remove(place);
                    continue 'guesses;
                }
            }
            return Ok(guess);
        }
    }

    /// What a move leaves. Its largest block stays unvalued, if that is on the ground and is new.
    fn option(&mut self, jungle: Piece, change: Change) -> Result<PartlyValued, Exhausted> {
        let mut pieces = self.pieces_after(jungle, change)?;
        let jungle = pieces.pop_if(|&mut last| {
            self.pieces.as_stem(last).is_none()
                && self.fused(last).is_none()
                && self.jungles.values.get(&last).is_none()
        });
        let mut game = Game::ZERO;
        for piece in pieces {
            let value = self.piece_value(piece)?;
            game = self.values.games.add(game, self.values.parts(value).1)?;
        }
        Ok(PartlyValued { game, jungle })
    }

    /// Whether `sum` is at least as good for `player` as `bar`.
    pub fn at_least(
        &mut self,
        player: Player,
        sum: PartlyValued,
        bar: Game,
    ) -> Result<bool, Exhausted> {
        let games = &mut self.values.games;
        let Some(jungle) = sum.jungle else {
            return games.at_least(player, sum.game, bar);
        };
        let bar = games.subtract(bar, sum.game)?;
        if let Some(known) = self.jungles.at_least.get(&(player, jungle, bar)) {
            return Ok(known);
        } else if let Some(value) = self.jungles.values.get(&jungle) {
            return games.at_least(player, value, bar);
        }
        let opponent = player.opponent();
        let loses = self.descend(300, |valuer| valuer.wins(opponent, jungle, bar))?;
        self.jungles.at_least.put((player, jungle, bar), !loses)
    }

    /// Whether `player`, moving first, wins `jungle - bar`.
    fn wins(&mut self, player: Player, jungle: Piece, bar: Game) -> Result<bool, Exhausted> {
        self.merit.searched += 1;
        // No move in a block has the name of a loop on the ground.
        let name = self.move_name(jungle, player, [GROUND; 2]);
        let options = self.values.games.options(bar, player.opponent())?;
        let in_bar = |&option: &Game| (name, Reply::InBar { option });
        let mut replies = Vec::from_iter(options.iter().map(in_bar));
        // If one of the last two ground edges is cut, the opponent can cut the other and leave 0.
        let spares_the_ground = self.pieces.ground_edges(jungle).total() == 2
            && (self.values.games).at_least(player.opponent(), Game::ZERO, bar)?;
        for PieceMove { change, edge } in self.pieces.moves(jungle, &mut self.values)? {
            self.budget().spend(30)?;
            if edge.colour.is_cut_by(player) && !(spares_the_ground && edge.touches_ground()) {
                let name = self.move_name(jungle, player, edge.ends());
                replies.push((name, Reply::InJungle(change)));
            }
        }
        let _held = Reservation::of(BYTES_PER_MOVE * replies.len(), self.budget())?;
        replies.sort_by_key(|&(name, _)| Reverse(self.merit.of(name)));
        let unmoved = PartlyValued {
            game: Game::ZERO,
            jungle: Some(jungle),
        };
        let mut failures = Vec::new();
        for (name, reply) in replies {
            let before = self.merit.searched;
            let (sum, bar) = match reply {
                Reply::InJungle(change) => (self.option(jungle, change)?, bar),
                Reply::InBar { option } => (unmoved, option),
            };
            if self.at_least(player, sum, bar)? {
                self.merit.reward(name, &failures);
                return Ok(true);
            }
            failures.push((name, self.merit.searched - before));
        }
        Ok(false)
    }

    fn move_name(&self, jungle: Piece, player: Player, ends: [usize; 2]) -> u16 {
        Merit::name(&self.pieces.shapes, self.pieces.shape(jungle), player, ends)
    }
}
