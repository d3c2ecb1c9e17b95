//! What site memory keeps of a control, and how it finds the control again once its label has changed.

use listwright_protocol::look::Likeness;

use super::roles::input_type;
use super::scene::{Control, Scene};
use super::wording::fold;
use crate::dom::sketch::hash;
use crate::sorting::Sorting;

impl<'p> Scene<'p> {
    /// Absent for a control that has nothing but its wording to be known by.
    pub fn likeness(&self, control: &Control<'p>) -> Option<Likeness> {
        let key = self.key(control)?;
        let path = control.node.frame().url.split(['?', '#']).next().unwrap_or_default();
        let name = hash(&fold(&control.name()));
        Some(Likeness { role: control.role.word().to_owned(), page: hash(path), name, key: hash(&key) })
    }

    /// A field is known by the name under which it is sent, and a form's only button by that form's fields.
    fn key(&self, control: &Control<'p>) -> Option<String> {
        let node = control.node;
        if control.role.is_field() {
            let name = node.attribute("name").or(node.attribute("data-testid"))?;
            let value = node.attribute("value").filter(|_| control.role.is_toggle());
            return Some(format!("{name} {} {}", input_type(node), value.unwrap_or_default()));
        }
        let members = self.within(control.form().filter(|_| control.submits())?);
        let mut fields: Vec<_> = members
            .iter()
            .filter(|member| member.role.is_field())
            .filter_map(|field| field.node.attribute("name"))
            .collect();
        fields.order_by(Ord::cmp);
        let is_alone = members.iter().filter(|member| member.submits()).count() == 1;
        let sent = [node.attribute("name"), control.form()?.attribute("action")].map(Option::unwrap_or_default);
        (is_alone && !fields.is_empty()).then(|| format!("{} {}", fields.join(" "), sent.join(" ")))
    }

    /// The one control that is like the one that `label`, which is folded, meant before.
    pub fn remembered(&self, label: &str, memory: &Likeness) -> Option<&Control<'p>> {
        let is_like = |control: &&Control<'p>| {
            control.role.word() == memory.role
                && self.likeness(control).is_some_and(|now| (now.page, now.key) == (memory.page, memory.key))
        };
        let alike: Vec<_> = self.controls.iter().filter(is_like).take(2).collect();
        let [control] = alike[..] else { return None };
        let name = fold(&control.name());
        (hash(&name) == memory.name || !is_reversal(label, &name)).then_some(control)
    }
}

/// Whether the new wording may mean the opposite of the old, or something graver.
fn is_reversal(old: &str, new: &str) -> bool {
    const GRAVE: &str = "not|no|dont|never|cancel|delete|remove|stop|disable|leave|pay|buy|order|out|off";
    let negates =
        |long: &str, short: &str| ["un", "de", "dis"].iter().any(|prefix| long.strip_prefix(prefix) == Some(short));
    super::wording::mentions(old, GRAVE) != super::wording::mentions(new, GRAVE)
        || old.split(' ').any(|old| new.split(' ').any(|new| negates(old, new) || negates(new, old)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Page;

    fn found(label: &str, index: usize, after: &str) -> Option<String> {
        let before = Page::from_html(
            "<form><label>Email <input id=a class=x name=mail></label><button>Subscribe</button></form>",
        );
        let scene = Scene::new(&before);
        let memory = scene.likeness(&scene.controls[index]).unwrap();
        Scene::new(&Page::from_html(after)).remembered(label, &memory).map(Control::name)
    }

    #[test]
    fn a_control_is_found_after_its_ids_classes_and_wording_change() {
        let after =
            "<form><div><input id=b class=y name=mail placeholder=Contact></div><p><button>Join</button></form>";
        assert_eq!(found("email", 0, after).as_deref(), Some("Contact"));
        assert_eq!(found("subscribe", 1, after).as_deref(), Some("Join"));
    }

    #[test]
    fn a_control_that_means_something_else_is_not_trusted() {
        assert_eq!(found("email", 0, "<form><input name=phone></form>"), None);
        assert_eq!(found("subscribe", 1, "<form><input name=mail><button>Unsubscribe</button></form>"), None);
    }
}
