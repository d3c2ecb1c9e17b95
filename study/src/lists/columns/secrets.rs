//! Masks cells by their shape and by the name of their column.

use listwright_protocol::MASKED;

use super::Column;
use crate::mask;

/// The values that were masked whole, with their rows.
pub struct Secrets(Vec<(usize, String)>);

pub fn mask(columns: &mut [Column]) -> Secrets {
    let mut secrets = Vec::new();
    for Column { cells, name, heading, .. } in columns {
        let label = mask::Label::of(&[name, heading]);
        for (row, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let masked = label.mask(cell);
            if masked != *cell {
                let masked = masked.into_owned();
                let raw = std::mem::replace(cell, masked);
                secrets.extend((cell == MASKED).then_some((row, raw)));
            }
        }
    }
    Secrets(secrets)
}

impl Secrets {
    /// A field's selector reads the page afresh, and may give a secret an innocent name.
    pub fn mask_again(&self, columns: &mut [Column]) {
        mask(columns);
        for (row, secret) in &self.0 {
            for column in columns.iter_mut().filter(|column| column.heading.is_empty()) {
                let cell = &mut column.cells[*row];
                if cell.contains(secret) || (cell.len() >= 4 && secret.contains(cell.as_str())) {
                    MASKED.clone_into(cell);
                }
            }
        }
    }
}
