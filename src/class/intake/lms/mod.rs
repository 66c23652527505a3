//! Reads who handed in what from the names in an LMS's bulk download.

mod blackboard;
mod brightspace;
mod canvas;
mod classroom;
mod gradescope;
mod ilias;
mod label;
mod moodle;
mod uploads;

use std::collections::BTreeMap;

pub use self::label::Download;
use self::label::{Label, Part};
use super::attempt::Attempt;
use super::names;
use super::node::Node;
use super::submission::Submission;
use super::time::Time;
use crate::spec::Wanted;

/// One student's attempts by their order, each with the folder for its feedback.
type Attempts = BTreeMap<Option<Time>, (Attempt, Option<String>)>;

/// The students in a download called `title`. `Err` says why they cannot be named.
pub fn recognise(
    title: &str,
    nodes: &[Node],
    wanted: &[Wanted],
) -> Result<Option<Download>, String> {
    Ok(gradescope::read(nodes)?
        .or_else(|| by_labels(title, nodes, wanted))
        .or_else(|| ilias::read(title, nodes)))
}

fn by_labels(title: &str, nodes: &[Node], wanted: &[Wanted]) -> Option<Download> {
    let entries = nodes.iter().filter(|node| node.is_work()).count();
    // Canvas comes late, because other systems' names can have its shape by chance.
    let readers: [&dyn Fn() -> Vec<Option<Label>>; 5] = [
        &|| nodes.iter().map(moodle::label).collect(),
        &|| blackboard::labels(nodes),
        &|| brightspace::labels(nodes),
        &|| canvas::labels(nodes),
        &|| classroom::labels(title, nodes),
    ];
    let fits = |labels: &Vec<Option<Label>>| labels.iter().flatten().count() * 2 > entries;
    let labels = readers.into_iter().map(|read| read()).find(fits)?;

    let mut students: BTreeMap<_, Attempts> = BTreeMap::new();
    let mut rest = Vec::new();
    for (node, label) in nodes.iter().cloned().zip(labels) {
        let Some(Label { name, id, late, time, order, folder, part }) = label else {
            rest.push(node);
            continue;
        };
        let attempts = students.entry((name, id)).or_default();
        let (attempt, _) = attempts.entry(order).or_insert((Attempt::default(), folder));
        (attempt.time, attempt.late) = (time, attempt.late || late);
        let files = &mut attempt.nodes;
        match part {
            Part::File(name) => files.push(node.renamed(&name)),
            Part::Folder => match node.children() {
                Ok(children) if node.is_folder() => files.extend(children),
                // Left whole, so that opening it reports what is wrong with it.
                _ => files.push(node),
            },
            Part::Receipt => {}
        }
        files.retain(|node| !names::is_clutter(&node.name));
    }
    let students = students.into_iter().map(|((name, id), attempts)| {
        let name = Some(name).filter(|name| !name.is_empty()).or(id.clone()).unwrap_or_default();
        let (mut attempts, mut folders): (Vec<_>, Vec<_>) = attempts.into_values().unzip();
        uploads::accumulate(&mut attempts, wanted);
        let folder = folders.pop().flatten();
        Submission { folder, ..Submission::of_attempts(&name, id, attempts) }
    });
    Some(Download { students: students.collect(), rest })
}
