//! Fixtures and transcripts, held against the engine.

use super::Audit;
use crate::base::{Error, Result};
use crate::games;
use crate::games::replay::Settings;
use crate::judge::Plan;
use crate::spec::fixture::{Claimed, Fixture};

/// False claims of one fixture that are shown.
const MOST_SHOWN: usize = 20;

pub fn verify(plan: &Plan, audit: &mut Audit) -> Result<()> {
    let exercise = &plan.context.exercise;
    let (mut cases, mut games) = (0, 0);
    for check in &exercise.spec.checks {
        for (name, fixture) in check.fixtures().iter().zip(exercise.fixtures(check)?) {
            if audit.findings.iter().all(|finding| finding.subject != *name) {
                let claims = games::of(exercise).map_or(Ok(Vec::new()), |g| g.claims(&fixture))?;
                cases += claims.len();
                audit.record(name, false_claims(&fixture, &claims));
            }
        }
    }
    let own = exercise.folder.list("transcripts")?;
    for (index, name) in exercise.spec.transcripts.iter().chain(&own).enumerate() {
        let (path, bytes) = exercise.named_file(&format!("transcripts.{index}"), name)?;
        let log = games::log(&path, bytes);
        let faults =
            log.replays(Settings::default()).inspect(|_| games += 1).filter_map(|replay| {
                let replay = match replay {
                    Ok(replay) => replay,
                    Err(error) => return Some(error),
                };
                let line = replay.fault.as_ref()?.line.as_ref().map(|(line, _)| format!(":{line}"));
                let place = format!("{}{}", path.display(), line.unwrap_or_default());
                Some(Error::new(replay.fault?.describe(&plan.context.words)).in_file(place))
            });
        audit.record(name, joined(faults));
    }
    audit.tally(cases, "fixture case");
    audit.tally(games, "transcript");
    Ok(())
}

fn joined(errors: impl Iterator<Item = Error>) -> Option<String> {
    errors.map(|error| error.to_string()).reduce(|all, next| format!("{all}\n{next}"))
}

fn false_claims(fixture: &Fixture, cases: &[Vec<Claimed>]) -> Option<String> {
    let claims =
        cases.iter().enumerate().flat_map(|(case, all)| all.iter().map(move |c| (case, c)));
    let untrue = claims.filter(|(_, claim)| claim.given != claim.found);
    let shown = untrue.clone().take(MOST_SHOWN).map(|(case, Claimed { key, given, found })| {
        let error =
            Error::new(format!("`{key}` is given as {given}, but by the rules it is {found}"));
        fixture.blame(case, error.help(format!("write \"{key}\": {found}, or mend the case")))
    });
    let more = untrue.skip(MOST_SHOWN).count();
    joined(shown.chain((more > 0).then(|| Error::new(format!("and {more} more like these")))))
}
