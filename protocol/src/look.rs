//! Looking at pages. Most calls are a snapshot and the judgment of the same name.

use crate::{Code, Handle};

/// In a [`Passage`], stands before the index of a target.
pub const TARGET_SIGN: char = '\u{e000}';

messages! {
    file "look";
    calls {
        "look.view": LookAt => Sight,
        "look.find": FindControl => Finding,
        "look.option": FindOption => Offer,
        "look.login": FindLogin => LoginForm,
        "look.dismissal": FindDismissal => Dismissal,
        "look.screenshot": TakeScreenshot => Screenshot,
    }
    judgments {
        "look.view": LookAt => Sight,
        "look.find": FindControl => Finding,
        "look.option": FindOption => Offer,
        "look.login": FindLogin => LoginForm,
        "look.dismissal": FindDismissal => Dismissal,
        "look.digest": () => Digest,
        "look.changes": Digest => Passage,
        "look.layout": TakeScreenshot => ShotLayout,
    }

    /// Text that points at elements. The server turns each sign and index into a ref.
    #[derive(Default)]
    pub struct Passage {
        pub text: String,
        pub targets: Vec<Target>,
    }

    #[derive(Copy)]
    pub struct Target {
        pub handle: Handle,
        pub print: Fingerprint,
    }

    /// Hashes by which a control is known again once the page has redrawn it.
    #[derive(Copy, Eq, Hash)]
    pub struct Fingerprint {
        /// Of its role, name and address.
        pub own: u32,
        /// Of the address of its page.
        pub page: u32,
        /// Of the first `lines` lines of the row or section `climb` levels above it.
        pub record: u32,
        pub lines: u8,
        pub climb: u16,
        /// Nothing else on the page had this fingerprint.
        pub unique: bool,
    }

    #[serde(rename_all = "camelCase")]
    pub struct LookAt {
        pub tab_id: i64,
        pub view: LookView,
        pub task: Option<String>,
        pub ask: Option<String>,
        /// Which part of a long view, from 1.
        pub page: u32,
    }

    #[derive(Copy, Eq, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum LookView {
        #[default]
        Outline,
        Full,
        Text,
        Forms,
        /// An outline with far more detail, for a model to shorten.
        Source,
    }

    pub struct Sight {
        pub url: String,
        pub title: String,
        pub document: i32,
        pub passage: Passage,
        pub answer: Option<String>,
        pub pages: u32,
        /// The snapshot was cut at one of its limits.
        pub cut: bool,
    }

    #[serde(rename_all = "camelCase")]
    pub struct FindControl {
        pub tab_id: i64,
        pub wanted: Wanted,
        pub purpose: Purpose,
        /// What the control is to hold.
        pub value: Option<String>,
        /// What the label meant on this site before.
        pub memory: Option<Likeness>,
    }

    #[serde(rename_all = "snake_case")]
    pub enum Wanted {
        Label(String),
        Known(Target),
        Css(String),
        /// The control that has focus, else the page's only form.
        Implied,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Purpose {
        Click,
        /// To hover over, drag or drop on: any element will do.
        Point,
        Fill,
        /// To type in or send keys to, choosing nothing.
        Type,
        Upload,
        Submit,
        /// Only to know that it is there.
        See,
    }

    /// What outlasts a change of ids, classes and wording. It holds no text of the page but the role.
    pub struct Likeness {
        pub role: String,
        pub page: u32,
        pub name: u32,
        /// Of what the page's own code knows the control by.
        pub key: u32,
    }

    #[serde(rename_all = "snake_case")]
    pub enum Finding {
        Found(Box<Found>),
        Refused { code: Code, why: Passage },
    }

    pub struct Found {
        pub target: Target,
        /// Its role and name.
        pub called: String,
        pub spot: Spot,
        /// False for a match that a better one could replace while the page is still loading.
        pub sure: bool,
        pub remembered: bool,
        pub likeness: Option<Likeness>,
        /// It holds a password or the like.
        pub secret: bool,
        /// What it shows now.
        pub value: String,
        pub plan: Plan,
    }

    /// Where to put the pointer.
    pub struct Spot {
        pub handle: Handle,
        /// The frame elements around it, innermost first.
        pub frames: Vec<Handle>,
    }

    /// How to do what was asked with the control that was found.
    #[serde(tag = "by", rename_all = "snake_case")]
    pub enum Plan {
        Press,
        Type,
        /// A plain box, which may yet suggest options. It is typed in, unless an option is insisted on.
        Suggest { decoys: Vec<Handle> },
        /// Set the value of a control that takes no typing, such as a date.
        Assign { value: String },
        /// Select these options of a native list.
        Choose { options: Vec<Handle> },
        /// Press these boxes or buttons; none, if all are as wanted.
        Toggle { spots: Vec<Spot>, verifiable: bool },
        /// Open a list and press an option for each value. `decoys` read like options but were there before.
        Pick { values: Vec<String>, decoys: Vec<Handle> },
        Slide { to: f64 },
        /// Type into each box of a field that has several.
        Parts { parts: Vec<(Spot, String)> },
        Attach,
        /// Send a form that has no button.
        Send,
    }

    #[serde(rename_all = "camelCase")]
    pub struct FindOption {
        pub tab_id: i64,
        pub control: Handle,
        pub value: String,
        pub decoys: Vec<Handle>,
    }

    /// What an opened list offers.
    #[derive(Default)]
    #[serde(default)]
    pub struct Offer {
        pub option: Option<Spot>,
        pub exact: bool,
        /// Where the value fits several options: a value for each that fits it alone.
        pub namesakes: Vec<String>,
        /// The option is already selected, so that a press might undo it.
        pub selected: bool,
        /// The option's text; without one, those of the nearest.
        pub names: Vec<String>,
        /// The texts of the options beside it.
        pub others: Vec<String>,
        pub open: bool,
        /// The list takes several options at once.
        pub several: bool,
        /// The list says that nothing matches.
        pub empty: bool,
        /// The box that filters the list.
        pub filter: Option<Handle>,
        /// The list's pane, if it scrolls.
        pub pane: Option<Handle>,
        /// What the control shows now.
        pub shown: String,
        /// That is the value, or a part of it.
        pub holds: bool,
        /// That is text in a box, which may only have been typed.
        pub typed: bool,
        /// The list is a menu of commands, whose button need not show the choice.
        pub menu: bool,
    }

    #[serde(rename_all = "camelCase")]
    pub struct FindLogin {
        pub tab_id: i64,
        /// An element of the form, where the page has several.
        pub near: Option<Handle>,
    }

    #[derive(Default)]
    pub struct LoginForm {
        pub username: Option<Spot>,
        pub password: Option<Spot>,
        pub submit: Option<Spot>,
        /// Leads to the form, on a page that shows none.
        pub opener: Option<Spot>,
        /// The page asks for a one-time code.
        pub code: bool,
        /// What the page says went wrong.
        pub complaint: Option<String>,
    }

    #[serde(rename_all = "camelCase")]
    pub struct FindDismissal {
        pub tab_id: i64,
        pub target: Handle,
        pub cover: Handle,
        /// Pressed already, to no avail.
        pub tried: Vec<Handle>,
    }

    pub struct Dismissal {
        /// False where the cover is a part of the target's own widget.
        pub overlay: bool,
        /// The control that closes or declines it, with its name.
        pub way_out: Option<(Spot, String)>,
        pub about: Passage,
    }

    /// A page as lines, to tell later what changed.
    pub struct Digest {
        pub document: i32,
        pub lines: Vec<(i32, String)>,
    }

    #[serde(rename_all = "camelCase")]
    pub struct TakeScreenshot {
        pub tab_id: i64,
        pub marks: bool,
        pub full_page: bool,
        pub selector: Option<String>,
        /// Also send the picture at its full size, as `image/png` or `image/jpeg`.
        pub original: Option<String>,
        /// Those that the agent has typed, to be painted over where the page repeats one.
        #[serde(default)]
        pub passwords: Vec<String>,
    }

    /// In the top frame's page coordinates.
    #[derive(Copy)]
    pub struct Area {
        pub x: i32,
        pub y: i32,
        pub width: i32,
        pub height: i32,
    }

    pub struct ShotLayout {
        pub area: Area,
        pub viewport: Area,
        pub marks: Vec<Mark>,
        /// Controls in the area beyond the most that are marked.
        pub unmarked: u32,
    }

    pub struct Mark {
        pub target: Target,
        pub called: String,
        pub area: Area,
    }

    pub struct Screenshot {
        /// A JPEG in base64.
        #[serde(rename = "$image")]
        pub image: String,
        #[serde(rename = "$original")]
        pub original: Option<String>,
        pub width: u32,
        pub height: u32,
        /// How many places were painted over.
        #[serde(default)]
        pub masked: u32,
        /// The area was taller than a picture can be.
        pub cut: bool,
        pub layout: ShotLayout,
    }
}

impl Passage {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), targets: Vec::new() }
    }
}
