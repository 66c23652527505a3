//! The few words of Mastermind that a session is searched for.

use itertools::Itertools;

use crate::base::Pattern;
use crate::games::record::Claim;
use crate::games::record::session::phrases::{LOSS, WIN, is_outright, statements};

static CODEMAKER: Pattern = Pattern::new(concat!(
    r"(?i)\b(computer|cpu|pc|machine|bot|ai|code ?maker|mastermind|house|i|ik|ich|j'ai|ordinateur",
    r"|ordenador|computadora?)\b|电脑|電腦|计算机|我|컴퓨터",
));

pub static ROUNDS: Pattern = Pattern::new(concat!(
    r"(?i)round|ronde|runde|ronda|rodada|manche|tours|turns|beurten|attempts|tries|guesses|pogingen",
    r"|回合|轮|라운드|ラウンド|раунд|\b2\b.*\b12\b",
));

pub static DUPLICATES: Pattern = Pattern::new(
    r"(?i)dupl|dubbel|doppel|doubl|repe|répé|herhal|重复|重複|중복|повтор|^\D*(1\D+0|0\D+1)\D*$",
);

pub static SECRET: Pattern =
    Pattern::new(r"(?i)secr[eè]t|code|código|answer|solution|geheim|oplossing|答案|密码|정답|비밀");

pub static HINT: Pattern = Pattern::new(r"hint|feedback|clue|hinweis|indice|pista|dica|提示|힌트");

/// What the line says about the codebreaker.
pub fn code_claim(line: &str) -> Option<Claim> {
    let mut claims = statements(line).filter_map(|text| {
        let (claim, verb) = match (WIN.find(text), LOSS.find(text)) {
            (Some(verb), None) => (Claim::First, verb),
            (None, Some(verb)) => (Claim::Second, verb),
            _ => return None,
        };
        // `The computer wins` and `Winner: the computer` are about the other side.
        let named = verb.len() > 5 && CODEMAKER.is_match(text);
        (!CODEMAKER.is_match(&text[..verb.start()]) && !named).then_some(claim)
    });
    claims.all_equal_value().ok()
}

/// The same, where it cannot be a score, a wish or a slogan.
pub fn outright_claim(line: &str) -> Option<Claim> {
    statements(line).filter(|text| is_outright(text)).filter_map(code_claim).all_equal_value().ok()
}
