//! What the pages for instructors share: a frame, a look, and escaping.

use minijinja::value::{Serde, Value};
use minijinja::{Environment, HtmlEscape, context};
use serde::Serialize;

use crate::base::words::{Words, say};
use crate::base::{Error, Result};

/// A page that needs no other file and no network.
pub struct Page {
    /// Extends `layout.html`, and finds its data in `page`. See [`fill`] for what it may call.
    pub template: &'static str,
    /// Added to `base.css`.
    pub style: &'static str,
    /// Added to `base.js`, which sorts and searches the table of each `.listing`. `view.js` follows it,
    /// and keeps all that in the address.
    pub script: &'static str,
}

impl Page {
    pub fn render(&self, data: &impl Serialize, words: &Words) -> Result<String> {
        let ours = |base: &str, own: &str| Value::from_safe_string([base, own].concat());
        let values = context! {
            page => Serde(data),
            language => words.language(),
            style => ours(include_str!("base.css"), self.style),
            script => ours(include_str!("base.js"), &[self.script, include_str!("view.js")].concat()),
        };
        fill(self.template, include_str!("layout.html"), values, words)
    }
}

/// `template` filled with `values`. It knows `layout` as `layout.html`, and may call `say(KEY)`,
/// the filter `ticks` and the macros of `parts.html`.
pub fn fill(template: &str, layout: &str, values: Value, words: &Words) -> Result<String> {
    let failed = |error| Error::new(format!("cannot make the page: {error}"));
    let (mut templates, catalogue) = (Environment::new(), words.clone());
    // A name's extension is what turns escaping on.
    templates.add_template("layout.html", layout).map_err(failed)?;
    templates.add_template("parts.html", include_str!("parts.html")).map_err(failed)?;
    templates.add_function("say", move |key: &str| say!(catalogue, key));
    templates.add_filter("ticks", |text: &str| Value::from_safe_string(ticks(text)));
    Ok(templates.render_named_str("page.html", template, values).map_err(failed)? + "\n")
}

/// `text` escaped, with what stands between backticks as code.
fn ticks(text: &str) -> String {
    let (mut html, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('`')
        && let Some((code, after)) = after.split_once('`')
        && !code.is_empty()
    {
        html += &format!("{}<code>{}</code>", HtmlEscape(before), HtmlEscape(code));
        rest = after;
    }
    format!("{html}{}", HtmlEscape(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backticks_become_code_and_all_else_stays_text() {
        assert_eq!(ticks("use `a < b`, <b> or `"), "use <code>a &lt; b</code>, &lt;b&gt; or `");
    }
}
