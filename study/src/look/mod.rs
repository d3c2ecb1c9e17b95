//! Outlines of pages, and the controls that labels mean.
