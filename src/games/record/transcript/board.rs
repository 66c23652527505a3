//! The transcript of a k-in-a-row game, read and written.

use super::{AnyMove, BoardTranscript, FORMAT, Setup, Source};
use crate::base::boards::{Mark, Point, Variant};
use crate::base::{Error, Result};
use crate::games::record::{BoardRecord, board_side};

impl Source<'_> {
    pub fn board(&self, variant: &'static Variant) -> Result<BoardRecord> {
        if !variant.shape.gravity {
            return self.placed_on(variant, self.parse()?);
        }
        // Where marks fall, a move is a column.
        let mut transcript: BoardTranscript<i32> = self.parse()?;
        let mut record = self.start(variant, &mut transcript)?;
        let mut grid = record.start().grid().clone();
        for (column, at) in transcript.moves.into_iter().zip(self.number_starts("moves")) {
            let point = grid.landing(column);
            grid.set(point, Some(Mark::X));
            record.push(at, Some(point));
        }
        Ok(record)
    }

    /// A game in which any free cell may be taken.
    pub fn placed_on(
        &self,
        variant: &'static Variant,
        mut transcript: BoardTranscript,
    ) -> Result<BoardRecord> {
        let mut record = self.start(variant, &mut transcript)?;
        record.events.reserve(transcript.moves.len());
        let starts = self.starts("moves", |byte| matches!(byte, b'[' | b'n'));
        for (cell, at) in transcript.moves.into_iter().zip(starts) {
            if cell.is_none() && !variant.passes {
                let error = Error::new("this game has no passes").at(self.text, at..at + 4);
                return Err(error.help("write the move as [row, column]"));
            }
            record.push(at, cell.map(|[row, column]| Point::new(row, column)));
        }
        Ok(record)
    }

    /// All but the moves.
    fn start<Move>(
        &self,
        variant: &'static Variant,
        transcript: &mut BoardTranscript<Move>,
    ) -> Result<BoardRecord> {
        let mut record = BoardRecord::new(variant);
        let foreign = [
            ("size", !variant.any_size && transcript.size.is_some_and(|size| size != record.rows)),
            ("columns", !variant.any_size && transcript.columns.is_some()),
            ("rule", variant.rules.is_empty() && transcript.rule.is_some()),
            ("setup", variant.shape.gravity && transcript.setup.is_some()),
        ];
        if let Some((key, _)) = foreign.into_iter().find(|&(_, given)| given) {
            let error = Error::new(format!("{} has no such setting", variant.name));
            return Err(self.blame(key)(error.help("remove it")));
        } else if variant.any_size {
            record.rows =
                board_side(transcript.size.unwrap_or(record.rows)).map_err(self.blame("size"))?;
            let columns = transcript.columns.unwrap_or(record.rows);
            record.columns = board_side(columns).map_err(self.blame("columns"))?;
        }
        if let Some(name) = &transcript.rule {
            let names = || Vec::from_iter(variant.rules.iter().map(|rule| rule.name));
            let unknown = || Error::new(format!("unknown value `{name}`")).suggest(name, &names());
            record.rule = variant.rule(name).ok_or_else(unknown).map_err(self.blame("rule"))?;
        }
        record.players = transcript.players.take();
        record.result = self.placed("result", transcript.result);
        record.may_end_early = transcript.ended_early;
        let setup = transcript.setup.take().unwrap_or_default();
        record.opener = if setup.second_starts { Mark::O } else { Mark::X };
        for (cells, mark) in [(setup.first, Mark::X), (setup.second, Mark::O)] {
            for [row, column] in cells {
                record.set_up(Point::new(row, column), mark).map_err(self.blame("setup"))?;
            }
        }
        Ok(record)
    }
}

impl From<&BoardRecord> for BoardTranscript<AnyMove> {
    fn from(record: &BoardRecord) -> Self {
        let variant = record.variant;
        let cell = |point: Point| [point.row, point.column];
        let stones =
            |mark| record.setup.iter().filter(|s| s.1 == mark).map(|s| cell(s.0)).collect();
        let second_starts = record.opener == Mark::O;
        let setup = Setup { first: stones(Mark::X), second: stones(Mark::O), second_starts };
        let moves = record.moves().map(|point| match point {
            Some(point) if variant.shape.gravity => AnyMove::Column(point.column),
            _ => AnyMove::Cell(point.map(cell)),
        });
        Self {
            schema: None,
            format: FORMAT,
            game: variant.name.to_owned(),
            moves: moves.collect(),
            size: variant.any_size.then_some(record.rows),
            columns: (variant.any_size && record.columns != record.rows).then_some(record.columns),
            rule: (!variant.rules.is_empty()).then(|| record.rule.name.to_owned()),
            players: record.players.clone(),
            setup: (setup != Setup::default()).then_some(setup),
            result: record.result.map(|claim| claim.value),
            ended_early: record.may_end_early && record.result.is_some(),
        }
    }
}
