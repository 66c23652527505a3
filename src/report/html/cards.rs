//! Students grouped by mistake. A card says only what is true of everyone that it names.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::example::{Case, Example};
use crate::base::plain;
use crate::base::words::{Words, say};
use crate::judge::results::{Graded, Results, Standing, Verdict};
use crate::languages::only_describes;
use crate::report::text;

#[derive(Serialize)]
pub struct Card {
    pub name: String,
    pub kind: CardKind,
    count: String,
    advice: String,
    example: Option<Example>,
    /// Whether the example is one student's, since the dialogues of the others differ from it.
    is_sample: bool,
    /// Places in the table: of the students to whom the example applies, and of the others.
    shown: Vec<usize>,
    others: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CardKind {
    Ungraded,
    Core,
    Bonus,
}

/// One mistake of one student.
struct Member<'a> {
    place: usize,
    advice: &'a str,
    example: Option<Example>,
    /// For a mistake with no name, what is equal for equal wrong answers.
    pattern: Option<&'a str>,
}

impl Card {
    pub fn students(&self) -> impl Iterator<Item = usize> {
        self.shown.iter().chain(&self.others).copied()
    }
}

pub fn of(results: &Results, words: &Words) -> Vec<Card> {
    let mut groups: BTreeMap<(CardKind, String), Vec<Member>> = BTreeMap::new();
    for (place, graded) in results.submissions.iter().enumerate() {
        let problem = graded.problem.iter().map(|problem| {
            let is_ungraded = graded.status == Standing::Ungraded;
            let kind = if is_ungraded { CardKind::Ungraded } else { CardKind::Core };
            let member = Member { place, advice: &problem.message, example: None, pattern: None };
            ((kind, text::mistake(&problem.id, words)), member)
        });
        let findings = text::findings(graded).into_iter().map(|verdict| {
            let is_unexplained = verdict.diagnosis.as_deref().is_none_or(only_describes);
            let member = Member {
                place,
                advice: verdict.advice.as_deref().unwrap_or_default(),
                example: verdict.counterexample.as_ref().map(|shown| Example::of(shown, words)),
                pattern: verdict.pattern.as_deref().filter(|_| is_unexplained),
            };
            let kind = if verdict.bonus { CardKind::Bonus } else { CardKind::Core };
            ((kind, name(verdict, graded, words)), member)
        });
        for (key, member) in problem.chain(findings) {
            let group = groups.entry(key).or_default();
            if group.last().is_none_or(|last| last.place != place) {
                group.push(member);
            }
        }
    }
    let mut cards = Vec::new();
    for ((kind, name), members) in groups {
        let split = by_answers(&name, members, words).into_iter();
        cards.extend(split.map(|(name, members)| card(name, kind, &members, words)));
    }
    cards.sort_by_key(|card| (card.kind, Reverse(card.students().count())));
    cards
}

/// What a mistake is called: by its diagnosis, or else by the check that it fails.
pub fn name(verdict: &Verdict, graded: &Graded, words: &Words) -> String {
    let mut name = match &verdict.diagnosis {
        Some(id) => text::mistake(id, words),
        None => say!(words, "class-page.fails", title = verdict.title),
    };
    let has_several = graded.checks.iter().any(|other| other.function != verdict.function);
    if let Some(function) = verdict.function.as_ref().filter(|_| has_several) {
        name = format!("`{function}`: {name}");
    }
    if verdict.bonus {
        name = say!(words, "report.bonus-title", title = name);
    }
    plain::line(&name)
}

/// Students with the same wrong answers get a card of their own, and the rest share one.
fn by_answers<'a>(
    name: &str,
    all: Vec<Member<'a>>,
    words: &Words,
) -> Vec<(String, Vec<Member<'a>>)> {
    let mut alike: BTreeMap<Option<&str>, Vec<Member>> = BTreeMap::new();
    for member in all {
        alike.entry(member.pattern).or_default().push(member);
    }
    let (mut groups, lone): (Vec<_>, Vec<_>) =
        alike.into_values().partition(|group| group.len() > 1 && group[0].pattern.is_some());
    let mut rest: Vec<Member> = lone.into_iter().flatten().collect();
    rest.sort_by_key(|member| member.place);
    groups.sort_by_key(|group| (Reverse(group.len()), group[0].place));
    if groups.len() + usize::from(!rest.is_empty()) == 1 {
        return vec![(name.to_owned(), groups.pop().unwrap_or(rest))];
    }
    let numbered = groups.into_iter().zip(1..).map(|(group, number)| {
        (say!(words, "class-page.group", name = name, number = number), group)
    });
    let rest = (!rest.is_empty()).then(|| (say!(words, "class-page.rest", name = name), rest));
    numbered.chain(rest).collect()
}

fn card(name: String, kind: CardKind, members: &[Member], words: &Words) -> Card {
    let mut cases: BTreeMap<&Case, Vec<(usize, &Example)>> = BTreeMap::new();
    for member in members {
        if let Some(example) = &member.example {
            cases.entry(&example.case).or_default().push((member.place, example));
        }
    }
    // One student's case says nothing about a group.
    let commonest = cases.into_values().min_by_key(|same| (Reverse(same.len()), same[0].0));
    let same = commonest.filter(|same| same.len() > 1 || members.len() == 1).unwrap_or_default();
    let mut shown: Vec<usize> = same.iter().map(|(place, _)| *place).collect();
    let mut example = same.first().map(|(_, first)| {
        same.iter().fold((*first).clone(), |shared, (_, other)| shared.shared_with(other))
    });
    // Without what the programs said, the typed lines of a dialogue mean nothing.
    let all = members.iter().filter_map(|member| Some((member.place, member.example.as_ref()?)));
    let sample = same.iter().copied().chain(all).next().filter(|(_, own)| own.has_dialogue());
    let sample = sample.filter(|_| !example.as_ref().is_some_and(Example::has_dialogue));
    if let Some((place, own)) = sample {
        (shown, example) = (vec![place], Some(own.clone()));
    }
    let others = members.iter().map(|member| member.place);
    let advice = members.first().map_or("", |member| member.advice);
    let is_shared = members.iter().all(|member| member.advice == advice);
    Card {
        name,
        kind,
        count: say!(words, "report.students", count = members.len()),
        advice: plain::block(if is_shared { advice } else { "" }),
        example,
        is_sample: sample.is_some(),
        others: others.filter(|place| shown.binary_search(place).is_err()).collect(),
        shown,
    }
}
