//! What the side panel asks of the study, with no server.

messages! {
    file "panel";
    calls {}
    judgments {
        "panel.csv": String => Clipping,
    }

    /// The rows that one page shows of the list that a selector names.
    pub struct Clipping {
        pub csv: String,
        pub rows: u32,
        /// The snapshot was cut at one of its limits.
        pub cut: bool,
    }
}
