use listwright_protocol::Code;
use listwright_protocol::lists::ListQuery;

use crate::Page;
use crate::lists::testing::{CARD, cards, each, lines, read, read_after, read_with, site, summary, table};

fn with_odd_one(odd: &str) -> usize {
    summary(&format!("<ul class=results>{}{odd}{}</ul>", each(1..=4, CARD), each(5..=8, CARD))).0
}

fn selecting(selector: &str) -> ListQuery {
    ListQuery { selector: Some(selector.into()), ..ListQuery::default() }
}

#[test]
fn a_section_that_is_wrapped_as_its_rows_are_is_no_row() {
    let row = "<span><div class=job><b class=code>J-#</b><a class=title href='/j/#'>Turner #</a><i class=town>Porto</i></div></span>";
    let section = |from: usize| {
        let rows = each(from..=from + 5, row);
        format!("<span><div class=part><h3>Floor {from}</h3><div><div class=jobs>{rows}</div></div></div></span>")
    };
    assert_eq!(summary(&format!("<div>{}</div>", [1, 11, 21].map(section).concat())).0, 18);
}

#[test]
fn a_row_that_merely_differs_is_kept() {
    for odd in [
        "<li class='item sold-out'><h3>Ash tray</h3><em>Sold out</em></li>",
        "<li class=item><h3><a href='/p/0'>Ash tray</a></h3></li>",
        "<li class=item><h3>Ash tray</h3></li>",
        "<li class=featured><img src='/a.png'><h2><a href='/p/0'>Ash tray</a></h2><p>Our pick</p><b class=price>$9.50</b></li>",
        "<div class=wrap><li class=item><h3><a href='/p/0'>Ash tray</a></h3><span class=maker>M</span><b class=price>$9</b></li></div>",
        "<li class=item><h3><a href='/p/0'>Loading</a></h3><span class=maker>No more</span> <b class=price>$9.50</b></li>",
        "<li class='item ad'><h3><a href='/p/0'>Ash tray</a></h3><span class=maker>Sponsored</span> <b class=price>$9.50</b></li>",
    ] {
        assert_eq!(with_odd_one(odd), 9, "{odd}");
    }
}

#[test]
fn what_only_stands_among_the_rows_is_left_out() {
    for odd in [
        "<li class='item ad-slot'><a href='/buy'><img src='/a.png'>Win a holiday</a></li>",
        "<li class=item><span>Advertisement</span></li>",
        "<li class=promo><a href='/join'>Join our club today</a></li>",
        "<li class=item>Loading…</li>",
        "<li class=item><div class=skeleton></div></li>",
        "<li class=item><button>Load more</button></li>",
        "<li class=item><a href='?page=1'>1</a> <a href='?page=2'>2</a> <a href='?page=2'>Next</a></li>",
        "<li class=item hidden><h3><a href='/p/0'>Template</a></h3></li>",
    ] {
        assert_eq!(with_odd_one(odd), 8, "{odd}");
    }
}

#[test]
fn a_table_keeps_only_its_data_rows() {
    let row = "<tr><td>A-#</td><td>Ann #</td><td>#0</td></tr>";
    let html = format!(
        "<table><tr><th>Code<th>Name<th>Units{}<tr><td colspan=3>Second half<tr><td>A-0<td colspan=2>Withdrawn{}\
         <tr><td colspan=3>Loading…<tfoot><tr><td>Total<td><td>210</table>",
        each(1..=3, row),
        each(4..=6, row)
    );
    let lines = table(&html);
    assert_eq!((lines.len(), &*lines[0], &*lines[4]), (8, "Code|Name|Units", "A-0|Withdrawn|"));
}

#[test]
fn recycled_rows_come_in_the_order_shown() {
    let row = |n: i32| format!("<div class=row data-box='0 {} 900 40'><b>Ann {n}</b><p>Remark {n}</p></div>", n * 40);
    let lines = table(&[4, 5, 1, 2, 3].map(row).concat());
    assert_eq!(lines[1..], (1..=5).map(|n| format!("Ann {n}|Remark {n}")).collect::<Vec<_>>());
}

#[test]
fn a_grid_joins_its_pinned_and_scrolled_parts() {
    let grid = |columns: [usize; 2]| {
        let cells = |role: &str, text: &str| {
            columns.map(|at| format!("<div role={role} aria-colindex={at}>{text}{at}</div>")).concat()
        };
        let rows = |cells: &str| {
            [3, 4, 2].map(|at| each(at..=at, &format!("<div role=row aria-rowindex=#>{cells}</div>"))).concat()
        };
        format!(
            "<div role=grid aria-rowcount=501><div role=row aria-rowindex=1><div role=columnheader aria-colindex=1>Id</div></div>\
             <div role=row aria-rowindex=1>{}</div><div class=pinned>{}</div><div class=body>{}</div></div>",
            cells("columnheader", "H"),
            rows("<div role=gridcell aria-colindex=1>r#</div>"),
            rows(&cells("gridcell", "#.")),
        )
    };
    let first = read(&grid([2, 3]));
    assert_eq!((lines(&first)[..2].join(" "), first.stated), ("Id|H2|H3 r2|2.2|2.3".into(), Some(500)));
    assert_eq!(lines(&read_after(&grid([2, 3]), &grid([4, 3])))[..2], ["Id|H3|H4", "r2|2.3|2.4"]);
}

#[test]
fn a_recipe_finds_a_last_page_of_one_row() {
    assert_eq!(lines(&read_after(&cards(1..=5), &cards(6..=6)))[1..], ["Oak tray 6|Maker 6|$6.50|/p/6"]);
    let links = |range| format!("<ul>{}</ul>", each(range, "<li><a href='/#'>Parcel #</a></li>"));
    assert_eq!(lines(&read_after(&links(1..=9), &links(10..=10)))[1..], ["Parcel 10|/10"]);
    assert!(read_after(&links(1..=9), "<p>Nothing here</p>").list.is_none());
}

#[test]
fn a_recipe_takes_no_other_list_for_its_own() {
    let tiles = each(1..=9, "<div class=tile><a href='/p/#'>Tray #</a><i>Popular</i></div>");
    for other in [
        tiles,
        format!("<h2>You may like</h2>{}", cards(7..=12)),
        "<ul class=results><li class=item>No results found</li></ul>".into(),
    ] {
        let reading = read_after(&cards(1..=5), &format!("<p>No results.</p>{other}"));
        assert!(reading.list.is_none() && reading.ended, "{other}");
    }
}

#[test]
fn a_recipe_survives_a_new_wrapper_and_a_first_row_that_is_special() {
    let later = format!("<div class=page-2><div>{}</div></div>", cards(6..=9));
    assert_eq!(read_after(&cards(1..=5), &later).list.unwrap().rows.len(), 4);
    let appended = format!("<div class=batch>{}</div><div class=batch>{}</div>", cards(1..=5), cards(6..=9));
    assert_eq!(read_after(&format!("<div class=batch>{}</div>", cards(1..=5)), &appended).list.unwrap().rows.len(), 9);
}

#[test]
fn a_selector_names_the_container_or_the_rows() {
    let page = site(&format!(
        "<div id=a>{}</div><div id=b><ol>{}</ol><ol>{}</ol></div>",
        cards(1..=9),
        each(1..=3, "<li>x#</li>"),
        each(4..=5, "<li>x#</li>")
    ));
    let count = |selector| read_with(&page, &selecting(selector)).list.unwrap().rows.len();
    assert_eq!(
        ["#a", ".item", "#b", "ol", "ol li", "footer", ".item:first-child", ".price"].map(count),
        [9, 9, 5, 5, 5, 10, 1, 9]
    );
}

#[test]
fn a_selector_that_matches_nothing_is_an_error_only_at_first() {
    let empty = Page::from_html_selecting(&site(""), &[".item"]);
    let fault = crate::lists::read(&empty, &selecting(".item")).unwrap_err();
    assert!(fault.code == Code::NoMatch && fault.message.contains(".item"));
    let recipe = read_with(&site(&cards(1..=3)), &selecting(".item")).list.map(|list| list.recipe);
    let later = ListQuery { recipe, ..selecting(".item") };
    assert!(crate::lists::read(&empty, &later).unwrap().list.is_none());
    assert_eq!(read_with(&site(&cards(4..=4)), &later).list.unwrap().rows.len(), 1);
}

/// Lines of cells, with `|` between them, as the children of one box.
fn flat(lines: &[&str]) -> String {
    let cells = lines.iter().enumerate().flat_map(|(y, line)| {
        let cell =
            move |(x, cell): (usize, &str)| format!("<div data-box='{} {} 100 20'>{cell}</div>", 100 * x, 20 * y);
        line.split('|').enumerate().filter(|&(_, cell)| cell != "gone").map(cell)
    });
    format!("<div class=sheet>{}</div>", cells.collect::<String>())
}

#[test]
fn cells_without_rows_are_cut_by_their_boxes() {
    let sheet = ["Name|Note|Due", "Ann||$1", "Bob|late|$2", "Cy||$3", "Di||$4", "Ed||$5"];
    assert_eq!(table(&flat(&sheet)), sheet);
    let grouped = flat(&[&sheet[..3], &["Overdue"], &sheet[3..]].concat());
    assert_eq!(table(&grouped), sheet);
    let skipped = flat(&["Name|Note|Due", "gone||$1", "Flo|late|$6"]);
    assert_eq!(lines(&read_after(&flat(&sheet), &skipped)), ["Name|Note|Due", "Flo|late|$6"]);
    let fetched = format!(
        "<div class=sheet>{}</div>",
        "Name Note Due Flo late $6 Gus paid $7".split(' ').map(|cell| format!("<div>{cell}</div>")).collect::<String>()
    );
    assert_eq!(lines(&read_after(&flat(&sheet), &fetched)), ["Name|Note|Due", "Flo|late|$6", "Gus|paid|$7"]);
    assert_eq!(summary(&flat(&["Ann|Bob|Cy", "Di|Ed|Flo", "Gus|Hal|Ida"])), (9, "Ann".into()));
}

#[test]
fn cells_without_boxes_are_cut_by_their_period() {
    let cells = each(1..=6, "<div>Ann #</div><div>Town #</div><div>$#.00</div>");
    assert_eq!(summary(&format!("<div>{cells}</div>")), (6, "Ann 1|Town 1|$1.00".into()));
    assert_eq!(summary(&each(1..=6, "<ul class=row><li>Ann #<li>Town #<li>#0</ul>")), (6, "Ann 1|Town 1|10".into()));
}

#[test]
fn pinned_columns_in_a_table_of_their_own_join_their_rows() {
    let pane = |class: &str, x: i32, header: &str, cells: &str| {
        let place = format!("data-box='{x} 0 200 100'");
        let rows = each(1..=6, &format!("<tr {place}>{cells}"));
        format!("<div class={class} {place}><table><thead><tr>{header}<tbody {place}>{rows}</table></div>")
    };
    let beside =
        pane("frozen", 0, "<th>Name", "<td>Ann #") + &pane("body", 200, "<th>Town<th>Units", "<td>Town #<td>#0");
    let header = "<th>Name<th>Town<th>Units";
    let over = pane("body", 0, header, "<td><td>Town #<td>#0") + &pane("copy", 0, header, "<td>Ann #<td><td>");
    for html in [beside, over] {
        let lines = table(&html);
        assert_eq!((lines.len(), &*lines[0], &*lines[1]), (7, "Name|Town|Units", "Ann 1|Town 1|10"));
    }
    let both = |cells| pane("frozen", 0, "<th>Name", "<td>Ann #") + &pane("body", 200, "<th>Town<th>Units", cells);
    let first = both("<td>Town #<td>#0");
    let after_one_is_read = first.replace("<tr data-box='200 0 200 100'><td>Town 1<td>10", "");
    assert_eq!(lines(&read_after(&first, &after_one_is_read))[1], "Ann 2|Town 2|20");
}

#[test]
fn pinned_columns_in_a_grid_of_their_own_join_their_rows() {
    let grid = |width: i32, header: &str, cells: &str| {
        let row =
            |n: i32| format!("<div role=row data-box='0 {n}0 {width} 10'>{}</div>", cells.replace('#', &n.to_string()));
        let rows: String = (1..=6).map(row).collect();
        format!("<div role=table data-box='0 0 {width} 70'><div role=row>{header}</div>{rows}</div>")
    };
    let titles = "<i></i><b role=columnheader>Town</b><b role=columnheader>Units</b>";
    let main = grid(600, titles, "<i></i><p role=cell>Town #</p><p role=cell>#0</p>");
    let lines = table(&(main + &grid(200, "<b role=columnheader>Name</b>", "<p role=cell>Ann #</p>")));
    assert_eq!((lines.len(), &*lines[0], &*lines[1]), (7, "Name|Town|Units", "Ann 1|Town 1|10"));
}

#[test]
fn a_header_of_plain_cells_is_no_row() {
    let boards =
        each(1..=4, "<tr><td><img src='/i.png'></td><td><a href='/b/#'>Board #</a></td><td>#2</td><td>#34</td></tr>");
    let header = "<tr><td colspan=2>Board</td><td>Topics</td><td>Posts</td></tr>";
    let section = "<tr><td colspan=4>Gardening</td></tr>";
    for (html, rows) in [
        (format!("{header}{section}{boards}"), 4),
        (format!("<tbody>{header}</tbody><tbody>{boards}</tbody>"), 4),
        (format!("{section}{header}{boards}{section}{header}{boards}"), 8),
    ] {
        let lines = table(&format!("<table>{html}</table>"));
        assert!(lines[0].contains("Topics|Posts") && lines.len() == rows + 1, "{lines:?}");
    }
}

#[test]
fn the_first_row_of_a_section_is_no_header() {
    let rows = each(1..=6, "<tr><th>Seats #</th><td>#</td><td>#0</td></tr>");
    let section = format!(
        "<tbody><tr><th colspan=3>Group #</th></tr><tr><th>Backups #</th><td></td><td></td></tr>{rows}</tbody>"
    );
    let lines = table(&format!("<table><thead><tr><th>What<th>Free<th>Paid</thead>{}</table>", each(1..=3, &section)));
    assert_eq!(lines.len(), 22, "{lines:?}");
}
