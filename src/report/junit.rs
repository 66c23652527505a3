//! JUnit XML: a suite for each submission, and a case for each check and each of its tests.
//!
//! It has no times or host names, so equal runs give equal files. A failed bonus check is a
//! skipped case, since it must not turn a build red.

use minijinja::Environment;
use minijinja::value::Serde;
use quick_xml::escape::escape;
use serde_json::json;

use super::prose;
use super::students::{keyword, points};
use crate::base::words::Words;
use crate::base::{Error, Result, plain};
use crate::judge::results::{Graded, Results, Standing, Status};

#[derive(serde::Serialize)]
struct Case {
    name: String,
    /// `failure`, `error` or `skipped`, unless the case passes.
    element: Option<&'static str>,
    kind: String,
    message: String,
    details: String,
}

pub fn render(all: &[Results], words: &Words) -> Result<String> {
    let (mut suites, mut every_case) = (Vec::new(), Vec::new());
    for (results, graded) in prose::each(all) {
        let properties = [
            ("student", Some(plain::line(&graded.name))),
            ("id", graded.id.as_deref().map(plain::line)),
            ("score", (graded.status != Standing::Ungraded).then(|| points(graded.score))),
            ("max_score", Some(points(graded.max_score))),
        ];
        // GitLab keeps only one of the cases that share a class and a name.
        let name = plain::line(&format!("{}.{}", results.exercise, graded.name));
        let cases = cases(graded, words);
        suites.push(json!({ "name": name, "properties": properties, "cases": cases }));
        every_case.extend(cases);
    }
    let mut templates = Environment::new();
    templates.set_formatter(|out, _, value| Ok(out.write_str(&escape(value.to_string()))?));
    let values = Serde(json!({ "suites": suites, "every_case": every_case }));
    let xml = templates.render_str(include_str!("junit.xml"), values);
    xml.map(|xml| xml + "\n").map_err(|error| Error::new(error.to_string()))
}

fn cases(graded: &Graded, words: &Words) -> Vec<Case> {
    // When no check ran, the reason is the one case that fails.
    let problem = graded.problem.iter().map(|problem| Case {
        name: "(submission)".to_owned(),
        element: Some(if graded.status == Standing::Ungraded { "error" } else { "failure" }),
        kind: plain::line(&problem.id),
        message: plain::line(problem.message.lines().next().unwrap_or_default()),
        details: plain::block(&prose::remarks(graded, words)),
    });
    let mut cases: Vec<Case> = problem.collect();
    for verdict in &graded.checks {
        let element = |status| match status {
            Status::Pass => None,
            _ if verdict.bonus || graded.problem.is_some() => Some("skipped"),
            Status::Skipped => Some("skipped"),
            Status::Error => Some("error"),
            Status::Fail | Status::Timeout | Status::Missing => Some("failure"),
        };
        cases.push(Case {
            name: plain::line(&verdict.id),
            element: element(verdict.status),
            kind: verdict.diagnosis.as_deref().map_or_else(|| keyword(verdict.status), plain::line),
            message: prose::gist(verdict, words),
            details: plain::block(&prose::verdict(verdict, words)),
        });
        cases.extend(verdict.tests.iter().map(|test| {
            let message = plain::line(test.message.as_deref().unwrap_or_default());
            Case {
                name: plain::line(&format!("{}: {}", verdict.id, test.name)),
                element: element(test.status),
                kind: keyword(test.status),
                details: message.clone(),
                message,
            }
        }));
    }
    cases
}
