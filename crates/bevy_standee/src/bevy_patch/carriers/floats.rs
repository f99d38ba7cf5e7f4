//! Any of our structs as a list of floats, and the WGSL that reads it back.
//!
//! A GPU may flush a float that has a small whole number's bits, and is slow to convert one that has its
//! value. So whole numbers go in the 23 low bits of a large float.

use standee::gpu::{Field, Scalar, Shared};

const FLOAT_BYTES: usize = size_of::<f32>();
/// The bits of a float that hold a whole number, and those of the rest of it.
const WHOLE_MASK: u32 = 0x007f_ffff;
const WHOLE_EXPONENT: u32 = 0x4b00_0000;

/// The numbers of one of a struct's fields.
fn field_floats<T: Shared>(value: &T, field: &Field) -> impl Iterator<Item = f32> {
    let words: &[u32] = bytemuck::cast_slice(std::slice::from_ref(value));
    let scalar = field.scalar;
    let own = &words[field.offset / FLOAT_BYTES..][..field.count];
    own.iter().map(move |&word| match scalar {
        Scalar::Float => f32::from_bits(word),
        Scalar::Unsigned | Scalar::Signed => f32::from_bits(WHOLE_EXPONENT | word & WHOLE_MASK),
    })
}

/// All of a struct's numbers, padding included.
pub(super) fn floats<T: Shared>(value: &T) -> impl Iterator<Item = f32> {
    T::FIELDS.iter().flat_map(|field| field_floats(value, field))
}

fn wgsl_type(field: &Field, count: usize) -> String {
    let scalar = match field.scalar {
        Scalar::Float => 'f',
        Scalar::Unsigned => 'u',
        Scalar::Signed => 'i',
    };
    match count {
        1 => format!("{scalar}32"),
        _ => format!("vec{count}{scalar}"),
    }
}

/// A field's value, from an expression for each of its floats.
fn wgsl_value(field: &Field, floats: impl Iterator<Item = String>) -> String {
    let numbers = floats.map(|float| match field.scalar {
        Scalar::Float => float,
        Scalar::Unsigned => format!("(bitcast<u32>({float}) & {WHOLE_MASK}u)"),
        Scalar::Signed => format!("((bitcast<i32>({float}) << 9u) >> 9u)"),
    });
    let numbers: Vec<_> = numbers.collect();
    format!("{}({})", wgsl_type(field, field.count), numbers.join(", "))
}

/// The definition of a struct that the core's WGSL lacks.
pub(super) fn wgsl_struct<T: Shared>() -> String {
    let member = |field: &Field| format!("{}: {},", field.name, wgsl_type(field, field.count));
    let members: String = T::fields().map(member).collect();
    format!("struct {} {{ {members} }}\n", T::WGSL_NAME)
}

/// A struct's value, from its [`floats`] in `matrices`, which have four rows.
pub(super) fn wgsl_constructor<T: Shared>(matrices: &[&str]) -> String {
    let float =
        |index: usize| format!("{}[{}][{}]", matrices[index / 16], index / 4 % 4, index % 4);
    let value = |field: &Field| {
        let first = field.offset / FLOAT_BYTES;
        wgsl_value(field, (first..first + field.count).map(float))
    };
    let values: Vec<_> = T::fields().map(value).collect();
    format!("{}({})", T::WGSL_NAME, values.join(", "))
}

/// A function that reads a struct from as few matrices as hold it.
pub(super) fn wgsl_reader<T: Shared>(name: &str) -> String {
    let parameters = match size_of::<T>() / FLOAT_BYTES {
        ..=8 => "a: mat2x4f",
        9..=16 => "a: mat4x4f",
        17..=32 => "a: mat4x4f, b: mat4x4f",
        _ => "a: mat4x4f, b: mat4x4f, c: mat4x4f",
    };
    let value = wgsl_constructor::<T>(&["a", "b", "c"]);
    format!("fn {name}({parameters}) -> {} {{ return {value}; }}\n", T::WGSL_NAME)
}
