//! All the values of an input, unless they are too many.

use std::vec::IntoIter;

use itertools::Itertools;

use crate::base::Value;
use crate::spec::Conventions;
use crate::spec::inputs::{Arrangement, Input, Lengths};

/// Every way to take one value from each of `inputs`.
pub fn rows(inputs: &[Input], board: &Conventions, most: usize) -> Option<Vec<Vec<Value>>> {
    let columns = inputs.iter().map(|input| values(input, board, most));
    product(&columns.collect::<Option<Vec<_>>>()?, most)
}

fn values(input: &Input, board: &Conventions, most: usize) -> Option<Vec<Value>> {
    let all: Vec<Value> = match input {
        Input::Whole(range) => range.clone().take(most + 1).map(Value::Int).collect(),
        Input::Decimal(_) => return None,
        Input::Choice(values) => values.clone(),
        Input::List(item, length) => {
            lists(&values(item, board, most)?, length, most)?.map(Value::List).collect()
        }
        Input::Text(letters, length) => {
            lists(letters, length, most)?.map(|text| Value::Str(String::from_iter(text))).collect()
        }
        Input::Grid { cell, rows, columns } => {
            let (cells, mut grids) = (values(cell, board, most)?, Vec::new());
            for width in columns.clone() {
                let row: Vec<_> = lists(&cells, &(width..=width), most)?.map(Value::List).collect();
                grids.extend(lists(&row, rows, most)?.map(Value::List));
            }
            grids
        }
        Input::Tuple(inputs) => rows(inputs, board, most)?.into_iter().map(Value::Tuple).collect(),
        Input::Either(inputs) => {
            inputs.iter().map(|i| values(i, board, most)).collect::<Option<Vec<_>>>()?.concat()
        }
        Input::Arranged(item, length, how) => {
            let items = values(item, board, most)?;
            let mut search = Search { how: *how, length, found: Vec::new(), most, steps: 0 };
            search.extend(&mut Vec::new(), &items)?;
            search.found
        }
        Input::Named(name, input) => {
            values(input, board, most)?.into_iter().map(|it| Value::named(name, it)).collect()
        }
        Input::Position(shape) => shape.reachable(most)?.iter().map(|g| board.board(g)).collect(),
    };
    (all.len() <= most).then_some(all)
}

/// Makes only what is arranged as it should be, which is far less than all lists.
struct Search<'a> {
    how: Arrangement,
    length: &'a Lengths,
    found: Vec<Value>,
    most: usize,
    steps: usize,
}

impl<'a> Search<'a> {
    /// Finds all that start with `chosen` and go on with `items`. None once they are too many.
    fn extend(&mut self, chosen: &mut Vec<&'a Value>, items: &'a [Value]) -> Option<()> {
        if self.length.contains(&chosen.len()) {
            self.found.push(self.how.value(chosen.iter().copied().cloned().collect()));
        }
        self.steps += 1 + chosen.len();
        (self.found.len() <= self.most && self.steps <= 50 * self.most).then_some(())?;
        let room = if chosen.len() < *self.length.end() { items.len() } else { 0 };
        for (place, item) in items[..room].iter().enumerate() {
            let how = self.how;
            if !how.is_distinct() || chosen.iter().all(|other| how.key(other) != how.key(item)) {
                chosen.push(item);
                self.extend(chosen, if how.is_ordered() { &items[place..] } else { items })?;
                chosen.pop();
            }
        }
        Some(())
    }
}

fn lists<T: Clone>(items: &[T], length: &Lengths, most: usize) -> Option<IntoIter<Vec<T>>> {
    let count = |length: usize| items.len().saturating_pow(length as u32);
    if length.clone().map(count).fold(0, usize::saturating_add) > most {
        return None;
    }
    let lists = length.clone().map(|length| product(&vec![items.to_vec(); length], most));
    Some(lists.collect::<Option<Vec<_>>>()?.concat().into_iter())
}

fn product<T: Clone>(columns: &[Vec<T>], most: usize) -> Option<Vec<Vec<T>>> {
    let count = columns.iter().map(Vec::len).fold(1, usize::saturating_mul);
    (count <= most).then(|| {
        columns.iter().map(|column| column.iter().cloned()).multi_cartesian_product().collect()
    })
}
