//! What a program may not use, and what it must.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Keys;
use crate::base::Result;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Usage {
    /// Functions, methods and modules that the program may not use, such as "sorted" or "heapq";
    /// or "loops", "for", "while", "comprehensions", "recursion" or another keyword.
    pub forbid: Vec<String>,
    /// What the program must use, in the words of `forbid`.
    pub require: Vec<String>,
}

/// Other ways in which people write a word.
const SPELLINGS: [(&str, &str); 4] = [
    ("loop", "loops"),
    ("comprehension", "comprehensions"),
    ("imports", "import"),
    ("recursive", "recursion"),
];

const TYPES: [&str; 7] = ["list.", "str.", "dict.", "set.", "tuple.", "int.", "builtins."];

impl Usage {
    pub(super) fn read(keys: &mut Keys) -> Result<Self> {
        let mut usage: Self = keys.take()?;
        for (key, words) in [("forbid", &mut usage.forbid), ("require", &mut usage.require)] {
            for word in words {
                let bare = word.trim().trim_end_matches("()").trim_start_matches('.');
                let bare = TYPES.iter().find_map(|own| bare.strip_prefix(own)).unwrap_or(bare);
                let is_name = |part: &str| {
                    part.starts_with(|c: char| !c.is_numeric())
                        && part.chars().all(|c| c.is_alphanumeric() || c == '_')
                };
                if !bare.split('.').all(is_name) {
                    let help = "write a name such as \"sorted\" or \"math.sqrt\", or \"loops\" or \"recursion\"";
                    return keys.refuse(key, &format!("`{word}` is not a name"), help);
                }
                let respelled = SPELLINGS.iter().find(|(other, _)| *other == bare);
                *word = respelled.map_or(bare, |(_, own)| own).to_owned();
            }
        }
        if let Some(word) = usage.require.iter().find(|word| usage.forbid.contains(word)) {
            let cause = format!("`{word}` is forbidden too");
            return keys.refuse("require", &cause, "remove one of them");
        }
        Ok(usage)
    }

    pub fn is_empty(&self) -> bool {
        self.forbid.is_empty() && self.require.is_empty()
    }
}
