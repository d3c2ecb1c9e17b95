//! What a seed says of a site, and of the call that reads it.

use super::words::Language;

/// So many seeds in a row share a site and differ in what befalls it, so that most readings are cached.
const VARIANTS: u64 = 4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pager {
    Next,
    Numbers,
    /// Three numbers at a time, with an ellipsis to the next three.
    Blocks,
    Cursor,
    Icons,
    More,
    Feed,
    Letters,
    /// A Next that is never disabled gives the last page again, the first page, or empty pages.
    Clamps,
    Wraps,
    Endless,
    OnePage,
}

/// How further rows come: as a new document, or as a reply to the page's script.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Transport {
    Links,
    Html,
    Json,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Witness {
    None,
    Total,
    Range,
    RowNumbers,
    JsonTotal,
    HasMore,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    /// With links.
    Cards,
    Table,
    /// A table in which some rows are equal.
    Twins,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mishap {
    None,
    /// With status 200.
    ErrorPage,
    Down,
    DownOnce,
    Blank,
    /// The body ends early, but in good order.
    Cut,
    /// The connection ends in the middle of the body.
    Dropped,
    SignedOut,
    EmptyPage,
    /// So many rows come on top of the list.
    Insertion(usize),
    /// The row at this place goes.
    Deletion(usize),
    /// From here on, a page begins with so many rows of the one before.
    Overlap(usize),
    Cap,
    /// The page has the rows of the one before it, or after it.
    Stale,
    Early,
    /// JSON with an error in the place of the rows, with status 200.
    FailedReply,
}

#[derive(Debug, Clone, Copy)]
pub struct Plan {
    pub seed: u64,
    pub pager: Pager,
    pub transport: Transport,
    pub witness: Witness,
    pub shape: Shape,
    pub language: Language,
    pub rows: usize,
    pub per_page: usize,
    /// Pages count from 0.
    pub opens_at: usize,
    pub mishap: Mishap,
    /// The page that it befalls.
    pub moment: usize,
    /// Chooses between two forms of the mishap.
    pub is_plain: bool,
    /// Only the price is asked for, which many rows share.
    pub has_fields: bool,
    pub max_rows: Option<usize>,
    /// A result that ends short is resumed once an outage is over.
    pub resumes: bool,
    pub pace: u8,
}

/// SplitMix64, so that a seed means the same site in every build.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

impl Plan {
    pub fn of(seed: u64) -> Self {
        let (site, dice) = (Self::faultless(seed), &mut Dice(!seed));
        let site = Self {
            has_fields: dice.below(6) == 0,
            max_rows: (dice.below(6) == 0).then(|| site.rows / 3 + 1 + dice.below(site.rows / 2)),
            resumes: dice.below(3) == 0,
            pace: dice.pick(&[0, 4]),
            ..site
        };
        if seed.is_multiple_of(VARIANTS) || site.pager == Pager::OnePage {
            return site;
        }
        (0..50).map(|_| site.with_mishap(dice)).find(|plan| plan.is_possible() && plan.can_be_told()).unwrap_or(site)
    }

    fn faultless(seed: u64) -> Self {
        use {Pager::*, Transport::*};
        let dice = &mut Dice(seed / VARIANTS);
        let pager = dice.pick(&[
            Next, Next, Next, Numbers, Numbers, Blocks, Cursor, Icons, More, More, Feed, Feed, Letters, Clamps, Wraps,
            Endless, OnePage,
        ]);
        let transport = dice.pick(match pager {
            Cursor | Letters | OnePage => &[Links][..],
            Icons | More | Feed => &[Html, Json],
            _ => &[Links, Links, Html, Json],
        });
        let witness = dice.pick(match (pager, transport) {
            (Letters, _) => &[Witness::None, Witness::Total][..],
            (_, Json) => &[Witness::None, Witness::JsonTotal, Witness::JsonTotal, Witness::HasMore, Witness::Range],
            _ => &[Witness::None, Witness::None, Witness::Total, Witness::Range, Witness::RowNumbers],
        });
        let pages = match pager {
            OnePage => 1,
            Blocks | Letters => 4 + dice.below(4),
            _ => 2 + dice.below(4),
        };
        // Few rows, since the study is slow in a test. A feed is longer than the window.
        let per_page = if pager == Feed { 9 + dice.below(4) } else { 5 + dice.below(3) };
        let opens_inside = matches!(pager, Next | Numbers | Blocks | Letters) && transport == Links;
        Self {
            seed,
            pager,
            transport,
            witness,
            shape: dice.pick(&[Shape::Cards, Shape::Cards, Shape::Table, Shape::Table, Shape::Twins]),
            language: dice.pick(&Language::ALL),
            rows: pages * per_page - dice.below(if pages == 1 { 2 } else { per_page }),
            per_page,
            opens_at: if opens_inside && dice.below(4) == 0 { dice.below(pages) } else { 0 },
            mishap: Mishap::None,
            moment: 0,
            is_plain: false,
            has_fields: false,
            max_rows: None,
            resumes: false,
            pace: 0,
        }
    }

    fn with_mishap(self, dice: &mut Dice) -> Self {
        use Mishap::*;
        let moment = 1 + dice.below(self.pages() - 1);
        let inserted = dice.pick(&[1, 2, self.per_page, self.per_page + 2]);
        let (insertion, deletion) = (Insertion(inserted), Deletion(dice.below(moment * self.per_page)));
        let overlap = Overlap(1 + dice.below(2));
        let mishap = dice.pick(&[
            ErrorPage,
            Down,
            DownOnce,
            Blank,
            Cut,
            Dropped,
            SignedOut,
            EmptyPage,
            insertion,
            insertion,
            deletion,
            deletion,
            overlap,
            Cap,
            Stale,
            Early,
            FailedReply,
        ]);
        Self { mishap, moment, is_plain: dice.below(2) == 0, ..self }
    }

    pub fn pages(&self) -> usize {
        self.rows.div_ceil(self.per_page)
    }

    pub fn appends(&self) -> bool {
        matches!(self.pager, Pager::More | Pager::Feed)
    }

    /// The site says how many rows it has, in a way that the study can read.
    pub fn is_counted(&self) -> bool {
        matches!(self.witness, Witness::JsonTotal | Witness::Range)
            || (self.witness == Witness::Total && self.language.is_known())
    }

    fn is_possible(&self) -> bool {
        match self.mishap {
            _ if self.moment == self.opens_at => false,
            Mishap::FailedReply => self.transport == Transport::Json,
            Mishap::Cap => self.opens_at < self.moment,
            Mishap::Early => self.moment + 1 < self.pages(),
            Mishap::Deletion(place) => !self.is_twin(place) && !self.is_twin(place + 1),
            _ => true,
        }
    }

    /// Whether a reader could tell this site from a faultless one. `docs/whole-lists.md` lists those that it cannot.
    fn can_be_told(&self) -> bool {
        let (is_counted, is_addressed) = (self.is_counted(), self.transport == Transport::Links);
        let is_numbered = self.witness == Witness::RowNumbers;
        let has_more = self.witness == Witness::HasMore;
        // A cursor or a letter keeps its place among rows that move.
        let keeps_place = matches!(self.pager, Pager::Cursor | Pager::Letters);
        match self.mishap {
            Mishap::Deletion(place) => is_counted || keeps_place || (is_addressed && place < self.per_page),
            // The rows that come twice pass for equal rows.
            Mishap::Insertion(1) if is_numbered => keeps_place || self.shape == Shape::Cards,
            Mishap::Insertion(_) => is_counted || keeps_place || self.shape != Shape::Twins,
            Mishap::Overlap(_) => is_counted || is_numbered || self.shape != Shape::Twins,
            // Many an API says that more follow any full page, and then sends an empty one.
            Mishap::Cap if has_more && self.pager == Pager::Endless => !self.is_plain && self.language.is_known(),
            Mishap::Cap => is_counted || has_more || self.language.is_known(),
            // Many a site answers so after its last page.
            Mishap::Blank => is_counted || has_more || is_addressed,
            Mishap::Cut => is_counted || self.transport != Transport::Html,
            Mishap::Stale if self.moment + 1 == self.pages() => is_counted,
            Mishap::Early if self.moment + 2 == self.pages() => is_counted || is_numbered,
            // In a feed, a load of repeats passes for an insertion.
            Mishap::Stale | Mishap::Early => is_counted || is_numbered || !self.appends(),
            _ => true,
        }
    }

    /// Whether the row at this place equals the one before it. Across a page break that takes a witness to tell.
    pub fn is_twin(&self, place: usize) -> bool {
        let is_at_break = place == self.per_page && (self.is_counted() || self.witness == Witness::RowNumbers);
        self.shape == Shape::Twins && (place % self.per_page == 2 || (is_at_break && self.pager != Pager::Letters))
    }
}
