//! Numbers in one word each, for the searches. Nearly all are short, and are held in fixed point;
//! any other is held in a table, so that a long number slows only the steps that touch it.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Neg;

use crate::domain::budget::{Budget, Exhausted, Memo, Reservation, Store};
use crate::domain::game::{Dyadic, Player};

/// The binary places of a short number, below which lie two bits for [`LONG`] and [`STRICT`].
const PLACES: usize = 40;
const POINT: usize = PLACES + 2;
const ONE: i64 = 1 << POINT;
/// A short number's size is less than this, so a sum of two cannot overflow.
const SHORT_LIMIT: u64 = 1 << 62;
/// Marks a place in the table, which has the number's sign. Negation leaves this bit alone.
const LONG: i64 = 2;
const STRICT: i64 = 1;
const PACKING_SHIFT: usize = POINT - 24;

/// A dyadic rational. Equal numbers of one [`Numbers`] are equal words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Number(i64);

impl Number {
    pub const ZERO: Self = Self(0);

    pub fn sign(self) -> Ordering {
        self.0.cmp(&0)
    }

    /// What the number is worth to a player.
    #[inline]
    pub fn to(self, player: Player) -> Self {
        Self(self.0 * i64::from(player.sign()))
    }

    /// The numerator and the binary places, if the number is short.
    #[inline]
    pub fn as_fraction(self) -> Option<(i64, usize)> {
        let zeros = (self.0 | ONE).trailing_zeros() as usize;
        self.is_short().then(|| (self.0 >> zeros, POINT - zeros))
    }

    #[inline]
    fn is_short(self) -> bool {
        self.0 & LONG == 0
    }

    #[inline]
    fn short(word: i64) -> Option<Self> {
        (word & (LONG | STRICT) == 0 && word.unsigned_abs() < SHORT_LIMIT).then_some(Self(word))
    }

    #[inline]
    fn short_sum(self, other: Self) -> Option<Self> {
        let both = self.is_short() && other.is_short();
        both.then(|| Self::short(self.0 + other.0))?
    }

    /// As [`Dyadic::raise_on`], for a short number that stays short.
    #[inline]
    fn short_raised(self, base: Player) -> Option<Self> {
        let word = self.to(base).0;
        if word >= 0 {
            return Some(Self::short(word + ONE)?.to(base));
        }
        let (halvings, above_floor) = (-(word >> POINT), word & (ONE - 1) | ONE);
        let fits = i64::from(above_floor.trailing_zeros()) >= halvings + 2;
        fits.then(|| Self(above_floor >> halvings).to(base))
    }
}

impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// What something is known to be worth at least, or to be worth more than.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Bound(i64);

impl Bound {
    #[inline]
    pub fn new(number: Number, strict: bool) -> Self {
        Self(number.0 | i64::from(strict))
    }

    #[inline]
    pub fn number(self) -> Number {
        Number(self.0 & !STRICT)
    }

    /// The bound in 32 bits that keep its order: its number plus 128, with 8 bits before the point
    /// and 23 after it, and then whether it is strict. None unless that is exact and at least 1.
    #[inline]
    pub fn packed(self) -> Option<u32> {
        let packed = (self.0 >> PACKING_SHIFT | self.0 & STRICT) as u32 ^ 1 << 31;
        (Self::unpacked(packed) == self && packed >> 24 > 0).then_some(packed)
    }

    #[inline]
    pub fn unpacked(packed: u32) -> Self {
        let word = i64::from((packed ^ 1 << 31).cast_signed());
        Self((word & !STRICT) << PACKING_SHIFT | word & STRICT)
    }
}

#[derive(Debug)]
pub struct Numbers {
    /// Each long number that is positive, and its negative.
    long: Store<[Dyadic; 2]>,
    places: Memo<Dyadic, u32>,
    held: Reservation,
    budget: Budget,
}

impl Numbers {
    pub fn new(budget: &Budget) -> Self {
        Self {
            long: Store::new(budget),
            places: Memo::new(budget),
            held: Reservation::empty(budget),
            budget: budget.clone(),
        }
    }

    pub fn intern(&mut self, number: &Dyadic) -> Result<Number, Exhausted> {
        let size = number.ceiling().max(-number.floor()).unsigned_abs();
        if number.places() <= PLACES
            && size <= SHORT_LIMIT >> POINT
            && let Some(short) = Number::short(number.scaled(POINT))
        {
            return Ok(short);
        }
        self.budget.spend(200 + number.size() as u64)?;
        if number.sign().is_lt() {
            return self.intern(&-number).map(Neg::neg);
        }
        let place = match self.places.get(number) {
            Some(place) => place,
            None => {
                let place = self.long.end();
                self.held.add(4 * number.size())?;
                self.long.push([number.clone(), -number])?;
                self.places.put(number.clone(), place)?
            }
        };
        Ok(Number(i64::from(place) << 2 | LONG))
    }

    #[inline]
    pub fn integer(&mut self, integer: i64) -> Result<Number, Exhausted> {
        match integer.checked_mul(ONE).and_then(Number::short) {
            Some(short) => Ok(short),
            None => self.intern(&Dyadic::integer(integer)),
        }
    }

    pub fn dyadic(&self, number: Number) -> Cow<'_, Dyadic> {
        match number.as_fraction() {
            Some((numerator, places)) => Cow::Owned(Dyadic::fraction(numerator, places)),
            None => {
                let both = &self.long[(number.0.unsigned_abs() >> 2) as usize];
                Cow::Borrowed(&both[usize::from(number.0 < 0)])
            }
        }
    }

    #[inline]
    pub fn places(&self, number: Number) -> usize {
        match number.as_fraction() {
            Some((_, places)) => places,
            None => self.dyadic(number).places(),
        }
    }

    #[inline]
    pub fn floor(&self, number: Number) -> i64 {
        match number.is_short() {
            true => number.0 >> POINT,
            false => self.dyadic(number).floor(),
        }
    }

    #[inline]
    pub fn order(&self, a: Bound, b: Bound) -> Ordering {
        if (a.0 | b.0) & LONG == 0 {
            return a.0.cmp(&b.0);
        }
        self.long_order(a, b)
    }

    #[cold]
    fn long_order(&self, a: Bound, b: Bound) -> Ordering {
        let [a, b] = [a, b].map(|bound| (self.dyadic(bound.number()), bound.0 & STRICT));
        a.cmp(&b)
    }

    /// Whether what has this bound is worth more than `bar`.
    #[inline]
    pub fn exceeds(&self, bound: Bound, bar: Number) -> bool {
        self.order(bound, Bound::new(bar, false)).is_gt()
    }

    /// Whether what has this bound is worth at least `bar`.
    #[inline]
    pub fn reaches(&self, bound: Bound, bar: Number) -> bool {
        self.order(bound, Bound::new(bar, false)).is_ge()
    }

    #[inline]
    pub fn tighter(&self, a: Bound, b: Bound) -> Bound {
        if self.order(a, b).is_ge() { a } else { b }
    }

    #[inline]
    pub fn add(&mut self, a: Number, b: Number) -> Result<Number, Exhausted> {
        match a.short_sum(b) {
            Some(sum) => Ok(sum),
            None => self.long_sum(a, b),
        }
    }

    #[cold]
    fn long_sum(&mut self, a: Number, b: Number) -> Result<Number, Exhausted> {
        match (a, b) {
            (Number::ZERO, other) | (other, Number::ZERO) => Ok(other),
            _ => self.intern(&(&*self.dyadic(a) + &*self.dyadic(b))),
        }
    }

    pub fn mean(&mut self, a: Number, b: Number) -> Result<Number, Exhausted> {
        match a.short_sum(b).and_then(|sum| Number::short(sum.0 / 2)) {
            Some(mean) => Ok(mean),
            None => self.intern(&(&*self.dyadic(a) + &*self.dyadic(b)).half()),
        }
    }

    /// The number that `player` moves to in the canonical form, if they have a move.
    #[inline]
    pub fn option(&mut self, number: Number, player: Player) -> Result<Option<Number>, Exhausted> {
        let word = number.to(player).0;
        let last_place = 1 << (word | ONE).trailing_zeros();
        if number.is_short() && last_place == ONE && word <= 0 {
            Ok(None)
        } else if let Some(option) = Number::short(word - last_place).filter(|_| number.is_short())
        {
            Ok(Some(option.to(player)))
        } else {
            let option = self.dyadic(number).option(player);
            option.map(|option| self.intern(&option)).transpose()
        }
    }

    /// The value of a stalk, given from the top down each edge's owner and the load on its top.
    #[inline]
    pub fn stalk(
        &mut self,
        mut edges: impl Iterator<Item = (Player, Number)>,
    ) -> Result<Number, Exhausted> {
        let mut value = Number::ZERO;
        while let Some((owner, load)) = edges.next() {
            match value.short_sum(load).and_then(|it| it.short_raised(owner)) {
                Some(raised) => value = raised,
                None => return self.long_stalk(value, [(owner, load)].into_iter().chain(edges)),
            }
        }
        Ok(value)
    }

    #[cold]
    fn long_stalk(
        &mut self,
        top: Number,
        edges: impl Iterator<Item = (Player, Number)>,
    ) -> Result<Number, Exhausted> {
        let mut value = self.dyadic(top).into_owned();
        for (owner, load) in edges {
            if load != Number::ZERO {
                self.budget.spend(50 + value.size() as u64)?;
                value += &self.dyadic(load);
            }
            value.raise_on(owner);
        }
        self.intern(&value)
    }

    /// The load under which one edge of `owner`'s is worth `number`, which must favour them.
    pub fn load_on(&mut self, owner: Player, number: Number) -> Result<Number, Exhausted> {
        let word = number.to(owner).0;
        if !number.is_short() {
            let signs: Vec<_> = self.dyadic(number).signs().skip(1).collect();
            return self.with_signs(&signs);
        }
        let halvings = (POINT as i64 - i64::from(word.ilog2())).max(0);
        Ok(Number((word << halvings) - (halvings + 1) * ONE).to(owner))
    }

    fn with_signs(&mut self, signs: &[Player]) -> Result<Number, Exhausted> {
        self.budget.spend(20 * signs.len() as u64)?;
        self.stalk(signs.iter().rev().map(|&sign| (sign, Number::ZERO)))
    }
}
