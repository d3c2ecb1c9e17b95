//! Lists whose rows are not simply a run of like siblings.

use listwright_protocol::lists::{ListQuery, Reading};

use crate::Page;
use crate::lists::testing::{CARD, cards, each, expect_rows, lines, read, read_after, read_with, site, table};

const NEWS: &str = "<div class=story><a href='/n/#'>Council keeps bridge #</a> <time>May #</time> <i>Desk #</i></div>";
const PROSE: &str = "<p>The committee met again on a wet Tuesday, and after long debate it agreed that the old bridge should be kept.</p>";

fn titles(main: &str) -> Vec<String> {
    table(main).iter().skip(1).map(|line| line.split('|').next().unwrap().to_owned()).collect()
}

fn trays(numbers: std::ops::RangeInclusive<usize>) -> Vec<String> {
    numbers.map(|number| format!("Oak tray {number}")).collect()
}

#[test]
fn one_row_is_a_list_where_its_place_says_so() {
    let ticket = "<div class=ticket><a href='/t/7'>The gate sticks in wet weather</a><span>No. 7</span><time>May 4</time><a href='/u/ann'>ann</a></div>";
    let tabs = "<div class=tabs><a href='?s=open'>1 open</a><a href='?s=closed'>0 closed</a></div><div><span>Label</span><span>Author</span><span>Sort</span></div>";
    expect_rows(&[
        (&format!("{tabs}<div id=ticket-list>{ticket}</div>"), 1),
        (&format!("<p>1 result</p>{}", cards(1..=1)), 1),
        (&cards(1..=1), 1),
        (&format!("<p>1 Treffer</p><ol>{}</ol>", each(1..=1, CARD)), 1),
        (&format!("{}<h2>Keep reading</h2>{}", PROSE.repeat(8), cards(1..=1)), 0),
        (&format!("{}<div class=author-list>{ticket}</div>", PROSE.repeat(12)), 0),
        ("<p>Write to us.</p><ul><li><b>Ann Berg</b> <a href='mailto:ann@example.test'>Mail</a></ul>", 0),
    ]);
    assert_eq!(read_after(&cards(1..=1), &cards(2..=5)).list.unwrap().rows.len(), 4);
}

#[test]
fn a_blurb_among_cards_and_the_title_among_sections_are_no_rows() {
    let card = "<li class=cell><div class=photo><a href='/p/#'><img src='/#.png'></a></div><div class=about><h3 class=name><a href='/p/#'>Oak tray #</a></h3><ul class=sizes><li><span class=size>Large</span></ul><b class=price>$#.50</b></div></li>";
    let quote = format!("<li class='cell wide'><blockquote>{PROSE}{PROSE}<cite>Ann</cite></blockquote></li>");
    let sold_out = "<li class='cell gone'><div class=photo><img src='/9.png'></div><div class=about><h3 class=name>Elm tray</h3><b class=price>$9.50</b></div></li>";
    let band = "<section class=band><div class=inner><h4>Bridge kept, part #</h4><time>May #</time> <a href='/n/#'>Read</a></div></section>";
    let title = "<section class=band><div class=inner><h1>In the press</h1></div></section>";
    expect_rows(&[
        (&format!("<ul>{}{quote}{}{sold_out}</ul>", each(1..=3, card), each(4..=8, card)), 9),
        (&format!("<div>{title}{}</div>", each(1..=7, band)), 7),
    ]);
}

#[test]
fn posts_that_open_with_the_same_buttons_are_a_thread() {
    let tools = "<span><i class=icon></i></span>".repeat(45);
    let post = |words| {
        format!("<div class=post>{tools}<b>ann</b> <time>May 4</time><p>{}</p></div>", "Quite so. ".repeat(words))
    };
    expect_rows(&[(&format!("<div>{}</div>", (3..9).map(post).collect::<String>()), 6)]);
}

#[test]
fn boxes_in_a_side_column_are_no_posts() {
    let post = "<div class=box><div class=top><a href='/user/#'>ann#</a> <time>May #</time></div><p>The gate sticks in wet weather, #.</p></div>";
    let widget = "<div class=box><div class=top>Newest #</div><p>Nobody is here.</p></div>";
    let columns = format!(
        "<div id=middle class='column wide'>{}</div><div id=right class='column slim'>{}</div>",
        each(1..=6, post),
        each(1..=2, widget)
    );
    expect_rows(&[(&format!("<div>{columns}</div>"), 6)]);
}

#[test]
fn a_small_table_is_a_list() {
    let head = "<tr><th>Ferry<th>Fare<th>Pier";
    let rows = "<tr><td>Skye<td><del>£9.00</del> <ins>£7.00</ins><td>Pier 1<tr><td>Mull<td>£4.00<td>Pier 2";
    expect_rows(&[
        (&format!("<table>{head}{rows}</table>"), 2),
        (&format!("<table>{head}{rows}{}</table>", rows.replace("Skye", "Iona").replace("Mull", "Coll")), 4),
        (&format!("<table>{head}<tr><td>Mull<td>£4.00<td>Pier 2</table>"), 1),
    ]);
}

fn upright(columns: &[(&str, &str)], numbers: std::ops::RangeInclusive<usize>) -> String {
    let column = |(at, (title, cell)): (usize, &(&str, &str))| {
        let x = 200 * at;
        let cell = |n: usize| {
            format!(
                "<p data-box='{x} {} 200 20'>{}</p>",
                20 * (n + 1 - numbers.start()),
                cell.replace('#', &n.to_string())
            )
        };
        let cells: String = numbers.clone().map(cell).collect();
        format!("<div data-box='{x} 0 200 400'><h4 data-box='{x} 0 200 20'>{title}</h4><div>{cells}</div></div>")
    };
    format!("<div data-box='0 0 900 400'>{}</div>", columns.iter().enumerate().map(column).collect::<String>())
}

#[test]
fn a_table_built_of_columns_is_read_across() {
    let columns = [("Ferry", "Isle #"), ("Fare", "£#.50"), ("Seats", "#0")];
    expect_rows(&[(&upright(&columns, 1..=5), 5), (&upright(&columns, 1..=14), 14)]);
    assert_eq!(table(&upright(&columns, 1..=5))[..2], ["Ferry|Fare|Seats", "Isle 1|£1.50|10"]);
    let titled = upright(&columns, 1..=5).replacen('>', "><h2>Crossings</h2><p>From May.</p>", 1);
    assert_eq!(table(&titled), table(&upright(&columns, 1..=5)));
    assert_eq!(lines(&read_after(&upright(&columns, 1..=5), &upright(&columns, 6..=6)))[1..], ["Isle 6|£6.50|60"]);
}

#[test]
fn lists_side_by_side_are_not_columns() {
    let shelves = [("North", "<a href='/n#'>Northern shop #</a>"), ("South", "<a href='/s#'>Southern shop #</a>")];
    assert!(
        table(&upright(&shelves, 1..=9)).iter().all(|line| !(line.contains("Northern") && line.contains("Southern")))
    );
}

#[test]
fn lines_between_breaks_are_rows() {
    let (first, second) =
        (each(1..=9, "Ann Berg #, Oslo, 555 010#<br>"), each(10..=11, "Ann Berg #, Oslo, 555 01#<br>"));
    let verses =
        "The bridge is old,<br>and so is the river that runs under it<br>Who keeps it? We do<br>as long as we can!<br>";
    expect_rows(&[
        (&format!("<div class=members>{first}</div>"), 9),
        (&format!("<p>{}</p>", each(1..=30, "Lot # – £#.00<br>\n").trim_end().trim_end_matches("<br>")), 30),
        (&format!("<div>{}</div>", each(1..=6, "Firm #<br># High Street<br>Tel. 555 010#<br><br>")), 6),
        (&format!("{}<p>{verses}</p>", PROSE.repeat(5)), 0),
        (
            "<p>Write or call, and we will answer within a day.</p><p>Acme Ltd<br>4 High Street<br>Leeds LS1 4AB<br>England</p>",
            0,
        ),
    ]);
    let later = read_after(&format!("<div class=members>{first}</div>"), &format!("<div class=members>{second}</div>"));
    assert_eq!(lines(&later)[1..], ["Ann Berg 10, Oslo, 555 0110", "Ann Berg 11, Oslo, 555 0111"]);
}

#[test]
fn a_looping_slider_is_read_once() {
    let slider = |copy: &str, boxed: bool| {
        let slide = |(at, n): (i32, usize)| {
            let marks = if (2..8).contains(&at) { "" } else { copy };
            let rect = if boxed { format!("data-box='{} 0 300 200'", 300 * (at - 2)) } else { String::new() };
            each(n..=n, &CARD.replace("class='item'", &format!("class='item {marks}' {rect}")))
        };
        format!("<ul>{}</ul>", (0..).zip([5, 6, 1, 2, 3, 4, 5, 6, 1, 2]).map(slide).collect::<String>())
    };
    let named = slider("slide-duplicate", false);
    expect_rows(&[(&named, 6), (&format!("<div class=carousel>{named}</div>"), 6)]);
    assert_eq!(titles(&named), trays(1..=6));
    assert_eq!(titles(&slider("", true)), trays(1..=6));
    assert_eq!(titles(&slider("", false)).len(), 10, "equal rows of a plain list all stay");
}

#[test]
fn padding_after_the_results_is_left_out() {
    let parted = |count: &str, line: &str| format!("<p>{count}</p>{}<h3>{line}</h3>{}", cards(1..=4), cards(5..=12));
    assert_eq!(titles(&parted("4 Ergebnisse", "Das gibt es anderswo")), trays(1..=4));
    assert_eq!(titles(&parted("Trays", "Results matching fewer words")), trays(1..=4));
    assert_eq!(titles(&parted("4 barche trovate", "Altre idee per te")), trays(1..=4));
    assert_eq!(titles(&parted("Trays", "From nearby areas")), trays(1..=4));
    assert_eq!(titles(&parted("</p><h3>In town</h3><p>", "Nearby areas")), trays(1..=12));
    for (count, line) in [("12 results", "Sold out"), ("4 results", "Sold out: 8 results"), ("Trays", "Sold out")] {
        assert_eq!(titles(&parted(count, line)), trays(1..=12), "{count}, {line}");
    }
}

#[test]
fn sections_in_other_markup_are_one_list() {
    let rest =
        format!("<section><h2>Everything else</h2><div><ol class=rest>{}</ol></div></section>", each(4..=12, CARD));
    assert_eq!(titles(&format!("<h2>Top picks</h2>{}<p>Tell me of new ones.</p>{rest}", cards(1..=3))), trays(1..=12));
    let featured = |n| {
        format!("<div class=spot><b>Featured</b><div><ul>{}</ul></div></div><p>Sorted by name</p>", each(n..=n, CARD))
    };
    assert_eq!(titles(&format!("{}{}", featured(1), cards(2..=9))), trays(1..=9));
    assert_eq!(titles(&format!("{}{}", featured(5), cards(2..=9))), trays(2..=9));
}

#[test]
fn columns_with_names_of_their_own_are_one_list() {
    let note = "<h3 class=head><a href='/n/#'>Notice #</a></h3><div class=text><time>May #</time><p>About #</p></div>";
    let columns = |west: &str, east: &str| {
        format!(
            "<div><div class=west>{west}{}</div><div class=east>{east}{}</div></div>",
            each(1..=5, note),
            each(6..=9, note)
        )
    };
    assert_eq!(titles(&columns("", "")).len(), 9);
    assert_eq!(titles(&columns("<h2>Parish</h2>", "<h2>County</h2>")).len(), 5);
}

#[test]
fn stories_of_several_sizes_are_one_list() {
    let large = "<article class=lead><figure><img src='/#.png'><figcaption>Photo #</figcaption></figure>\
        <header><h2><a href='/#'>Story #</a></h2></header><p class=stand><em>About #</em></p><time>May #</time></article>";
    let small = "<article class=brief><h4><a href='/#'>Story #</a></h4><time>May #</time></article>";
    assert_eq!(titles(&format!("<div>{}{}</div>", each(1..=2, large), each(3..=11, small))).len(), 11);
}

#[test]
fn a_post_may_be_two_lines_with_the_same_cells() {
    let post = "<tr><td>2024-05-0#<td>No. #<tr><td><a href='/u/#'>ann#</a><td>What was said in remark #";
    assert_eq!(titles(&format!("<table>{}</table>", each(1..=7, post))).len(), 7);
}

#[test]
fn an_address_makes_a_pager_of_any_link() {
    let next = |link: &str| read(&(cards(1..=6) + link)).pager.next.is_some();
    assert!(next("<a href='/list?page=2'>Further trays from our own workshop</a>"));
    assert!(next("<p><b>01</b> <a href='/list-02.html'>02</a> <a href='/list-03.html'>03</a></p>"));
    assert!(!next("<a href='/garden?page=2'>Further trays from our own workshop</a>"));
}

#[test]
fn a_close_second_is_named_and_a_menu_is_not() {
    let others = |main: &str| read(main).others.iter().map(|list| list.rows).collect::<Vec<_>>();
    let pane = |row: &str| format!("<section>{}</section>", each(1..=8, row));
    let jobs = NEWS.replace("div", "p").replace("story", "job").replace("/n/", "/j/");
    assert_eq!(others(&format!("<div>{}</div>{}", pane(NEWS), pane(&jobs))), [8]);
    assert_eq!(others(&cards(1..=8)), [0; 0]);
}

#[test]
fn with_no_list_the_best_of_the_rejected_are_named() {
    let html = site(&format!("{}<h2>Keep reading</h2>{}", PROSE.repeat(12), cards(1..=6)));
    let reading = read_with(&html, &ListQuery::default());
    assert!(reading.list.is_none());
    assert!(
        reading.others.iter().any(|list| list.rows == 6 && list.evidence.contains("Related")),
        "{:?}",
        reading.others
    );
    let query = ListQuery { selector: Some(".results".into()), ..ListQuery::default() };
    assert_eq!(read_with(&html, &query).list.unwrap().rows.len(), 6);
}

#[test]
fn the_notices_of_a_widget_do_not_make_an_article_a_failed_list() {
    let text = PROSE.repeat(20);
    let says = |reading: Reading| reading.list.is_none() && (reading.busy || reading.ended || reading.trouble);
    for notice in ["<div>Loading…</div>", "<div>No results</div>", "<div class=error>Dim ond gwall</div>"] {
        assert!(!says(read(&format!("{text}{notice}"))), "{notice}");
        assert!(says(read(&format!("{notice}{text}"))), "above a guide: {notice}");
        assert!(says(read_after(&cards(1..=5), &format!("{text}{notice}"))), "on a later page: {notice}");
    }
    assert!(!says(read(&format!("<form><input type=email><div>Please try again</div></form>{text}"))));
}

/// Each file is named for the number of rows that it should give, as `shop.24.snap`.
#[test]
fn saved_pages_give_their_rows() {
    let files: Vec<_> = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pages")).unwrap().collect();
    assert!(!files.is_empty());
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let wanted = path.with_extension("").extension().and_then(|count| count.to_str()?.parse().ok());
        let page = Page::load(&std::fs::read(&path).unwrap()).unwrap();
        let list = crate::lists::read(&page, &ListQuery::default()).unwrap().list;
        assert_eq!(Some(list.map_or(0, |list| list.rows.len())), wanted, "{}", path.display());
    }
}

#[test]
fn a_withdrawn_row_in_another_element_is_kept() {
    let lot = "<a class=lot href='/l/#'><img src='/#.png'><h4>Lot #</h4><i class=maker>Yard #</i><i class=year>19#0</i><b class=bid>£#0</b><u>Bid</u></a>";
    let gone = "<div class=gone><h4>Lot 5</h4><i class=maker>Yard 5</i><i class=year>1950</i></div>";
    expect_rows(&[(&format!("<div>{}{gone}{}</div>", each(1..=4, lot), each(6..=9, lot)), 9)]);
}

#[test]
fn the_links_around_an_empty_list_are_not_its_rows() {
    let links = ["Berths", "Tide tables", "Book a crane", "Fuel prices"]
        .map(|text| format!("<a href='/yard/{}'>{text}</a>", text.len()));
    let page = format!(
        "<div class=list-tools>{}</div><div><h3>Nothing found</h3><p>Try other words.</p></div>",
        links.concat()
    );
    expect_rows(&[(&page, 0)]);
}

#[test]
fn thin_teasers_under_their_own_heading_are_no_part_of_a_paged_list() {
    let thin = "<li class=tile><a href='/v/#'><img src='/#.png'></a><div class=about><h3><a href='/v/#'>Clip # of the match</a></h3></div></li>";
    let full = thin.replace("</h3>", "</h3><span class=when>May #</span> <span class=club>Club #</span>");
    let shelf = |title: &str, rows: String, end: &str| {
        format!("<div class=shelf><h2>{title}</h2><ul class=tiles>{rows}</ul>{end}</div>")
    };
    let pager = "<a href='?page=2'>Next</a>";
    let page = |other: &str, inside: &str, after: &str| {
        format!("{}{}{after}", shelf("Picks", each(21..=24, other), ""), shelf("Latest", each(1..=9, &full), inside))
    };
    expect_rows(&[(&page(thin, pager, ""), 9), (&page(&full, pager, ""), 13)]);
    let last = page(thin, "<a href='?page=1'>Previous</a>", "").replace(&each(2..=9, &full), "");
    assert_eq!(read_after(&page(thin, pager, ""), &last).list.unwrap().rows.len(), 1);
    // Where the pager is not theirs alone, or there is none, the sections may be the groups of one list.
    expect_rows(&[(&page(thin, "", pager), 13), (&page(thin, "", ""), 13)]);
}

#[test]
fn a_builder_s_bands_of_text_are_no_cards() {
    let line = |columns: String| format!("<div class=strip><div class=line>{columns}</div></div>");
    let column = |width: u8, inner: &str| {
        format!(
            "<div class='column of-{width}'><div class=pad><div class=block><div class=inner>{inner}</div></div></div></div>"
        )
    };
    let card = column(3, "<img src='/#.png'><h3><a href='/boats/#'>Boat #</a></h3><p>Berth #</p>");
    let band = |title: &str| line(column(12, &format!("<h3>{title}</h3><p>By the quay</p>")));
    let lines =
        [band("Sail"), line(each(1..=4, &card)), band("Motor"), line(each(5..=8, &card)), line(each(9..=9, &card))];
    let pictured = card.replace("of-3", "of-3 pictured");
    let bare = line(each(5..=5, &card.replace("<img src='/#.png'>", "")));
    expect_rows(&[(&lines.concat(), 9), (&(line(each(1..=4, &pictured)) + &bare), 5)]);
}

#[test]
fn entries_of_a_heading_and_paragraphs_may_follow_an_introduction() {
    let entry = "<h3>Mill # Bakery</h3><p>Bread since 19#0.</p><p><a href='https://mill#.test/'>mill#.test</a></p>";
    let page = format!("<div><p>Where to buy.</p><p>Ask first.</p>{}</div>", each(1..=9, entry));
    assert_eq!(table(&page)[9].split('|').take(2).collect::<Vec<_>>(), ["Mill 9 Bakery", "Bread since 1990."]);
}

#[test]
fn posts_under_their_days_are_the_rows() {
    let post = format!("<div class=note><h3><a href='/n/#'>Walk #</a></h3>{PROSE}<a href='/user/ann'>ann</a></div>");
    let day = |posts| format!("<div class=day><h2>4 May 2025</h2><div class=notes>{}</div></div>", each(posts, &post));
    expect_rows(&[(&[1..=1, 2..=3, 4..=4, 5..=7, 8..=8].map(day).concat(), 8)]);
}

#[test]
fn a_year_may_be_a_column_s_title() {
    let page = |first: &str, cell: &str| {
        let rows = each(1..=8, &format!("<tr><td>Town #<td>{cell}<td>#.5%"));
        format!("<table><tr><td><b>{first}</b><td><b>2024</b><td><b>Change</b>{rows}</table>")
    };
    assert_eq!(table(&page("Town", "#40"))[..2], ["Town|2024|Change", "Town 1|140|1.5%"]);
    expect_rows(&[(&page("Oslo", "201#"), 9)]);
}
