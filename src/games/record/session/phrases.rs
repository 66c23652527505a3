//! The few words that a session is searched for, in the languages that students write in.
//! A line in any other words claims nothing, and the moves and hints are still checked.

use itertools::Itertools;

use super::line::Line;
use crate::base::Pattern;
use crate::base::boards::Mark;
use crate::games::record::Claim;

pub static WIN: Pattern = Pattern::new(concat!(
    r"(?i)\b(w[io]n|wins|winner|victory|wint|gewonnen|winnaar|gewinnt|sieger|gagn[ée]e?|gagnant",
    r"|ganaste|ganado|gan[aó]|ganador|ganhou|venceu|vinto|vince)\b|赢|贏|获胜|獲勝|胜利|勝利|승리|이겼",
    r"|勝ち|побед|выиграл",
));

pub static LOSS: Pattern = Pattern::new(concat!(
    r"(?i)\b(los[te]|loses|verloren|verliest|verliert|perdu|perdiste|perdido|perdeu|perso)\b",
    r"|输了|輸了|失败|失敗|패배|졌|負け|проиграл",
));

static DRAW: Pattern = Pattern::new(concat!(
    r"(?i)\b(draw|tie|tied|gelijkspel|remise|unentschieden|nul|empate|pareggio)\b|平局|和棋|무승부",
    r"|引き分け|ничья",
));

/// Words that turn a sentence around, or make it a rule or a wish instead of a result.
static DOUBT: Pattern = Pattern::new(concat!(
    r"(?i)\b(not|no|nobody|never|almost|nearly|if|to win|can|could|will|would|must|niet|geen|niemand",
    r"|bijna|als|next time|volgende keer|nicht|kein|pas|casi|si|não|non)\b|n['’]t\b|没|不|未|못|않",
));

static ROW: Pattern = Pattern::new(r"(?i)\b(row|rij|zeile|ligne|fila|linha|riga)|行|행");

static COLUMN: Pattern = Pattern::new(r"(?i)\b(col|kolom|spalte)|列|열");

static YES_OR_NO: Pattern =
    Pattern::new(r"(?i)^(y|yes|j|ja|n|no|nee|nein|o|oui|non|s|si|sí|是|否)$");

/// Whether the prompts plainly ask for the row before the column.
pub fn asks_row_first(prompts: &str) -> bool {
    ROW.find(prompts)
        .is_some_and(|row| COLUMN.find(prompts).is_none_or(|c| row.start() < c.start()))
}

/// Whether the line is a question such as `Play again? y`.
pub fn is_yes_or_no(line: &Line) -> bool {
    line.question().is_some_and(|(_, answer)| YES_OR_NO.is_match(answer))
}

/// The sentences that state something: no questions, no doubts, and no scores such as `Won: 2`.
pub fn statements(line: &str) -> impl Iterator<Item = &str> {
    static SCORE: Pattern = Pattern::new(concat!(
        r"(?i)[:=] *[0-9]+ *($|[^ ,0-9]|[ ,]+[^ ,0-9])|\b(won|lost|gewonnen|verloren) [0-9]",
        r"|[0-9] (games?|times|keer|potjes?)\b",
    ));
    let sentences = line.split_inclusive(['.', '!', '?', '。']);
    sentences.filter(|text| !text.ends_with('?') && !DOUBT.is_match(text) && !SCORE.is_match(text))
}

/// Whether a sentence is about this very game. One with a number or two may be a score, and
/// `Play and win` or `Next time you win` is a wish.
pub fn is_outright(sentence: &str) -> bool {
    static BARE: Pattern = Pattern::new(r"(?i)\b(win|lose)\b");
    static YOU: Pattern = Pattern::new(r"(?i)\byou (win|lose)\b");
    static LATER: Pattern = Pattern::new(
        r"(?i)\b(next|again|when|until|unless|hope|volgende|wanneer|hoop|games|potjes)\b",
    );
    !(1..4).contains(&sentence.matches(|c: char| c.is_ascii_digit()).count())
        && (!BARE.is_match(sentence) || YOU.is_match(sentence))
        && !LATER.is_match(sentence)
}

/// Whether the line says that this very game is a draw.
pub fn says_draw(line: &str) -> bool {
    statements(line).any(|text| is_outright(text) && board_claim(text) == Some(Claim::Draw))
}

/// What the line says about a game of X and O.
pub fn board_claim(line: &str) -> Option<Claim> {
    let mut claims =
        statements(line).filter_map(|text| match (WIN.is_match(text), DRAW.is_match(text)) {
            _ if LOSS.is_match(text) => None,
            (true, false) => player(text).map(Claim::won_by),
            (false, true) => Some(Claim::Draw),
            _ => None,
        });
    claims.all_equal_value().ok()
}

/// The one player that `text` names. Capitals go first, since `o` is a word in some languages.
pub fn player(text: &str) -> Option<Mark> {
    let named = |x: char, o: char| {
        let marks = lone_marks(text).filter(move |&(_, c)| c == x || c == o);
        marks.map(move |(_, c)| if c == x { Mark::X } else { Mark::O })
    };
    let (x, o) = if named('X', 'O').next().is_some() { ('X', 'O') } else { ('x', 'o') };
    named(x, o).all_equal_value().ok()
}

/// Each X or O that is not part of a word.
pub fn lone_marks(text: &str) -> impl Iterator<Item = (usize, char)> {
    let joins = |c: Option<char>| c.is_some_and(|c| c.is_lowercase() || c.is_uppercase());
    text.char_indices().filter(move |&(at, c)| {
        "XOxo".contains(c)
            && !joins(text[..at].chars().next_back())
            && !joins(text[at + 1..].chars().next())
    })
}
