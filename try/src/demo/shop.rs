//! A made-up shop with what makes real ones awkward: a menu, filters, a pager, and cards that lack a field.

const WOODS: [&str; 10] = ["Ash", "Beech", "Birch", "Cedar", "Cherry", "Elm", "Larch", "Maple", "Oak", "Walnut"];
const WARES: [&str; 12] =
    ["bench", "bowl", "coat rack", "crate", "desk", "easel", "ladder", "lamp", "shelf", "spoon", "stool", "tray"];
const PRODUCTS: usize = WOODS.len() * WARES.len();
const PER_PAGE: usize = 20;
const PAGES: usize = PRODUCTS / PER_PAGE;

pub fn page(path: &str) -> Option<String> {
    let main = match path.strip_prefix("/product/") {
        Some(number) => card(number.parse().ok().filter(|number| (1..=PRODUCTS).contains(number))?),
        None if path == "/" => listing(1),
        None => listing(path.strip_prefix("/?page=")?.parse().ok().filter(|page| (1..=PAGES).contains(page))?),
    };
    let filters: String =
        WOODS.iter().map(|wood| format!("<li><label><input type=checkbox> {wood}</label></li>")).collect();
    Some(include_str!("shop.html").replace("{filters}", &filters).replace("{main}", &main))
}

fn listing(page: usize) -> String {
    let (first, last) = ((page - 1) * PER_PAGE + 1, page * PER_PAGE);
    let cards: String = (first..=last).map(card).collect();
    let link = |number| match number == page {
        true => format!("<span aria-current=page>{number}</span>"),
        false => format!("<a href='/?page={number}'>{number}</a>"),
    };
    let numbers: String = (1..=PAGES).map(link).collect();
    let next = if page < PAGES { format!("<a href='/?page={}'>Next</a>", page + 1) } else { String::new() };
    format!(
        "<h1>All products</h1><p>Showing {first}–{last} of {PRODUCTS} products</p>\
         <div class=products>{cards}</div><nav aria-label=Pages>{numbers}{next}</nav>"
    )
}

fn card(number: usize) -> String {
    let index = number * 37 % PRODUCTS;
    let name = format!("{} {}", WOODS[index % WOODS.len()], WARES[index / WOODS.len()]);
    let price = format!("${}.{}", 12 + number * 53 % 240, ["00", "50", "95"][number % 3]);
    let rating = match number % 4 {
        0 => String::new(),
        _ => format!("<p class=rating>{}.{} out of 5</p>", 3 + number % 2, number * 7 % 10),
    };
    let stock = if number.is_multiple_of(7) { "Sold out" } else { "In stock" };
    format!(
        "<article><h2><a href='/product/{number}'>{name}</a></h2><p class=price>{price}</p>{rating}\
         <p class=stock>{stock}</p><button>Add to cart</button></article>"
    )
}
