//! Loads an address in a tab, again if the site fails for a moment.

use listwright_protocol::lists::ListQuery;
use listwright_protocol::tabs::{Arrival, Go, Navigate, Way};
use listwright_protocol::{Address, Code};

use super::halt::Halt;
use super::reader::Reader;
use super::readiness::{Expected, steady};
use super::sight::Sight;
use crate::browsers::{Browser, Claim};
use crate::runs::Retries;
use crate::urls;

/// Opens a working tab at `address`.
pub async fn open(
    browser: &Browser,
    address: &Address,
    query: ListQuery,
    pace: f64,
    expected: &Expected,
) -> Result<(Reader, Sight), Halt> {
    let (claim, arrival) = Claim::open(browser, address.clone(), Some(urls::pace(address, pace))).await?;
    let mut reader = Reader::new(claim, true, query, pace);
    let sight = arrive(&mut reader, address, arrival, expected, None).await?;
    Ok((reader, sight))
}

/// Sends a working tab on to `address`. `stale` is the print of the rows that it shows now.
pub async fn visit(
    reader: &mut Reader,
    address: &Address,
    expected: &Expected,
    stale: Option<u64>,
) -> Result<Sight, Halt> {
    let arrival = navigate(reader, address).await?;
    // Only a new fragment leaves the old rows in place for a while.
    arrive(reader, address, arrival, expected, stale.filter(|_| address.expose().contains('#'))).await
}

async fn navigate(reader: &Reader, address: &Address) -> Result<Arrival, Halt> {
    let call = Navigate { tab_id: reader.tab().id, address: address.clone(), pace: Some(reader.pace(address)) };
    Ok(reader.tab().browser.ask(call).await?)
}

async fn arrive(
    reader: &mut Reader,
    address: &Address,
    mut arrival: Arrival,
    expected: &Expected,
    stale: Option<u64>,
) -> Result<Sight, Halt> {
    let mut retries = Retries::default();
    loop {
        let sight = match arrival.error {
            Some(_) => None,
            None => match steady(reader, None, expected, stale).await {
                Err(Halt::Fault(fault)) if fault.code == Code::HttpError => None,
                outcome => Some(outcome?),
            },
        };
        let wall = sight
            .as_ref()
            .and_then(Sight::wall)
            .or((arrival.status == 401).then_some(listwright_protocol::lists::Wall::Login));
        let is_error_status = arrival.status >= 400;
        let status = match sight {
            // Beside rows, a wall bars only the rest of them.
            Some(sight) if !sight.lines.is_empty() && (!is_error_status || arrival.status == 404) => return Ok(sight),
            _ if let Some(wall) = wall => return Err(reader.halt_at(wall, address)),
            Some(sight) if arrival.status == 404 && sight.reading.ended && reader.query.recipe.is_some() => {
                return Ok(sight);
            }
            Some(sight) => match sight.failure() {
                Some(status) => status,
                None => return Ok(sight),
            },
            None => arrival.status,
        };
        let is_hopeless = status == 0 && arrival.error.as_ref().is_some_and(|error| is_lasting(error));
        if is_hopeless
            || !retries.again(&reader.tab().browser, &urls::site(address), status, arrival.retry_after_secs).await
        {
            let is_error_page = status != arrival.status;
            return Err(if is_error_page { Halt::error_page() } else { Halt::http(status, arrival.error.as_deref()) });
        }
        arrival = if address.expose().contains('#') && arrival.error.is_none() {
            reader.tab().browser.ask(Go { tab_id: reader.tab().id, way: Way::Reload }).await?
        } else {
            navigate(reader, address).await?
        };
    }
}

/// Network errors that another try will not mend. An aborted navigation is a download.
fn is_lasting(error: &str) -> bool {
    ["NAME_NOT_RESOLVED", "CERT", "SSL", "ABORTED", "REDIRECT", "UNSAFE", "BLOCKED", "TIMED_OUT"]
        .iter()
        .any(|name| error.contains(name))
}
