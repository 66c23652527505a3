//! What a harness is to do, as values on the [`wire`].
//!
//! ```text
//! milliseconds for loading, options, [the spellings of each name], number of jobs
//! for each job:  its number, milliseconds for a case, and for all, [names it needs], number of cases
//! for each case: number of steps
//! for each step: its target, its object, its name, [arguments]
//! ```
//!
//! A name is its place in the list of names. A target is what `Target::numbers` gives.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::{Left, wire};
use crate::base::{Value, spelling};
use crate::judge::program::calls::Request;

pub fn write(request: Request, left: &[Left], options: &[Value]) -> String {
    let names = request.jobs.iter().flat_map(|job| job.batch.names());
    let names = Vec::from_iter(BTreeSet::from_iter(names));
    let place = |name: &Arc<str>| names.binary_search(&name).unwrap_or_default();
    let number = |number: usize, out: &mut String| wire::start('i', number, out);
    let time = |time: Duration| time.as_millis() as usize;
    let spellings = |name: &&Arc<str>| Value::from_iter(spelling::all(name).iter().map(|it| &**it));

    let mut text = String::new();
    let out = &mut text;
    number(time(request.loading), out);
    wire::write(&Value::List(options.to_vec()), out);
    wire::write(&names.iter().map(spellings).collect(), out);
    number(left.len(), out);
    for Left { job: index, first, each } in left {
        let job = &request.jobs[*index];
        [*index, time(*each), time(job.all)].into_iter().for_each(|it| number(it, out));
        wire::write(&job.batch.needs().iter().map(place).collect(), out);
        let cases = &job.batch.cases()[*first..];
        number(cases.len(), out);
        for case in cases {
            number(case.len(), out);
            for step in case {
                let [target, object] = step.target.numbers();
                [target, object, place(&step.name)].into_iter().for_each(|it| number(it, out));
                wire::start('[', step.arguments.len(), out);
                step.arguments.iter().for_each(|argument| wire::write(argument, out));
            }
        }
    }
    text
}
