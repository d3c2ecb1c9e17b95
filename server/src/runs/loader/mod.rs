//! The one way in which a run loads a page: fetched where its site has earned that and rendered otherwise, proved to
//! be the page that was asked for, tried again after a transient error, and never past a wall or the fence.

pub mod companion;
mod private;
mod readiness;
mod retries;
mod tabs;
mod trust;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use listwright_protocol::lists::Wall;
use listwright_protocol::tabs::{Arrival, Hold, HoldSite, Pace};
use listwright_protocol::{Address, Code, Fault};
use tokio::sync::{OnceCell, RwLock, Semaphore, SemaphorePermit};
use tokio::time::Instant;
use url::Url;

pub use private::Fence;
pub use readiness::{Content, Glance, Readiness};
pub use retries::Retries;
use tabs::Tabs;
pub use tabs::WorkingTab;
pub use trust::Sample;
use trust::Trust;

use super::{Failure, Halt};
use crate::browsers::{Browser, Tab};
use crate::urls;

/// A little longer than the extension holds a site after a wall.
const HOLD: Duration = Duration::from_millis(600);

/// What a run takes from each page: a list's rows, or a detail page's record.
pub trait Extract: Sync {
    type Page: Send + Sync;

    /// Reads the page's HTML through a tab of its origin. With no page, only the arrival tells what came.
    fn fetch(
        &self,
        through: &Tab,
        address: &Address,
        pace: Pace,
    ) -> impl Future<Output = Result<Result<Self::Page, Arrival>, Fault>> + Send;

    /// Reads the page that a tab has arrived at, once it is ready.
    fn read(&self, tab: &Arc<WorkingTab>) -> impl Future<Output = Result<Self::Page, Halt>> + Send;

    fn arrival(page: &Self::Page) -> &Arrival;

    /// Fails unless this is a page of the kind that was asked for.
    fn prove(&self, asked: &Address, page: &Self::Page) -> Result<(), Failure>;

    fn sample(&self, page: &Self::Page) -> Sample;
}

pub struct Loaded<P> {
    pub page: P,
    /// The tab that shows it, unless it was fetched. Give it back to have it used again.
    pub tab: Option<Arc<WorkingTab>>,
}

pub struct Loader {
    pub browser: Browser,
    pages_per_second: f64,
    fence: Fence,
    tabs: Tabs,
    /// Taken by each page that is loaded in a tab.
    lanes: Semaphore,
    /// Those whose pages may be fetched.
    origins: Mutex<HashMap<url::Origin, Arc<Origin>>>,
    /// The ids of pages that were fetched on a trust that has since been broken.
    doubted: Mutex<Vec<u64>>,
    is_walled: AtomicBool,
    fetched_in_a_row: AtomicUsize,
    started: Instant,
}

#[derive(Default)]
struct Origin {
    /// The tab that its pages are fetched through. Other lanes wait here for the first page to be rendered.
    anchor: OnceCell<Option<Arc<WorkingTab>>>,
    /// Held while that page is compared with its HTML.
    comparing: RwLock<()>,
    trust: Mutex<Trust>,
}

impl Loader {
    pub fn new(browser: Browser, pages_per_second: f64, fence: Fence) -> Self {
        Self {
            tabs: Tabs::new(browser.clone()),
            lanes: Semaphore::new(Semaphore::MAX_PERMITS),
            browser,
            pages_per_second,
            fence,
            origins: Mutex::default(),
            doubted: Mutex::default(),
            is_walled: false.into(),
            fetched_in_a_row: 0.into(),
            started: Instant::now(),
        }
    }

    /// For a run that asks for more pages at once than it may have tabs.
    pub fn with_lanes(self, lanes: usize) -> Self {
        Self { lanes: Semaphore::new(lanes), ..self }
    }

    pub async fn lane(&self) -> SemaphorePermit<'_> {
        self.lanes.acquire().await.expect("the lanes are never closed")
    }

    /// Lets pages of this origin be fetched, once the first has come out the same both ways.
    pub fn may_fetch_from(&self, origin: url::Origin) {
        self.origins.lock().unwrap().entry(origin).or_default();
    }

    /// As [`Self::may_fetch_from`], with a page that `tab` shows already as that first one.
    pub async fn compare<E: Extract>(&self, extract: &E, tab: &Arc<WorkingTab>, rendered: &E::Page) {
        let address = &E::arrival(rendered).address;
        let Some(origin) = fetchable_origin(address) else { return };
        let origin = self.origins.lock().unwrap().entry(origin).or_default().clone();
        if origin.anchor.set(Some(tab.clone())).is_ok() {
            self.learn(extract, &origin, tab, address, None, extract.sample(rendered)).await;
        }
    }

    /// Whether fetching has been allowed or tried for this address's origin.
    pub fn knows(&self, address: &Address) -> bool {
        self.origin(address).is_some()
    }

    /// The tab through which the page at this address would be fetched, if it would be.
    pub fn anchor_for(&self, address: &Address) -> Option<Arc<WorkingTab>> {
        let origin = self.origin(address).filter(|origin| origin.trust.lock().unwrap().fetches_first())?;
        origin.anchor.get()?.clone()
    }

    /// From now on every page is rendered.
    pub fn stop_fetching(&self) {
        self.origins.lock().unwrap().clear();
    }

    /// How many of the latest pages were fetched with no mishap, where all are of one origin.
    pub fn fetched_in_a_row(&self) -> usize {
        if self.origins.lock().unwrap().len() == 1 { self.fetched_in_a_row.load(Relaxed) } else { 0 }
    }

    /// The ids of pages that must be loaded again, since fetching has turned out to give other cells.
    pub fn take_doubted(&self) -> Vec<u64> {
        std::mem::take(&mut self.doubted.lock().unwrap())
    }

    pub fn give_back(&self, tab: Arc<WorkingTab>) {
        self.tabs.give_back(tab);
    }

    /// `id` names the page in [`Self::take_doubted`].
    pub async fn load<E: Extract>(&self, extract: &E, id: u64, address: &Address) -> Result<Loaded<E::Page>, Halt> {
        self.with_retries(address, || self.load_once(extract, id, address)).await
    }

    /// As [`Self::load`], always in a tab.
    pub async fn render<E: Extract>(&self, extract: &E, address: &Address) -> Result<(E::Page, Arc<WorkingTab>), Halt> {
        self.with_retries(address, || self.render_once(extract, address)).await
    }

    /// Tries again after a transient error, and holds back every lane and agent at a wall.
    pub async fn with_retries<T, F>(&self, address: &Address, attempt: impl Fn() -> F) -> Result<T, Halt>
    where
        F: Future<Output = Result<T, Halt>>,
    {
        if self.fence.forbids(address, address) {
            return Err(Failure::Private.into());
        }
        let mut retries = Retries::default();
        loop {
            let halt = match attempt().await {
                Ok(loaded) => return Ok(loaded),
                Err(halt) => halt,
            };
            self.fetched_in_a_row.store(0, Relaxed);
            match halt.failure() {
                // The hold is left from the run that this one resumes.
                Some(Failure::Held(_)) if self.started.elapsed() < HOLD && !self.is_walled.load(Relaxed) => {
                    tokio::time::sleep(HOLD).await;
                }
                Some(&Failure::Wall(wall)) => {
                    self.is_walled.store(true, Relaxed);
                    return Err(halt_at(&self.browser, wall, address));
                }
                _ if retries.again(&self.browser, address, &halt).await => {}
                _ => return Err(halt),
            }
        }
    }

    async fn load_once<E: Extract>(&self, extract: &E, id: u64, address: &Address) -> Result<Loaded<E::Page>, Halt> {
        let rendered = |(page, tab)| Loaded { page, tab: Some(tab) };
        let Some(origin) = self.origin(address) else {
            let _lane = self.lane().await;
            return self.render_once(extract, address).await.map(rendered);
        };
        let mut first = None;
        let anchor = origin.anchor.get_or_try_init(|| async {
            let _lane = self.lane().await;
            let (page, tab) = self.render_once(extract, address).await?;
            let tab = Some(tab).filter(|_| urls::same_origin(address, &E::arrival(&page).address));
            first = Some((page, origin.comparing.write().await));
            Ok::<_, Halt>(tab)
        });
        let anchor = anchor.await?.as_ref();
        if let Some((page, _comparing)) = first {
            if let Some(tab) = anchor {
                self.learn(extract, &origin, tab, address, None, extract.sample(&page)).await;
            }
            return Ok(Loaded { page, tab: None });
        }
        // With no pace to keep, the comparison need not hold a request up. Only its answer waits for it.
        let early = match anchor {
            Some(anchor) if self.pages_per_second == 0.0 && origin.comparing.try_read().is_err() => {
                Some(self.fetch(extract, anchor, address).await)
            }
            _ => None,
        };
        drop(origin.comparing.read().await);
        let (mut fetched, mut is_refused) = (None, false);
        if let Some(anchor) = anchor.filter(|_| origin.trust.lock().unwrap().fetches_first()) {
            match if let Some(outcome) = early { outcome } else { self.fetch(extract, anchor, address).await } {
                Ok(page) => {
                    let sample = extract.sample(&page);
                    if origin.trust.lock().unwrap().takes(id, &sample) {
                        self.fetched_in_a_row.fetch_add(1, Relaxed);
                        return Ok(Loaded { page, tab: None });
                    }
                    fetched = Some(sample);
                }
                Err(halt) if halt.is(Code::TabGone) || halt.failure().is_some_and(only_a_tab_can_tell) => {
                    is_refused = true
                }
                Err(halt) => return Err(halt),
            }
        }
        let _lane = self.lane().await;
        let (page, tab) = self.render_once(extract, address).await?;
        let sample = extract.sample(&page);
        match anchor {
            _ if is_refused && !sample.is_blank => origin.trust.lock().unwrap().withdraw(),
            Some(anchor) => self.learn(extract, &origin, anchor, address, fetched, sample).await,
            None => {}
        }
        Ok(rendered((page, tab)))
    }

    /// Compares a rendered page with the same page fetched, if there is anything to learn from that.
    async fn learn<E: Extract>(
        &self,
        extract: &E,
        origin: &Origin,
        anchor: &WorkingTab,
        address: &Address,
        fetched: Option<Sample>,
        rendered: Sample,
    ) {
        let fetched = match fetched {
            None if !origin.trust.lock().unwrap().learns_from(&rendered) => return,
            None => self.fetch(extract, anchor, address).await.ok().map(|page| extract.sample(&page)),
            fetched => fetched,
        };
        let mut trust = origin.trust.lock().unwrap();
        match fetched {
            Some(fetched) => self.doubted.lock().unwrap().extend(trust.compare(&fetched, &rendered)),
            None => trust.withdraw(),
        }
    }

    async fn fetch<E: Extract>(&self, extract: &E, anchor: &WorkingTab, address: &Address) -> Result<E::Page, Halt> {
        let page = extract.fetch(anchor.tab(), address, self.pace(address)).await?;
        let page = page.map_err(|arrival| unanswered(&arrival))?;
        extract.prove(address, &page)?;
        Ok(page)
    }

    async fn render_once<E: Extract>(
        &self,
        extract: &E,
        address: &Address,
    ) -> Result<(E::Page, Arc<WorkingTab>), Halt> {
        self.fetched_in_a_row.store(0, Relaxed);
        let is_fenced = self.fence.holds_for(address);
        let (tab, arrival) = self.tabs.visit(address, is_fenced, self.pace(address)).await?;
        if arrival.error.is_some() || arrival.status == 401 {
            let is_blocked =
                is_fenced && arrival.error.as_ref().is_some_and(|error| error.contains("BLOCKED_BY_CLIENT"));
            return Err(if is_blocked { Failure::Private } else { unanswered(&arrival) }.into());
        }
        let is_forbidden = |landed: &Address| self.fence.forbids(address, landed);
        let page = match extract.read(&tab).await {
            // A script of the page may have sent the tab on.
            Err(_) if is_fenced && tab.tab().info().await?.address.as_ref().is_some_and(is_forbidden) => {
                return Err(Failure::Private.into());
            }
            // Chrome puts its own error page in the place of a failure with an empty body.
            Err(halt) if halt.is(Code::HttpError) => {
                return Err(Failure::of_status(arrival.status, arrival.retry_after_secs).into());
            }
            read => read?,
        };
        let arrival = E::arrival(&page);
        if is_forbidden(&arrival.address) || (is_fenced && self.leads_inside(address, arrival).await) {
            return Err(Failure::Private.into());
        }
        extract.prove(address, &page)?;
        if arrival.is_truncated { Err(Failure::Truncated.into()) } else { Ok((page, tab)) }
    }

    fn origin(&self, address: &Address) -> Option<Arc<Origin>> {
        self.origins.lock().unwrap().get(&fetchable_origin(address)?).cloned()
    }

    fn pace(&self, address: &Address) -> Pace {
        urls::pace(address, self.pages_per_second)
    }
}

/// Stops every lane and agent that reads this site.
pub fn halt_at(browser: &Browser, wall: Wall, address: &Address) -> Halt {
    browser.tell(HoldSite { site: urls::site(address), hold: Hold::Wall(wall) });
    Failure::Wall(wall).into()
}

/// `None` where the fragment is a route, which no server sees.
pub fn fetchable_origin(address: &Address) -> Option<url::Origin> {
    let url = Url::parse(address.expose()).ok()?;
    url.fragment().unwrap_or_default().chars().all(|c| c.is_alphabetic() || c == '-' || c == '_').then(|| url.origin())
}

/// For an arrival that brought no page.
fn unanswered(arrival: &Arrival) -> Failure {
    match arrival.status {
        0 => Failure::Network(arrival.error.clone()),
        status @ 400.. => Failure::of_status(status, arrival.retry_after_secs),
        _ => Failure::NotAPage,
    }
}

/// A redirect to another origin, a refusal that may be of fetches alone, or a page that its scripts may yet fill.
fn only_a_tab_can_tell(failure: &Failure) -> bool {
    matches!(
        failure,
        Failure::Network(_) | Failure::Status { status: 403, .. } | Failure::Unrecognised | Failure::ErrorPage
    )
}
