//! Out of how much a column's grades are.

use super::dialect::Dialect;
use super::sheet::Sheet;
use super::structure::Lms;
use super::{number, suffix, worksheet};
use crate::base::{Error, Result};
use crate::report::students::points;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    OutOf(f64),
    Percent,
    /// An assignment of no points is one for extra credit, which takes the score as it is.
    Extra,
    Unknown,
}

/// How Blackboard's words for its two numeric displays start.
const PERCENTAGE: &str =
    "percent procent prosent prozent pourcent porcent yüzde процент 百分 パーセ 백분율 %";
const SCORE: &str = "score punt punkt pont point note poäng puan балл 分数 分數 得分 スコア 점수";

fn is_one_of(starts: &str, display: &str) -> bool {
    starts.split(' ').any(|start| display.starts_with(start))
}

/// Why the scale of the column under `heading` is a guess, if it is.
pub fn doubt(heading: &str) -> Option<String> {
    let suffix::GradeHeading { title, maximum, display, .. } = suffix::blackboard(heading)?;
    let written = match &*display.to_lowercase() {
        display if display.is_empty() || is_one_of(SCORE, display) => return None,
        display if !is_one_of(PERCENTAGE, display) => format!("points out of {maximum}"),
        _ if number::parse(maximum) == Some(100.0) => return None,
        _ => format!("percentages, and not points out of {maximum}"),
    };
    Some(format!(
        "Blackboard shows `{title}` as {display}, and it was filled with {written}; check one grade \
         after the upload, or set its primary display to Score and download the sheet again"
    ))
}

impl Scale {
    pub fn of(sheet: &Sheet, dialect: &Dialect, row: usize, column: usize) -> Result<Self> {
        let header = &sheet.rows[dialect.header];
        let heading = header.get(column).to_lowercase();
        let suffixed = suffix::either(&heading);
        if suffixed.is_some_and(|heading| is_one_of(PERCENTAGE, heading.display)) {
            return Ok(Self::Percent);
        }
        let cell = |row: usize, at| (sheet.rows[row].line, sheet.rows[row].get(at).into_owned());
        let (line, text) = match (dialect.lms, dialect.points_row, dialect.worksheet.maximum) {
            (Lms::Canvas, Some(row), _) => cell(row, column),
            (Lms::Moodle, _, Some(maximum)) => cell(row, maximum),
            (Lms::Moodle, ..) if dialect.worksheet.is_on_a_scale => {
                return Err(Error::new("the assignment is graded on a scale, not in points")
                    .help("set its grade type to Point, and download the worksheet again"));
            }
            _ if suffixed.is_some() => (header.line, suffixed.map_or("", |s| s.maximum).to_owned()),
            _ => {
                let after = ["maxpoints", "max points", "max_points", "total pts"]
                    .into_iter()
                    .find_map(|label| heading.split_once(label));
                let mut words =
                    after.map_or("", |(_, after)| after).split([' ', ':', '_', '>', ']']);
                (header.line, words.find(|word| !word.is_empty()).unwrap_or_default().to_owned())
            }
        };
        let read = if dialect.lms == Lms::Moodle { worksheet::number } else { number::parse };
        match read(&text) {
            Some(maximum) if maximum > 0.0 => Ok(Self::OutOf(maximum)),
            Some(_) => Ok(Self::Extra),
            None if text.is_empty() => Ok(Self::Unknown),
            None => {
                let cause = format!("line {line}: the maximum `{text}` is not a clear number");
                let help =
                    "choose a column that takes points, and write its maximum as 10 or 10.00";
                Err(Error::new(cause).help(help))
            }
        }
    }

    /// `score` out of `most`, on this scale. Bonus points take it above the maximum.
    pub fn apply(self, score: f64, most: f64) -> f64 {
        match self {
            Self::OutOf(maximum) if most > 0.0 => score / most * maximum,
            Self::Percent => Self::OutOf(100.0).apply(score, most),
            _ => score,
        }
    }

    /// The highest grade that `lms` imports. Moodle silently drops one above the maximum.
    pub fn cap(self, lms: Lms) -> f64 {
        match (self, lms) {
            (Self::OutOf(maximum), Lms::Moodle) => (maximum * 100.0 + 1e-6).floor() / 100.0,
            _ => f64::INFINITY,
        }
    }

    pub fn describe(self, most: f64) -> String {
        match self {
            Self::OutOf(maximum) => format!("out of {}", points(maximum)),
            Self::Percent => "as percentages".to_owned(),
            Self::Extra => format!("as extra credit of up to {}", points(most)),
            Self::Unknown => format!("out of the exercise's own {}", points(most)),
        }
    }
}
