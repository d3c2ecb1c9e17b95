messages! {
    file "fault";
    calls {}
    judgments {}

    /// A failure, in the form in which the agent gets it.
    pub struct Fault {
        pub code: Code,
        /// What happened, and the call or step that fixes it.
        pub message: String,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Code {
        NoBrowser,
        NotPaired,
        VersionMismatch,
        TabGone,
        TabBusy,
        Restricted,
        NoMatch,
        NoList,
        NoResult,
        Ambiguous,
        BadArgument,
        BadUrl,
        DialogOpen,
        TooLarge,
        NotAllowed,
        /// The element that a ref or handle named has left the page.
        StaleRef,
        /// The control is disabled, read-only or covered.
        NotUsable,
        CannotPaint,
        Login,
        Challenge,
        HttpError,
        /// The page was replaced while it was being read; asking again may work.
        Navigating,
        /// The connection ended before the reply came, so the call may or may not have taken effect.
        Disconnected,
        Timeout,
        FileExists,
        /// A file or the database could not be read or written.
        Storage,
        #[serde(other)]
        Internal,
    }
}

impl Code {
    pub fn because(self, message: impl Into<String>) -> Fault {
        Fault { code: self, message: message.into() }
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}
