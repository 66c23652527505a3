//! Any bytes, and seeded damage to sound files, give a game or an error.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::fuzz;
use crate::disk::files;

/// A file of each kind, and what the fuzzer has found.
fn seeds() -> Vec<Vec<u8>> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = ["fuzz/seeds", "fixtures/transcripts"]
        .map(|folder| files::list(&root.join(folder)).unwrap());
    paths.iter().flatten().map(|path| files::read(path, crate::base::MIB).unwrap()).collect()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_bytes_give_a_game_or_an_error(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        fuzz::replay(&bytes);
    }

    #[test]
    fn a_damaged_file_gives_a_game_or_an_error(
        mut bytes in prop::sample::select(seeds()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, "[\\]\\[ ,;()<>0-9XO\n-]{0,3}"), 1..4),
    ) {
        for (index, cut, new) in edits {
            let at = index.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + cut), new.bytes());
        }
        fuzz::replay(&bytes);
    }
}

#[test]
fn the_seeds_of_the_fuzzer_hold() {
    seeds().iter().for_each(|bytes| fuzz::replay(bytes));
}
