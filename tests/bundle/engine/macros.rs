macro_rules! getters {
    ($ty:ident: $($name:ident $value:expr),* $(,)?) => {
        impl $ty {$(
            pub fn $name(&self) -> u32 {
                $crate::shared::double($value) + self.width
            }
        )*}
    };
}

macro_rules! show {
    ($($argument:tt)*) => {
        println!($($argument)*)
    };
}
