//! What JavaScript's errors mean.

use crate::judge::program::{DELIBERATE, ErrorKind, Raised};

/// Programs throw a plain `Error` for nearly everything, so any `throw` of their own will do.
pub const COUNTERPARTS: [(&str, &str); 9] = [
    ("ValueError", DELIBERATE),
    ("ValueError", "RangeError"),
    ("IndexError", DELIBERATE),
    ("KeyError", DELIBERATE),
    ("ZeroDivisionError", DELIBERATE),
    ("OverflowError", DELIBERATE),
    ("FileNotFoundError", "Error"),
    ("RuntimeError", DELIBERATE),
    ("Exception", "Error"),
];

/// A diagnosis, and a phrase in the message of a `TypeError`: that of Node.js, and then Firefox's.
pub const EXPLAINED: [(&str, &str); 8] = [
    ("uses-none", "properties of undefined"),
    ("uses-none", "properties of null"),
    ("assigns-to-constant", "Assignment to constant"),
    ("nothing-to-choose-from", "Reduce of empty array"),
    ("uses-none", " is undefined"),
    ("uses-none", " is null"),
    ("assigns-to-constant", "assignment to const"),
    ("nothing-to-choose-from", "reduce of empty array"),
];

pub fn meaning(raised: &Raised) -> ErrorKind {
    let says = |phrase: &str| raised.message.contains(phrase);
    match EXPLAINED.iter().find(|(_, phrase)| says(phrase)) {
        _ if raised.is(DELIBERATE) && says("not written yet") => ErrorKind::NotImplemented,
        _ if raised.is("RangeError") && says("call stack") => ErrorKind::EndlessRecursion,
        _ if raised.is("InternalError") && says("recursion") => ErrorKind::EndlessRecursion,
        _ if raised.is(DELIBERATE) => ErrorKind::Other,
        _ if raised.module.is_some() => ErrorKind::MissingPackage,
        _ if raised.is("SyntaxError") && !says("JSON") => ErrorKind::Syntax,
        _ if raised.is("ReferenceError") => ErrorKind::UnknownName,
        Some((id, _)) => ErrorKind::Explained(id),
        None => ErrorKind::Other,
    }
}
