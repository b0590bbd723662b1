//! Values under standard rules, each of which is a number plus an all-small game.

use smallvec::SmallVec;

use super::number::{Number, Numbers};
use crate::domain::budget::{Budget, Cache, Exhausted, Memo, Recursive, Store};
use crate::domain::game::{Dyadic, Game, Games, Player};
use crate::domain::hackenbush::graph::Colour;

/// A value's place in its [`Values`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(pub(super) u32);

impl Value {
    pub const ZERO: Self = Self(0);
}

#[derive(Debug, Clone, Copy)]
struct ValueEntry {
    number: Number,
    small: Game,
    sum: Option<Game>,
    /// Its value on an edge of each colour.
    raised: [Option<Value>; 3],
}

#[derive(Debug)]
pub struct Values {
    pub games: Games,
    pub numbers: Numbers,
    entries: Store<ValueEntry>,
    places: Memo<(Number, Game), Value>,
    sums: Cache<(Value, Value), Value>,
}

impl Values {
    pub fn new(budget: &Budget) -> Result<Self, Exhausted> {
        let mut values = Self {
            games: Games::new(budget)?,
            numbers: Numbers::new(budget),
            entries: Store::new(budget),
            places: Memo::new(budget),
            sums: Cache::new(budget),
        };
        values.of(Number::ZERO, Game::ZERO)?;
        Ok(values)
    }

    pub fn of(&mut self, number: Number, small: Game) -> Result<Value, Exhausted> {
        if let Some(value) = self.places.get(&(number, small)) {
            return Ok(value);
        }
        let value = Value(self.entries.end());
        self.entries.push(ValueEntry {
            number,
            small,
            sum: None,
            raised: [None; 3],
        })?;
        self.places.put((number, small), value)
    }

    #[inline]
    pub fn parts(&self, value: Value) -> (Number, Game) {
        let entry = &self.entries[value.0 as usize];
        (entry.number, entry.small)
    }

    pub fn as_nimber(&self, value: Value) -> Option<u32> {
        let (number, small) = self.parts(value);
        (self.games.as_nimber(small)).filter(|_| number == Number::ZERO)
    }

    pub fn game(&mut self, value: Value) -> Result<Game, Exhausted> {
        let entry = self.entries[value.0 as usize];
        if let Some(sum) = entry.sum {
            return Ok(sum);
        }
        let number = self.games.number(&self.numbers.dyadic(entry.number))?;
        let sum = self.games.add(number, entry.small)?;
        self.entries[value.0 as usize].sum = Some(sum);
        Ok(sum)
    }

    #[inline]
    pub fn add(&mut self, a: Value, b: Value) -> Result<Value, Exhausted> {
        let (a, b) = if a.0 < b.0 { (a, b) } else { (b, a) };
        if a == Value::ZERO {
            return Ok(b);
        }
        if let Some(sum) = self.sums.get(&(a, b)) {
            return Ok(sum);
        }
        let ((x, g), (y, h)) = (self.parts(a), self.parts(b));
        let (number, small) = (self.numbers.add(x, y)?, self.games.add(g, h)?);
        let sum = self.of(number, small)?;
        self.sums.put((a, b), sum)
    }

    /// One edge under a value. A blue or red edge changes the number and passes the rest down.
    #[inline]
    pub fn raise(&mut self, colour: Colour, value: Value) -> Result<Value, Exhausted> {
        let entry = &self.entries[value.0 as usize];
        if let Some(raised) = entry.raised[colour as usize] {
            return Ok(raised);
        }
        let (number, small) = match (colour.owner(), entry.number, entry.small) {
            (Some(owner), number, small) => {
                (self.numbers.stalk([(owner, number)].into_iter())?, small)
            }
            (None, ..) => {
                let (star, above) = (self.games.nimber(1)?, self.game(value)?);
                (Number::ZERO, self.games.ordinal_sum(star, above)?)
            }
        };
        let raised = self.of(number, small)?;
        self.entries[value.0 as usize].raised[colour as usize] = Some(raised);
        Ok(raised)
    }

    /// The canonical options. Nobody moves in the number while there is anything else.
    pub fn options(
        &mut self,
        value: Value,
        player: Player,
    ) -> Result<SmallVec<[Value; 8]>, Exhausted> {
        let (number, small) = self.parts(value);
        if small == Game::ZERO {
            let option = self.numbers.option(number, player)?.into_iter();
            return option.map(|number| self.of(number, small)).collect();
        }
        let options = self.games.options(small, player)?.into_iter();
        options.map(|small| self.of(number, small)).collect()
    }

    pub fn load(&self, value: Value) -> Load {
        let (number, small) = self.parts(value);
        Load {
            number: self.numbers.dyadic(number).into_owned(),
            ..Load::small(small)
        }
    }

    pub fn settle(&mut self, load: &Load) -> Result<Value, Exhausted> {
        let number = self.numbers.intern(&load.number)?;
        let small = self.games.sum(&load.smalls)?;
        self.of(number, small)
    }
}

/// A [`Value`] still being collected. Adding all-small games is the costly step, so it waits.
#[derive(Debug, Clone, Default)]
pub struct Load {
    pub number: Dyadic,
    pub smalls: SmallVec<[Game; 4]>,
}

impl Load {
    pub fn small(game: Game) -> Self {
        Self {
            number: Dyadic::ZERO,
            smalls: [game].into_iter().filter(|&g| g != Game::ZERO).collect(),
        }
    }

    /// Adds the lesser into the greater, so that a load passed down a long way is not copied.
    pub fn absorb(&mut self, mut other: Self, budget: &Budget) -> Result<(), Exhausted> {
        if other.number.places() > self.number.places() {
            std::mem::swap(&mut self.number, &mut other.number);
        }
        if other.smalls.len() > self.smalls.len() {
            std::mem::swap(&mut self.smalls, &mut other.smalls);
        }
        if !other.number.is_integer() {
            budget.spend(self.number.size() as u64 / 2)?;
        }
        self.number += &other.number;
        self.smalls.extend_from_slice(&other.smalls);
        Ok(())
    }

    /// Adds up the all-small games.
    pub fn add_up(&mut self, games: &mut Games) -> Result<(), Exhausted> {
        self.smalls = Self::small(games.sum(&self.smalls)?).smalls;
        Ok(())
    }

    /// The load with one of its terms replaced.
    pub fn exchanged(&self, old: &Self, new: &Self, games: &mut Games) -> Result<Self, Exhausted> {
        games.budget().spend(100 + self.number.size() as u64)?;
        let mut small = games.sum(&self.smalls)?;
        let (gone, come) = (games.sum(&old.smalls)?, games.sum(&new.smalls)?);
        if small == gone {
            small = come;
        } else if gone != come {
            small = games.subtract(small, gone)?;
            small = games.add(small, come)?;
        }
        Ok(Self {
            number: &self.number + &(&new.number - &old.number),
            ..Self::small(small)
        })
    }

    /// Games that add up to the load.
    pub fn terms(&self, games: &mut Games) -> Result<Vec<Game>, Exhausted> {
        let number = games.number(&self.number)?;
        Ok([&self.smalls[..], &[number]].concat())
    }

    pub fn game(&self, games: &mut Games) -> Result<Game, Exhausted> {
        let (number, small) = (games.number(&self.number)?, games.sum(&self.smalls)?);
        games.add(number, small)
    }
}
