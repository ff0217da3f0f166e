//! Gives the inputs of a model their names.

/// Declares a model's `Feature`s, each with its direction and its wording, and the `Row` of their
/// values. A feature with `+` may only speak for a mistake and one with `-` only against it, which
/// keeps the trees from fitting noise.
macro_rules! features {
    ($($direction:tt $name:ident = $wording:literal $(if $setting:ident)?,)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[derive(strum::AsRefStr, strum::EnumString, strum::EnumCount, strum::VariantArray)]
        pub enum Feature {
            $($name,)+
        }

        impl Feature {
            /// What the feature measures, in words that `show` prints beside its weight.
            pub fn wording(self) -> &'static str {
                match self {
                    $(Self::$name => $wording,)+
                }
            }

            /// It is 1 if more of the feature can only speak for a mistake, -1 if only against, and
            /// else 0.
            pub fn direction(self) -> i8 {
                match self {
                    $(Self::$name => features!(@sign $direction),)+
                }
            }
        }

        /// A value for each feature: those of one place, or the weights of a linear model.
        #[derive(Debug, Clone, PartialEq)]
        pub struct Row(pub [f32; <Feature as strum::EnumCount>::COUNT]);

        impl Default for Row {
            fn default() -> Self {
                Self([0.0; <Feature as strum::EnumCount>::COUNT])
            }
        }

        impl std::ops::Index<Feature> for Row {
            type Output = f32;

            fn index(&self, feature: Feature) -> &f32 {
                &self.0[feature as usize]
            }
        }

        impl std::ops::IndexMut<Feature> for Row {
            fn index_mut(&mut self, feature: Feature) -> &mut f32 {
                &mut self.0[feature as usize]
            }
        }

        /// The features that are a flag of the place's setting.
        pub const BY_SETTING: &[(Feature, typomine_text::prose::Setting)] =
            &[$($((Feature::$name, typomine_text::prose::Setting::$setting),)?)+];
    };
    (@sign +) => { 1 };
    (@sign -) => { -1 };
    (@sign ?) => { 0 };
}

pub(crate) use features;
