//! What Blackboard and Brightspace add to the heading of a column of grades, in any language.

use crate::base::Pattern;

/// A heading such as `Lab [Total Pts: 10 Score] |7` or `Lab Points Grade <Numeric MaxPoints:10>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GradeHeading<'a> {
    pub title: &'a str,
    pub maximum: &'a str,
    /// How Blackboard shows the grade, if it says: `Score`, `Percentage`, `Letter` and so on.
    pub display: &'a str,
    /// Whether the LMS works it out from other columns.
    pub is_total: bool,
}

static BLACKBOARD: Pattern = Pattern::new(
    r"^(?<title>.*?)\s*\[(?<label>[^\[\]:：]+)[:：]\s*(?<up_to>[^0-9\]]*)(?<maximum>[0-9][0-9.,]*)\s*(?<display>[^\]]*)\]\s*(?<id>\|\s*[0-9]+)?$",
);
static BRIGHTSPACE: Pattern = Pattern::new(
    r"(?i)^(?<title>.*?)\s*<[^<>]*?m[aá]x[^<>:]*:\s*(?<maximum>[0-9][0-9.,]*)[^<>]*>$",
);

pub fn blackboard(heading: &str) -> Option<GradeHeading<'_>> {
    let found = BLACKBOARD.captures(heading)?;
    let part = |name| found.name(name).map_or("", |part| part.as_str().trim());
    let (title, maximum, display) = (part("title"), part("maximum"), part("display"));
    let is_blackboard = !part("id").is_empty() || part("label").eq_ignore_ascii_case("total pts");
    let is_total = !part("up_to").is_empty();
    is_blackboard.then_some(GradeHeading { title, maximum, display, is_total })
}

pub fn brightspace(heading: &str) -> Option<GradeHeading<'_>> {
    let found = BRIGHTSPACE.captures(heading)?;
    let (title, maximum) = (found.name("title")?.as_str(), found.name("maximum")?.as_str());
    let is_total = [" Weighted Grade", " Symbol"].iter().any(|end| title.ends_with(end));
    let title = title.strip_suffix(" Points Grade").unwrap_or(title);
    Some(GradeHeading { title, maximum, display: "", is_total })
}

pub fn either(heading: &str) -> Option<GradeHeading<'_>> {
    blackboard(heading).or_else(|| brightspace(heading))
}

/// The title in Canvas's `Lab (7)`.
pub fn canvas(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then(|| title.trim_end())
}
