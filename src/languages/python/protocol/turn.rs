//! Reads what a console program says each time that it waits for a line, or ends.

use super::tidy::Tidy;
use crate::judge::program::Stop;
use crate::judge::program::console::{OUTPUT_LIMIT, State, Turn};

pub fn read(message: &[u8], tidy: Tidy) -> Turn {
    let said = serde_json::from_slice::<(String, State)>(message).ok();
    // A byte that is not UTF-8 comes as a character of three.
    let Some((mut output, said)) = said.filter(|(output, _)| output.len() <= 3 * OUTPUT_LIMIT)
    else {
        return stopped(Stop::Tampered, tidy);
    };
    let state = match said {
        State::Stopped(stop) => stopped(stop, tidy).state,
        other => other,
    };
    tidy.text(&mut output);
    if output.contains('\r') {
        output = output.replace("\r\n", "\n");
    }
    Turn { output, state }
}

/// The last turn of a program that has no last words.
pub fn stopped(mut stop: Stop, tidy: Tidy) -> Turn {
    tidy.stop(&mut stop);
    let state =
        if matches!(stop, Stop::Exited(_)) { State::Ended(0) } else { State::Stopped(stop) };
    Turn { output: String::new(), state }
}
