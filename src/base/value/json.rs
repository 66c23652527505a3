//! A value in JSON: `"none"`, or an object such as `{"tuple": […]}` that names its type.
//!
//! A number may also stand by itself, and so may a list. Python writes those far more quickly.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Value;

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, out)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(AnyForm)
    }
}

struct AnyForm;

impl<'de> Visitor<'de> for AnyForm {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a Python value")
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Int(number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Value, E> {
        number.try_into().map(Value::Int).map_err(E::custom)
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E: Error>(self, tag: &str) -> Result<Value, E> {
        Value::deserialize(StrDeserializer::new(tag))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, tagged: A) -> Result<Value, A::Error> {
        Value::deserialize(MapAccessDeserializer::new(tagged))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_read_alike() {
        let value = Value::List(vec![Value::Int(-1), 2.5.into(), Value::Tuple(vec![Value::None])]);
        for json in [&serde_json::to_string(&value).unwrap(), r#"[-1,2.5,{"tuple":["none"]}]"#] {
            assert_eq!(*Value::Packed(json.into()).unpacked(), value);
        }
    }
}
