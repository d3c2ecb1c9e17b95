//! Columns that the person lets through the mask, and secrets that a picture must not show.

use crate::Handle;
use crate::lists::ListQuery;

messages! {
    file "mask";
    calls {}
    judgments {
        "mask.passed": Passing => Vec<String>,
        "mask.drawn": Vec<String> => DrawnSecrets,
    }

    pub struct UnmaskedColumn {
        /// Without subdomains, but for `www`.
        pub host: String,
        /// The page's own name for it, never a field's.
        pub column: String,
    }

    /// Asks which values of a page are let through: of a list, and of the page's record.
    pub struct Passing {
        pub columns: Vec<UnmaskedColumn>,
        pub list: Option<ListQuery>,
        pub facts: bool,
    }

    /// Where a page shows secrets, or the passwords that were asked about. It never leaves the extension.
    pub struct DrawnSecrets {
        /// Each frame that is shown, the top one first.
        pub drawn: Vec<DrawnFrame>,
        /// The snapshot was cut, so there may be more.
        pub cut: bool,
    }

    pub struct DrawnFrame {
        pub id: i32,
        /// The frame elements around it, innermost first.
        pub around: Vec<Handle>,
        pub secrets: Vec<DrawnSecret>,
    }

    pub struct DrawnSecret {
        pub holder: Handle,
        /// A piece of the holder's own text. Without one, its whole box is secret.
        pub part: Option<String>,
    }
}
