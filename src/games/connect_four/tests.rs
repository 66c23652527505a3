use itertools::Itertools;

use super::{SHAPE, opponent};
use crate::base::boards::{Game, Mark, best_move};
use crate::base::draws::Draws;
use crate::base::words::Words;
use crate::games;
use crate::games::record::{Claim, transcript};
use crate::games::replay::{Outcome, Replay};

fn replay(moves: &str) -> Replay {
    games::replay(&format!(r#"{{"format": 1, "game": "connect-four", "moves": [{moves}]}}"#))
        .unwrap()
}

fn after(moves: &str) -> Game {
    replay(moves).record.board().unwrap().after(usize::MAX)
}

#[test]
fn positions_are_counted_as_published() {
    let (mut level, mut counts) = (vec![SHAPE.start()], Vec::new());
    for _ in 0..5 {
        let moves = level.iter().flat_map(|it| it.legal_moves().map(move |at| (it.clone(), at)));
        let next = moves.filter_map(|(mut game, point)| game.play(point).ok().map(|()| game));
        level = next.unique_by(|game| game.grid().clone()).collect();
        counts.push(level.len());
    }
    assert_eq!(counts, [7, 49, 238, 1120, 4263]);
}

#[test]
fn a_transcript_is_a_list_of_columns() {
    let won = replay("3, 4, 3, 4, 3, 4, 3");
    assert_eq!((won.outcome, won.moves), (Outcome::Legal(Claim::First), 7));
    let written = transcript::to_json(&won.record.transcript());
    assert!(written.contains(r#""moves": [3, 4, 3, 4, 3, 4, 3]"#), "{written}");
}

#[test]
fn an_illegal_move_is_named() {
    let fault = |moves| replay(moves).fault.unwrap().describe(&Words::english());
    assert_eq!(
        fault("0, 0, 0, 0, 0, 0, 0"),
        "Move 7 (X, column 0) is illegal: that column is full."
    );
    assert_eq!(fault("3, 17"), "Move 2 (O, column 17) is illegal: that cell is not on the board.");
    assert_eq!(fault("-1"), "Move 1 (X, column -1) is illegal: that cell is not on the board.");
}

#[test]
fn notes_name_the_wins_that_are_missed_left_open_and_given_away() {
    let notes = |moves| -> Vec<_> {
        replay(moves).notes(&Words::english()).iter().map(|note| (note.number, note.id)).collect()
    };
    assert_eq!(notes("0, 6, 0, 6, 0, 5, 1"), [(6, "unblocked-three"), (7, "missed-win")]);
    // O has three in the second row, and X supplies the cell under the fourth.
    assert_eq!(notes("0, 1, 2, 0, 6, 1, 6, 2, 3"), [(9, "opens-a-win")]);
}

#[test]
fn the_engine_wins_before_it_blocks_and_sees_a_fork_coming() {
    let reply = |moves| opponent::choose(&after(moves), &mut Draws::new(0)).unwrap().column;
    assert_eq!(reply("0, 6, 0, 6, 0, 6"), 0);
    assert_eq!(reply("0, 6, 0, 6, 0"), 0);
    assert!([1, 4].contains(&reply("2, 2, 3")));
}

#[test]
fn the_engine_beats_random_play() {
    for (engine, seed) in [(Mark::X, 0), (Mark::O, 1)] {
        let (mut game, draws) = (SHAPE.start(), &mut Draws::new(seed));
        while game.ending().is_none() {
            let point = match game.turn() == engine {
                true => opponent::choose(&game, draws),
                false => best_move(game.legal_moves().map(|point| (point, 0)), draws),
            };
            game.play(point.unwrap()).unwrap();
        }
        assert_eq!(game.winner(), Some(engine));
    }
}
