//! The core's modes, as enums that Bevy can reflect.

use bevy::prelude::{Reflect, ReflectDefault};

/// Defines the twin of one of the core's enums, and converts both ways.
macro_rules! reflected_enum {
    ($(#[$attribute:meta])* $name:ident { $($(#[$variant_attribute:meta])* $variant:ident,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
        #[reflect(Clone, Debug, Default, PartialEq)]
        pub enum $name {
            $($(#[$variant_attribute])* $variant,)*
        }

        impl From<$name> for standee::$name {
            #[inline]
            fn from(mode: $name) -> Self {
                [$(Self::$variant),*][mode as usize]
            }
        }

        impl From<standee::$name> for $name {
            fn from(mode: standee::$name) -> Self {
                [$(Self::$variant),*][mode as usize]
            }
        }
    };
}

standee::for_each_mode!(reflected_enum);
