//! A task's text, taken apart into what a page shows before the editor, and after it.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};
use serde::Serialize;

use super::markdown::{self, CLOSE, OPEN, Pictures, html, is};
use super::unit::Unit;
use crate::base::text;
use crate::base::words::{FALLBACK, Words, say};

/// Each text is HTML.
#[derive(Debug, Default, Serialize)]
pub struct Task {
    /// The language that it is written in, which the page's may not be.
    pub language: String,
    pub text: String,
    pub prediction: Option<Prediction>,
    /// Each with its heading. They open one at a time.
    pub tips: Vec<(String, String)>,
}

#[derive(Debug, Serialize)]
pub struct Prediction {
    pub question: String,
    pub answer: String,
}

impl Task {
    /// The task in the language of `words`, or else in the nearest that there is.
    pub fn of(unit: &Unit, words: &Words, pictures: Pictures) -> Self {
        let own = unit.exercise.spec.language.as_deref().unwrap_or(FALLBACK);
        let language_of = |name: &str| {
            let name = name.to_lowercase();
            let stem = name.strip_suffix(".md").or(name.strip_suffix(".txt"))?;
            Some(if stem == "task" { own } else { stem.strip_prefix("task.")? }.to_owned())
        };
        let tasks = unit.tasks.iter().filter_map(|(name, text)| Some((language_of(name)?, text)));
        let nearest =
            tasks.min_by_key(|(language, _)| (language != words.language(), language != own));
        let Some((language, bytes)) = nearest else { return Self::default() };
        Self { language, ..Self::read(&text::decode(bytes), words, pictures) }
    }

    fn read(text: &str, words: &Words, pictures: Pictures) -> Self {
        let events = markdown::parse(text, pictures);
        let is_heading = |event: &Event| matches!(event, Event::Start(Tag::Heading { level, .. }) if *level <= HeadingLevel::H2);
        let mut task = Self::default();
        for (index, section) in events.chunk_by(|_, next| !is_heading(next)).enumerate() {
            let end = section.iter().position(|e| matches!(e, Event::End(TagEnd::Heading(_))));
            let (heading, body) = match end.filter(|_| is_heading(&section[0])) {
                Some(end) => (&section[1..end], &section[end + 1..]),
                None => (&section[..0], section),
            };
            let is_called = |key: &str| {
                let Some(Event::Text(heading)) = heading.first() else { return false };
                let first = heading.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
                say!(words, key).split(' ').any(|name| name == first.to_lowercase())
            };
            let is_title =
                matches!(section[0], Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }));
            if index == 0 && is_title {
                // The page has the exercise's title.
                task.text += &html(body);
            } else if is_called("site.headings.tip") {
                task.tips.push((html(heading), html(body)));
            } else if is_called("site.headings.predict")
                && task.prediction.is_none()
                && let Some(prediction) = prediction(section)
            {
                task.prediction = Some(prediction);
            } else {
                task.text += &html(section);
            }
        }
        task
    }
}

/// The answer is what the section's `<details>` holds, and all after that.
fn prediction(section: &[Event]) -> Option<Prediction> {
    let open = section.iter().position(|event| is(event, OPEN))?;
    let close = section.iter().rposition(|event| is(event, CLOSE)).unwrap_or(section.len());
    let summary = section.get(open..close)?.iter().position(|event| is(event, "</summary>"));
    let answer = &section[open + summary.unwrap_or(0) + 1..];
    Some(Prediction { question: html(&section[..open]), answer: html(answer) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Task {
        Task::read(text, &Words::english(), &mut |name| {
            (name == "own.png").then(|| "a/b.png".into())
        })
    }

    #[test]
    fn a_prediction_and_the_tips_are_taken_out_of_the_text() {
        let task = read(
            "# Title\n\nGoal\n\n## Voorspel\n\nWhat?\n\n<details><summary>A</summary>\n\n`3`\n\n\
             </details>\n\n## Hint 1\n\nOne\n\n## Hint 2\n\nTwo\n\n## Tipping point\n",
        );
        assert_eq!(task.text, "<p>Goal</p>\n<h2>Tipping point</h2>\n");
        let Prediction { question, answer } = task.prediction.unwrap();
        assert_eq!(question.trim(), "<h2>Voorspel</h2>\n<p>What?</p>");
        assert_eq!(answer.trim(), "<p><code>3</code></p>");
        assert_eq!(task.tips[1], ("Hint 2".to_owned(), "<p>Two</p>\n".to_owned()));
    }

    #[test]
    fn markup_stays_text_and_nothing_comes_from_another_host() {
        let text = read(
            "<script>a()</script>\n\n<img src=x onerror=a()> [b](JavaScript:a()) <!-- note -->\
             ![c](https://example.org/c.png) ![d](own.png)\n\n</details><details open><details>",
        )
        .text;
        let tags = regex::Regex::new("<[^>]*>").unwrap();
        let tags: Vec<&str> = tags.find_iter(&text).map(|tag| tag.as_str()).collect();
        let (link, picture) =
            (r#"<a href="https://example.org/c.png">"#, r#"<img src="a/b.png" alt="d" />"#);
        assert_eq!(tags, ["<p>", link, "</a>", picture, "</p>", "<details>", "</details>"]);
        assert!(text.contains("&lt;script&gt;a()") && !text.contains("note"));
    }
}
