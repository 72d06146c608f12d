//! Values as bytes. Every number is a base-128 varint, so nothing depends on word size or byte order. A float's
//! bytes are reversed first, which makes round numbers short.

use crate::{Error, Result};

/// Reads on after a fault, giving zeros, so that only [`Reader::finish`] and counts need check for one.
pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    is_faulty: bool,
    /// How many lists are being read, one inside another.
    depth: u32,
}

/// No record has lists this deep. Damage could nest tile maps until the stack ran out.
const DEEPEST: u32 = 8;

#[inline(never)]
pub(super) fn damaged() -> Error {
    Error::invalid("snapshot", "is damaged: its contents make no sense")
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, is_faulty: false, depth: 0 }
    }

    pub fn take<T: Stored>(&mut self) -> T {
        T::take(self)
    }

    pub fn require(&mut self, condition: bool) {
        if !condition {
            (self.bytes, self.is_faulty) = (&[], true);
        }
    }

    /// A number below `limit`.
    #[inline(never)]
    pub fn below(&mut self, limit: usize) -> usize {
        let value: u64 = self.take();
        self.require(value < limit as u64);
        if self.is_faulty { 0 } else { value as usize }
    }

    /// A length, and that many bytes.
    #[inline(never)]
    pub fn block(&mut self) -> &'a [u8] {
        let length = self.below(self.bytes.len());
        let split = self.bytes.split_at_checked(length);
        self.require(split.is_some());
        let (block, rest) = split.unwrap_or_default();
        self.bytes = rest;
        block
    }

    #[inline(never)]
    pub fn check(&self) -> Result<()> {
        if self.is_faulty { Err(damaged()) } else { Ok(()) }
    }

    /// Checks that all was read, and no more.
    #[inline(never)]
    pub fn finish(&mut self) -> Result<()> {
        self.require(self.bytes.is_empty());
        self.check()
    }
}

#[inline(never)]
pub(super) fn put_block(block: &[u8], out: &mut Vec<u8>) {
    (block.len() as u64).put(out);
    out.extend_from_slice(block);
}

/// A value with a stored form. Once released, a form never changes.
pub(super) trait Stored: Sized {
    fn put(&self, out: &mut Vec<u8>);
    fn take(reader: &mut Reader) -> Self;
}

impl Stored for u64 {
    #[inline(never)]
    fn put(&self, out: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            out.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        out.push(rest as u8);
    }

    #[inline(never)]
    fn take(reader: &mut Reader) -> Self {
        let mut value = 0;
        for (index, &byte) in reader.bytes.iter().take(10).enumerate() {
            value |= u64::from(byte & 0x7f) << (7 * index);
            if byte < 0x80 {
                reader.bytes = &reader.bytes[index + 1..];
                return value;
            }
        }
        reader.require(false);
        0
    }
}

impl Stored for u32 {
    #[inline(never)]
    fn put(&self, out: &mut Vec<u8>) {
        u64::from(*self).put(out);
    }

    #[inline(never)]
    fn take(reader: &mut Reader) -> Self {
        let value: u64 = reader.take();
        reader.require(value <= u32::MAX.into());
        value as u32
    }
}

impl Stored for bool {
    #[inline(never)]
    fn put(&self, out: &mut Vec<u8>) {
        u64::from(*self).put(out);
    }

    #[inline(never)]
    fn take(reader: &mut Reader) -> Self {
        reader.below(2) == 1
    }
}

/// Far beyond anything that a caller can give, yet safe to square. A load that has overflowed it is stored as 0,
/// so that every snapshot that is written can be read.
const LARGEST: f64 = 1e100;

impl Stored for f64 {
    #[inline(never)]
    fn put(&self, out: &mut Vec<u8>) {
        (if self.abs() < LARGEST { *self } else { 0.0 }).to_bits().swap_bytes().put(out);
    }

    #[inline(never)]
    fn take(reader: &mut Reader) -> Self {
        let value = Self::from_bits(reader.take::<u64>().swap_bytes());
        reader.require(value.abs() < LARGEST);
        value
    }
}

impl Stored for f32 {
    #[inline(never)]
    fn put(&self, out: &mut Vec<u8>) {
        (if self.is_finite() { *self } else { 0.0 }).to_bits().swap_bytes().put(out);
    }

    #[inline(never)]
    fn take(reader: &mut Reader) -> Self {
        let value = Self::from_bits(reader.take::<u32>().swap_bytes());
        reader.require(value.is_finite());
        value
    }
}

impl Stored for String {
    #[inline(never)]
    fn put(&self, out: &mut Vec<u8>) {
        put_block(self.as_bytes(), out);
    }

    #[inline(never)]
    fn take(reader: &mut Reader) -> Self {
        let text = std::str::from_utf8(reader.block());
        reader.require(text.is_ok());
        text.unwrap_or_default().into()
    }
}

impl<T: Stored> Stored for Option<T> {
    #[inline(never)]
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }

    #[inline(never)]
    fn take(reader: &mut Reader) -> Self {
        reader.take::<bool>().then(|| reader.take())
    }
}

impl<T: Stored, const N: usize> Stored for [T; N] {
    #[inline(never)]
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|value| value.put(out));
    }

    #[inline(never)]
    fn take(reader: &mut Reader) -> Self {
        std::array::from_fn(|_| reader.take())
    }
}

impl<T: Stored> Stored for Vec<T> {
    #[inline(never)]
    fn put(&self, out: &mut Vec<u8>) {
        (self.len() as u64).put(out);
        self.iter().for_each(|value| value.put(out));
    }

    /// Memory is taken as items turn out to be there, whatever the count claims.
    #[inline(never)]
    fn take(reader: &mut Reader) -> Self {
        let count = reader.below(reader.bytes.len());
        let mut items = Self::with_capacity(count.min(16));
        reader.depth += 1;
        reader.require(reader.depth < DEEPEST);
        while items.len() < count && !reader.is_faulty {
            items.push(reader.take());
        }
        reader.depth -= 1;
        items
    }
}

/// Stores a struct as these fields, in this order. With `; ..` its other fields are read as their defaults.
macro_rules! record {
    ($type:ty { $($field:ident),+ $(,)? $(; $rest:tt)? }) => {
        impl Stored for $type {
            #[inline(never)]
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)+
            }

            #[inline(never)]
            fn take(reader: &mut Reader) -> Self {
                Self { $($field: reader.take()),+ $(, $rest Self::default())? }
            }
        }
    };
}

/// Declares types that exist only to be stored. A struct is its fields in order. An enum is its variant's number and
/// then that variant's fields; `else` names the variant that stands in after a fault.
macro_rules! stored {
    ($(struct $name:ident { $($field:ident: $type:ty),+ $(,)? })+) => {$(
        pub struct $name { $(pub $field: $type),+ }

        $crate::world::snapshot::wire::record!($name { $($field),+ });
    )+};
    ($(enum $name:ident {
        $($number:literal => $variant:ident $({ $($field:ident: $type:ty),+ })?),+; else $other:ident
    })+) => {$(
        pub enum $name { $($variant $({ $($field: $type),+ })?),+ }

        impl Stored for $name {
            #[inline(never)]
            fn put(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$variant $({ $($field),+ })? => {
                        u64::put(&$number, out);
                        $($($field.put(out);)+)?
                    })+
                }
            }

            #[inline(never)]
            fn take(reader: &mut Reader) -> Self {
                match reader.take::<u64>() {
                    $($number => Self::$variant $({ $($field: reader.take()),+ })?,)+
                    _ => {
                        reader.require(false);
                        Self::$other
                    }
                }
            }
        }
    )+};
}

pub(super) use {record, stored};

/// 64-bit FNV-1a.
pub(super) fn hash(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_load_that_overflowed_is_still_readable() {
        let mut bytes = Vec::new();
        [f64::NAN, 1e200, -1e99].put(&mut bytes);
        f32::INFINITY.put(&mut bytes);
        let mut reader = Reader::new(&bytes);
        assert_eq!((reader.take::<[f64; 3]>(), reader.take::<f32>()), ([0.0, 0.0, -1e99], 0.0));
        assert_eq!(reader.finish(), Ok(()));
    }
}
