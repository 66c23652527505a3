//! Java's rules about names: a file is called after its public class, and a class is what runs.

use std::path::Path;

use crate::base::{MIB, Pattern};
use crate::disk::files;

/// Comments and literals are matched only so that what is in them is passed over.
static TOKENS: Pattern = Pattern::new(
    r#"(?sx) //[^\n]* | /\*.*?\*/ | """.*?""" | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | [{}]
        | \bpublic\s+(?:(?:final|abstract|sealed)\s+)*(?:class|enum|record|interface)\s+([\w$]+)"#,
);

/// The name that the compiler demands, whatever a download has made of it.
pub fn file_name(source: &str) -> Option<String> {
    let mut depth = 0;
    for token in TOKENS.captures_iter(source) {
        match (&token[0], token.get(1)) {
            ("{", _) => depth += 1,
            ("}", _) => depth -= 1,
            (_, Some(class)) if depth == 0 => return Some(format!("{}.java", class.as_str())),
            _ => {}
        }
    }
    None
}

/// The class in `folder` to run, with its package. `built` lists the folder's files.
pub fn main_class<'a>(
    folder: &Path,
    built: impl Iterator<Item = &'a Path>,
    file: &str,
) -> Option<String> {
    // A class file holds each name as the tag 1, a length of two bytes and the text.
    let names = |bytes: &[u8], name: &str| {
        let entry = [&[1, 0, name.len() as u8], name.as_bytes()].concat();
        bytes.windows(entry.len()).any(|window| window == entry)
    };
    let rank = |path: &Path| {
        let class = path.to_str()?.strip_suffix(".class")?.replace('/', ".");
        let bytes =
            files::read(&folder.join(path), 16 * MIB).ok().filter(|bytes| names(bytes, "main"))?;
        Some((!names(&bytes, file), path.file_stem() != Path::new(file).file_stem(), class))
    };
    built.filter_map(rank).min().map(|(_, _, class)| class)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_public_class_at_the_top_names_the_file() {
        let source = "// public class A\nclass B { char c = '}'; public class C {} }\npublic final class D {}";
        assert_eq!(file_name(source).as_deref(), Some("D.java"));
        assert_eq!(file_name("class B { String s = \"} public class C\"; }"), None);
    }
}
