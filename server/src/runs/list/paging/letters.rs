//! Reads a list that an A–Z index shows one letter at a time.

use listwright_protocol::lists::{Index, IndexEntry};

use super::super::page::Page;
use super::super::writer::Writer;
use super::{Paging, Turn};
use crate::runs::verdict::End;
use crate::runs::{Doubt, Halt};

impl Paging<'_> {
    pub(super) async fn read_index(
        &mut self,
        index: Index,
        mut turn: Turn,
        is_resumed: bool,
        writer: &mut Writer<'_>,
    ) -> Result<End, Halt> {
        let Some(mut label) = index.current.clone() else {
            return self.read_pages(turn, writer).await.map(|(end, _)| end);
        };
        let (opened_at, opening_address) = (label.clone(), turn.page.address().clone());
        // The entry that is shown has no link of its own.
        let mut entries: Vec<_> =
            index.entries.into_iter().filter(|entry| entry.control.is_some() || entry.label == label).collect();
        if index.is_marked && !is_resumed && self.job.pages.is_none() && entries[0].label != label {
            label = entries[0].label.clone();
            turn = self.open_letter(&turn.page, &entries[0], writer).await?;
        }
        let mut letters_with_rows = usize::from(!writer.cursor.letters_read.is_empty());
        loop {
            let (rows, is_catching_up) = (writer.rows(), writer.is_catching_up(0));
            let (end, last) = self.read_pages(turn, writer).await?;
            letters_with_rows += usize::from(writer.rows() > rows || is_catching_up);
            // Pages that go on to other letters are the whole list, which the index only filters.
            let is_filter = !index.is_marked
                && writer.cursor.letters_read.is_empty()
                && !last.rows.is_empty()
                && last.reading.index.as_ref().is_none_or(|own| own.current.as_ref() != Some(&label));
            if is_filter {
                return Ok(end);
            }
            for entry in
                last.reading.index.iter().flat_map(|index| &index.entries).filter(|entry| entry.control.is_some())
            {
                match entries.iter_mut().find(|own| own.label == entry.label) {
                    Some(own) => *own = entry.clone(),
                    None => entries.push(entry.clone()),
                }
            }
            let is_unread =
                |entry: &&IndexEntry| entry.label != label && !writer.cursor.letters_read.contains(&entry.label);
            let Some(next) = entries.iter().find(is_unread).cloned() else {
                return if letters_with_rows > 1 || writer.repeats() == 0 {
                    Ok(End::LastPage)
                } else {
                    Err(Doubt::OneLetter(opened_at).into())
                };
            };
            writer.check_room()?;
            turn = match next.control {
                Some(_) => self.open_letter(&last, &next, writer).await?,
                None => Turn { page: self.load(&opening_address).await?, is_addressed: true },
            };
            if letters_with_rows > 0 && !last.rows.is_empty() && turn.page.print() == last.print() {
                writer.doubt(Doubt::PageRepeated);
            }
            writer.end_letter(std::mem::replace(&mut label, next.label));
        }
    }

    async fn open_letter(&mut self, shown: &Page, entry: &IndexEntry, writer: &Writer<'_>) -> Result<Turn, Halt> {
        let Some(control) = &entry.control else { return Err(Doubt::OneLetter(entry.label.clone()).into()) };
        match &control.address {
            Some(address) => self.open(shown, control, address, 0, writer).await,
            None => self.press(shown, control, 0).await,
        }
    }
}
