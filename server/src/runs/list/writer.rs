//! Stores a list's rows, each once and within its limits, and keeps the evidence on which it is judged.

use listwright_protocol::lists::{Column, ListData, RowSample};
use listwright_protocol::{Address, Fault};

use super::Job;
use super::cursor::Cursor;
use super::head::Head;
use super::page::Page;
use super::repeats::{Break, Repeats, Seen};
use super::replay::Replay;
use super::row::{self, ColumnId, Row};
use super::witnessing::{Ends, Testimony};
use crate::browsers::BrowserKind;
use crate::runs::verdict::{End, Evidence, Total};
use crate::runs::{Batch, Doubt, Halt, NewRow, Run};

const DEFAULT_PAGES: u64 = 100;

pub struct Writer<'r> {
    run: &'r Run,
    pub cursor: Cursor,
    columns: Vec<Column>,
    ids: Vec<ColumnId>,
    repeats: Repeats,
    replay: Replay,
    ends: Ends,
    source: Address,
    /// Pages begun, which runs behind those stored while a resumed run catches up.
    page: u64,
    /// The load of the latest rows of this page.
    load: Option<u32>,
    page_break: Break,
    /// The number that the site gives the row after those that were read, where it numbers them.
    next_number: Option<u64>,
    /// The number in the latest row, where a column counts them.
    last_number: Option<u64>,
    /// The cursor stays where it is while pages are read a second time.
    is_revisiting: bool,
    /// Rows of pages that had nothing new, which are counted with the next that are stored.
    passed_repeats: u64,
    /// The total at the latest look at the current page.
    latest_stated: Option<u64>,
    most_rows: u64,
    most_pages: u64,
}

impl<'r> Writer<'r> {
    pub fn new(run: &'r Run, job: &Job, browser: BrowserKind) -> Self {
        let pages = job.pages.unwrap_or(DEFAULT_PAGES);
        Self {
            run,
            source: job.start.clone(),
            cursor: Cursor::at(job.start.clone(), browser),
            columns: Vec::new(),
            ids: Vec::new(),
            repeats: Repeats::default(),
            replay: Replay::default(),
            ends: Ends::default(),
            page: 0,
            load: None,
            page_break: Break::Unknown,
            next_number: None,
            last_number: None,
            is_revisiting: false,
            passed_repeats: 0,
            latest_stated: None,
            // A run that is resumed at its limit gets as much again.
            most_rows: (run.rows() / job.max_rows + 1).saturating_mul(job.max_rows),
            most_pages: (run.pages() / pages + 1).saturating_mul(pages),
        }
    }

    /// `first` is the cursor's page, as it is now.
    pub fn resume(&mut self, cursor: Cursor, first: &Page) -> Result<(), Fault> {
        if cursor.starts_over {
            return self.run.replace(Batch::default());
        }
        self.repeats.counter = row::counter(&first.rows);
        self.replay.counter = self.repeats.counter;
        let mut earlier = 0..cursor.rows_before;
        self.run.each_stored(|columns, stored| {
            let ids = row::column_ids(columns);
            let row = Row::stored(stored, &ids);
            if earlier.next().is_some() { self.repeats.recall(&row, &ids) } else { self.replay.expect(&row) }
        })?;
        first.rows.first().into_iter().for_each(|row| self.repeats.end_recall(row));
        self.repeats.expect_again(cursor.leading_repeats.iter().copied());
        (self.page, self.next_number, self.cursor) = (cursor.pages_before, cursor.next_number, cursor);
        Ok(())
    }

    pub fn testimony(&mut self) -> &mut Testimony {
        &mut self.cursor.testimony
    }

    /// By how many rows the total that a page states has fallen, if rows may have slid out of reach with that.
    pub fn fall_on(&self, page: &Page) -> Option<u64> {
        let testimony = &self.cursor.testimony;
        let fall = testimony.total()?.latest.checked_sub(testimony.stated_on(page, false)?).filter(|&fall| fall > 0)?;
        (self.replay.awaited() == 0).then_some(fall)
    }

    /// Whether a page begins among rows that have been read, so that none can lie unread before it.
    /// A row that is pinned to every page shows nothing.
    pub fn joins_on(&self, page: &Page, pinned: &[u64]) -> bool {
        let known = self.repeats.knows(&page.rows);
        page.rows.iter().zip(known).find(|(row, _)| !pinned.contains(&row.mark())).is_some_and(|(_, is_known)| is_known)
    }

    /// By link where there is one, since a row that was edited has not moved, and without the rows' numbers.
    pub fn unnumbered_marks(&self, page: &Page) -> Vec<u64> {
        let mark = |row: &Row| if row.link.is_some() { row.mark() } else { row.timeless_print(self.repeats.counter) };
        page.rows.iter().map(mark).collect()
    }

    /// Remembers the first two pages. `is_first` for the first that this run reads, which may be a later one.
    pub fn note_head(&mut self, page: &Page, is_first: bool) {
        let is_start = is_first && self.cursor.head.as_ref().is_none_or(|head| head.address == *page.address());
        if is_start {
            self.cursor.head = Some(Head::new(page.address().clone(), &self.unnumbered_marks(page)));
        } else if self.cursor.head.as_ref().is_some_and(|head| !head.has_second_page()) {
            let marks = self.unnumbered_marks(page);
            self.cursor.head.iter_mut().for_each(|head| head.add_second_page(&marks));
        }
    }

    pub fn has_new_rows(&self, page: &Page) -> bool {
        self.repeats.knows(&page.rows).contains(&false)
    }

    pub fn knows_most(&self, page: &Page) -> bool {
        2 * self.repeats.knows(&page.rows).into_iter().filter(|&is_known| is_known).count() > page.rows.len()
    }

    /// Whether a page has new rows, and known ones only before them, as after an overlap.
    pub fn is_continued_by(&self, page: &Page) -> bool {
        let known = self.repeats.knows(&page.rows);
        known.last() == Some(&false) && known.iter().rev().is_sorted()
    }

    /// The latest pages are about to be read again. They had `rows` rows.
    pub fn revisit(&mut self, pages: u64, rows: usize) {
        self.repeats.revisit(rows);
        (self.page, self.next_number, self.is_revisiting) = (self.page.saturating_sub(pages), None, true);
    }

    /// Begins a page, and says whether it has new rows. `is_addressed` if its address alone leads to it.
    pub fn turn_to(&mut self, page: &Page, is_addressed: bool) -> bool {
        self.replay.end_page();
        if self.page == 0 {
            self.repeats.counter = row::counter(&page.rows);
        }
        if let Some(earlier) = page.stated_earlier.filter(|_| self.cursor.testimony.total().is_none()) {
            self.cursor.testimony.hear_total(earlier);
            if page.reading.stated.is_some_and(|stated| stated < earlier) {
                self.doubt(Doubt::Shifted);
            }
        }
        let total_before = self.cursor.testimony.total();
        self.cursor.testimony.hear(page, self.page == 0 || total_before.is_none());
        let total = self.cursor.testimony.total();
        // A count of the rows so far is no total. Rows that are added meanwhile do not double one.
        if let Some((from, to)) = total_before.zip(total).map(|(before, now)| (before.latest, now.latest))
            && from > self.rows()
            && self.page > 0
            && to > 2 * from + 2 * page.rows.len() as u64
        {
            self.doubt(Doubt::OtherTotal { from, to });
        }
        let number = page.reading.first_row.or_else(|| page.rows.first()?.number(self.repeats.counter?));
        self.page_break = match (total_before == total, number.zip(self.next_number)) {
            (true, Some((number, next))) if number == next => Break::Numbered,
            (true, Some((number, next))) if number < next && number > 1 => Break::Overlapping,
            (true, None) if total.is_some() => Break::Counted,
            _ => Break::Unknown,
        };
        self.load = None;
        if !self.repeats.begin_page(&page.rows, self.page_break) {
            self.passed_repeats += page.rows.len() as u64;
            self.page += u64::from(self.is_revisiting && self.page < self.run.pages());
            self.next_number = number.map(|number| number + page.rows.len() as u64);
            return false;
        }
        // Ids with a gap in them look like numbers too, but seldom lack a whole page.
        if let Some((to, next)) = number.zip(self.next_number)
            && to >= next + if page.reading.first_row.is_some() { 1 } else { page.rows.len().max(3) as u64 }
        {
            self.doubt(Doubt::SkippedRows { from: next.saturating_sub(1), to });
        }
        let expected = std::mem::replace(&mut self.next_number, number);
        self.source = page.address().clone();
        self.is_revisiting &= self.page < self.run.pages();
        if is_addressed && self.replay.awaited() == 0 && !self.is_revisiting {
            let cursor = &mut self.cursor;
            (cursor.next_number, cursor.leading_repeats) = (expected, Vec::new());
            (cursor.address, cursor.rows_before, cursor.pages_before) =
                (self.source.clone(), self.run.rows(), self.page);
        }
        (self.page, self.latest_stated) = (self.page + 1, None);
        self.learn(page);
        true
    }

    /// Takes the columns and the witnesses from a look at the current page.
    pub fn learn(&mut self, page: &Page) {
        self.run.note(|facts| facts.note_language(page.reading.language.as_deref()));
        for (column, id) in page.columns.iter().zip(row::column_ids(&page.columns)) {
            if !self.ids.contains(&id) {
                self.ids.push(id);
                self.columns.push(column.clone());
            }
        }
        if let Some(list) = &page.list {
            self.cursor.recipe = Some(list.recipe.clone());
        }
        // A fall between two looks at one page counts also while stored rows are met again.
        let stated = self.cursor.testimony.stated_on(page, self.page == 1);
        let has_fallen = stated.is_some() && stated < self.latest_stated;
        self.latest_stated = stated.or(self.latest_stated);
        if self.fall_on(page).is_some() || has_fallen {
            self.doubt(Doubt::Shifted);
        }
        let is_first = self.cursor.testimony.total().is_none();
        self.cursor.testimony.hear(page, is_first);
        if page.reading.clipped {
            self.doubt(Doubt::RowClipped);
        }
    }

    pub fn learn_from_data(&mut self, data: &ListData) {
        self.cursor.testimony.hear_data(data);
        self.learn_of_changes(data);
    }

    /// From the totals in the page's data, unless they count something else than the total that it shows.
    pub fn learn_of_changes(&mut self, ListData { totals, .. }: &ListData) {
        if self.cursor.testimony.total().is_some_and(|total| totals.last() != Some(&total.latest)) {
            return;
        }
        if !totals.is_sorted() {
            self.doubt(Doubt::Shifted);
        } else if totals.first() < totals.last() && self.repeats.has_kept_equals {
            self.doubt(Doubt::MayRepeat);
        }
    }

    /// Begins a further load of the current page.
    fn begin_load(&mut self, rows: &[Row]) {
        self.repeats.begin_load();
        let number = self.repeats.counter.and_then(|counter| rows[0].number(counter));
        self.page_break = match self.last_number.zip(number) {
            Some((last, first)) if first <= last => Break::Overlapping,
            _ if self.cursor.testimony.wanted().is_some() => Break::Counted,
            _ => Break::Unknown,
        };
        if let Some((from, to)) = self.last_number.zip(number)
            && to > from + rows.len().max(3) as u64
        {
            self.doubt(Doubt::SkippedRows { from, to });
        }
    }

    /// Stores the next rows of the current page. Halts if they do not all fit the limit.
    pub fn store(&mut self, rows: Vec<Row>) -> Result<(), Halt> {
        if rows.is_empty() {
            return Ok(());
        }
        self.next_number = self.next_number.map(|number| number + rows.len() as u64);
        let begins_cursors_page = self.load.is_none() && self.page == self.cursor.pages_before + 1;
        let mut verdicts = Vec::with_capacity(rows.len());
        for load in rows.chunk_by(Row::came_with) {
            // A row that is drawn late, among those of an earlier load, begins no load of its own.
            if self.load.is_some_and(|latest| latest < load[0].load || load[0].begins_load) {
                self.begin_load(load);
            }
            self.last_number = load.last().and_then(|row| row.number(self.repeats.counter?));
            self.load = self.load.max(Some(load[0].load));
            verdicts.extend(self.repeats.sift(load, self.page_break));
        }
        if begins_cursors_page {
            let leading = rows.iter().zip(&verdicts).take_while(|(_, seen)| **seen == Seen::Before);
            self.cursor.leading_repeats = leading.map(|(row, _)| row.print_without(self.repeats.counter)).collect();
        }
        let (is_catching_up, mut duplicates) = (self.replay.awaited() > 0, std::mem::take(&mut self.passed_repeats));
        let mut kept = Vec::with_capacity(rows.len());
        for (row, seen) in rows.into_iter().zip(verdicts) {
            if seen == Seen::Before {
                duplicates += u64::from(!is_catching_up);
            } else if self.replay.awaited() > 0 && self.replay.meets(&row.narrowed(&self.ids)) {
                self.ends.add(&[row]);
            } else {
                self.cursor
                    .perhaps_repeats
                    .extend((seen == Seen::Perhaps).then(|| self.run.rows() + kept.len() as u64));
                kept.push(row);
            }
        }
        if self.replay.is_untouched() && !kept.is_empty() {
            return Err(Doubt::PlaceLost.into());
        }
        if kept.iter().any(|row| self.replay.took_for_gone(row, &self.ids)) {
            self.doubt(Doubt::Shifted);
        }
        let overflows = kept.len() > self.room();
        kept.truncate(self.room());
        self.ends.add(&kept);
        let pages = u64::from(self.page > self.run.pages() && !kept.is_empty());
        let rows = kept.into_iter().map(|row| self.new_row(row)).collect();
        self.commit(Batch { columns: self.columns.clone(), pages, rows, duplicates, ..Batch::default() })?;
        if overflows { Err(self.row_limit()) } else { Ok(()) }
    }

    fn commit(&self, batch: Batch) -> Result<(), Fault> {
        let stated = self.cursor.testimony.witnesses(self.run.rows()).total.map(|total| total.latest);
        self.run.note(|facts| facts.stated = stated);
        self.run.commit(Batch { cursor: serde_json::to_value(&self.cursor).ok(), ..batch })
    }

    fn new_row(&self, row: Row) -> NewRow {
        let mut cells = vec![String::new(); self.ids.len()];
        for (column, text) in row.cells {
            if let Some(place) = self.ids.iter().position(|id| *id == column) {
                cells[place] = text;
            }
        }
        NewRow { cells, link: row.link, source: self.source.clone() }
    }

    /// The current letter of an index has been read to its end.
    pub fn end_letter(&mut self, label: String) {
        self.cursor.letters_read.push(label);
        self.cursor.testimony.end_letter(self.run.rows());
        (self.next_number, self.cursor.head) = (None, None);
    }

    fn room(&self) -> usize {
        self.most_rows.saturating_sub(self.run.rows()) as usize
    }

    /// How many more rows can be read before the limit, those that are stored already included.
    pub fn rows_wanted(&self) -> usize {
        self.room().saturating_add(self.replay.awaited())
    }

    /// Whether a resumed run has yet to meet stored rows, with `held` rows read but not handed over.
    pub fn is_catching_up(&self, held: usize) -> bool {
        self.replay.awaited() > held
    }

    pub fn pages_begun(&self) -> u64 {
        self.page
    }

    pub fn pages_wanted(&self) -> u64 {
        self.most_pages.saturating_sub(self.page)
    }

    pub fn rows(&self) -> u64 {
        self.run.rows()
    }

    pub fn repeats(&self) -> u64 {
        self.run.duplicates() + self.passed_repeats
    }

    pub fn sample(&self) -> RowSample {
        self.ends.sample(self.run.rows())
    }

    /// How many rows the stated total still lacks, with `held` more that are not stored yet.
    pub fn lacking(&self, held: usize) -> Option<i64> {
        let read = self.run.rows() + held.saturating_sub(self.replay.awaited()) as u64;
        let lacking = self.cursor.testimony.wanted()? as i64 - read as i64;
        (lacking != 0 || held >= self.replay.awaited()).then_some(lacking)
    }

    /// As many rows as the page states have been read, with `held` more that are not stored yet.
    pub fn has_all(&self, held: usize) -> bool {
        self.lacking(held) == Some(0)
    }

    pub fn most_rows(&self) -> u64 {
        self.most_rows
    }

    pub fn row_limit(&self) -> Halt {
        Doubt::RowLimit(self.most_rows).into()
    }

    /// Halts if a further page would pass a limit.
    pub fn check_room(&self) -> Result<(), Halt> {
        match () {
            () if self.pages_wanted() == 0 => Err(Doubt::PageLimit(self.page).into()),
            () if self.rows_wanted() == 0 => Err(self.row_limit()),
            () => Ok(()),
        }
    }

    /// Notes that rows may have been missed, though reading goes on.
    pub fn doubt(&mut self, doubt: impl Into<Doubt>) {
        // A failure to store it shows at the next commit, which stores it too.
        if self.cursor.remember(&doubt.into()) && self.run.rows() > 0 {
            self.commit(Batch::default()).ok();
        }
    }

    pub fn evidence(&mut self, end: Result<End, Doubt>) -> Result<Evidence, Fault> {
        if end.is_ok() {
            self.drop_surplus()?;
        }
        let may_have_moved = |total: Total| total.risen > 0 || (!total.is_steady() && self.run.rows() > total.first);
        let has_moved = self.cursor.testimony.total().is_some_and(may_have_moved);
        if self.repeats.has_kept_equals && (has_moved || self.lacking(0).is_some_and(|rows| rows < 0)) {
            self.doubt(Doubt::MayRepeat);
        }
        let (rows, witnesses) = (self.run.rows(), self.cursor.testimony.witnesses(self.run.rows()));
        self.run.note(|facts| facts.stated = witnesses.total.map(|total| total.latest));
        let doubts = self.cursor.doubts.iter().cloned().map(Doubt::Remembered).collect();
        Ok(Evidence { end, doubts, witnesses, rows, repeats: self.repeats(), final_repeats: self.passed_repeats })
    }

    /// Drops the rows that were kept in doubt, if the total shows that they were repeats after all.
    fn drop_surplus(&mut self) -> Result<(), Fault> {
        let surplus = self.cursor.perhaps_repeats.len() as u64;
        if surplus == 0 || self.lacking(0) != Some(-(surplus as i64)) {
            return Ok(());
        }
        let mut all = self.run.everything()?;
        let mut places = 0..;
        all.rows.retain(|_| places.next().is_some_and(|place| !self.cursor.perhaps_repeats.contains(&place)));
        self.cursor.rows_before -=
            self.cursor.perhaps_repeats.iter().filter(|&&place| place < self.cursor.rows_before).count() as u64;
        self.cursor.perhaps_repeats.clear();
        self.run.replace(Batch {
            duplicates: all.duplicates + surplus,
            cursor: serde_json::to_value(&self.cursor).ok(),
            ..all
        })
    }
}
