//! What a built-in game adds to the words of a spec.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde_aux::serde_introspection::serde_introspect;

use crate::base::Value;
use crate::base::boards::BuiltIn;

pub trait Vocabulary: BuiltIn {
    /// An empty cell in Python, unless the spec says otherwise.
    fn empty_cell(&self) -> Value;

    /// The keys that only this game's checks have. [`super::Exercise::own_keys`] reads them.
    fn own_keys(&self) -> Option<OwnKeys>;

    /// The values of `play`; none if no console program can be judged.
    fn scenarios(&self) -> Vec<&'static str>;
}

pub struct OwnKeys {
    pub names: &'static [&'static str],
    pub schema: fn(&mut SchemaGenerator) -> Schema,
}

impl OwnKeys {
    /// The fields of `T`.
    pub fn of<T: DeserializeOwned + JsonSchema>() -> Self {
        Self { names: serde_introspect::<T>(), schema: T::json_schema }
    }
}
