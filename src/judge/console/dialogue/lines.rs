//! A program's output as lines, each with its place in the conversation.

/// What a prompt usually ends with.
pub const PROMPT_ENDS: [char; 5] = [':', '?', '>', '：', '？'];

/// A line that is not blank, without the spaces at its end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Printed<'a> {
    pub text: &'a str,
    /// How many lines had been typed when it was printed.
    pub turn: usize,
    /// The program asked for a line before it ended.
    pub precedes_question: bool,
    /// It is the last line before a question.
    pub closes_turn: bool,
    /// The next line was typed right behind it, so it is a prompt.
    pub is_open: bool,
}

/// `said` is the output before each question, and then the rest.
pub fn printed(said: &[String]) -> Vec<Printed<'_>> {
    let mut all = Vec::new();
    for (turn, text) in said.iter().enumerate() {
        let precedes_question = turn + 1 < said.len();
        let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
        let start = all.len();
        let unmarked = Printed { turn, precedes_question, ..Printed::default() };
        all.extend(lines.map(|text| Printed { text, ..unmarked }));
        if let Some(last) = all[start..].last_mut().filter(|_| precedes_question) {
            last.closes_turn = true;
            last.is_open = !text.trim_end_matches([' ', '\t']).ends_with('\n');
        }
    }
    all
}

pub fn ends_like_prompt(text: &str) -> bool {
    text.trim_end().ends_with(PROMPT_ENDS)
}
