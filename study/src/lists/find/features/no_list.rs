//! The features of the candidate "no list": what kind of page this is, whatever lists it holds.

use super::{Context, address, article, ramp};
use crate::Node;
use crate::dom::facts::{Facts, is_heading};
use crate::dom::zones;
use crate::lists::controls::addresses;
use crate::model::Features;
use crate::model::Leaning::{Against, Either, For};
use crate::text::notices::says_ended;
use crate::text::words::{Vocabulary, plain};

static LIST_WORDS: Vocabulary = Vocabulary::new(
    "search|results|category|categories|collection|collections|tag|tags|archive|archives|catalog|catalogue|forum|forums|\
     topic|topics|thread|threads|viewtopic|showthread|questions|jobs|q|query|keyword|keywords",
);
static SINGLE_NAMES: Vocabulary = Vocabulary::new("single|singular|postid|detail|pdp");

/// What the page tells search engines and other sites that it is.
#[derive(Default)]
pub struct Declared {
    pub is_published: bool,
    is_article: bool,
    /// Some systems call every page an article, but only a post a story.
    is_story: bool,
    pub is_product: bool,
    is_list: bool,
    is_discussion: bool,
    has_next: bool,
    is_named_single: bool,
    is_named_list: bool,
}

impl Declared {
    pub fn note(&mut self, node: Node) {
        match node.tag() {
            "meta" => match (node.attribute("property"), node.attribute("content")) {
                (Some("article:published_time"), _) => self.is_published = true,
                (Some("og:type"), Some("article")) => self.is_article = true,
                (Some("og:type"), Some("product" | "og:product" | "product.item")) => self.is_product = true,
                _ => self.is_published |= node.attribute("itemprop") == Some("datePublished") && node.depth() <= 2,
            },
            "link" => self.has_next |= node.attribute("rel") == Some("next"),
            "body" => {
                self.is_named_single |= SINGLE_NAMES.names(node);
                self.is_named_list |= LIST_WORDS.names(node);
            }
            "script" => node.children().filter_map(Node::content).for_each(|json| self.note_types(json)),
            _ => {}
        }
    }

    /// A type that comes many times is that of a list's rows.
    fn note_types(&mut self, json: &str) {
        let types = || json.split("\"@type\"").skip(1).filter_map(|rest| rest.split('"').nth(1));
        let count = |wanted: &[&str]| types().filter(|name| wanted.contains(name)).count();
        self.is_article |= count(&["Article"]) == 1;
        self.is_story |= count(&["NewsArticle", "BlogPosting", "TechArticle", "Recipe"]) == 1;
        self.is_product |= count(&["Product", "ProductGroup", "JobPosting", "Service"]) == 1;
        self.is_list |= count(&["ItemList", "CollectionPage", "SearchResultsPage", "OfferCatalog"]) > 0;
        self.is_discussion |= count(&["DiscussionForumPosting", "QAPage"]) > 0;
    }
}

pub fn features(facts: &Facts, context: &Context) -> Features {
    let (mut features, declared) = (Features::default(), &context.declared);
    // Its weight is the score that a list must pass, so it is held back less than the others.
    features.add("the bar for a list", Either, 10.0f32);
    features.add("the page has an article", For, article::size(context.article));
    let is_in_article = |title: &Node| title.ancestors().any(|outer| outer.tag() == "article");
    features.add("the page's title is an article's", For, context.titles.iter().any(is_in_article));
    features.add("the page has little content", Either, ramp(context.content as f32, 1000.0, 200.0));
    features.add("the page has many things to buy", Against, ramp(context.offers.purchases.len() as f32, 3.0, 8.0));
    features.add("the page says when it was published", For, declared.is_published);
    features.add("the page calls itself an article", For, declared.is_article);
    features.add("the page calls itself one story", For, declared.is_story);
    features.add("the page calls itself one product", For, declared.is_product);
    features.add("the page calls itself a list", Against, declared.is_list);
    features.add("the page calls itself a discussion", Against, declared.is_discussion);
    features.add("the page has a next page", Against, declared.has_next);
    features.add("the page is styled as one thing", For, declared.is_named_single);
    features.add("the page is styled as a list", Against, declared.is_named_list && !declared.is_named_single);

    features.add("the page says that it has no rows", For, says_none(facts));

    let url = &facts.page.top_frame().url;
    let path = url.splitn(4, '/').nth(3).unwrap_or_default();
    let is_of_list = |part: &str| LIST_WORDS.has(&plain(part.split('.').next().unwrap_or_default()));
    let is_paged = addresses::page_in(url).or(addresses::offset_in(url)).is_some();
    let is_listing = is_paged || path.split(['/', '?', '&', '=']).any(is_of_list);
    features.add("the address is that of a list", Against, is_listing);
    features.add("the address spells out a title", For, ramp(address::words_in_name(url) as f32, 2.0, 6.0));
    features
}

/// A heading such as "No results", where the rows would be.
fn says_none(facts: &Facts) -> bool {
    // Further on, headings are the titles of rows.
    const MOST_HEADINGS: usize = 60;
    let is_brief = |node: &Node| is_heading(*node) && node.is_visible() && (1..40).contains(&facts.mass(*node).text);
    let says = |node: Node| says_ended(&plain(&node.text())) && zones::landmark_around(node).is_none();
    facts.page.elements().filter(is_brief).take(MOST_HEADINGS).any(says)
}

#[cfg(test)]
mod tests {
    use crate::Page;
    use crate::dom::facts::Facts;
    use crate::lists::find::Ranking;

    fn value(name: &str, html: &str) -> f32 {
        let page = Page::from_html(html);
        Ranking::of(&Facts::of(&page), page.root()).no_list.value(name)
    }

    #[test]
    fn one_product_is_the_subject_and_many_are_rows() {
        let products = |count| format!("<script>[{}]</script>", vec![r#"{"@type": "Product"}"#; count].join(","));
        assert_eq!([1, 5].map(|count| value("the page calls itself one product", &products(count))), [1.0, 0.0]);
    }

    #[test]
    fn any_page_may_be_called_an_article() {
        let called =
            |kind| value("the page calls itself one story", &format!(r#"<script>{{"@type": "{kind}"}}</script>"#));
        assert_eq!(["NewsArticle", "Article"].map(called), [1.0, 0.0]);
    }

    #[test]
    fn a_shop_has_more_buttons_than_one_product() {
        let buttons = |count| value("the page has many things to buy", &"<button>Add to cart</button>".repeat(count));
        assert_eq!([2, 9].map(buttons), [0.0, 1.0]);
    }

    #[test]
    fn a_post_in_a_category_is_one_thing() {
        let styled = |class: &str| value("the page is styled as a list", &format!("<body class='{class}'>"));
        assert_eq!([styled("archive category"), styled("single category-news")], [1.0, 0.0]);
    }
}
