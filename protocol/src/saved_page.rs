//! A page as a file holds it.

messages! {
    file "saved_page";
    calls {
        "lists.snapshot": SavePage => Snapshot,
    }
    judgments {
        "lists.snapshot": () => Snapshot,
    }

    #[serde(rename_all = "camelCase")]
    pub struct SavePage {
        pub tab_id: i64,
    }

    /// A masked page, as `listwright explain --save` writes it.
    pub struct Snapshot {
        pub frames: Vec<SavedFrame>,
        pub cut: bool,
        /// In document order.
        pub nodes: Vec<SavedNode>,
    }

    pub struct SavedFrame {
        pub url: String,
        pub title: String,
        pub viewport: [i32; 4],
    }

    pub struct SavedNode {
        pub depth: u16,
        /// The tag of an element, or the content of a text node.
        pub name: String,
        pub flags: u32,
        /// Left, top, width and height.
        pub rect: [i32; 4],
        pub attributes: Vec<(String, String)>,
        /// Its place in `frames`.
        pub frame: u32,
    }
}
