//! A login form or a challenge that stands where the list should be.

use listwright_protocol::lists::Wall;

use crate::Node;
use crate::dom::facts::{Facts, is_heading, lineage, role};
use crate::dom::zones;
use crate::lists::rows::{Rows, surroundings};
use crate::text::words::{Vocabulary, has_stem, plain};

static CHALLENGES: Vocabulary = Vocabulary::new(
    "you are human|you re human|you are a human|are you human|are you a human|not a robot|are you a robot|not a bot|captcha|\
     checking your browser|unusual traffic|security check|human verification|press hold|press and hold|just a moment|\
     characters you see|connection is secure|kein roboter|ein mensch sind|pas un robot|êtes humain|no eres un robot|no soy un robot|\
     eres humano|não sou um robô|не робот|人机验证|安全验证|ロボットではありません",
);
static SIGN_INS: Vocabulary = Vocabulary::new(
    "sign in|log in|login|log on|signin|anmelden|einloggen|se connecter|connexion|connectez vous|iniciar sesión|inicia sesión|entrar|accedi|\
     inloggen|logga in|zaloguj|войти|вход|登录|登入|ログイン|로그인",
);
static DEMANDS: Vocabulary = Vocabulary::new(
    "to continue|to see more|to view more|to see all|to view all|to see the rest|to keep|to load more|session has expired|session expired|required|you must",
);
/// What a sign-in below the rows is said to bring.
static THE_REST: Vocabulary = Vocabulary::new(
    "more|all|rest|remaining|full|continue|unlock|mehr|weitere|alle|restlichen|plus|suite|tous|toutes|autres|más|todos|todas|resto|mais|\
     altri|altro|tutti|meer|fler|flere|alla|lisää|kaikki|więcej|wszystkie|více|další|több|daha|больше|ещё|еще|все|остальные|більше|\
     المزيد|עוד|更多|全部|もっと|続き|すべて|さらに|더|전체",
);
/// What else a sign-in below a list is for.
static TAKING_PART: Vocabulary = Vocabulary::new(
    "comment|reply|write|leave|post a|to post|review this|kommentieren|commenter|comentar|save|prices|add|create|your list",
);
static LOGIN_PATHS: Vocabulary = Vocabulary::new("login|signin|logon|sso|auth|anmelden|connexion");
/// A page with more text than this has more to it than a wall.
const SMALL_PAGE: usize = 1500;

/// A page with much else to read is no wall, though it may have a login box or a guarded form.
pub fn instead_of_content(facts: &Facts) -> Option<Wall> {
    let is_content =
        |node: &Node| zones::landmark_around(*node).is_none() && !lineage(*node).any(|outer| outer.tag() == "form");
    let texts = facts.page.nodes().filter(|&node| !node.is_element() && facts.mass(node).pieces > 0).filter(is_content);
    let is_full =
        texts.map(|node| facts.mass(node)).map(|mass| mass.text - mass.linked).sum::<usize>() > SMALL_PAGE / 2;
    find(facts, None).filter(|_| !is_full)
}

/// A link or a button that leads to a login, by its words or by its address.
pub fn leads_to_login(node: Node) -> bool {
    let names_login = |href: &str| {
        let path = href.split('?').next().unwrap_or_default().splitn(4, '/').last().unwrap_or_default().to_lowercase();
        path.split(['/', '.']).any(|part| LOGIN_PATHS.has(&part.replace(['-', '_'], "")))
    };
    let says_sign_in = |text: &str| SIGN_INS.starts(text) || (text.split(' ').count() <= 3 && SIGN_INS.occurs_in(text));
    matches!(node.tag(), "a" | "button")
        && (node.attribute("href").is_some_and(names_login)
            || (node.end() - node.index() < 8 && says_sign_in(&plain(&node.text()))))
}

/// Whether the block just below the rows, or among them, offers the rest of them for a sign-in.
pub fn holds_back_the_rest(facts: &Facts, rows: &Rows) -> bool {
    let below = (rows.end()..facts.page.nodes().len()).map(|index| facts.page.node(index)).take(200);
    let near = below
        .take_while(|&node| rows.distance(facts, node) < 200)
        .filter(|&node| node.is_visible() && zones::landmark_around(node) == zones::landmark_around(rows.container));
    near.filter(|&node| leads_to_login(node)).any(|link| {
        let own = lineage(link)
            .take(4)
            .take_while(|&outer| outer.index() >= rows.end() && facts.mass(outer).text < 300)
            .last()
            .unwrap_or(link);
        // The sentence may stand beside the link, with nothing around the two.
        let before = (rows.end()..own.index())
            .map(|index| facts.page.node(index))
            .filter(|node| node.is_visible())
            .filter_map(Node::content);
        let text = plain(&format!("{} {}", before.collect::<Vec<_>>().join(" "), own.text()));
        let mass = facts.between(rows.end(), own.end());
        mass.links <= 3 && names_the_rest(&text) && !TAKING_PART.occurs_in(&text) && !text.contains("rights")
    })
}

/// Or the list itself, whose name takes many endings.
fn names_the_rest(text: &str) -> bool {
    const STEMS: &str = "rest list lijst seznam спис result résultat risultat ergebnis wynik výsled результат";
    THE_REST.occurs_in(text) || has_stem(text, STEMS, 4)
}

/// With `rows`, only what bars the way to the rest of them counts.
pub fn find(facts: &Facts, rows: Option<&Rows>) -> Option<Wall> {
    let is_small = facts.mass(facts.page.root()).text < SMALL_PAGE;
    let is_in_dialog = |node: Node| {
        lineage(node).any(|outer| {
            outer.tag() == "dialog" || outer.attribute("aria-modal") == Some("true") || role(outer) == "alertdialog"
        })
    };
    let is_in_the_way = |node: Node| match rows {
        Some(rows) => {
            is_in_dialog(node)
                || (node.index() >= rows.end()
                    && rows.distance(facts, node) < 60
                    && zones::landmark_around(node).is_none())
        }
        None => {
            zones::landmark_around(node).is_none()
                || (is_small
                    && node.tag() == "input"
                    && !lineage(node).any(|outer| matches!(outer.tag(), "header" | "nav")))
        }
    };
    let (mut challenge, mut login, mut asks_name, mut titled) = (false, false, false, false);
    for node in surroundings(facts, rows) {
        let mass = facts.mass(node);
        if let Some(text) = node.content().filter(|text| {
            mass.pieces > 0
                && text.len() < 200
                && rows.is_none_or(|rows| rows.distance(facts, node) < 60 || is_in_dialog(node))
        }) {
            let text = plain(text);
            let is_prominent = || is_small || lineage(node).take(3).any(is_heading) || is_in_dialog(node);
            // "Just a moment" also stands under many a spinner.
            challenge |= CHALLENGES.occurs_in(&text)
                && !text.contains("moment")
                && !text.contains("protected by")
                && is_prominent()
                && is_in_the_way(node);
            if SIGN_INS.occurs_in(&text) && is_in_the_way(node) {
                login |=
                    DEMANDS.occurs_in(&text) && (rows.is_some() || is_prominent()) && !TAKING_PART.occurs_in(&text);
                titled |= lineage(node).take(3).any(is_heading);
            }
        } else if node.tag() == "input" {
            login |= node.attribute("type") == Some("password")
                && is_in_the_way(node)
                && (rows.is_none() || is_in_dialog(node));
            asks_name |= node.attribute("type") == Some("email")
                || node.attribute("autocomplete").is_some_and(|kind| kind.contains("username"));
        } else if node.tag() == "iframe" && rows.is_none() && is_small {
            let names = plain(&format!(
                "{} {}",
                node.attribute("title").unwrap_or_default(),
                node.attribute("src").unwrap_or_default()
            ));
            challenge |= (names.contains("captcha") || names.contains("challenge")) && !names.contains("invisible");
        }
    }
    let is_bare = rows.is_none() && is_small;
    let has_password =
        || facts.page.elements().any(|node| node.is_visible() && node.attribute("type") == Some("password"));
    if (challenge || (is_bare && CHALLENGES.starts(&plain(&facts.page.top_frame().title))))
        && !(login && has_password())
    {
        Some(Wall::Challenge)
    } else {
        (login || (is_bare && titled && (asks_name || facts.mass(facts.page.root()).text < 300))).then_some(Wall::Login)
    }
}
