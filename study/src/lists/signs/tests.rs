use listwright_protocol::lists::Wall;

use crate::lists::testing::{cards, each, read};

fn stated(line: &str) -> Option<u64> {
    read(&format!("<p>{line}</p>{}", cards(1..=10))).stated
}

#[test]
fn a_total_is_read_in_many_forms() {
    for line in [
        "Showing 1–10 of 1,250 results",
        "Showing <b>1</b> to <b>10</b> of <b>1250</b> entries (filtered from 9,000 total entries)",
        "Ergebnisse 1 bis 10 von 1.250",
        "1 250 résultats",
        "Showing 10 of 1250",
        "Total: 1250",
        "We found 1,250 matching products",
        "共1250条",
        "1,250件中 1～10件を表示",
        "Page 1 of 125 (1,250 items)",
        "1,250 jobs found",
        "1,250 boats match your search",
        "Znaleźliśmy 1250 łodzi",
    ] {
        assert_eq!(stated(line), Some(1250), "{line}");
    }
}

#[test]
fn a_range_is_known_by_its_shape_in_any_language() {
    for line in ["11–20 kati ya 1250", "1.250 kayıttan 11 - 20 arası", "1250 में से 11–20", "Rhesi 11-20 o blith 1,250"]
    {
        let reading = read(&format!("<p>{line}</p>{}", cards(1..=10)));
        assert_eq!((reading.stated, reading.first_row), (Some(1250), Some(11)), "{line}");
    }
}

#[test]
fn a_lower_bound_is_no_exact_total() {
    for line in ["1,000+ results", "1-10 of over 1,000 results"] {
        let reading = read(&format!("<p>{line}</p>{}", cards(1..=10)));
        assert_eq!((reading.stated, reading.more_than), (None, Some(1000)), "{line}");
    }
}

#[test]
fn other_numbers_are_not_a_total() {
    for line in [
        "Results 2015",
        "Page 1 of 125",
        "1 / 125",
        "Show 50 results per page",
        "About 1,250 results",
        "Over 500 products in our shops",
        "Free delivery on 20 items or more",
        "<a href='/red'>Red (40 items)</a>",
        "Rated 10 out of 12 by 300 readers",
        "Total: $1250",
        "12 items in your basket",
        "每页40条",
        "Best of 2024 results",
        "1–10 March 2024",
        "Ages 3–12 from €25",
        "Delivery in 1–3 days, returns within 30",
        "1–10 Page 12",
    ] {
        assert_eq!(stated(line), None, "{line}");
    }
}

#[test]
fn a_wall_stands_in_the_place_of_the_list() {
    let login = "<form><label>Email <input></label><label>Password <input type=password></label><button>Sign in</button></form>";
    assert_eq!(read(login).wall, Some(Wall::Login));
    assert_eq!(read("<h2>Verify you are human</h2><input type=checkbox>").wall, Some(Wall::Challenge));
    assert_eq!(read(&format!("{}<p>Sign in to see more results</p>", cards(1..=5))).wall, Some(Wall::Login));
    assert_eq!(read(&format!("{login}{}", cards(1..=5))).wall, None);
    assert_eq!(read(&format!("{}<p>Protected by a CAPTCHA service</p>", cards(1..=5))).wall, None);
}

#[test]
fn the_page_tells_whether_more_is_coming() {
    let signs = |after: &str| {
        let reading = read(&(cards(1..=5) + after));
        (reading.busy, reading.ended)
    };
    assert_eq!(signs("<p>Loading more…</p>"), (true, false));
    assert_eq!(signs("<div role=progressbar></div>"), (true, false));
    assert_eq!(signs("<p>You have reached the end</p>"), (false, true));
    assert_eq!(signs("<p hidden>Loading…</p><p>Loading docks for hire</p>"), (false, false));
}

#[test]
fn an_error_is_not_the_end() {
    assert!(read("<h2>Something went wrong</h2>").trouble);
    assert!(read(&(cards(1..=5) + "<p>Couldn't load more</p><button>Retry</button>")).trouble);
    assert!(!read("<p>No results, please try again with other words</p>").trouble);
    assert!(!read(&each(1..=5, "<div class=log><time>0#:00</time><p>Network error #</p></div>")).trouble);
}

#[test]
fn only_a_harmless_control_opens_a_row() {
    let openers = |control: &str| {
        let rows = read(&each(1..=5, &format!("<div class=row><h3>Order #</h3><p>Ann #</p>{control}</div>")))
            .list
            .unwrap()
            .rows;
        rows.iter().filter(|row| row.opener.is_some()).count()
    };
    assert_eq!(openers("<button aria-expanded=false>Details</button>"), 5);
    assert_eq!(openers("<details><summary>Notes</summary>Note #</details>"), 5);
    assert_eq!(openers("<button aria-expanded=true>Details</button>"), 0);
    assert_eq!(openers("<button aria-expanded=false aria-haspopup=menu>…</button>"), 0);
    assert_eq!(openers("<button aria-expanded=false>Delete</button>"), 0);
    assert_eq!(openers("<button aria-expanded=false>Mark as paid</button>"), 0);
}

#[test]
fn closed_groups_are_named() {
    let html = format!(
        "<details open><summary>A</summary>{}</details><details><summary>B</summary>{}</details>",
        cards(1..=5),
        cards(6..=9)
    );
    assert_eq!(read(&html).pager.folded.len(), 1);
}

#[test]
fn a_page_size_is_not_a_total() {
    for line in [
        "20 Artikel je Seite",
        "20 resultados por página",
        "Показывать по 20 товаров",
        "表示件数：20件",
        "每页显示20条",
        "20개씩 보기",
        "Mostrar 20 registros",
        "20 items/page",
        "<span role=combobox>20 items</span>",
        "Warenkorb: 12 Artikel",
        "Total pages: 12",
    ] {
        assert_eq!(stated(line), None, "{line}");
    }
    for line in ["每页10条,共233条", "233 results, 10 per page", "Results 1-10 of 233 Page: 1"] {
        assert_eq!(stated(line), Some(233), "{line}");
    }
    let counted = |pager: &str| read(&format!("<p>10 results</p>{}{pager}", cards(1..=10))).stated;
    assert_eq!(["", "<a href='?page=2'>Next</a>"].map(counted), [Some(10), None]);
}

#[test]
fn an_idle_loader_is_not_busy() {
    let boxed = |html: &str| html.replace('@', "data-box='0 0 30 30'");
    let after = |html: &str| read(&(cards(1..=5) + &boxed(html))).busy;
    assert!(after("<div class=spinner @></div>"));
    assert!(after("<div class=spinner @><span data-box='0 0 1 1'>Loading…</span></div>"));
    for idle in [
        "<div class=spinner data-box='-9999 0 30 30'></div>",
        "<div data-box='0 0 1 1'><span @>Loading…</span></div>",
        "<div class=loader @><div class=spinner hidden></div></div>",
        "<div class='loader is-done' @></div>",
        "<div class=ad-slot @><div class=loader @></div></div>",
        "<button @>Subscribe <span class=loader @></span></button>",
    ] {
        assert!(!after(idle), "{idle}");
    }
    let within = |html: &str| {
        read(&each(1..=5, &boxed(&format!("<div class=row @><h3>Van #</h3><p>Ann #</p>{html}</div>")))).busy
    };
    assert!(within("<div class=skeleton @></div>") && within("<p @>Loading…</p>"));
    for idle in [
        "<p @>Loading</p>",
        "<div @><img src='/#.png'><div class=loader @></div></div>",
        "<div role=progressbar data-box='0 0 90 8'></div>",
    ] {
        assert!(!within(idle), "{idle}");
    }
}

#[test]
fn only_a_word_about_the_list_says_that_it_is_empty() {
    let long = "There is nothing more pleasant than a walk. ";
    assert!(read("<p>No results for “laundry basket”.</p>").ended);
    assert!(!read("<p>You have no items in your cart.</p><p>Use no more than ten letters.</p>").ended);
    assert!(!read(&format!("<p>{long}<b>So</b> {}</p>", "We walked on and on. ".repeat(20))).ended);
}

#[test]
fn a_count_above_a_list_that_goes_on_is_its_total_in_any_words() {
    let above = |line: &str, rows: &str| read(&format!("{line}{rows}<a rel=next href='?page=2'>Next</a>")).stated;
    let rows = cards(1..=10);
    for line in ["<p>310 ilmoitusta</p>", "<div>Yhteensä <b>310</b> venettä myynnissä</div>", "<p>Viestejä: 310</p>"]
    {
        assert_eq!(above(line, &rows), Some(310), "{line}");
    }
    for line in
        ["30 päivän palautus", "500 g", "310 käyttäjää online", "Vuodesta 1998 alkaen", "99 € toimitus", "Malli 310"]
    {
        assert_eq!(above(&format!("<p>{line}</p>"), &rows), None, "{line}");
    }
    assert_eq!(above("<p>Vene 310 käytettynä</p>", &rows.replace("Oak tray", "Vene 310, nro")), None);
    assert_eq!([stated("310 ilmoitusta"), stated("310 barche trovate")], [None, Some(310)]);
}

#[test]
fn a_search_may_find_nothing_in_words_of_its_own() {
    let has_ended = |line: &str| read(&format!("<p>{line}</p>")).ended;
    for line in
        ["Wir haben keine passenden Boote gefunden.", "Nessuna barca corrisponde ai filtri", "No boats were found"]
    {
        assert!(has_ended(line), "{line}");
    }
    for line in
        ["Página no encontrada", "No se ha encontrado la página", "Keine Sitzung gefunden", "Barcos encontrados no mar"]
    {
        assert!(!has_ended(line), "{line}");
    }
    assert!(!read(&format!("{}<p>No picture was found</p>", cards(1..=5))).ended);
}

#[test]
fn a_sign_in_below_the_rows_is_a_wall_if_it_speaks_of_the_list() {
    let wall = |line: &str| read(&format!("{}<div>{line} <a href='/me'>Nu inloggen</a></div>", cards(1..=5))).wall;
    assert_eq!([wall("Alleen leden zien de hele lijst."), wall("Praat mee!")], [Some(Wall::Login), None]);
}

#[test]
fn a_brief_page_that_asks_only_for_an_address_offers_a_sign_in() {
    let offers =
        |fields: &str| read(&format!("<p>Vain jäsenille</p><form>{fields}<button>Jatka</button></form>")).offers_login;
    assert_eq!([offers("<input type=email>"), offers("<input type=email><textarea></textarea>")], [true, false]);
}

#[test]
fn the_sums_of_a_table_s_columns_do_not_count_its_rows() {
    let rows = each(1..=8, "<tr><td>Berth #<td>#40<td>#15");
    let under = |foot: &str| read(&format!("<table><tr><th>Berth<th>In<th>Out{rows}<tfoot><tr>{foot}</table>")).stated;
    assert_eq!([under("<th>Total<td>3920<td>3720"), under("<td colspan=3>Total: 57")], [None, Some(57)]);
}
