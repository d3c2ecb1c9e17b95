//! Finds the lists in a page's stores and replies, and reads them by path.
