//! Reading the pages behind a list's rows.
