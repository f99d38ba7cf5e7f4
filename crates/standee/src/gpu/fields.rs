//! The fields of a struct that Rust and WGSL share, for a host that can't bind it as it is.

use glam::{Vec2, Vec3};

/// The kind of number that a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// `f32`.
    Float,
    /// `u32`.
    Unsigned,
    /// `i32`.
    Signed,
}

/// One field of a [`Shared`] struct.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The same in both languages.
    pub name: &'static str,
    /// In bytes from the struct's start.
    pub offset: usize,
    /// What each of its numbers is.
    pub scalar: Scalar,
    /// How many numbers it has.
    pub count: usize,
}

/// A number, or a vector of them.
pub trait FieldType {
    /// What each of its numbers is.
    const SCALAR: Scalar = Scalar::Float;
}

impl FieldType for f32 {}
impl FieldType for Vec2 {}
impl FieldType for Vec3 {}

impl FieldType for u32 {
    const SCALAR: Scalar = Scalar::Unsigned;
}

impl FieldType for i32 {
    const SCALAR: Scalar = Scalar::Signed;
}

impl<T: FieldType, const N: usize> FieldType for [T; N] {
    const SCALAR: Scalar = T::SCALAR;
}

/// A struct that [`shared_struct!`](crate::shared_struct) has defined.
pub trait Shared: bytemuck::Pod {
    /// Its name in WGSL.
    const WGSL_NAME: &str;
    /// Its fields in order, padding included.
    const FIELDS: &[Field];

    /// The fields that WGSL has. Padding's names start with an underscore.
    fn fields() -> impl Iterator<Item = &'static Field> {
        let is_padding = |field: &Field| field.name.starts_with('_');
        Self::FIELDS.iter().filter(move |field| !is_padding(field))
    }
}

/// Defines a plain struct, and lists its fields under its name in WGSL.
#[doc(hidden)]
#[macro_export]
macro_rules! shared_struct {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident as $wgsl:ident {
        $($(#[$field_doc:meta])* $field:ident: $type:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        $visibility struct $name {
            $($(#[$field_doc])* $field: $type,)*
        }

        impl $crate::gpu::Shared for $name {
            const WGSL_NAME: &str = stringify!($wgsl);
            const FIELDS: &[$crate::gpu::Field] = &[$($crate::gpu::Field {
                name: stringify!($field),
                offset: std::mem::offset_of!($name, $field),
                scalar: <$type as $crate::gpu::FieldType>::SCALAR,
                count: size_of::<$type>() / size_of::<f32>(),
            },)*];
        }
    };
}
