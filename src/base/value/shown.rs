//! A value as Python writes it.

use std::fmt::{self, Display, Write};

use itertools::Itertools;

use super::Value;

/// As Python's `repr` writes it.
impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => out.write_str("None"),
            Self::Bool(truth) => out.write_str(if *truth { "True" } else { "False" }),
            Self::Int(number) => write!(out, "{number}"),
            Self::Long(digits) => out.write_str(digits),
            Self::Float(number) if number.get().is_finite() => write!(out, "{:?}", number.get()),
            Self::Float(number) => write!(out, "float(\"{}\")", number.get()),
            Self::Str(text) => quote(text, out),
            Self::List(items) => write!(out, "[{}]", listed(items)),
            Self::Tuple(items) if items.len() == 1 => write!(out, "({},)", items[0]),
            Self::Tuple(items) => write!(out, "({})", listed(items)),
            Self::Set(items) if items.is_empty() => out.write_str("set()"),
            Self::Set(items) => write!(out, "{{{}}}", listed(items)),
            Self::Dict(entries) => {
                write!(out, "{{{}}}", entries.iter().map(|(k, v)| format!("{k}: {v}")).join(", "))
            }
            Self::Exact(exact) => out.write_str(&exact.written),
            Self::Named(name, value) => write!(out, "{name}={value}"),
            Self::Packed(_) | Self::Grouped(..) => self.unpacked().fmt(out),
            Self::Oversized(limit) => write!(out, "<{limit}>"),
            Self::Object(class) => write!(out, "<{class} object>"),
        }
    }
}

/// `items` with commas between them.
pub fn listed<T: Display>(items: &[T]) -> String {
    items.iter().join(", ")
}

fn quote(text: &str, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    out.write_char('"')?;
    for character in text.chars() {
        match character {
            '"' | '\\' => write!(out, "\\{character}")?,
            '\n' => out.write_str("\\n")?,
            c if c.is_control() => write!(out, "\\x{:02x}", u32::from(c))?,
            c => out.write_char(c)?,
        }
    }
    out.write_char('"')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_written_as_python_reads_them() {
        let items = vec![Value::None, "a\"\n\x1b".into(), 1.0.into(), Value::Set(Vec::new())];
        let value = Value::Tuple(vec![Value::List(items)]);
        assert_eq!(value.to_string(), r#"([None, "a\"\n\x1b", 1.0, set()],)"#);
    }
}
