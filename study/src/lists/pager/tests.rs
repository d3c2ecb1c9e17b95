use listwright_protocol::lists::{ListQuery, Pager, PagerKind};

use crate::Page;
use crate::lists::testing::{cards, each, read_with, site};

/// The kind of the pager under a list, and the `id` or else the text of its next control.
fn next_with(before: &str, after: &str, query: &ListQuery) -> (PagerKind, Option<String>) {
    let html = site(&format!("{before}{}{after}", cards(1..=6)));
    let pager = read_with(&html, query).pager;
    let page = Page::from_html(&html);
    let node = pager.next.and_then(|next| page.find(next.handle));
    (pager.kind, node.map(|node| node.attribute("id").map_or(node.text(), str::to_owned)))
}

#[track_caller]
fn follows(after: &str, kind: PagerKind, control: &str) {
    assert_eq!(next_with("", after, &ListQuery::default()), (kind, Some(control.to_owned())), "{after}");
}

#[track_caller]
fn ends(after: &str, kind: PagerKind) {
    assert_eq!(next_with("", after, &ListQuery::default()), (kind, None), "{after}");
}

fn pager(after: &str) -> Pager {
    read_with(&site(&(cards(1..=6) + after)), &ListQuery::default()).pager
}

#[test]
fn next_is_known_in_many_languages() {
    for word in [
        "Next",
        "Next page »",
        "Weiter",
        "Page suivante",
        "Siguiente ›",
        "Следующая",
        "下一页",
        "次のページへ",
        "次の20件",
        "التالي",
        "Older posts",
    ] {
        follows(&format!("<a href='/other?c=x'>{word}</a>"), PagerKind::Link, word);
    }
}

#[test]
fn next_may_be_an_icon() {
    follows("<a id=n href='?page=2'>›</a>", PagerKind::Link, "n");
    follows("<a id=n href='?page=2'><img src='/a.gif'></a>", PagerKind::Link, "n");
    follows("<a id=n href='?page=2'>‹</a>", PagerKind::Link, "n");
    follows("<a id=n href='?page=2'>»</a>", PagerKind::Link, "n");
    follows("<button id=n aria-label='Go to next page'><svg></svg></button>", PagerKind::Button, "n");
    follows(
        "<button disabled><i class='icon-chevron-left'></i></button><button id=n><i class='icon-chevron-right'></i></button>",
        PagerKind::Button,
        "n",
    );
    follows(
        "<button disabled><svg></svg></button><span>Page 1 of 4</span><button id=n><svg></svg></button>",
        PagerKind::Button,
        "n",
    );
    follows(
        "<span>1–6 of 40</span><button disabled><svg></svg></button><button id=n><svg></svg></button>",
        PagerKind::Button,
        "n",
    );
    follows("<form method=post><input type=submit id=n value='Next >'></form>", PagerKind::Button, "n");
}

#[test]
fn numbers_alone_lead_to_the_following_page() {
    follows("<a href='?p=1'>1</a> <b>2</b> <a href='?p=3'>3</a> <a href='?p=9'>9</a>", PagerKind::Link, "3");
    follows("<p>[1] <a href='?s=20'>2</a> <a href='?s=40'>3</a></p>", PagerKind::Link, "2");
    follows(
        "<div><button class='a b'>1</button><button class='a c'>2</button><button class='a b'>3</button></div>",
        PagerKind::Button,
        "3",
    );
    follows("<div><button disabled>1</button><button>2</button></div>", PagerKind::Button, "2");
    follows("<div><b>1-10</b> <a href='?s=10'>11-20</a> <a href='?s=20'>21-25</a></div>", PagerKind::Link, "11-20");
}

#[test]
fn blocks_of_numbers_skip_no_page() {
    let block = |current: usize, onward: &str| {
        let number =
            |n: usize| if n == current { format!("<b>{n}</b>") } else { format!("<a href='?page={n}'>{n}</a>") };
        format!("<div>{} {onward} <a href='?page=40'>Last</a></div>", (1..=5).map(number).collect::<Vec<_>>().join(" "))
    };
    follows(&block(2, "<a href='?page=6'>»</a>"), PagerKind::Link, "3");
    follows(&block(2, "<a href='?page=6'>Next</a>"), PagerKind::Link, "3");
    follows(&block(5, "<a href='?page=6'>»</a>"), PagerKind::Link, "»");
    follows(&block(5, "<a href='?page=6'>…</a>"), PagerKind::Link, "…");
}

#[test]
fn the_last_page_keeps_its_kind() {
    ends("<a href='?page=2'>Previous</a> <span class=disabled>Next</span>", PagerKind::Link);
    ends(
        "<ul><li><a href='?page=1'>1</a><li class=active><a href='?page=2'>2</a><li class=disabled><a href='#'>Next</a></ul>",
        PagerKind::Link,
    );
    ends("<button>Previous</button><button aria-disabled=true>Next</button>", PagerKind::Button);
    ends("<button disabled>Load more</button>", PagerKind::More);
}

#[test]
fn other_controls_are_not_the_pager() {
    for other in [
        "<div class=carousel><button>Previous</button><button>Next</button></div>",
        "<a rel=next href='/story/2'>Next article: The bridge that stayed</a>",
        "<a href='/category'>See more</a>",
        "<a href='/shop'>Back</a>",
        "<p>Show <a href='?n=10'>10</a> <a href='?n=25'>25</a> <a href='?n=50'>50</a></p>",
        "<a href='?m=6'>Next month</a>",
        "<a href='/archive'>See earlier notices</a>",
        &format!("<table>{}</table>", each(1..=4, "<tr><td><a href='?d=#1'>#1</a><td><a href='?d=#2'>#2</a><td>#3")),
        &format!(
            "<section><h2>Reviews</h2>{}<a href='?reviews=2'>Next</a></section>",
            each(
                1..=3,
                "<blockquote>A fine tray that has served us well for many years, through tea and breakfast and more, says reader number #.</blockquote>"
            )
        ),
    ] {
        ends(other, PagerKind::None);
    }
}

#[test]
fn more_rows_may_load_below_or_above() {
    for caption in [
        "Load more",
        "Show 20 more results",
        "Mehr anzeigen",
        "Voir plus",
        "もっと見る",
        "Load more repositories",
        "Show more (24 remaining)",
    ] {
        follows(&format!("<button>{caption}</button>"), PagerKind::More, caption);
    }
    follows("<a href='?p=2'>More</a>", PagerKind::Link, "More");
    let chat =
        read_with(&site(&format!("<button>Load earlier messages</button>{}", cards(1..=6))), &ListQuery::default())
            .pager;
    assert!(chat.earlier.is_some() && chat.next.is_none());
}

#[test]
fn a_pair_of_controls_above_the_rows_turns_pages_and_adds_none() {
    let above = |controls: &str| {
        let page = site(&format!("<div><span>7-12 of 40</span>{controls}</div>{}", cards(7..=12)));
        read_with(&page, &ListQuery::default()).pager
    };
    for back in ["Show previous 6 comments", "View previous 6 messages", "Earlier entries"] {
        let pager = above(&format!("<button title='{back}'><i></i></button><button>Next</button>"));
        assert!(pager.earlier.is_none() && pager.previous.is_some() && pager.next.is_some(), "{back}");
        assert_ne!(pager.previous, pager.next, "{back}");
    }
    assert!(above("<button>Newer</button><button>Older</button>").earlier.is_none());
}

#[test]
fn only_an_address_that_loads_the_page_is_given() {
    let address = |href: &str| {
        pager(&format!("<a href='{href}'>Next</a>")).next.unwrap().address.map(|address| address.expose().to_owned())
    };
    assert_eq!(
        ["#", "javascript:go(2)", "#page=2"].map(address),
        [None, None, Some("https://example.test/list#page=2".into())]
    );
    follows("<a href='#page=2'>Next</a>", PagerKind::Button, "Next");
}

#[test]
fn the_place_among_the_pages_is_told() {
    let numbered =
        pager("<a href='?p=1'>1</a> … <a href='?p=4'>4</a> <b>5</b> <a href='?p=6'>6</a> … <a href='?p=12'>12</a>");
    assert_eq!(
        (numbered.current, numbered.last, numbered.first.is_some(), numbered.previous.is_some()),
        (Some(5), Some(12), true, true)
    );
    let worded = pager("<button>Previous</button> <span>Page 3 of 7</span> <button>Next</button>");
    assert_eq!((worded.current, worded.last), (Some(3), Some(7)));
}

#[test]
fn a_selector_names_the_pager_or_its_control() {
    let naming = |selector: &str| ListQuery { next: Some(selector.into()), ..ListQuery::default() };
    let after =
        "<div class=odd><button id=n>Onwards, then</button></div><p class=pages><b>1</b> <a href='?p=2'>2</a></p>";
    assert_eq!(next_with("", after, &naming("#n")), (PagerKind::Button, Some("n".into())));
    assert_eq!(next_with("", after, &naming(".odd")), (PagerKind::Button, Some("n".into())));
    assert_eq!(next_with("", after, &naming(".pages")), (PagerKind::Link, Some("2".into())));
}

#[test]
fn a_sentinel_tells_of_scrolling() {
    ends("<div>Loading…</div>", PagerKind::Scroll);
}

#[test]
fn a_caption_may_name_the_rows() {
    for word in
        ["Next 50 companies", "Nächste 10 Treffer", "次の結果", "다음 10개", "下一页(N)", "過去の投稿", "Старые записи"]
    {
        follows(&format!("<a href='/other'>{word}</a>"), PagerKind::Link, word);
    }
    for caption in ["Weitere Angebote laden", "Ver más noticias", "さらに記事を読み込む", "Load more job openings"]
    {
        follows(&format!("<button>{caption}</button>"), PagerKind::More, caption);
    }
    for other in ["Nächster Artikel", "次の記事", "다음 글", "Next 30 days", "Mehr Filter anzeigen", "Learn more"]
    {
        ends(&format!("<button>{other}</button>"), PagerKind::None);
    }
}

#[test]
fn an_address_or_a_script_tells_what_a_control_does_not() {
    follows(
        "<a id=n href='?start=6'><img src='/a.gif'></a><a href='?start=60'><img src='/b.gif'></a>",
        PagerKind::Link,
        "n",
    );
    follows("<a id=n href='/list/2'>→</a>", PagerKind::Link, "n");
    follows("<a id=n href='/list/page/2/'>« Previous entries</a>", PagerKind::Link, "n");
    follows("<a id=n href='?skip=10'>Previous 10</a>", PagerKind::Link, "n");
    follows("<input type=image id=n onclick=\"__doPostBack('grid','Page$Next')\">", PagerKind::Button, "n");
}

#[test]
fn the_current_page_is_marked_in_many_ways() {
    follows("<div><a href=#>1</a> <a href=#><b>2</b></a> <a href=#>3</a></div>", PagerKind::Button, "3");
    follows("<div><a href=#><font>1</font></a> <a href=#>2</a> <a href=#>3</a></div>", PagerKind::Button, "2");
    follows("<div><span>1ページ</span> <a href='?o=2'>2ページ</a></div>", PagerKind::Link, "2ページ");
    ends("<div><a href='?o=1'>1</a> <a href='?o=2'>2</a> 3 | Next</div>", PagerKind::Link);
    ends("<div><a href='?o=1'>1</a> <b>2</b> <a href='?o=1'>Next</a></div>", PagerKind::Link);
}

#[test]
fn arrows_are_mirrored_on_a_right_to_left_page() {
    follows(
        "<div dir=rtl class=pager><button disabled>→</button><button id=n>←</button></div>",
        PagerKind::Button,
        "n",
    );
}

#[test]
fn an_arrow_among_the_numbers_jumps_and_is_not_next() {
    let numbers = "<button aria-current=true>1</button><button>2</button><button>3</button>";
    let jump = "<button aria-label='Next 5 pages'></button><button>12</button>";
    follows(
        &format!("<div>{numbers}{jump}<button id=n aria-label='Next page'></button></div>"),
        PagerKind::Button,
        "n",
    );
}

#[test]
fn a_range_of_rows_is_no_year_and_a_list_of_brands_loads_more() {
    follows("<p><button>Prev</button> Records 1951–2000 <button id=n>Next</button></p>", PagerKind::Button, "n");
    follows("<button id=n>Load more brands</button>", PagerKind::More, "n");
}

#[test]
fn a_select_box_of_pages_gives_the_next_address() {
    let next =
        |select: &str| pager(select).next.and_then(|next| next.address).map(|address| address.expose().to_owned());
    let addresses = "<select><option value='?o=1'>1<option selected value='?o=2'>2<option value='?o=3'>3</select>";
    assert_eq!(next(addresses).unwrap(), "https://example.test/list?o=3");
    assert_eq!(next("<select name=page><option>1<option>2</select>").unwrap(), "https://example.test/list?page=2");
    assert_eq!(next("<select name=guests><option>1<option>2</select>"), None);
}

#[test]
fn unnamed_widgets_are_not_the_pager() {
    let pictures = each(1..=4, "<img src='/#.jpg' data-box='0 0 200 100'>");
    for other in [
        &format!("<div><button>Previous</button>{pictures}<button>Next</button></div>"),
        "<div><a href='?m=4'>‹</a> May 2024 <a href='?m=6'>›</a></div>",
        "<div>Bedrooms <button class=active>1</button><button>2</button><button>3</button></div>",
        "<a rel=next href='/tea'><span>Next</span> <span>Tea</span></a>",
    ] {
        ends(other, PagerKind::None);
    }
}

#[test]
fn the_following_number_outweighs_a_next_that_looks_spent() {
    let links = "<b>1</b> <a id=n class=inactive href='?page=2'>2</a> <a class=inactive href='?page=2'>Next</a>";
    follows(&format!("<div class=pagination>{links}</div>"), PagerKind::Link, "n");
}

#[test]
fn numbers_far_from_a_lone_link_say_nothing_of_its_way() {
    let calendar = format!("<p>{}</p><p>{}</p>", "Words between. ".repeat(30), each(3..=5, "<a href='/day/#'>#</a> "));
    follows(&format!("<a id=n href='?page=2'>← Previous entries</a>{calendar}"), PagerKind::Link, "n");
}

#[test]
fn the_next_step_of_a_form_is_not_the_next_page() {
    ends("<form method=post><input type=email><button>Next</button></form>", PagerKind::None);
}

#[test]
fn a_year_in_the_footer_is_no_page() {
    let numbers = "<nav><b>1</b> <a href='?page=2'>2</a> <a href='?page=3'>3</a></nav>";
    let html = format!("<main>{}{numbers}</main><footer>© 2031</footer>", cards(1..=6));
    assert_eq!(read_with(&html, &ListQuery::default()).pager.last, Some(3));
}
