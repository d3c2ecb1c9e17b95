//! Masks cells by their shape and by the name of their column.

use listwright_protocol::MASKED;

use super::Column;
use crate::mask;

/// The values that were masked whole, with their rows.
pub struct Secrets(Vec<(usize, String)>);

pub fn mask(columns: &mut [Column]) -> Secrets {
    let mut secrets = Vec::new();
    for Column { cells, name, heading, suggested, .. } in columns.iter_mut() {
        let label = mask::Label::of(&[name, heading, suggested]);
        for (row, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let masked = label.mask(cell);
            if masked != *cell {
                let masked = masked.into_owned();
                let raw = std::mem::replace(cell, masked);
                secrets.extend((cell == MASKED).then_some((row, raw)));
            }
        }
    }
    let secrets = Secrets(secrets);
    secrets.mask_copies(columns);
    secrets
}

impl Secrets {
    pub fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// A field's selector reads the page afresh, and may give a secret an innocent name.
    pub fn mask_again(&self, columns: &mut [Column]) {
        mask(columns);
        self.mask_copies(columns);
    }

    fn mask_copies(&self, columns: &mut [Column]) {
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
