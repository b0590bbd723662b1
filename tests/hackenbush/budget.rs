//! What a solver does when its budget refuses memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tripos::domain::budget::{Budget, BudgetPolicy};
use tripos::domain::draw::Draw;
use tripos::domain::hackenbush::{Method, Play, Solver};

use crate::sample::{ANY, GREEN, METHODS, Sample};

/// Refuses the first request for more than so many bytes, and no other.
struct RefusesOnce(AtomicUsize);

impl BudgetPolicy for RefusesOnce {
    fn allows_work(&self, _: u64) -> bool {
        true
    }

    fn allows_memory(&self, bytes: usize) -> bool {
        let lift = |limit| (bytes > limit).then_some(usize::MAX);
        self.0.fetch_update(Relaxed, Relaxed, lift).is_err()
    }
}

#[test]
fn a_solver_that_ran_out_of_memory_can_be_asked_again() {
    let sample = Sample::web(&mut Draw::new(1), 10, ANY).grounded_in(GREEN);
    let (position, whole) = (sample.position(), sample.summary(Method::Theorems));
    for method in METHODS {
        let mut refusals = 0;
        for limit in (0..500).map(|step| step * 256) {
            let budget = Budget::new(Arc::new(RefusesOnce(limit.into())));
            let mut solver = Solver::new(Play::Normal, method, &budget);
            let mut ask = || {
                let value = solver.evaluate(&position, true)?.value.unwrap();
                solver.games()?.summary(value)
            };
            refusals += usize::from(ask().is_err());
            assert_eq!(ask().as_ref(), Ok(&whole), "{limit}");
            drop(solver);
            assert_eq!(budget.reserved(), 0);
        }
        assert!(refusals > 50, "{method:?}");
    }
}
