//! Screenshots, the DOM as a table, the network and scripts.
