//! Where the results of `grade` and `merge` go: reports, a filled sheet and students' files.

mod ungraded;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::formats::{self, Format};
use super::hints::Hints;
use super::reports::{Report, Reports, make_folder};
use super::{Exit, output};
use crate::base::words::Words;
use crate::base::{Error, Result, plain};
use crate::class::gradebook::Roster;
use crate::class::intake::Submission;
use crate::class::suspicion::suspect_exercise;
use crate::disk::files;
use crate::judge::results::{Graded, Results, Standing};
use crate::report::feedback_zip::{self, Letter};
use crate::report::students::{Student, students};
use crate::report::{gradescope, handback};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Delivery {
    #[command(flatten)]
    reports: Reports,
    /// Make the CSV report by filling in this sheet, exported from the LMS
    #[arg(long, value_name = "SHEET")]
    roster: Option<PathBuf>,
    /// The sheet's column for the total score, or, repeated, one for each exercise
    #[arg(long, value_name = "HEADING", requires = "roster")]
    column: Vec<String>,
    /// Write each student's feedback to a text file in this folder, or in a .zip for Moodle or
    /// Brightspace
    #[arg(long, value_name = "PATH")]
    feedback: Option<PathBuf>,
    /// Save each failed game in this folder, for `grader replay`
    #[arg(long, value_name = "FOLDER")]
    transcripts: Option<PathBuf>,
    #[command(flatten)]
    gradescope: formats::Hidden,
}

/// A delivery whose arguments and sheet have been found in order.
pub struct PreparedDelivery<'a> {
    delivery: &'a Delivery,
    reports: Vec<Report<'a>>,
    roster: Option<Roster>,
    /// The reports that show hints. The others leave out those that the results have.
    with_hints: Vec<Format>,
}

impl Delivery {
    /// The files and folders that it reads or writes.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.reports.out.iter().chain(&self.roster).chain(&self.feedback).chain(&self.transcripts)
    }

    /// Finds what is wrong before any time goes into grading. `blank` needs no submissions.
    pub fn prepare(&self, blank: &[Results], inputs: &[PathBuf]) -> Result<PreparedDelivery<'_>> {
        let outputs = self.reports.out.iter().chain(&self.feedback);
        output::protect_inputs(outputs, inputs.iter().chain(&self.roster))?;
        let usual = if self.roster.is_some() { Format::Csv } else { Format::Text };
        let reports = self.reports.each(usual)?;
        let roster = self.roster.as_deref().map(files::roster).transpose()?;
        if let Some(roster) = &roster {
            if reports.iter().all(|(format, _)| *format != Format::Csv) {
                let error = Error::new("--roster makes a CSV report, and none is asked for");
                return Err(error.help("add --out import.csv"));
            }
            roster.fill(blank, &self.column)?;
        }
        self.reports.make_folders()?;
        let feedback =
            self.feedback.iter().filter_map(|p| if is_zip(p) { p.parent() } else { Some(p) });
        feedback.chain(self.transcripts.as_deref()).try_for_each(make_folder)?;
        Ok(PreparedDelivery { delivery: self, reports, roster, with_hints: Vec::new() })
    }
}

impl PreparedDelivery<'_> {
    /// Settles which reports on this many students show hints, and tells whether anything does.
    pub fn settle_hints(&mut self, hints: &Hints, students: usize, is_for_merge: bool) -> bool {
        let formats = self.reports.iter().map(|(format, _)| *format);
        let has_hints = |format: &Format| {
            hints.in_report(*format, students) || (is_for_merge && *format == Format::Json)
        };
        self.with_hints = formats.filter(has_hints).collect();
        !self.with_hints.is_empty() || self.delivery.feedback.is_some() && hints.in_feedback()
    }

    /// Writes everything. One file that cannot be written does not keep back the others. `class`
    /// tells how the LMS that it came from takes feedback back.
    pub fn deliver(
        &self,
        mut all: Vec<Results>,
        class: &[Submission],
        words: &Words,
    ) -> Result<Exit> {
        // A shard is only a part of the class.
        for results in all.iter_mut().filter(|results| results.shard.is_none()) {
            suspect_exercise(&mut results.submissions, words);
        }
        let report = |report: &Report| self.report(*report, &all, words);
        let mut outcomes = Vec::from_iter(self.reports.iter().map(report));
        if let Some(path) = &self.delivery.feedback {
            outcomes.push(match is_zip(path) {
                true => feedback_zip(path, &all, class, words),
                false => write_all(path, "feedback file", handback::feedback(&all, words)),
            });
        }
        if let Some(folder) = &self.delivery.transcripts {
            outcomes.push(write_all(folder, "transcript", handback::transcripts(&all).into_iter()));
        }
        let everyone = || all.iter().flat_map(|results| &results.submissions);
        if self.reports.iter().all(|(_, out)| out.is_some()) {
            for results in &all {
                let passed =
                    results.submissions.iter().filter(|g| g.status == Standing::Pass).count();
                let (name, count) = (plain::line(&results.exercise), results.submissions.len());
                output::tell(format_args!("{name}: {passed} of {count} passed"));
            }
        }
        outcomes.extend(ungraded::errors(&all).map(Err));
        let errors = outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
        Ok(match errors.inspect(|error| output::error(error)).count() {
            0 if everyone().all(|graded| graded.status == Standing::Pass) => Exit::Passed,
            0 => Exit::Failed,
            _ => Exit::Unable,
        })
    }

    fn report(&self, (format, out): Report, all: &[Results], words: &Words) -> Result<()> {
        let mut all = Cow::Borrowed(all);
        let checks = || all.iter().flat_map(|one| &one.submissions).flat_map(|one| &one.checks);
        let has_hints = checks().any(|check| check.hint.is_some() || !check.trace.is_empty());
        if has_hints && !self.with_hints.contains(&format) {
            let everyone = all.to_mut().iter_mut().flat_map(|results| &mut results.submissions);
            everyone.for_each(Graded::drop_hints);
        }
        let all = &*all;
        match self.roster.as_ref().filter(|_| format == Format::Csv) {
            Some(roster) => {
                let filled = roster.fill(all, &self.delivery.column)?;
                output::deliver_bytes(&filled.bytes, out)?;
                filled.summary.iter().for_each(output::tell);
                filled.warnings.iter().for_each(output::warn);
            }
            None if format == Format::Gradescope => {
                let hidden = self.delivery.gradescope.visibility.unwrap_or_default();
                output::deliver_bytes(gradescope::render(all, words, hidden).as_bytes(), out)?;
            }
            None => formats::deliver(format, all, words, out)?,
        }
        if let Some(path) = out {
            output::tell(plain::line(&format!("wrote {}", path.display())));
        }
        Ok(())
    }
}

fn feedback_zip(path: &Path, all: &[Results], class: &[Submission], words: &Words) -> Result<()> {
    let folders = BTreeMap::from_iter(class.iter().map(|one| (&*one.name, one.folder.as_deref())));
    let letters = students(all).into_iter().zip(handback::feedback(all, words));
    let packed = feedback_zip::pack(letters.map(|(Student { name, .. }, (_, text))| Letter {
        name,
        folder: folders.get(name).copied().flatten(),
        text,
    }))?;
    output::save(path, &packed.bytes[..])?;
    tell_written(packed.count, "feedback file", path);
    packed.warning.iter().for_each(output::warn);
    Ok(())
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")) && !path.is_dir()
}

fn write_all(folder: &Path, noun: &str, all: impl Iterator<Item = (String, String)>) -> Result<()> {
    let written: Vec<Result<()>> =
        all.map(|(name, text)| output::save(&folder.join(name), text.as_bytes())).collect();
    tell_written(written.iter().flatten().count(), noun, folder);
    written.into_iter().collect()
}

fn tell_written(count: usize, noun: &str, path: &Path) {
    let plural = if count == 1 { "" } else { "s" };
    output::tell(plain::line(&format!("wrote {count} {noun}{plural} to {}", path.display())));
}
