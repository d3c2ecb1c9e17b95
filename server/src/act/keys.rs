//! Key names as agents write them: `Enter`, `esc`, `Control+A`.

use listwright_protocol::act::Keystroke;

/// Each key's name, its other names, and its legacy code.
const NAMED: [(&str, &str, u32); 15] = [
    ("Enter", "return", 13),
    ("Tab", "", 9),
    ("Escape", "esc", 27),
    ("Space", "spacebar", 32),
    ("Backspace", "", 8),
    ("Delete", "del", 46),
    ("Insert", "", 45),
    ("ArrowLeft", "left", 37),
    ("ArrowUp", "up", 38),
    ("ArrowRight", "right", 39),
    ("ArrowDown", "down", 40),
    ("PageUp", "", 33),
    ("PageDown", "", 34),
    ("End", "", 35),
    ("Home", "", 36),
];

pub fn keystroke(text: &str) -> Option<Keystroke> {
    let mut stroke = Keystroke::default();
    let mut name = if text == " " { "Space" } else { text.trim() };
    while let Some((modifier, rest)) = name.split_once('+').filter(|(modifier, _)| !modifier.is_empty()) {
        *match modifier.trim().to_lowercase().as_str() {
            "alt" | "option" => &mut stroke.alt_key,
            "ctrl" | "control" => &mut stroke.ctrl_key,
            "meta" | "cmd" | "command" => &mut stroke.meta_key,
            "shift" => &mut stroke.shift_key,
            _ => return None,
        } = true;
        name = rest.trim();
    }
    let plain = name.to_lowercase().replace([' ', '_'], "");
    let function = plain
        .strip_prefix('f')
        .and_then(|number| number.parse::<u32>().ok())
        .filter(|number| (1..=12).contains(number));
    (stroke.key, stroke.code, stroke.key_code) = match name.chars().collect::<Vec<_>>()[..] {
        [] => return None,
        [single] => {
            let (capital, is_shortcut) = (single.to_ascii_uppercase(), stroke.ctrl_key || stroke.meta_key);
            let key = if stroke.shift_key {
                capital
            } else if is_shortcut {
                single.to_ascii_lowercase()
            } else {
                single
            };
            match capital {
                'A'..='Z' => (key.into(), format!("Key{capital}"), capital.into()),
                '0'..='9' => (key.into(), format!("Digit{capital}"), capital.into()),
                _ => (key.into(), String::new(), 0),
            }
        }
        _ if let Some(number) = function => (format!("F{number}"), format!("F{number}"), 111 + number),
        _ => {
            let (code, _, key_code) =
                NAMED.iter().find(|(own, other, _)| own.eq_ignore_ascii_case(&plain) || *other == plain)?;
            (if *code == "Space" { " " } else { code }.to_owned(), (*code).to_owned(), *key_code)
        }
    };
    Some(stroke)
}

/// One of the keys in the table above.
pub fn named(name: &str) -> Keystroke {
    keystroke(name).unwrap_or_default()
}

#[test]
fn keys_are_read_as_people_write_them() {
    assert_eq!(keystroke("esc").unwrap().key, "Escape");
    assert_eq!(keystroke("Ctrl++").unwrap().key, "+");
    let all = keystroke("Control + A").unwrap();
    assert_eq!((all.key.as_str(), all.code.as_str(), all.ctrl_key), ("a", "KeyA", true));
    assert_eq!([keystroke("Save"), keystroke("Hyper+A"), keystroke("")], [None, None, None]);
}
