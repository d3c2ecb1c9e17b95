use listwright_protocol::lists::LeadBasis;

use crate::lists::testing::{CARD, cards, each, read};

/// Each lead as its way, its basis and its address or label.
fn leads_of(main: &str) -> String {
    let pager = read(main).pager;
    let said = pager.leads.iter().map(|lead| {
        let address = lead.control.address.as_ref().map(|address| address.expose().replace("https://example.test", ""));
        format!("{:?} {:?} {}", lead.way, lead.basis, address.unwrap_or(lead.label.clone()))
    });
    said.collect::<Vec<_>>().join("; ")
}

fn below(html: &str) -> String {
    leads_of(&format!("{}<div>{html}</div>", cards(1..=10)))
}

#[test]
fn a_link_is_a_lead_by_its_address_in_any_words() {
    assert_eq!(below("<a href='?after=k2x9'>Ukurasa ufuatao</a>"), "Onward Address /list?after=k2x9");
    assert_eq!(
        below("<a href='/list/index1.html'>Mwanzo</a> <a href='/list/index6.html'>‹ Nyuma</a>"),
        "Onward Address /list/index1.html; Back Address /list/index1.html"
    );
}

#[test]
fn filters_sizes_and_archives_are_no_leads() {
    assert_eq!(below("<a href='?cat=1'>Chairs</a> <a href='?cat=2'>Tables</a>"), "");
    assert_eq!(below("<a href='?per_page=20'>Twenty</a> <a href='?per_page=50'>Fifty</a>"), "");
    assert_eq!(below("<a href='/list/2031/02'>‹ Feb</a> <a href='/list/2031/04'>Apr ›</a>"), "");
}

#[test]
fn a_pair_of_icons_or_a_lone_button_is_a_lead() {
    let icon = "<span style='cursor:pointer'><i class='k7'></i></span>";
    assert_eq!(below(&icon.repeat(2)), "Onward Shape with an icon; Back Shape with an arrow back");
    assert_eq!(below("<button>Onyesha zaidi</button>"), "Onward Place \"Onyesha zaidi\"");
    assert_eq!(below("<button disabled>Nyuma</button><button>Mbele</button>"), "Onward Shape \"Mbele\"");
}

#[test]
fn a_button_that_names_an_action_or_sends_a_form_is_not_tried() {
    for caption in ["Delete all", "Tout archiver", "Bestellen", "すべて既読にする", "Back to top"] {
        assert_eq!(below(&format!("<button>{caption}</button>")), "", "{caption}");
    }
    assert_eq!(below("<button><i class='icon-edit'></i></button><button><i class='icon-trash'></i></button>"), "");
    assert_eq!(below("<form method='post'><input name='note'><button>Endelea</button></form>"), "");
}

#[test]
fn a_control_between_two_rows_is_a_fold() {
    let list = |gap: &str| leads_of(&format!("<ul>{}<li>{gap}</li>{}</ul>", each(1..=5, CARD), each(40..=45, CARD)));
    assert_eq!(list("<button>Show 34 more</button>"), "Fold Words \"Show more\"");
    assert_eq!(list("34 vimefichwa <button>Onyesha</button>"), "Fold Shape \"Onyesha\"");
}

#[test]
fn an_arrow_to_an_opaque_query_is_a_lead() {
    let pager = read(&(cards(1..=10) + "<p><a href='?mahali=Zk81x'>Mbele »</a></p>")).pager;
    let way_on =
        pager.next.or(pager.leads.into_iter().find(|lead| lead.basis == LeadBasis::Address).map(|lead| lead.control));
    assert!(way_on.unwrap().address.unwrap().expose().ends_with("?mahali=Zk81x"));
}

#[test]
fn a_next_that_posts_an_order_is_only_reported() {
    let form =
        "<form method='post' action='/checkout/address'><input type='hidden' name='cart'><button>Next</button></form>";
    let pager = read(&(cards(1..=10) + form)).pager;
    assert!(pager.next.is_none() && pager.leads.iter().all(|lead| lead.basis == LeadBasis::Unsafe));
}

#[test]
fn a_box_of_pages_with_no_address_still_counts_them() {
    let pager = read(&(cards(1..=10) + "<p>Ukurasa <select><option>1<option>2<option>3</select> kati ya 3</p>")).pager;
    assert_eq!((pager.current, pager.last), (Some(1), Some(3)));
}

#[test]
fn a_link_to_the_address_without_its_page_leads_back() {
    let html = crate::lists::testing::site(&format!("{}<div><a href='/list'>Nyuma</a></div>", cards(1..=10)));
    let setting =
        crate::page::fixture::Setting { url: "https://example.test/list?page=2", document: 1, is_laid_out: true };
    let reading = crate::lists::read(&crate::Page::from_html_in(&html, &[], setting), &Default::default()).unwrap();
    let back = reading.pager.leads.iter().find_map(|lead| lead.control.address.as_ref());
    assert_eq!(back.unwrap().expose(), "https://example.test/list");
}

#[test]
fn a_lone_link_to_the_next_number_is_a_lead_in_any_words() {
    assert_eq!(below("<a href='/list/sehemu/2'>Ukurasa ufuatao</a>"), "Onward Address /list/sehemu/2");
    assert_eq!(below("<a href='/list/mkusanyiko2'>Mkusanyiko wa pili</a>"), "");
    assert_eq!(below("<a href='/list/sehemu/7'>Sehemu nyingine</a>"), "");
}

#[test]
fn so_is_a_count_inside_a_sentence_between_two_rows() {
    let gap = |caption: &str| format!("<li><a href='#'>{caption}</a></li>");
    let list =
        |top: &str, gap: &str| leads_of(&format!("<ul>{top}{}{gap}{}</ul>", each(1..=5, CARD), each(40..=45, CARD)));
    assert_eq!(list("", &gap("Onyesha 34 vilivyofichwa")), "Fold Shape \"Onyesha vilivyofichwa\"");
    assert_eq!(list("", &gap("Onyesha vingine…")), "Fold Shape \"Onyesha vingine…\"");
    assert_eq!(list("", &gap("Viti (6)")), "");
    assert_eq!(list(&gap("Meza, 5 tu"), &gap("Viti, 6 tu")), "");
}
