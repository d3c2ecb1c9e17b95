//! Looking at pages and acting on them.
