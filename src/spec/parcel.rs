//! A student's copy of an exercise as one JSON file, for a web page to fetch.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct Parcel {
    pub name: String,
    pub seed: u64,
    /// The exercise's files, and the course's own messages under `locales/`.
    pub files: BTreeMap<String, Content>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Content {
    Text(String),
    Bytes(Vec<u8>),
}

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Self {
        String::from_utf8(bytes).map_or_else(|error| Self::Bytes(error.into_bytes()), Self::Text)
    }
}

#[cfg(any(test, target_family = "wasm"))]
impl Content {
    pub fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Text(text) => text.into_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

#[cfg(any(test, target_family = "wasm"))]
impl Parcel {
    /// The course's files of messages in `language`, with their text.
    pub fn messages(&self, language: &str) -> Vec<(std::path::PathBuf, String)> {
        let own = |(path, content): (&String, &Content)| match content {
            Content::Text(text) if path.starts_with(&format!("locales/{language}/")) => {
                Some((path.into(), text.clone()))
            }
            _ => None,
        };
        self.files.iter().filter_map(own).collect()
    }

    pub fn into_folder(self) -> super::Folder {
        let file = |(path, content): (_, Content)| (path, content.into_bytes().into());
        let files = self.files.into_iter().map(file).collect();
        std::sync::Arc::new(super::Memory { name: self.name, files })
    }
}
