//! Canvas: `NAME[_LATE]_USER_ATTACHMENT_FILE`, with no folders. A quiz's uploads are called
//! `NAMEUSER_question_QUESTION_ATTACHMENT_FILE`.

use std::collections::{BTreeMap, BTreeSet};

use super::label::{Label, Part};
use crate::base::Pattern;
use crate::class::intake::names::split;
use crate::class::intake::node::Node;

static NAMED: Pattern = Pattern::new(
    r"(?s)^(?<name>[^ A-Z]*?)(?<late>_LATE|_late)?_(?<user>[1-9][0-9]*)_(?:(?<attachment>[1-9][0-9]*)_(?<file>.+)|(?<page>(?:text|link)\.html))$",
);
static ANONYMOUS: Pattern = Pattern::new(
    r"(?s)^(?<late>LATE_)?(?<name>anon_[0-9A-Za-z]+)_(?:(?<attachment>[0-9]+)_(?<file>.+)|(?<page>(?:text|link)\.html))$",
);
static QUIZ: Pattern = Pattern::new(
    r"(?s)^(?<glued>[^ A-Z]*?)(?<user>[1-9][0-9]*)_question_[0-9]+_(?<attachment>[0-9]+)_(?<file>.+)$",
);
/// Canvas takes this out of names, so in a quiz's entry it shows one of an assignment.
static NUMBER: Pattern = Pattern::new(r"_[0-9]+_");

pub fn labels(nodes: &[Node]) -> Vec<Option<Label>> {
    let is_shaped = |node: &&Node| !node.is_folder() && node.name.contains('_');
    let read: Vec<_> =
        nodes.iter().map(|node| label(&Some(node).filter(is_shaped)?.name)).collect();
    // One student's saved games, such as `game_1_20_won.txt`, have the shape but are no work.
    let is_data =
        |node: &Node| ["txt", "json", "csv", "log", "png"].contains(&&*split(&node.name).1);
    let has_work = nodes.iter().zip(&read).any(|(node, read)| read.is_some() && !is_data(node));
    // A class of `hw_1_2_a.py` and `hw_1_2_b.py` has the shape too, but repeats its numbers.
    let (mut attachments, mut owners) = (BTreeSet::new(), BTreeMap::new());
    let is_canvas = has_work
        && read.iter().flatten().all(|(label, attachment)| {
            let owner = *owners.entry(&label.id).or_insert(&label.name);
            (label.id.is_none() || *owner == label.name)
                && attachment.is_none_or(|attachment| attachments.insert((&label.name, attachment)))
        });
    read.iter().map(|read| read.clone().filter(|_| is_canvas).map(|(label, _)| label)).collect()
}

/// The label, and the id of the attachment.
fn label(entry: &str) -> Option<(Label, Option<&str>)> {
    let quiz = QUIZ.captures(entry).filter(|found| !NUMBER.is_match(&found["glued"]));
    let found = quiz.or_else(|| ANONYMOUS.captures(entry)).or_else(|| NAMED.captures(entry))?;
    let text = |group| found.name(group).map(|part| part.as_str());
    let name = text("name").or(text("glued").map(|name| name.trim_matches('_')))?.to_owned();
    let (id, late) = (text("user").map(str::to_owned), text("late").is_some());
    let part = Part::File(text("file").or(text("page"))?.to_owned());
    Some((Label { name, id, late, part, ..Label::default() }, text("attachment")))
}
