//! Debian lacks `serde_with`. This is all that the generated models use of it.

pub mod rust {
    /// Keeps a null, `Some(None)`, apart from an absent field, which the models skip.
    pub mod double_option {
        use serde::{Deserialize, Deserializer, Serialize, Serializer};

        pub fn serialize<T: Serialize, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
            value.serialize(to)
        }

        pub fn deserialize<'a, T: Deserialize<'a>, D: Deserializer<'a>>(
            from: D,
        ) -> Result<Option<T>, D::Error> {
            T::deserialize(from).map(Some)
        }
    }
}
