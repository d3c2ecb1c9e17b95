mod unusual;

use crate::Page;
use crate::lists::survey;
use crate::lists::testing::{CARD, cards, each, expect_rows, read, site, summary, table};

const SENTENCE: &str =
    "The committee met again on a wet Tuesday, and after long debate it agreed that the old bridge should be kept.";

#[track_caller]
fn finds(main: &str, rows: usize, first: &str) {
    assert_eq!(summary(main), (rows, first.to_owned()));
}

#[track_caller]
fn finds_no_list(main: &str) {
    assert_eq!(table(main), [""; 0]);
}

#[test]
fn a_short_list_beats_denser_filters() {
    let options = each(1..=60, "<li><label><input type=checkbox> Brand # <span>(#)</span></label></li>");
    finds(&format!("<div><ul>{options}</ul></div>{}", cards(1..=3)), 3, "Oak tray 1|Maker 1|$1.50|/p/1");
    finds(&cards(1..=2), 2, "Oak tray 1|Maker 1|$1.50|/p/1");
}

#[test]
fn a_row_may_be_several_siblings() {
    finds(
        &format!("<dl>{}</dl>", each(1..=6, "<dt>Term #</dt><dd>Meaning of term #</dd>")),
        6,
        "Term 1|Meaning of term 1",
    );
    let posts = each(1..=6, "<h2><a href='/#'>Post #</a></h2><p class=by>Writer #</p><p>What post # is about</p><hr>");
    finds(&posts, 6, "Post 1|Writer 1|What post 1 is about|/1");
    let pair = "<tr class=story><td>#.</td><td></td><td><a href='/s/#'>Story #</a></td></tr>\
        <tr><td colspan=2></td><td><span class=score># points</span> <a class=user href='/u/#'>ann#</a></td></tr><tr></tr>";
    finds(&format!("<table>{}</table>", each(1..=8, pair)), 8, "1.|Story 1|1 points|ann1|/s/1|/u/1");
}

#[test]
fn a_row_of_siblings_may_lack_one() {
    let rows = table(&format!(
        "{}<h2><a href='/9'>Post 9</a></h2>{}",
        each(1..=3, "<h2><a href='/#'>Post #</a></h2><p>About #</p>"),
        each(4..=6, "<h2><a href='/#'>Post #</a></h2><p>About #</p>")
    ));
    assert_eq!(rows[4..6], ["Post 9||/9", "Post 4|About 4|/4"]);
}

#[test]
fn lines_of_bare_text_are_rows() {
    finds(
        &format!("<pre>{}</pre>", each(1..=9, "<a href='/f#.zip'>file#.zip</a>   2024-05-0#\n")),
        9,
        "file1.zip|2024-05-01|/f1.zip",
    );
}

#[test]
fn a_list_laid_out_in_lines_is_one_list() {
    let card = "<div class=col><div class=card><img src='/#.png'><a href='/#'>Lamp #</a><p>$#.00</p></div></div>";
    let lines: String = [1..=3, 4..=6, 7..=7].map(|line| format!("<div class=row>{}</div>", each(line, card))).concat();
    finds(&lines, 7, "Lamp 1|$1.00|/1|/1.png");
    let cell = "<td><a href='/#'><img src='/#.png'></a><br><b>Lamp #</b><br>$#.00</td>";
    let lines: String = [1..=3, 4..=6, 7..=8].map(|line| format!("<tr>{}</tr>", each(line, cell))).concat();
    finds(&format!("<table>{lines}</table>"), 8, "Lamp 1|$1.00|/1|/1.png");
}

#[test]
fn groups_under_headings_are_one_list() {
    let sections = [1..=4, 5..=5, 6..=8]
        .map(|group| format!("<section><h2>Shelf {}</h2>{}</section>", *group.start(), cards(group.clone())));
    assert_eq!(summary(&sections.concat()).0, 8);
    let flat = [1..=4, 5..=5, 6..=8]
        .map(|group| format!("<li class=divider>Shelf {}</li>{}", *group.start(), each(group.clone(), CARD)));
    assert_eq!(summary(&format!("<ul>{}</ul>", flat.concat())).0, 8);
    let days = [1..=2, 3..=3, 4..=4, 5..=7]
        .map(|group| format!("<h2>Day {}</h2>{}", *group.start(), each(group.clone(), &CARD.replace("li", "div"))));
    assert_eq!(summary(&days.concat()).0, 7);
    let letters = [1..=5, 6..=9, 10..=20]
        .map(|group| format!("<h2>A</h2><ul>{}</ul>", each(group, "<li><a href='/#'>Name #</a></li>")));
    finds(&letters.concat(), 20, "Name 1|/1");
}

#[test]
fn rows_outside_the_main_container_are_kept() {
    assert_eq!(summary(&format!("{}<p>Join us</p><div>{}</div>", cards(1..=4), cards(5..=12))).0, 12);
    let story = "<article class=small><img src='/#.png'><h3><a href='/#'>Story #</a></h3><time>May #</time></article>";
    assert_eq!(
        summary(&format!("{}<div>{}</div>", each(1..=1, &story.replace("small", "lead")), each(2..=7, story))).0,
        7
    );
}

#[test]
fn rows_with_the_same_insides_are_one_kind() {
    let bubble = |n: usize| {
        format!("<div class={}><p>Remark {n}</p><span>10:0{n}</span></div>", ["received", "sent", "sent"][n % 3])
    };
    assert_eq!(summary(&(1..=9).map(bubble).collect::<String>()).0, 9);
}

#[test]
fn paragraphs_of_short_lines_are_rows() {
    assert_eq!(summary(&each(1..=6, "<p><b>Ann #</b><br># High Street, Oslo<br>Tel. 555 010#</p>")).0, 6);
}

#[test]
fn a_rail_of_the_same_cards_is_another_list() {
    let page =
        format!("<section>{}</section><section><h2>You may also like</h2>{}</section>", cards(1..=5), cards(6..=14));
    finds(&page, 5, "Oak tray 1|Maker 1|$1.50|/p/1");
}

#[test]
fn the_parts_of_a_row_are_not_rows() {
    let leg =
        "<div class=leg><span class=from>Oslo #</span><span class=to>Rome #</span><span class=time>0#:15</span></div>";
    assert_eq!(summary(&each(1..=6, &format!("<div class=trip>{leg}{leg}<b>$#99</b></div>"))).0, 6);
    let specs = "<ul><li><b>Weight</b> <span># kg</span></li><li><b>Height</b> <span># cm</span></li><li><b>Width</b> <span># cm</span></li></ul>";
    assert_eq!(summary(&each(1..=6, &format!("<div class=item><h3>Box #</h3>{specs}</div>"))).0, 6);
    let cell = "<div class=td><b>Ann #</b><small>Zone #</small></div>";
    assert_eq!(summary(&each(1..=6, &format!("<div class=row>{cell}{cell}{cell}</div>"))).0, 6);
    let team = "<div class=team><img src='/#.png'><span>Team #</span><b>#</b></div>";
    assert_eq!(summary(&each(1..=6, &format!("<div class=match>{team}{team}</div>"))).0, 6);
}

#[test]
fn replies_are_rows_of_their_thread() {
    let comment = |n: usize, replies: &str| {
        format!(
            "<li class=comment><div class=head><b>ann{n}</b> <time>May {n}</time></div><p>Remark {n}</p><ul>{replies}</ul></li>"
        )
    };
    let thread =
        [comment(1, &(comment(2, &comment(3, "")) + &comment(4, ""))), comment(5, ""), comment(6, &comment(7, ""))]
            .concat();
    let expected: Vec<_> = (1..=7).map(|n| format!("ann{n}|May {n}|Remark {n}")).collect();
    assert_eq!(table(&format!("<ul>{thread}</ul>"))[1..], expected);
}

#[test]
fn an_article_is_not_a_list() {
    let paragraphs = each(1..=12, &format!("<p>{SENTENCE} See <a href='/#'>note #</a>.</p>"));
    finds_no_list(&paragraphs);
    finds_no_list(&each(1..=6, &format!("<h2>Part #</h2><p>{SENTENCE}</p><p>{SENTENCE} #</p><p>{SENTENCE}</p>")));
    finds_no_list(&each(
        1..=6,
        &format!("<section><h2>Part #</h2><p>{SENTENCE}</p><p>{SENTENCE} #</p><p>{SENTENCE}</p></section>"),
    ));
    finds_no_list(&each(1..=12, &format!("<div class=block><p>{SENTENCE} #</p></div>")));
    finds_no_list(&format!("{paragraphs}<ul>{}</ul>", each(1..=5, "<li><b>Point #</b> is worth a thought</li>")));
    let comments = each(1..=15, &format!("<div class=comment><b>ann#</b><time>May #</time><p>{SENTENCE}</p></div>"));
    finds_no_list(&format!("<article>{paragraphs}</article><div id=comments>{comments}</div>"));
    finds_no_list(&format!("<article>{paragraphs}</article><h2>Keep reading</h2>{}", cards(1..=6)));
}

#[test]
fn a_form_is_not_a_list() {
    finds_no_list(&format!(
        "<form>{}</form>",
        each(1..=9, "<div class=field><label>Question #</label><input><small>A hint for #</small></div>")
    ));
    finds_no_list(&format!(
        "<form><table>{}</table></form>",
        each(1..=9, "<tr><td>Question #:</td><td><input></td></tr>")
    ));
}

#[test]
fn a_list_of_tasks_is_not_a_form() {
    finds(
        &format!(
            "<ul>{}</ul>",
            each(1..=6, "<li><input type=checkbox><label>Water plant #</label><button>Delete</button></li>")
        ),
        6,
        "Water plant 1",
    );
}

#[test]
fn plain_lists_count_where_the_page_has_nothing_else() {
    finds(&format!("<ul>{}</ul>", each(1..=5, "<li>Parcel #</li>")), 5, "Parcel 1");
    finds(&format!("<ul>{}</ul>", each(1..=5, "<li><a href='/#'>Parcel #</a></li>")), 5, "Parcel 1|/1");
    finds("<table><thead><tr><th>Name<th>Town</thead><tr><td>Ann<td>Oslo</table>", 1, "Ann|Oslo");
    finds(
        &format!("<div class=menu>{}</div>", each(1..=6, "<div class=dish><b>Soup #</b><span>€#.50</span></div>")),
        6,
        "Soup 1|€1.50",
    );
    finds(&each(1..=8, &format!("<div class=line><b>ann#:</b> {SENTENCE}</div>")), 8, &format!("ann1:|{SENTENCE}"));
}

#[test]
fn questions_that_open_are_a_list_in_any_state() {
    let item = |n: usize| {
        let panel = if n.is_multiple_of(2) {
            format!("<div class=panel><h4>Answer</h4><p>Because {n}</p><ul><li><a href='/{n}'>More</a></li></ul></div>")
        } else {
            String::new()
        };
        format!(
            "<div><h3><button aria-expanded={}><span>Why {n}?</span><small>Topic {n}</small></button></h3>{panel}</div>",
            n.is_multiple_of(2)
        )
    };
    let list = read(&(1..=8).map(item).collect::<String>()).list.unwrap();
    assert_eq!(list.rows.iter().map(|row| row.opener.is_some()).collect::<Vec<_>>(), [true, false].repeat(4));
}

#[test]
fn a_survey_flags_the_furniture() {
    let lists = survey(&Page::from_html(&site(&cards(1..=5)))).lists;
    let verdicts: Vec<_> = lists.iter().map(|list| (list.rows, list.furniture)).collect();
    assert_eq!(verdicts, [(5, false), (10, true), (10, true)]);
    assert_eq!(lists[0].columns, ["title", "maker", "price", "link"]);
}

#[test]
fn a_page_laid_out_as_a_table_keeps_its_menu_out_of_the_list() {
    let (menu, lines) =
        (each(1..=8, "<a href='/m#'>Menu #</a><br>"), each(1..=9, "2024/05/0# <a href='/#'>Notice #</a><br>"));
    finds(&format!("<table><tr><td>{menu}<td>{lines}</table>"), 9, "Notice 1|2024/05/01|/1");
}

#[test]
fn a_lead_story_or_an_opening_post_is_the_first_row() {
    let story = "<article class=teaser><img src='/#.png'><h3><a href='/#'>Story #</a></h3><time>May #</time></article>";
    let lead = each(1..=1, &story.replace("teaser", "hero").replace("h3", "h2"));
    assert_eq!(summary(&format!("<div>{lead}</div><ul>{}</ul>", each(2..=7, &format!("<li>{story}")))).0, 7);
    let post = |text: &str| {
        format!("<div class=post><b class=who>ann#</b><time>May #</time><div class=body>{text}</div></div>")
    };
    let text = format!("<p>{SENTENCE}</p>");
    assert_eq!(summary(&format!("{}<div>{}</div>", post(&text.repeat(9)), each(2..=8, &post(&text)))).0, 8);
}

#[test]
fn entries_that_read_as_sentences_are_rows() {
    assert_eq!(summary(&each(1..=6, &format!("<p><b>Firm #</b><br>{SENTENCE}<br><a href='/#'>Website</a></p>"))).0, 6);
    assert_eq!(
        summary(&format!("<ol>{}</ol>", each(1..=9, &format!("<li>{SENTENCE} <a href='/#.pdf'>Paper #</a>")))).0,
        9
    );
}

#[test]
fn the_description_of_one_thing_is_not_a_list() {
    let properties = format!("<table>{}</table>", each(1..=9, "<tr><th>Measure #<td># cm"));
    finds_no_list(&format!("<button>Add to cart</button>{properties}"));
    finds_no_list(&format!("<h2>Specifications</h2>{properties}"));
    assert_eq!(summary(&properties).0, 9);
    let blurbs = each(
        1..=6,
        "<div class=point><h3>Reason #</h3><p>Keep every tray safe, and find it again in # seconds.</p></div>",
    );
    finds_no_list(&format!("<a href='/join'>Get started</a><div>{blurbs}</div>"));
    assert_eq!(summary(&blurbs).0, 6);
}

/// Groups of two to seven links, each under a title.
fn link_groups(entry: &str) -> String {
    let group = |n: usize| format!("<div class=group><b>Kind {n}</b><ul>{}</ul></div>", each(1..=4 + n % 4, entry));
    (1..=24).map(group).collect()
}

#[test]
fn menus_of_menus_and_unnamed_filters_are_furniture() {
    let filters = link_groups("<li><a href='?f=#'>Brand #</a> <span>(#)</span></li>");
    finds(&format!("<div>{filters}</div>{}", cards(1..=6)), 6, "Oak tray 1|Maker 1|$1.50|/p/1");
    let menus = link_groups("<li><a href='/c/#'>Garden furniture and shelving #</a></li>");
    let page = Page::from_html(&format!("<nav>{menus}</nav><h1>Contact</h1><p>Write to us.</p>"));
    assert!(survey(&page).lists.iter().all(|list| list.furniture));
}

#[test]
fn rows_with_many_links_are_no_menu() {
    let story = |n: usize| {
        let tags = each(1..=3 + n % 4, "<a href='/t/#'>tag#</a> ");
        format!(
            "<li><a href='/s/{n}'>Why the old bridge should be kept, part {n}</a><p>{tags}</p><a href='/u/{n}'>ann</a></li>"
        )
    };
    assert_eq!(summary(&format!("<ol>{}</ol>", (1..=9).map(story).collect::<String>())).0, 9);
}

#[test]
fn the_steps_of_a_long_form_are_not_rows() {
    let step = |fields: &str| {
        format!("<div class=step><h3>About you</h3><p>{fields}</p><small>Nobody else sees it.</small></div>")
    };
    let fields = ["<label>Name <input></label>", "<textarea></textarea>", "<select></select> <i>Pick one</i>"];
    finds_no_list(&format!("<form>{}</form>", fields.repeat(2).into_iter().map(step).collect::<String>()));
}

#[test]
fn an_article_in_stretches_is_not_a_list() {
    let text = format!("<p>{SENTENCE} {SENTENCE}</p>").repeat(3);
    finds_no_list(&each(1..=6, &format!("<figure class=wide><img src='/#.png'><span>Photo #</span></figure>{text}")));
    finds_no_list(&each(1..=6, &format!("<div class=chunk><div class=body>{text}</div><span>Part #</span></div>")));
}

#[test]
fn teasers_beside_a_declared_article_are_furniture() {
    let teaser = "<div class=next><a href='/#'>What the council said about bridge #</a><p>A report from meeting #, with all the votes</p><i>May #</i></div>";
    let body = format!("<div>{}</div><div>{}</div>", format!("<p>{SENTENCE}</p>").repeat(9), each(1..=12, teaser));
    expect_rows(&[(&body, 12), (&format!("<meta property='article:published_time' content='2024-05-01'>{body}"), 0)]);
}

#[test]
fn a_pager_that_passes_for_a_line_of_cards_does_not_join_them() {
    let card = "<span class=card><a href='/#'><img src='/#.png'></a><a href='/#'>Lamp #</a> <b>$#.00</b> <i>Brass #</i></span>";
    let lines: String = (0..5).map(|line| format!("<div>{}</div>", each(4 * line + 1..=4 * line + 4, card))).collect();
    let toolbar = "<div><span class=card><a href='/all'><img src='/all.png'></a><a href='/all'>See all</a></span> Sorted <b>by name</b> <i>rising</i></div>";
    assert!(summary(&format!("<section>{toolbar}{lines}</section>")).0 >= 20);
}

#[test]
fn jobs_are_not_groups_of_their_bullets() {
    let job = |n: usize| {
        format!(
            "<h3><a href='/j/{n}'>Joiner {n}</a></h3><ul>{}</ul>",
            each(n..=n + 2 + n % 3, &format!("<li>Skill # of {n}</li>"))
        )
    };
    assert_eq!(summary(&(1..=10).map(job).collect::<String>()).0, 10);
}

#[test]
fn cards_with_swatches_are_no_menu() {
    let card = |n: usize| {
        let swatches = each(0..=1 + n % 5, "<a href='/c/#'><img src='/c#.png'></a>");
        format!(
            "<div class=card><a href='/{n}'><img src='/{n}.png'></a><h3><a href='/{n}'>Linen shirt {n}</a></h3><a href='/m'>Acme</a><span>${n}</span><p>{swatches}</p></div>"
        )
    };
    assert_eq!(summary(&(1..=12).map(card).collect::<String>()).0, 12);
}

#[test]
fn long_reviews_are_no_article() {
    let review = format!(
        "<li class=review><p>{SENTENCE} {SENTENCE}</p><p>{SENTENCE} #. {SENTENCE}</p><b>Reader #</b><time>May #</time></li>"
    );
    assert_eq!(summary(&format!("<ul>{}</ul>", each(1..=8, &review))).0, 8);
}
