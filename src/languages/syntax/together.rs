//! Puts many edits in one source, each behind a switch, so that it is compiled only once.
//!
//! Its loops count their rounds, which ends an edit that hangs at the same point on any machine.

use super::{Grammar, Tree};
use crate::judge::hints::edit::Edit;

/// The language gives `graderIs` and `graderRound`. `graderIs(0)` is always true.
pub fn source(grammar: &Grammar, text: &str, applied: &[Edit], edits: &[Edit]) -> String {
    let (owner, tree) = (grammar.switches.owner, Tree::parse(grammar, text));
    let numbered = applied.iter().map(|edit| (0, edit)).chain((1..).zip(edits));
    let mut wraps = Vec::new();
    for (number, edit) in numbered {
        let test = format!("{owner}graderIs({number})");
        for splice in &edit.splices {
            let (range, new) = (splice.start..splice.end, on_one_line(grammar, &splice.text));
            wraps.push(match splice.text.ends_with(';') {
                true => (range, format!("{{ if ({test}) {{ {new} }} else "), " }".into()),
                false => (range, format!("({test} ? ({new}) : ("), "))".into()),
            });
        }
    }
    let loops = tree.root().descendants().filter(|it| it.is_loop());
    for body in loops.filter_map(|it| it.field("body")) {
        wraps.push((body.characters(), format!("{{ {owner}graderRound(); "), " }".into()));
    }
    grammar.switches.wrapped(text, wraps)
}

/// Without its comments, since one may run to the end of its line.
fn on_one_line(grammar: &Grammar, code: &str) -> String {
    if !code.contains('\n') {
        return code.to_owned();
    }
    let tree = Tree::parse(grammar, code);
    let comments = tree.root().descendants().filter(|node| node.kind().ends_with("comment"));
    super::rewritten(code, comments.map(|node| (node.range(), String::new())).collect())
        .replace('\n', " ")
}
