//! Whether what came back is the detail page that was asked for, and if not, why.

use listwright_protocol::Address;
use listwright_protocol::harvest::Findings;
use listwright_protocol::lists::{Column, Wall};
use listwright_protocol::tabs::Arrival;
use url::Url;

use super::recipe::{Recipe, Sheet};
use crate::runs::Failure;

const LOGIN_WORDS: [&str; 8] = ["login", "log-in", "logon", "signin", "sign-in", "sign_in", "sso", "authorize"];
/// The columns that a login page gives as well.
const ON_EVERY_PAGE: [&str; 4] = ["found:title", "found:body", "found:description", "found:image"];
const FILE_ENDINGS: &str =
    "pdf zip gz tgz 7z rar dmg exe msi iso doc docx xls xlsx ppt pptx csv mp3 mp4 mov jpg jpeg png gif webp";

/// A link to a file, which a tab would download.
pub fn is_file(address: &Address) -> bool {
    let path = path_of(address);
    // A deep path with such an ending is often a page about the file.
    let about = path.contains(':') || path.contains("/blob/");
    !about && path.rsplit_once('.').is_some_and(|(_, ending)| FILE_ENDINGS.split(' ').any(|known| known == ending))
}

/// How many columns a page fills that an error page or a login would not.
pub fn telling_columns(sheet: &Sheet) -> usize {
    let is_telling = |&(place, column): &(usize, &Column)| {
        !ON_EVERY_PAGE.contains(&column.key.as_str()) && sheet.cells(place).next().is_some()
    };
    sheet.columns.iter().enumerate().filter(is_telling).count()
}

/// Fails if the page is an error, a wall, or some other page.
pub fn prove(
    recipe: &Recipe,
    asked: &Address,
    start: Option<&Address>,
    arrival: &Arrival,
    findings: &Findings,
    sheet: &Sheet,
) -> Result<(), Failure> {
    let &Findings { wall, bare, cut, ref shape, .. } = findings;
    let (asked_route, landed_route) = (route_of(asked), route_of(&arrival.address));
    let (asked, landed) = (path_of(asked), path_of(&arrival.address));
    // A redirect to the page's proper address keeps its last part.
    let strayed = !landed.contains(asked.rsplit('/').next().unwrap_or_default());
    let filled = sheet.columns.len() - sheet.gaps().len();
    // A page that has its record may also have a password field, or a CAPTCHA under its comments.
    let telling = telling_columns(sheet);
    let displaced = strayed
        || 2 * filled <= sheet.columns.len()
        || (bare && filled <= 1 + usize::from(recipe.is_open()))
        || (recipe.is_open() && telling <= 1);
    let names_login = |text: &str| text.split(['/', '.', '=', '&', '?']).any(|part| LOGIN_WORDS.contains(&part));
    // Where all of a site's pages have one path, the query or the fragment is the route.
    let at_login = (strayed && names_login(&landed))
        || (asked.is_empty() && names_login(&landed_route) && !names_login(&asked_route));
    match wall {
        Some(Wall::Login) if matches!(arrival.status, 402 | 404..) => {}
        Some(wall) if displaced || arrival.status >= 400 => return Err(Failure::Wall(wall)),
        _ if at_login => return Err(Failure::Wall(Wall::Login)),
        _ => {}
    }
    if arrival.status >= 400 {
        Err(Failure::of_status(arrival.status, arrival.retry_after_secs))
    } else if strayed
        && (landed.is_empty() || asked.starts_with(&format!("{landed}/")) || start.map(path_of) == Some(landed))
    {
        // A site that has dropped an item often sends its link to a list or to the home page.
        Err(Failure::Redirected)
    } else if cut {
        Err(Failure::TooLarge)
    } else if shape.is_brief && shape.tells_of_error && telling <= 1 && (recipe.has_rows() || !sheet.is_blank()) {
        Err(Failure::ErrorPage)
    } else {
        Ok(())
    }
}

/// All that follows the host, in lower case.
fn route_of(address: &Address) -> String {
    Url::parse(address.expose()).map(|url| url[url::Position::BeforePath..].to_lowercase()).unwrap_or_default()
}

/// In lower case, with no slash and no index file at its end.
fn path_of(address: &Address) -> String {
    let path = Url::parse(address.expose()).map(|url| url.path().to_lowercase()).unwrap_or_default();
    let folder =
        path.rsplit_once("/index.").filter(|(_, ending)| !ending.contains('/')).map_or(&*path, |(folder, _)| folder);
    folder.trim_end_matches('/').to_owned()
}

#[cfg(test)]
mod tests {
    use listwright_protocol::harvest::Fact;
    use listwright_protocol::lists::Field;

    use super::*;
    use crate::runs::harvest::Request;

    fn arrival(address: Address, status: u16) -> Arrival {
        Arrival {
            tab_id: 1,
            address,
            status,
            retry_after_secs: None,
            error: None,
            ip: None,
            is_truncated: false,
            unclosed: 0,
        }
    }

    fn judge(landed: &str, status: u16, cells: [&str; 2], wall: Option<Wall>) -> Result<(), Failure> {
        let field =
            |name: &str| Field { name: name.into(), description: None, kind: None, selector: Some(name.into()) };
        let recipe = Recipe::new(&Request { page: vec![field("h1"), field("dd")], ..Request::default() }).unwrap();
        let at = |path| Address::new(format!("https://shop.test{path}"));
        let arrival = arrival(at(landed), status);
        let findings = Findings { page: cells.map(Into::into).into(), wall, ..Findings::default() };
        prove(&recipe, &at("/items/7"), Some(&at("/search")), &arrival, &findings, &recipe.sheet(findings.clone()))
    }

    #[test]
    fn a_wall_counts_only_where_it_displaces_the_record() {
        let login = Err(Failure::Wall(Wall::Login));
        assert_eq!(judge("/items/7/mug", 200, ["Mug", "3"], Some(Wall::Login)), Ok(()));
        assert_eq!(judge("/items/7", 200, ["Sign in", ""], Some(Wall::Login)), login);
        assert_eq!(judge("/account/login", 200, ["Welcome", "x"], None), login);
        assert_eq!(judge("/items/7", 404, ["Gone", ""], Some(Wall::Login)), Err(Failure::of_status(404, None)));
        assert_eq!(judge("/items/7", 503, ["", ""], Some(Wall::Challenge)), Err(Failure::Wall(Wall::Challenge)));
    }

    #[test]
    fn a_login_is_no_record_of_a_harvest_that_names_no_fields() {
        let recipe = Recipe::new(&Request::default()).unwrap();
        let judge = |asked: &str, landed: &str, wall| {
            let at = |route| Address::new(format!("https://shop.test{route}"));
            let arrival = arrival(at(landed), 200);
            let facts = ["title", "description", "image"].map(|name| Fact {
                name: name.into(),
                value: "x".into(),
                may_be_frame: false,
            });
            let findings = Findings { facts: facts.into(), wall, bare: true, ..Findings::default() };
            prove(&recipe, &at(asked), None, &arrival, &findings, &recipe.sheet(findings.clone()))
        };
        let login = Err(Failure::Wall(Wall::Login));
        assert_eq!(judge("/items/7", "/items/7", Some(Wall::Login)), login);
        assert_eq!(judge("/index.php?route=item&id=7", "/index.php?route=account/login", None), login);
        assert_eq!(judge("/#/item/7", "/#/login", None), login);
        assert_eq!(judge("/#/item/7", "/#/item/7", None), Ok(()));
    }

    #[test]
    fn the_home_page_or_a_list_does_not_pass_for_an_item() {
        for landed in ["/", "/items/", "/search"] {
            assert_eq!(judge(landed, 200, ["Shop", "x"], None), Err(Failure::Redirected));
        }
        assert_eq!(judge("/mugs/blue", 200, ["Mug", ""], None), Ok(()));
    }
}
