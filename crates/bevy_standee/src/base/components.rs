//! Macros that define a component from one list of its fields.
//!
//! Each component also sets its `type_path`. A game's saved scenes name it by that, so it must not
//! follow the file that it is defined in.

/// Defines a component that holds the same settings as one of the core's structs. Fields under
/// `own` have no twin of a convertible type there, and are left to the caller.
macro_rules! mirrored {
    ($(#[$attribute:meta])* pub struct $name:ident mirrors $core:ty {
        $($(#[$doc:meta])* pub $field:ident: $type:ty,)*
    } own {
        $($(#[$own_doc:meta])* pub $own:ident: $own_type:ty,)*
    }) => {
        $(#[$attribute])*
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
            $($(#[$own_doc])* pub $own: $own_type,)*
        }

        impl $name {
            fn mirroring(core: &$core, $($own: $own_type),*) -> Self {
                Self { $($field: core.$field.into(),)* $($own,)* }
            }

            fn write_mirrored(&self, core: &mut $core) {
                $(core.$field = self.$field.into();)*
            }
        }
    };
}

/// Defines a component that holds handles, and the template that `bsn!` builds it from. A field
/// that holds one names its own template after `=>`.
///
/// Bevy's `FromTemplate` derive would start each field from its type's default, and so a sprite
/// would have 0 pixels per metre. This starts from the component's own.
macro_rules! templated {
    ($(#[$attribute:meta])* pub struct $name:ident as $template:ident {
        $($(#[$doc:meta])* pub $field:ident: $type:ty $(=> $built_from:ty)?,)*
    }) => {
        $(#[$attribute])*
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
        }

        #[doc = concat!("A [`", stringify!($name), "`] in a `bsn!` scene.")]
        pub struct $template {
            $($(#[$doc])* pub $field: templated!(@first $($built_from,)? $type,),)*
        }

        impl Default for $template {
            fn default() -> Self {
                let plain = $name::default();
                Self { $($field: templated!(@start plain.$field $(, $built_from)?),)* }
            }
        }

        impl bevy::ecs::template::Template for $template {
            type Output = $name;

            fn build_template(
                &self,
                context: &mut bevy::ecs::template::TemplateContext,
            ) -> bevy::ecs::error::Result<$name> {
                Ok($name { $($field: self.$field.build_template(context)?,)* })
            }

            fn clone_template(&self) -> Self {
                Self { $($field: self.$field.clone_template(),)* }
            }
        }

        impl bevy::ecs::template::FromTemplate for $name {
            type Template = $template;
        }

        // This is how a type opts out of Bevy's blanket `FromTemplate`.
        impl Unpin for $name where for<'a> [()]: bevy::ecs::template::SpecializeFromTemplate {}
    };
    (@first $first:ty, $($second:ty,)?) => { $first };
    (@start $value:expr) => { $value };
    (@start $value:expr, $built_from:ty) => { <$built_from>::default() };
}

pub(crate) use {mirrored, templated};
