//! What is found: the one value that the text, the JSON and the page render.

use std::ops::Range;

use serde::Serialize;

use super::answers::{Answers, Mistake};
use super::class::{LeftOut, Tokenized, Work};
use super::passages;
use super::ranking::{Ranking, SHORT, Scored};
use crate::class::Threads;
use crate::report::parts;

const FORMAT: u32 = 1;
const WORTH_A_LOOK: f64 = 0.1;

#[derive(Serialize)]
pub struct Comparison<'a> {
    format: u32,
    pub exercise: &'a str,
    pub title: &'a str,
    /// How many programs were compared: of this class, and of earlier ones.
    pub programs: usize,
    pub previous: usize,
    /// How many of those were run for their wrong answers.
    pub run: usize,
    /// The median number of tokens in a program, not counting starter code.
    pub usual_length: usize,
    pub too_short: bool,
    /// Groups that hand in one and the same program, and are too large for it to count.
    pub crowds: Vec<Vec<&'a str>>,
    pub left_out: &'a [LeftOut],
    /// The most alike first.
    pub pairs: Vec<Pair<'a>>,
}

#[derive(Serialize)]
pub struct Pair<'a> {
    pub a: &'a str,
    pub b: &'a str,
    /// The earlier class that `b` is of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous: Option<&'a str>,
    pub similarity: f64,
    /// The similarity without the wrong answers.
    pub code: f64,
    pub wrong_answers: Vec<Mistake>,
    pub passages: Vec<Passage>,
    /// The places of `a` and `b` in the class.
    #[serde(skip)]
    pub places: [usize; 2],
}

#[derive(Serialize)]
pub struct Passage {
    pub a: Lines,
    pub b: Lines,
}

#[derive(Serialize)]
pub struct Lines {
    /// Which of the program's files or cells it is.
    #[serde(skip)]
    pub part: usize,
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<usize>,
    pub first: usize,
    pub last: usize,
}

impl<'a> Comparison<'a> {
    /// Drops the pairs that are hardly alike, so that a report names no student without cause.
    pub fn worth_a_look(mut self) -> Self {
        self.pairs.retain(|pair| pair.similarity >= WORTH_A_LOOK);
        self
    }

    pub fn new(
        ranking: &Ranking<'a>,
        answers: &Answers,
        most: usize,
        threads: &impl Threads,
    ) -> Self {
        let class = ranking.class;
        let previous = class.works.iter().filter(|work| work.previous.is_some()).count();
        let name = |place: &usize| class.works[*place].submission.name.as_str();
        let top = ranking.top(most, answers, threads);
        Self {
            format: FORMAT,
            exercise: &class.exercise.name,
            title: class.exercise.spec.title.get(class.words.language()),
            programs: class.works.len() - previous,
            previous,
            run: answers.run,
            usual_length: ranking.usual_length,
            too_short: ranking.usual_length < SHORT,
            crowds: ranking.crowds.iter().map(|all| all.iter().map(name).collect()).collect(),
            left_out: &class.left_out,
            pairs: threads.map(&top, |scored| Pair::new(ranking, answers, *scored)),
        }
    }
}

impl<'a> Pair<'a> {
    fn new(ranking: &Ranking<'a>, answers: &Answers, scored: Scored) -> Self {
        let places = [scored.a, scored.b];
        let [a, b] = places.map(|place| &ranking.class.works[place]);
        let [read_a, read_b] = [a, b].map(|work| ranking.class.tokenize(work));
        let found = passages::find(&read_a, &read_b, |digest| ranking.index.counts(digest));
        let (in_a, in_b) = (lines(a, &read_a), lines(b, &read_b));
        let rounded = |share: f64| (share * 1e4).round() / 1e4;
        Self {
            a: &a.submission.name,
            b: &b.submission.name,
            previous: b.previous.as_deref(),
            similarity: rounded(scored.similarity),
            code: rounded(scored.code),
            wrong_answers: answers.shared(scored.a, scored.b).cloned().collect(),
            passages: found.into_iter().map(|[a, b]| Passage { a: in_a(a), b: in_b(b) }).collect(),
            places,
        }
    }
}

/// Finds the lines of a range of tokens.
fn lines(work: &Work, tokenized: &Tokenized) -> impl Fn(Range<usize>) -> Lines {
    let parts = parts::of(&work.file, &work.source);
    move |tokens| {
        let (first, last) = (tokenized.tokens[tokens.start], tokenized.tokens[tokens.end - 1]);
        let (file, cell) = (parts[first.part].file.to_owned(), parts[first.part].cell);
        Lines { part: first.part, file, cell, first: first.line, last: last.line }
    }
}
