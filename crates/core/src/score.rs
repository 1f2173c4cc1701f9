//! Turns marks into a score and a grade.

use std::collections::HashMap;

use crate::result::{Grade, Point};

/// Something that is earned whole or not at all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub weight: f64,
    pub earned: bool,
}

/// The grade is decided by counting, so rounding can neither give nor deny `CORRECT`.
pub fn score(marks: &[Mark]) -> (Grade, f64) {
    let counting = || marks.iter().filter(|mark| mark.weight > 0.0);
    if !counting().any(|mark| mark.earned) {
        return (Grade::Incorrect, 0.0);
    }
    if counting().all(|mark| mark.earned) {
        return (Grade::Correct, 1.0);
    }
    let earned: f64 = counting().filter(|mark| mark.earned).map(|mark| mark.weight).sum();
    let total: f64 = counting().map(|mark| mark.weight).sum();
    // Hosts take exactly 1 for correct, and a tiny weight can vanish in the sum.
    (Grade::PartiallyCorrect, (earned / total).clamp(f64::MIN_POSITIVE, 1.0_f64.next_down()))
}

/// Each named point in order of first mention, from each test's points and whether it passed.
pub fn points<'a>(tests: impl IntoIterator<Item = (&'a [String], bool)>) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    let mut places = HashMap::new();
    for (names, passed) in tests {
        for name in names {
            let place = *places.entry(name).or_insert_with(|| {
                points.push(Point { name: name.clone(), earned: true });
                points.len() - 1
            });
            points[place].earned &= passed;
        }
    }
    points
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn of(marks: &[(f64, bool)]) -> (Grade, f64) {
        score(&marks.iter().map(|&(weight, earned)| Mark { weight, earned }).collect::<Vec<_>>())
    }

    #[test]
    fn the_score_is_earned_weight_over_total_weight() {
        assert_eq!(of(&[(1.0, true), (2.0, false)]), (Grade::PartiallyCorrect, 1.0 / 3.0));
    }

    #[test]
    fn a_mark_without_weight_changes_nothing() {
        assert_eq!(of(&[(1.0, true), (0.0, false)]), (Grade::Correct, 1.0));
        assert_eq!(of(&[(1.0, false), (0.0, true)]), (Grade::Incorrect, 0.0));
    }

    #[test]
    fn a_missed_mark_too_small_for_the_sum_still_denies_full_marks() {
        let (grade, score) = of(&[(1e9, true), (1e-12, false)]);
        assert!(grade == Grade::PartiallyCorrect && score < 1.0);
    }

    #[test]
    fn a_point_needs_every_test_that_carries_it() {
        let (both, second) = (["1.1".to_owned(), "1.2".to_owned()], ["1.2".to_owned()]);
        let earned: Vec<_> =
            points([(&both[..], true), (&second[..], false)]).iter().map(|point| point.earned).collect();
        assert_eq!(earned, [true, false]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn grade_and_score_agree_and_earning_more_never_lowers_them(
            mut marks in prop::collection::vec((prop_oneof![Just(0.0), Just(0.1), 0.0..1e9], any::<bool>()), 1..30),
            chosen in any::<prop::sample::Index>(),
        ) {
            let (grade, before) = of(&marks);
            prop_assert_eq!(grade == Grade::Correct, before == 1.0);
            prop_assert_eq!(grade == Grade::Incorrect, before == 0.0);
            chosen.get_mut(&mut marks).1 = true;
            prop_assert!((before..=1.0).contains(&of(&marks).1));
        }
    }
}
