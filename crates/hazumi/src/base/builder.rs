//! Builder methods for definitions.

/// Writes a chainable setter for each field. `as Into` accepts anything convertible, and `as Some` fills an option.
/// So does `as Option`, for whole numbers, whose literals can't be converted.
macro_rules! setters {
    ($($name:ident: $type:ty $(as $how:ident)?),+ $(,)?) => {
        $(crate::base::builder::setters!(@one $name, $type $(, $how)?);)+
    };
    (@one $name:ident, $type:ty) => {
        crate::base::builder::setters!(@write $name, $type, $name);
    };
    (@one $name:ident, $type:ty, Into) => {
        crate::base::builder::setters!(@write $name, impl Into<$type>, $name.into());
    };
    (@one $name:ident, $type:ty, Some) => {
        crate::base::builder::setters!(@write $name, impl Into<$type>, Some($name.into()));
    };
    (@one $name:ident, $type:ty, Option) => {
        crate::base::builder::setters!(@write $name, $type, Some($name));
    };
    (@write $name:ident, $argument:ty, $value:expr) => {
        #[doc = concat!("Sets [`", stringify!($name), "`](field@Self::", stringify!($name), ").")]
        #[must_use]
        pub fn $name(mut self, $name: $argument) -> Self {
            self.$name = $value;
            self
        }
    };
}

pub(crate) use setters;
