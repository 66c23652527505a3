//! Laws of the grade arithmetic, tried on seeded cases and against plainer ways to work it out.

use jiff::civil::{DateTime, date};
use jiff::{SignedDuration, Span, Timestamp};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::account::{Account, Work};
use super::attempts::{Stamp, Terms};
use super::clock::{Clock, When};
use super::late::{Lateness, Penalty, Rules};
use super::overrides::{Action, Override};
use super::points::Points;
use super::spec::{Assignment, Counts};
use super::term::Entry;
use super::total::{self, Share};
use crate::base::words::Words;
use crate::class::intake::Time;

const HOUR: i64 = 3600;

/// Zones with a day on which their clocks change: by an hour, by half of one, and at midnight.
const CHANGES: [(&str, i8, i8); 8] = [
    ("Europe/Amsterdam", 3, 29),
    ("Europe/Amsterdam", 10, 25),
    ("America/New_York", 3, 8),
    ("America/New_York", 11, 1),
    ("Australia/Lord_Howe", 4, 5),
    ("Australia/Lord_Howe", 10, 4),
    ("America/Santiago", 4, 5),
    ("America/Santiago", 9, 6),
];

fn seconds(count: i64) -> SignedDuration {
    SignedDuration::from_secs(count)
}

/// A clock, and what it shows at a deadline in the week before it changes.
fn deadline() -> impl Strategy<Value = (Clock, DateTime)> {
    (0..CHANGES.len(), 0..7 * 24 * 4_i64).prop_map(|(at, quarters)| {
        let (zone, month, day) = CHANGES[at];
        let shown = date(2026, month, day).at(4, 0, 0, 0) - seconds(quarters * 900);
        (Clock::named(zone).unwrap(), shown)
    })
}

/// When `clock` shows this, if it does so exactly once.
fn once(clock: &Clock, shown: DateTime) -> Option<Timestamp> {
    let [earliest, latest] = clock.bounds(Time::Civil(shown))?;
    (earliest == latest).then_some(earliest)
}

fn rules() -> impl Strategy<Value = Rules> {
    let penalty = prop_oneof![
        Just(Penalty::Nothing),
        (0.0..3.0).prop_map(Penalty::Points),
        (0.0..60.0).prop_map(Penalty::PercentOfMaximum),
        (0.0..60.0).prop_map(Penalty::PercentOfScore),
    ];
    (0..180_i64, penalty, proptest::option::of(0..6_i64)).prop_map(|(grace, per_day, cutoff)| {
        Rules {
            grace: Span::new().minutes(grace),
            per_day,
            cutoff: cutoff.map(|days| When::After(Span::new().days(days))),
        }
    })
}

fn shares() -> impl Strategy<Value = Vec<Share>> {
    let share =
        (1..20, 0..=12, proptest::bool::weighted(0.8)).prop_map(|(weight, part, may_drop)| Share {
            weight: f64::from(weight),
            part: f64::from(part) / 10.0,
            may_drop,
        });
    proptest::collection::vec(share, 1..9)
}

fn row(action: Action) -> Override {
    Override { student: Some(0), ..Override::unwritten(action) }
}

/// The grade of work that earned `earned` of 10 points.
fn entry(of: &Assignment, clock: &Clock, time: Timestamp, earned: f64, rows: &[Override]) -> Entry {
    thread_local!(static WORDS: Words = Words::english());
    let marked = row(Action::ByHand(0, Some(Points::of(earned))));
    let rows: Vec<&Override> = rows.iter().chain([&marked]).collect();
    let work = Work { place: (1, 1), stamp: Stamp::At([time; 2]), graded: &[] };
    WORDS.with(|words| Account::new(&Terms::new(of, rows, clock), words).settle(Ok(work)))
}

fn assignment(late: Rules, deadline: Timestamp) -> Assignment {
    let most = Points::of(10.0);
    Assignment {
        late,
        deadline: Some(deadline),
        by_hand: vec![("report".into(), most)],
        most,
        ..Assignment::default()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_day_ends_when_the_clock_shows_the_deadline_again((clock, shown) in deadline(), days in 1..9_u32) {
        let later = shown + seconds(i64::from(days) * 24 * HOUR);
        let (Some(deadline), Some(end)) = (once(&clock, shown), once(&clock, later)) else { return Ok(()) };
        let due = Rules::default().due(deadline, &clock);
        prop_assert_eq!(due.lateness(deadline, &clock), Lateness::OnTime);
        prop_assert_eq!(due.lateness(deadline + seconds(1), &clock), Lateness::Days(1));
        prop_assert_eq!(due.lateness(end, &clock), Lateness::Days(days));
        prop_assert_eq!(due.lateness(end + seconds(1), &clock), Lateness::Days(days + 1));
    }

    #[test]
    fn a_grace_period_is_time_that_really_passes((clock, shown) in deadline(), hours in 1..170_i64) {
        let Some(deadline) = once(&clock, shown) else { return Ok(()) };
        let due = Rules { grace: Span::new().hours(hours), ..Rules::default() }.due(deadline, &clock);
        let end = deadline + seconds(hours * HOUR);
        prop_assert_eq!(due.lateness(end, &clock), Lateness::InGrace);
        prop_assert!(due.lateness(end + seconds(1), &clock) > Lateness::InGrace);
    }

    #[test]
    fn later_work_never_earns_more_and_an_extension_never_less(
        (clock, shown) in deadline(), late in rules(), earned in 0.0..10.0,
        after in -HOUR..200 * HOUR, more in 0..30 * HOUR, days in 0..5_i64,
    ) {
        let Some(deadline) = once(&clock, shown) else { return Ok(()) };
        let (of, time) = (assignment(late, deadline), deadline + seconds(after));
        let score = |time, rows: &[Override]| entry(&of, &clock, time, earned, rows).score.unwrap();
        prop_assert!((Points::ZERO..=Points::of(earned)).contains(&score(time, &[])));
        prop_assert!(score(time + seconds(more), &[]) <= score(time, &[]));
        let extension = row(Action::Extension(When::After(Span::new().days(days))));
        prop_assert!(score(time, &[extension]) >= score(time, &[]));
        prop_assert_eq!(score(time, &[row(Action::NoPenalty)]), Points::of(earned));
    }

    #[test]
    fn overrides_come_after_the_penalty_and_the_steps_add_up(
        (clock, shown) in deadline(), late in rules(), earned in 0.0..10.0,
        after in 0..100 * HOUR, change in -12.0..5.0, set in 0.0..10.0,
    ) {
        let Some(deadline) = once(&clock, shown) else { return Ok(()) };
        let (of, time) = (assignment(late, deadline), deadline + seconds(after));
        let (change, set) = (Points::of(change), Points::of(set));
        let rows = [row(Action::Adjust(change)), row(Action::Score(set))];
        let [plain, adjusted, replaced] = [0, 1, 2].map(|count| entry(&of, &clock, time, earned, &rows[..count]));
        prop_assert_eq!(adjusted.score, plain.score.map(|score| (score + change).max(Points::ZERO)));
        prop_assert_eq!(replaced.score, Some(set));
        let shown = replaced.steps.iter().filter_map(|step| step.points?.signed().parse::<f64>().ok());
        prop_assert!((shown.sum::<f64>() - set.number()).abs() < 1e-9);
    }

    #[test]
    fn an_attempt_after_the_deadline_cannot_displace_one_before_it(
        (clock, shown) in deadline(), late in rules(), mut hours in proptest::collection::vec(-50..150_i64, 1..6),
    ) {
        let Some(deadline) = once(&clock, shown) else { return Ok(()) };
        hours.sort();
        let of = assignment(Rules { grace: Span::new(), ..late }, deadline);
        let stamps: Vec<Stamp> = hours.iter().map(|hours| Stamp::At([deadline + seconds(hours * HOUR); 2])).collect();
        let chosen = |counts| Terms::new(&of, Vec::new(), &clock).candidates(counts, &stamps);
        let expected = hours.iter().rposition(|hours| *hours <= 0).map_or(chosen(Counts::Last), |at| vec![at]);
        prop_assert_eq!(chosen(Counts::LastBeforeDeadline), expected);
        prop_assert!(chosen(Counts::Best).contains(&chosen(Counts::Last)[0]));
    }

    #[test]
    fn no_other_choice_of_drops_gives_a_higher_grade(shares in shares(), most in 0..4_usize) {
        let dropped = total::drops(&shares, most);
        prop_assert!(dropped.len() <= most && dropped.iter().all(|&at| shares[at].may_drop));
        let choices = (0..1_u32 << shares.len()).map(|bits| (0..shares.len()).filter(|at| bits >> at & 1 == 1).collect::<Vec<_>>());
        let allowed = choices.filter(|choice| choice.len() <= most && choice.iter().all(|&at| shares[at].may_drop));
        let best = allowed.filter_map(|choice| total::mean(&shares, &choice)).fold(0.0, f64::max);
        prop_assert!((total::mean(&shares, &dropped).unwrap() - best).abs() < 1e-9);
    }

    #[test]
    fn a_point_given_back_never_lowers_the_grade(mut shares in shares(), most in 0..4_usize, at in 0..8_usize) {
        let grade = |shares: &[Share]| total::mean(shares, &total::drops(shares, most)).unwrap();
        let (before, at) = (grade(&shares), at % shares.len());
        shares[at].part += 0.1;
        prop_assert!(grade(&shares) >= before - 1e-9);
    }
}

#[test]
fn the_clocks_do_change_on_the_days_that_these_laws_are_tried_on() {
    for (zone, month, day) in CHANGES {
        let (clock, noon) = (Clock::named(zone).unwrap(), date(2026, month, day).at(12, 0, 0, 0));
        let [before, after] =
            [noon - seconds(24 * HOUR), noon].map(|shown| once(&clock, shown).unwrap());
        assert_ne!(after.as_second() - before.as_second(), 24 * HOUR, "{zone}");
    }
}
