use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;

const RANDOM: &str = "q7Zp2LxV9mKd4RtY8bNc3WfH6jGs5AeU1oXi";
const JWT: &str = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiI0MiJ9.c2lnbmVk";

/// Each case marks its secrets «so».
fn check(cases: &[&str]) {
    let mut wrong = Vec::new();
    for case in cases {
        let case = case.replace("RANDOM", RANDOM).replace("JWT", JWT);
        let parts = case.split(['«', '»']).enumerate();
        let wanted: String = parts.map(|(index, part)| if index % 2 == 1 { MASKED } else { part }).collect();
        let masked = text(&case.replace(['«', '»'], "")).into_owned();
        if masked != wanted || text(&masked) != masked {
            wrong.push(format!("{case} became {masked}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn secrets_are_found_by_shape() {
    check(&[
        "«JWT»",
        "Signed in with «JWT».",
        "https://a.test/in/«JWT»/home",
        "your key is «sk_demo_0a1b2c3d4e5f6a7b8c9d», keep it safe",
        "«ghp_abcdefghij» «AKIAABCDEFGHIJ234567»",
        "sent Bearer «abc123def456» twice",
        "Basic «YWRhOmxvdmVsYWNl»",
        "a «-----BEGIN EC PRIVATE KEY-----\nAAAA\nBBBB\n-----END EC PRIVATE KEY-----» b",
        "«-----BEGIN PRIVATE KEY-----\ncut short»",
        "Copy «RANDOM» now",
        "«ab_prod_0a1b2c3d4e5f6a7b8c9d0e1f»",
        "«wJ4lrXUtnF3MI/K7MDeNG/bPxRf1CYq8ZtLm2Kd9»",
        "postgres://«ada:p@ss»@db.test/shop",
        "https://a.test/reset/MQ/«c4k2p1-0f9e8d7c6b5a40312233»/",
    ]);
}

#[test]
fn secrets_are_found_by_name() {
    check(&[
        "https://a.test/?page=2&access_token=«abc»&author=ada#id_token=«def»",
        "/list?pageToken=«CgkI»&size=5",
        "https://a.test/a;jsessionid=«A1B2»?user[password]=«pw»",
        "https://a.test/cb?code=«4f9a0c1d2e3b4a5f6c7d»&lang=en",
        "https://a.test/f.pdf?X-Amz-Signature=«00ff»&X-Amz-Expires=60",
        "https://a.test/?next=https%3A%2F%2Fb.test%2F%3Ftoken%3D«abc»%26page%3D2&x=1",
        "https://a.test/?next=%2Fa%3Fto%3D%252Fb%253Fapi_key%253D«abc»",
        "/a?b=1&amp;sig=«abc»&amp;c=2",
        r#"{"author":"Ada","refreshToken":"«a\"b»","n":1}"#,
        r#"{"saved":"{\"password\":\"«open sesame»\"}"}"#,
        "localStorage.apiKey = '«abc»'; go({ secret: `«def»` })",
        "Your API key is «0a1b2c3d4e5f6a7b8c9d». | Access token | «0a1b2c3d4e5f6a7b8c9d» |",
        r#"<secret>«0a1b2c3d4e5f6a7b8c9d»</secret> textbox "API key" value="«0a1b2c3d4e5f6a7b8c9d»""#,
        "DB_PASSWORD=«swordfish» PORT=80 SMTP_PASS=«hunter22» API_KEY_PROD=«0a1b»",
        "Cookie: «a=1; b=2»\nAccept: text/html",
        "Authorization: «Token abc»",
        "Password: «hunter22» (change it)",
        r#"<input value="«abc»" type="password"><input name="city" value="Oslo"><meta name="csrf-token" content="«d»">"#,
    ]);
}

#[test]
fn ordinary_text_stays_whole() {
    check(&[
        "550e8400-e29b-41d4-a716-446655440000",
        "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "Order key 0a1b2c3d4e5f6a7b8c9d by the author 0a1b2c3d4e5f6a7b8c9d",
        "0x52908400098527886E0F7030069857D2E4169eE7 https://a.test/token/0x52908400098527886E0F7030069857D2E4169eE7",
        "https://a.test/sk-ii-facial-essence-230ml?variant=4417&code=SUMMER24&key=price",
        "https://img.test/RANDOM/640.jpg https://docs.test/d/RANDOM/edit /p/RANDOM RANDOM.webp",
        "https://a.test/p?id=RANDOM&author=ada&sid=12",
        "https://a.test/@ada mailto:ada@a.test ssh://git@a.test/repo",
        "data:image/png;base64,RANDOM",
        "Acme-UE55AU7100-4K-UHD-Smart-TV-2021-Black",
        "AbstractSingletonProxyFactoryBean2Configuration",
        "Z2lkOi8vc2hvcC9Qcm9kdWN0LzEyMzQ1Njc4OTA=",
        "Bearer bonds and Basic training, the bearer certificates",
        "Password: at least 8 letters. Token: ETH. Fortune cookie: 3.50",
        "Username: Password: Forgot it?",
        "input[type=password] if (token == 1)",
    ]);
}

#[test]
fn names_count_as_whole_words() {
    for name in
        ["auth", "accessToken", "X-API-Key", "APIKey", "client_secret", "password2", "csrfmiddlewaretoken", "API key"]
    {
        assert!(is_secret_name(name), "{name}");
    }
    for name in
        ["author", "authority", "secretary", "tokenCount", "key", "passenger", "passwordChangedAt", "session", ""]
    {
        assert!(!is_secret_name(name), "{name}");
    }
    assert_eq!(labelled("Token", "ETH"), "ETH");
    assert_eq!(labelled("Token", "0a1b2c3d4e"), MASKED);
    for (label, value) in [("Password (temporary)", "swordfish"), ("Seed phrase", "oak jug"), ("Backup codes", "4829")]
    {
        assert_eq!(labelled(label, value), MASKED, "{label}");
    }
}

#[test]
fn a_made_up_header_loses_its_key() {
    for name in ["Authorization", "X-Shop-Key", "X-Visitor"] {
        assert_eq!(header(name, "0a1b2c3d4e5f6a7b8c9d"), MASKED, "{name}");
    }
    assert_eq!(header("X-Request-Id", "0a1b2c3d4e5f6a7b8c9d"), "0a1b2c3d4e5f6a7b8c9d");
}

#[test]
fn data_is_masked_by_key_and_a_dollar_is_no_way_round() {
    let shaped = |secret: &dyn Fn(&str) -> String| {
        json!({
            "auth": { "token": secret("abc"), "access": secret("0a1b2c3d4e5f6a7b8c9d"), "name": "Ada", "ok": true },
            "author": "Ada",
            "jar": [{ "name": "visitor", "domain": ".a.test", "value": secret("abc") }],
            "verificationCode": secret("KXQPT"),
            "mail": { "user": "ada", "pass": secret("abc") },
            "deal": { "name": "Acme", "domain": "acme.test", "value": 500, "token": "ETH" },
            "hasPassword": true,
            "tokens": 512,
            "headers": [["Authorization", secret("abc")], { "name": "X-Api-Key", "value": secret("abc") }],
            "cookies": { "a": secret("1") },
            "$whole": secret(JWT),
        })
    };
    let mut value = shaped(&str::to_owned);
    data(&mut value);
    assert_eq!(value, shaped(&|_| MASKED.into()));

    let mut keyed = json!({ JWT: 1, RANDOM: 2 });
    data(&mut keyed);
    assert_eq!(keyed, json!({ "[masked]": 1, "[masked] 1": 2 }));
}

#[test]
fn a_message_is_masked_by_shape_but_for_strings_under_a_dollar_key() {
    let link = "https://a.test/?token=abc";
    let sent = json!({ "next": { "$whole": link }, "token": "plain", "cells": ["$a", link], "$nested": { "a": link } });
    let shown = "https://a.test/?token=[masked]";
    let wanted =
        json!({ "next": { "$whole": link }, "token": "plain", "cells": ["$a", shown], "$nested": { "a": shown } });
    assert_eq!(message(&sent.to_string()), wanted.to_string());
}

#[test]
fn half_a_surrogate_pair_neither_fails_nor_hides_a_secret() {
    assert_eq!(message(r#"["\ud83d ?token=abc"]"#), "[\"\u{fffd} ?token=[masked]\"]");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_message_stays_json(cell in r#"(token|Bearer|sk_|eyJ|://|%3D|%C3|é|[ -~]|["'=:\\ ?&\n]){0,40}"#) {
        let masked: Value = serde_json::from_str(&message(&json!([cell]).to_string())).unwrap();
        prop_assert_eq!(masked, json!([text(&cell)]));
    }

    #[test]
    fn a_named_secret_never_survives_nesting(secret in "[A-Za-z0-9]{12,40}", layers in prop::collection::vec(any::<bool>(), 0..3)) {
        let mut nested = format!("https://a.test/?a=1&api_key={secret}");
        for as_json in layers {
            let encode = |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte).into() } else { format!("%{byte:02X}") };
            nested = if as_json { json!({ "to": nested }).to_string() } else { format!("/go?to={}", nested.bytes().map(encode).collect::<String>()) };
        }
        prop_assert!(!text(&nested).contains(&secret));
    }
}
