//! Lets serde read typed values from the tree, with each error at its place.
//!
//! The field decides what a scalar is: the same `yes` is true to a `bool` and text to a `String`.
//! A type that needs more than serde's data model offers, such as a value's place or its style,
//! gets the tree itself through [`Yaml::convert`].

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};

use super::problem::{Position, Problem};
use super::tree::{Value, Yaml};

/// A `Deserialize` asks for a newtype struct of this name in order to be given the tree itself.
const ASKS_FOR_TREE: &str = "$yaml";

thread_local! {
    /// Holds that tree between the deserializer's answer and the next line of the asking code.
    ///
    /// Serde cannot pass a value of our own type from one to the other. The tree could be sent
    /// piece by piece, but that would copy it at every level of nesting and for every alias.
    static HANDED_OVER: Cell<Option<Yaml>> = const { Cell::new(None) };
}

impl Yaml {
    /// Reads a typed value. A problem is placed at the innermost value that is at fault.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        T::deserialize(self).map_err(|problem| self.place(problem))
    }

    /// Gives a `Deserialize` the tree that it is being read from, to choose by the value's shape.
    pub fn convert<'de, T, D: Deserializer<'de>>(
        deserializer: D,
        convert: impl FnOnce(&Self) -> Result<T, Problem>,
    ) -> Result<T, D::Error> {
        let yaml = Self::deserialize(deserializer)?;
        convert(&yaml).map_err(Problem::into_serde_error)
    }

    /// Checks that `value` suits the field `key` of the struct `T`, without its other fields.
    pub fn check_field<T: DeserializeOwned>(key: &Self, value: &Self) -> Result<(), Problem> {
        let mapping = MapDeserializer::<_, Problem>::new(std::iter::once((key, value)));
        match T::deserialize(mapping) {
            Err(problem) if problem.at.is_some() => Err(problem),
            // A problem with no place is about the mapping as a whole: it lacks another field.
            _ => Ok(()),
        }
    }

    /// The entries of a mapping. A key with nothing after it stands for an empty one.
    pub fn entries(&self) -> Result<&[(Self, Self)], Problem> {
        match &self.value {
            Value::Map(entries) => Ok(entries),
            _ if self.is_null() => Ok(&[]),
            _ => Err(self.expected("a mapping of `key: value`")),
        }
    }

    fn place(&self, problem: Problem) -> Problem {
        problem.or_at(self.at)
    }

    fn expected(&self, what: &str) -> Problem {
        let found = match &self.value {
            _ if self.is_null() => "nothing".to_owned(),
            Value::Scalar { text, .. } => format!("`{}`", text.lines().next().unwrap_or_default()),
            Value::List(_) => "a list".to_owned(),
            Value::Map(_) => "a mapping (quote a value that is meant as text)".to_owned(),
        };
        self.at.problem(format!("expected {what}, found {found}"))
    }
}

impl<'de> Deserialize<'de> for Yaml {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(ASKS_FOR_TREE, de::IgnoredAny)?;
        HANDED_OVER
            .take()
            .ok_or_else(|| de::Error::custom("this value can be read only from YAML"))
    }
}

impl<'de> IntoDeserializer<'de, Problem> for &Yaml {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for &Yaml {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        match &self.value {
            Value::Scalar { text, .. } => visitor
                .visit_str(text)
                .map_err(|problem| self.place(problem)),
            _ => Err(self.expected("text")),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        match self.text().map(str::to_lowercase).as_deref() {
            Some("true" | "yes" | "on") => visitor.visit_bool(true),
            Some("false" | "no" | "off") => visitor.visit_bool(false),
            _ => Err(self.expected("true or false")),
        }
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        let number = self.text().and_then(|text| text.parse().ok());
        visitor.visit_u32(number.ok_or_else(|| self.expected("a whole number"))?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        let number = self.text().and_then(|text| text.parse().ok());
        visitor.visit_f64(number.ok_or_else(|| self.expected("a number"))?)
    }

    /// A key that is there counts even with no value: `minion:` asks for a minion.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor
            .visit_some(self)
            .map_err(|problem| self.place(problem))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        let items: &[Yaml] = match &self.value {
            Value::List(items) => items,
            _ if self.is_null() => &[],
            _ => return Err(self.expected("a list, with `- ` before each item")),
        };
        visitor
            .visit_seq(SeqDeserializer::new(items.iter()))
            .map_err(|problem| self.place(problem))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        let entries = self.entries()?.iter().map(|(key, value)| (key, value));
        visitor
            .visit_map(MapDeserializer::new(entries))
            .map_err(|problem| self.place(problem))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        let word = self.text().ok_or_else(|| self.expected("a word"))?;
        visitor
            .visit_enum(word.into_deserializer())
            .map_err(|problem| self.place(problem))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, Problem> {
        if name != ASKS_FOR_TREE {
            return visitor.visit_newtype_struct(self);
        }
        HANDED_OVER.set(Some(self.clone()));
        visitor.visit_unit()
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u64 f32 char str string bytes byte_buf
        unit unit_struct tuple tuple_struct identifier
    }
}

/// A value that remembers where it was written.
#[derive(Clone, Debug)]
pub struct Located<T> {
    pub at: Position,
    pub value: T,
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Located<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Yaml::convert(deserializer, |yaml| {
            Ok(Self {
                at: yaml.at,
                value: yaml.read()?,
            })
        })
    }
}

impl<T: JsonSchema> JsonSchema for Located<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}
