//! A serde adapter that reads names in any case, with or without underscores.
//!
//! Serde tells a deserializer which fields or variants it expects. [`AnyCase`] wraps each part that serde and RON hand
//! to one another, and so carries that list to the place where a name is read.

use grab_game::{text::is_spelling_of, typed::switch};
use serde::de::{self, DeserializeSeed as Seed, Deserializer, Visitor};
use serde::de::{EnumAccess, MapAccess, SeqAccess, VariantAccess};

type Names = &'static [&'static str];

/// A deserializer, visitor, seed or accessor, and the names that the innermost struct or enum has.
pub(super) struct AnyCase<T>(pub(super) T, pub(super) Names);

/// Writes methods that read a value with no names in it, and so need no wrapper.
macro_rules! pass_on {
    ($($method:ident$(($name:ident))?),+) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: &'static str,)? visitor: V) -> Result<V::Value, T::Error> {
            self.0.$method($($name,)? visitor)
        }
    )+};
}

/// Writes methods that share one signature. Each wraps its last argument in an [`AnyCase`], and calls the method of
/// the same name on the inner value. The wrapper keeps the present names, or with `=> argument` takes that argument's.
macro_rules! wrap {
    (fn($this:ty, P: $bound:path) -> $output:ty {
        $($method:ident$(($($name:ident: $type:ty),+))? $(=> $names:ident)?),+
    }) => {$(
        fn $method<P: $bound>(self: $this, $($($name: $type,)+)? part: P) -> $output {
            let part = AnyCase(part, self.1);
            $(let part = AnyCase(part.0, $names);)?
            self.0.$method($($($name,)+)? part)
        }
    )+};
}

impl<'de, T: Deserializer<'de>> Deserializer<'de> for AnyCase<T> {
    type Error = T::Error;

    pass_on! {
        deserialize_i8, deserialize_i16, deserialize_i32, deserialize_i64, deserialize_f32, deserialize_f64,
        deserialize_u8, deserialize_u16, deserialize_u32, deserialize_u64, deserialize_char, deserialize_str,
        deserialize_string, deserialize_bytes, deserialize_byte_buf, deserialize_unit,
        deserialize_unit_struct(name), deserialize_any, deserialize_ignored_any
    }
    wrap!(fn(Self, P: Visitor<'de>) -> Result<P::Value, T::Error> {
        deserialize_identifier, deserialize_option, deserialize_seq, deserialize_map, deserialize_tuple(length: usize),
        deserialize_tuple_struct(name: &'static str, length: usize), deserialize_newtype_struct(name: &'static str),
        deserialize_struct(name: &'static str, fields: Names) => fields,
        deserialize_enum(name: &'static str, variants: Names) => variants
    });

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, T::Error> {
        self.0.deserialize_identifier(AnyCase(visitor, &[]))
    }
}

impl<'de, T: Visitor<'de>> Visitor<'de> for AnyCase<T> {
    type Value = T::Value;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.expecting(f)
    }

    /// Takes a name. Where no names are expected, it is the value of a switch, such as `True`.
    fn visit_str<E: de::Error>(self, typed: &str) -> Result<T::Value, E> {
        let AnyCase(visitor, names) = self;
        let exact = names.iter().find(|&&name| name == typed);
        match exact.or_else(|| names.iter().find(|name| is_spelling_of(typed, name))) {
            Some(name) => visitor.visit_str(name),
            None if let ([], Some(on)) = (names, switch(typed)) => visitor.visit_bool(on),
            // An enum refuses an unknown name itself, but a struct may skip it in silence.
            None => (visitor.visit_str(typed)).and(Err(E::unknown_field(typed, names))),
        }
    }

    fn visit_none<E: de::Error>(self) -> Result<T::Value, E> {
        self.0.visit_none()
    }

    wrap!(fn(Self, P: Deserializer<'de>) -> Result<T::Value, P::Error> { visit_some, visit_newtype_struct });
    wrap!(fn(Self, P: SeqAccess<'de>) -> Result<T::Value, P::Error> { visit_seq });
    wrap!(fn(Self, P: MapAccess<'de>) -> Result<T::Value, P::Error> { visit_map });
    wrap!(fn(Self, P: EnumAccess<'de>) -> Result<T::Value, P::Error> { visit_enum });
}

impl<'de, T: Seed<'de>> Seed<'de> for AnyCase<T> {
    type Value = T::Value;
    wrap!(fn(Self, P: Deserializer<'de>) -> Result<T::Value, P::Error> { deserialize });
}

impl<'de, T: SeqAccess<'de>> SeqAccess<'de> for AnyCase<T> {
    type Error = T::Error;
    wrap!(fn(&mut Self, P: Seed<'de>) -> Result<Option<P::Value>, T::Error> { next_element_seed });
}

impl<'de, T: MapAccess<'de>> MapAccess<'de> for AnyCase<T> {
    type Error = T::Error;
    wrap!(fn(&mut Self, P: Seed<'de>) -> Result<Option<P::Value>, T::Error> { next_key_seed });
    wrap!(fn(&mut Self, P: Seed<'de>) -> Result<P::Value, T::Error> { next_value_seed });
}

impl<'de, T: EnumAccess<'de>> EnumAccess<'de> for AnyCase<T> {
    type Error = T::Error;
    type Variant = AnyCase<T::Variant>;

    fn variant_seed<S: Seed<'de>>(self, seed: S) -> Result<(S::Value, Self::Variant), T::Error> {
        let (name, contents) = self.0.variant_seed(AnyCase(seed, self.1))?;
        Ok((name, AnyCase(contents, self.1)))
    }
}

impl<'de, T: VariantAccess<'de>> VariantAccess<'de> for AnyCase<T> {
    type Error = T::Error;
    wrap!(fn(Self, P: Seed<'de>) -> Result<P::Value, T::Error> { newtype_variant_seed });
    wrap!(fn(Self, P: Visitor<'de>) -> Result<P::Value, T::Error> {
        tuple_variant(length: usize), struct_variant(fields: Names) => fields
    });

    fn unit_variant(self) -> Result<(), T::Error> {
        self.0.unit_variant()
    }
}
