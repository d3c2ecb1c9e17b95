//! The fields and the button of a sign-in form, or of one step of it.

use listwright_protocol::look::{FindLogin, LoginForm};

use super::items::{Part, groups_around};
use super::names::code_names;
use super::roles::{Role, input_type};
use super::scene::{Control, Scene, is_faint};
use super::wording::{clip, fold, is_one_of, mentions};
use crate::page::{Flags, Node, Page};

const SIGN_IN: &str = "sign in|log in|login|signin|log on|sign on|anmelden|einloggen|connexion|se connecter|iniciar sesion|entrar|\
    accedi|inloggen|войти|ログイン|登录";
const SIGN_UP: &str =
    "sign up|register|create|join|registrieren|registrarse|registrati|cadastrar|registreren|зарегистрироваться|注册";
const ONWARD: &str = "next|continue|submit|enter|go|weiter|suivant|continuer|siguiente|continuar|avanti|次へ|下一步";
const OTHER_BUSINESS: &str =
    "sign up|register|create|subscribe|newsletter|join|search|forgot|reset|show|hide|cancel|back";
const USER: &str =
    "user|username|userid|email|e mail|mail|login|account|identifier|phone|mobile|benutzername|utilisateur|usuario";
const CODE: &str = "one time code|otp|totp|verification code|security code|authentication code|2fa|digit code";
const TROUBLE: &str = "incorrect|invalid|wrong|failed|correct|not match|didnt match|not recognized|not recognised|not found|\
    couldnt find|unknown|locked|try again|denied|too many";

pub fn login_form(page: &Page, query: &FindLogin) -> LoginForm {
    let scene = Scene::new(page);
    let near = query
        .near
        .and_then(|handle| page.find(handle))
        .map(|node| if node.tag() == "form" { node } else { scene.form_of(&scene.as_control(node)) });
    // Against autofill, some forms stay read-only until a field has focus.
    let is_locked = scene.fields().any(|field| field.role == Role::Password && field.is_read_only());
    let is_open = |field: &&Control| {
        (field.takes_typing() || (is_locked && field.is_read_only()))
            && !field.is_disabled()
            && !is_decoy(field.node)
            && near.is_none_or(|form| form.contains(field.node))
    };
    let fields: Vec<_> = scene.fields().filter(is_open).collect();

    let passwords = fields.iter().copied().filter(|field| is_password(field) && !says(field, CODE));
    let scored = passwords.map(|field| (signs_in(&scene, field), field)).filter(|(score, _)| *score > -2);
    let password = scored.rev().max_by_key(|(score, _)| *score).map(|(_, field)| field);
    let names = fields.iter().copied().filter(|field| !is_password(field) && field.role != Role::Searchbox);
    let username = match password {
        Some(password) => {
            let before: Vec<_> = names
                .filter(|field| field.node < password.node && scope(&scene, password).contains(field.node))
                .collect();
            before
                .iter()
                .rfind(|field| says(field, USER))
                .or(before.last().filter(|field| !says(field, "search")))
                .copied()
        }
        None => names.filter(|field| says(field, USER)).find(|field| is_first_step(&scene, field)),
    };
    let last = password.or(username);
    let opens = |control: &&Control| !control.role.is_field() && is_one_of(&fold(&control.name()), SIGN_IN);
    LoginForm {
        username: username.map(|field| scene.spot(field.node)),
        password: password.map(|field| scene.spot(field.node)),
        submit: last.and_then(|field| button(&scene, field)).map(|button| scene.spot(button.node)),
        opener: scene.controls.iter().find(opens).filter(|_| last.is_none()).map(|control| scene.spot(control.node)),
        code: fields.iter().any(|field| says(field, CODE)),
        complaint: complaint(&scene),
    }
}

/// A field kept out of sight for password managers, or as a trap for robots.
fn is_decoy(field: Node) -> bool {
    let rect = field.rect();
    field.has(Flags::TRANSPARENT)
        || (field.frame().rendered && (rect.right() <= 0 || rect.bottom() <= 0 || rect.width < 4 || rect.height < 4))
}

fn is_password(field: &Control) -> bool {
    field.role == Role::Password || field.node.attribute("autocomplete") == Some("current-password")
}

fn says(field: &Control, phrases: &str) -> bool {
    let mut words = [field.names.clone(), code_names(field.node), vec![input_type(field.node)]].concat();
    words.extend(
        field.nearby.first().cloned().into_iter().chain(field.node.attribute("autocomplete").map(str::to_owned)),
    );
    words.iter().any(|words| mentions(&fold(words), phrases))
}

/// The form, else the least that holds the field, a field before it and a button after it.
fn scope<'p>(scene: &Scene<'p>, field: &Control<'p>) -> Node<'p> {
    let has_button = |outer: &Node<'p>| {
        scene.within(*outer).iter().any(|other| other.node > field.node && !other.role.is_field() && rank(other) > 0)
    };
    let has_both = |outer: &Node<'p>| {
        has_button(outer) && scene.within(*outer).iter().any(|other| other.node < field.node && other.takes_typing())
    };
    let around = || field.node.ancestors().take(10);
    field
        .form()
        .or_else(|| around().find(has_both))
        .or_else(|| around().find(has_button))
        .unwrap_or_else(|| scene.form_of(field))
}

/// How surely a password field signs in, and does not set a new password.
fn signs_in<'p>(scene: &Scene<'p>, password: &Control<'p>) -> i32 {
    let passwords = scene
        .within(scope(scene, password))
        .iter()
        .filter(|other| other.role == Role::Password && !is_decoy(other.node))
        .count();
    let button = button(scene, password).map(|button| fold(&button.name())).unwrap_or_default();
    let signs = [
        (3, mentions(&button, SIGN_IN)),
        (1, says(password, "current password")),
        (-1, says(password, "new password|confirm|repeat")),
        (-2, passwords > 1),
        (-2, mentions(&button, SIGN_UP) || mentions(&button, "change|update")),
        (-1, is_faint(password.node)),
    ];
    signs.iter().filter(|(_, holds)| *holds).map(|(points, _)| points).sum()
}

/// A lone name field signs in if its page says so, and its button is not about something else.
fn is_first_step<'p>(scene: &Scene<'p>, field: &Control<'p>) -> bool {
    let scope = scope(scene, field);
    let frame = field.node.frame();
    let headings = scene.page.elements().filter(|element| matches!(element.tag(), "h1" | "h2")).take(4).map(Node::text);
    let said = fold(
        &[frame.title.clone(), frame.url.clone(), clip(&scope.text(), 300)]
            .into_iter()
            .chain(headings)
            .collect::<Vec<_>>()
            .join(" "),
    );
    let button = button(scene, field);
    scene.within(scope).iter().filter(|other| other.takes_typing() && !is_decoy(other.node)).count() <= 2
        && button.is_none_or(|button| !mentions(&fold(&button.name()), OTHER_BUSINESS))
        && (says(field, "username") || mentions(&said, SIGN_IN) || button.is_some_and(|button| rank(button) > 1))
}

fn button<'s, 'p>(scene: &'s Scene<'p>, field: &Control<'p>) -> Option<&'s Control<'p>> {
    let after = scene
        .within(scope(scene, field))
        .iter()
        .filter(|control| !control.role.is_field() && control.node > field.node);
    after
        .rev()
        .max_by_key(|control| rank(control))
        .filter(|control| rank(control) > 0 || (rank(control) == 0 && control.submits()))
}

/// How surely a control sends the form. "Sign in with …" hands over to another site.
fn rank(control: &Control) -> i32 {
    let name = fold(&control.name());
    let elsewhere = mentions(&name, "with|using|sso|mit|avec") && !mentions(&name, "password|email");
    let leaves = control.node.attribute("href").is_some_and(|href| href.starts_with("http"));
    if elsewhere || leaves || (mentions(&name, OTHER_BUSINESS) && !mentions(&name, SIGN_IN)) {
        return -i32::from(!mentions(&name, SIGN_UP) && !mentions(&name, "subscribe"));
    }
    2 * i32::from(mentions(&name, SIGN_IN) || mentions(&name, ONWARD)) + i32::from(control.submits())
}

fn complaint(scene: &Scene) -> Option<String> {
    let items = scene.items();
    let complains = |index: &usize| match &items[*index].part {
        Part::Text(words) => {
            groups_around(&items, *index).any(|group| items[group].kind() == Some("alert"))
                || (words.len() < 250 && mentions(&fold(words), TROUBLE))
        }
        _ => false,
    };
    (0..items.len()).find(complains).map(|index| clip(&items[index].words(), 200))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ids of the username, password, submit and opener.
    fn parts(html: &str) -> String {
        let page = Page::from_html(html);
        let form = login_form(&page, &FindLogin { tab_id: 1, near: None });
        let spots = [form.username, form.password, form.submit, form.opener];
        spots.map(|spot| spot.map_or("-", |spot| page.find(spot.handle).unwrap().attribute("id").unwrap())).join(" ")
    }

    #[test]
    fn the_sign_in_form_is_told_from_its_neighbours() {
        let sign_up = "<form><input type=email><input type=password><button>Create account</button></form>";
        let sign_in = "<form><input id=u><input id=p type=password><button type=button>Show</button>
            <button>Sign in with Acme</button><button id=s>Sign in</button></form>";
        assert_eq!(parts(&format!("<input type=search>{sign_up}{sign_in}")), "u p s -");
        assert_eq!(parts(sign_up), "- - - -");
        assert_eq!(parts(&sign_up.replace("Create account", "Registrieren")), "- - - -");
    }

    #[test]
    fn a_form_needs_no_form_element_and_may_come_in_steps() {
        assert_eq!(
            parts(
                "<div><p><input id=u placeholder=Email><p><input id=p type=password><p id=s role=button>Log in</div>"
            ),
            "u p s -"
        );
        assert_eq!(parts("<h1>Sign in</h1><form><input id=u type=email><button id=s>Next</button></form>"), "u - s -");
        assert_eq!(
            parts("<a id=o href=/in>Log in</a><form><input type=email><button>Subscribe</button></form>"),
            "- - - o"
        );
    }
}
