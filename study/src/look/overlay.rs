//! The way out of an overlay that covers a target: it is closed or declined, never accepted.

use listwright_protocol::look::{Dismissal, FindDismissal, Passage};

use super::roles::structure;
use super::scene::{Control, Scene, is_shown};
use super::wording::{clip, first_lines, fold, is_one_of, mentions};
use super::writer::Writer;
use crate::dom::facts::common_ancestor;
use crate::page::{Flags, Node, Page};
use crate::sorting::Sorting;

const CONSENT: &str =
    "cookie|cookies|consent|privacy|gdpr|tracking|datenschutz|einwilligung|confidentialite|privacidad|クッキー";
const DECLINE: &str = "reject|decline|refuse|deny|disagree|opt out|do not accept|dont accept|do not agree|do not consent|\
    dont allow|without accepting|without agreeing|ablehnen|nur notwendige|nur erforderliche|nur essenzielle|refuser|sans accepter|\
    rechazar|solo necesarias|rifiuta|senza accettare|rejeitar|recusar|weigeren|afwijzen|odrzuc|avvisa|afvis|отклонить|拒否|拒绝";
const NECESSARY: &str = "necessary|essential|required|essentials";
const CLOSE: &str = "close|dismiss|no thanks|no thank you|not now|maybe later|remind me later|not interested|schliessen|\
    nein danke|fermer|non merci|cerrar|no gracias|chiudi|fechar|sluiten|zamknij|закрыть|閉じる|关闭";
/// These close only when they are all that a control says: "Cancel" does, "Cancel order" does not.
const CLOSE_ALONE: &str = "x|×|✕|✖|✗|⨯|╳|cancel|skip|later|hide|no|skip tour|skip for now";
const ACCEPT: &str = "accept|agree|allow|consent|ok|okay|got it|understand|subscribe|akzeptieren|zustimmen|accepter|aceptar|\
    accetta|aceitar|accepteren|同意";
const GRAVE: &str = "account|ticket|issue|order|delete|save|pay";
const SETTINGS: &str = "manage|settings|preferences|customize|customise|options|einstellungen|personnaliser|configurar";

pub fn is_about_consent(overlay: Node) -> bool {
    mentions(&fold(&first_lines(overlay, None, 8).join(" ")), CONSENT)
        || overlay.attribute("aria-label").is_some_and(|label| mentions(&fold(label), CONSENT))
}

pub fn dismissal<'p>(page: &'p Page, query: &FindDismissal) -> Dismissal {
    let scene = Scene::new(page);
    let (Some(target), Some(cover)) = (page.find(query.target), page.find(query.cover)) else {
        return Dismissal { overlay: true, way_out: None, about: Passage::plain("something that keeps changing") };
    };
    let floats = |node: &Node| !node.contains(target) && (node.has(Flags::FIXED) || structure(*node) == Some("dialog"));
    let apart: Vec<_> =
        std::iter::once(cover).chain(cover.ancestors()).take_while(|outer| !outer.contains(target)).collect();
    let own_layer = apart.iter().copied().rfind(floats);
    let shared = common_ancestor(target, cover);
    let is_small = shared.rect().height <= 3 * target.rect().height.max(24) && scene.within(shared).len() <= 6;
    if own_layer.is_none() && !apart.is_empty() && is_small {
        return Dismissal { overlay: false, way_out: None, about: Passage::default() };
    }
    // A backdrop has no controls: its dialog stands beside it.
    let has_controls =
        |layer: &Node<'p>| is_shown(*layer) && scene.within(*layer).iter().any(|control| control.node != *layer);
    let own_layer = own_layer.or(apart.last().copied());
    let mut layers: Vec<_> = own_layer.into_iter().filter(has_controls).collect();
    if layers.is_empty() {
        layers.extend(
            page.elements()
                .rev()
                .filter(floats)
                .filter(has_controls)
                .filter(|layer| !matches!(structure(*layer), Some("header" | "nav"))),
        );
        layers.order_by_key(|layer| (structure(*layer) != Some("dialog"), !is_about_consent(*layer)));
    }
    let way_out = layers.iter().find_map(|layer| {
        let consent = is_about_consent(*layer);
        let untried = scene.within(*layer).iter().filter(|control| !query.tried.contains(&control.node.handle()));
        untried.filter_map(|control| Some((rank(control, consent)?, control))).min_by_key(|(rank, _)| *rank)
    });
    let mut writer = Writer::new(&scene);
    let layer = layers.first().copied().or(own_layer).unwrap_or(cover);
    let controls: Vec<_> = scene.within(layer).iter().take(6).map(|control| writer.control(control)).collect();
    let words = first_lines(layer, None, 1).first().map(|line| format!(" '{}'", clip(line, 60))).unwrap_or_default();
    let about = writer.finish(format!("an overlay{words} {}", controls.join(" ")).trim_end());
    Dismissal {
        overlay: true,
        way_out: way_out.map(|(_, control)| (scene.spot(control.node), control.called())),
        about,
    }
}

/// Lower is better. Nothing for a control that might agree to something, change data or leave the page.
fn rank(control: &Control, consent: bool) -> Option<u8> {
    let leaves = control.node.attribute("href").is_some_and(|href| href.starts_with("http"));
    if control.role.is_field() || control.is_disabled() {
        return None;
    }
    let said = |phrases: &str| control.names.iter().any(|name| mentions(&fold(name), phrases));
    let alone = control.names.iter().any(|name| is_one_of(&fold(name), CLOSE_ALONE));
    let in_code = |name: &str| control.node.attribute(name).is_some_and(|code| mentions(&fold(code), "close|dismiss"));
    let only_necessary = said(NECESSARY) && (said("only|just") || !said(ACCEPT) && !said("all"));
    if consent
        && (said(DECLINE) || only_necessary)
        && !said("subscribe|pay")
        && control.node.attribute("aria-expanded").is_none()
    {
        Some(u8::from(!said(DECLINE)))
    } else if leaves || (said(ACCEPT) && !said("consent|no")) || said(GRAVE) {
        None
    } else if said(CLOSE) || alone {
        Some(2)
    } else if control.names.is_empty() && ["class", "id", "data-testid"].into_iter().any(in_code) {
        Some(3)
    } else {
        // The choice to decline is often one step further in.
        (consent && said(SETTINGS) && !said("confirm|submit|apply")).then_some(4)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overlay_is_declined_or_closed_and_never_accepted() {
        for (words, buttons, expected) in [
            ("We use cookies", "Accept all|Close|Reject all", Some("Reject all")),
            ("We use cookies", "Accept all|Accept only necessary", Some("Accept only necessary")),
            ("Wir nutzen Cookies", "Akzeptieren|Alle ablehnen", Some("Alle ablehnen")),
            ("We use cookies", "Accept|Manage preferences", Some("Manage preferences")),
            ("We use cookies", "Accept and close|OK|Got it|Save preferences", None),
            ("Get our letter", "Subscribe|No thanks", Some("No thanks")),
            ("Get our letter", "Subscribe|×", Some("×")),
            ("Ada invites you", "Accept|Decline", None),
            ("Are you sure?", "Close account|Cancel order", None),
        ] {
            let buttons: String = buttons.split('|').map(|name| format!("<button>{name}</button>")).collect();
            let page =
                Page::from_html(&format!("<a href=/go>Go</a><div style=position:fixed><p>{words}</p>{buttons}</div>"));
            let handle = |tag: &str| page.elements().find(|element| element.tag() == tag).unwrap().handle();
            let query = FindDismissal { tab_id: 1, target: handle("a"), cover: handle("p"), tried: Vec::new() };
            let chosen = dismissal(&page, &query).way_out.map(|(_, called)| called);
            assert_eq!(chosen, expected.map(|name| format!("button {name}")), "{buttons}");
        }
    }
}
