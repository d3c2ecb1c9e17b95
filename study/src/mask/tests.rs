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
        concat!("«ghp_abcdefghij» «AKIA", "FAKEFAKEFAKE2345»"),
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
        "https://a.test/?next=https%3A%2F%2Fb.test%2F%3Ftoken%3D«0a1b2c»%26page%3D2&x=1",
        "https://a.test/?next=%2Fa%3Fto%3D%252Fb%253Fapi_key%253D«abc»",
        "/a?b=1&amp;sig=«0a1b2c»&amp;c=2",
        r#"{"author":"Ada","refreshToken":"«a\"b»","n":1}"#,
        r#"{"saved":"{\"password\":\"«open sesame»\"}"}"#,
        "localStorage.apiKey = '«abc»'; go({ secret: `«def»` })",
        "Wi-Fi key: «Hk4mQ9xw2L», and the licence key: «7Q2K-99XA-41PD»; sort key: ab12cd34ef",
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
fn a_made_up_key_of_each_format_is_masked_whole() {
    let mut count = 0;
    for format in keys::formats() {
        let part = |part: &keys::Part| match *part {
            keys::Part::Literal(literal) => literal.to_owned(),
            keys::Part::Run { class, length, .. } => "FAKE0x1y2z3"
                .bytes()
                .filter(|&byte| keys::is_of(class, byte))
                .cycle()
                .take(length)
                .map(char::from)
                .collect(),
        };
        let key: String = format.parts.iter().map(part).collect();
        check(&[&format!("Use «{key}», then log out."), &format!("https://a.test/x/«{key}»?page=2")]);
        count += 1;
    }
    assert!(count > 200);
}

/// `PW` is a password that a person might choose.
fn check_passwords(cases: &[&str]) {
    for password in ["Made7Up9x", "madeup22", "m@de!Up_7"] {
        let cases: Vec<_> = cases.iter().map(|case| case.replace("PW", &format!("«{password}»"))).collect();
        check(&cases.iter().map(String::as_str).collect::<Vec<_>>());
    }
}

#[test]
fn passwords_are_found_in_code_and_commands() {
    check_passwords(&[
        "'password' => 'PW',",
        "define('DB_PASSWORD', 'PW');",
        r#"ds.setPassword("PW"); get(url, auth=("ada", "PW"))"#,
        r#"password := "PW""#,
        r#"password: str = "PW""#,
        "<password>PW</password>",
        r#"<add key="Password" value="PW" />"#,
        "CREATE USER ada IDENTIFIED BY 'PW';",
        "ENV DB_PASSWORD PW",
        "psql --password PW --host db",
        "mysql -u root -pPW shop",
        "curl -s -u ada:PW localhost",
        "docker login -u ada -p PW",
        "redis-cli -a 'PW' ping",
    ]);
    check(&[
        "mysql -u root -p shop; mkdir -p logs; docker run -p 8080:80 -u 1000:1000 app",
        "Pass the --password option, or --password-file keys.txt",
        "password=$DB_PASSWORD --password ${PW} password: <yours>",
        "fields('password', 'email')",
    ]);
}

#[test]
fn passwords_are_found_in_sentences_of_many_languages() {
    check_passwords(&[
        "Your temporary password is PW.",
        "The password for the guest network is PW",
        "I set the password to PW, please change it",
        "Mot de passe : PW",
        "Ihr Kennwort lautet PW.",
        "Tu contraseña temporal es: PW",
        "Пароль от почты — PW",
        "Şifreniz: PW",
        "密码：PW，请修改",
        "パスワードはPWです",
        "비밀번호는 PW입니다",
    ]);
    check(&[
        "Use «Made7Up9x» as your password",
        "La clave es «Made7Up9x». Credentials: admin / «Made7Up9x»",
        "Clave: Sol2024 Credentials AwsSaa2024",
        "The wifi password is «swordfish».",
        "Hasło: „«stary koń»“",
        "The password is incorrect. My password was reset on 2031-03-25.",
        "Password reset for JohnDoe42, see OPS-1042",
        "A password is 12-character minimum, hashed with SHA256",
        "https://a.test/password-reset/Guide2024",
        "忘记密码？请联系管理员",
    ]);
}

#[test]
fn a_word_that_looks_chosen_is_a_password_where_its_line_speaks_of_signing_in() {
    check_passwords(&[
        "login: admin / PW",
        "user ada pass PW",
        "connect /u:ada /p:PW",
        "user=ada&passwd=PW&stay=1",
        "net user ada PW /add",
        "echo PW | sudo -S true",
        "./deploy --user ada -p PW",
        r#"field("password").send_keys("PW")"#,
        "- name: DB_PASSWORD\n  value: PW",
        "We have reset your password. It is now PW",
    ]);
    check(&[
        "Reset password | Office365",
        "Sign in with Google and Office365",
        "User ID:Ab12Cd34x, Login: JohnDoe42",
        r#"{"password":null,"build":"Ab12Cd34x"}"#,
        "Season pass Winter2025",
        "src/admin/Base64Encoder",
    ]);
}

#[test]
fn a_table_in_plain_text_loses_its_column_of_passwords() {
    check(&[
        "name,password,town\nada,«swordfish»,Oslo\n\"Roe, Bo\",«oak»,Ghent\nThat is all.",
        "| User | Passwort |\n|---|---|\n| ada | «swordfish» |",
        "If you forget your password, call us\nOn weekdays, from nine",
    ]);
}

#[test]
fn a_name_with_other_meanings_is_judged_by_its_value() {
    check(&[
        "/a?sessionId=1042&session_id=20232024&auth=Tolkien&token=USDC&cookie=chocolate-chip",
        "/a?auth=le+guin&auth=O%27Brien&auth=Schwartz&sig=databases&session_key=9158&sessionId=BRK2041&token=1042",
        "/a?sessionId=«4f9a0c1d2e»&auth=«madeup22»&token=«482913»&secret=«garden»",
    ]);
    assert_eq!(labelled("Session ID", "SES-2024-001"), "SES-2024-001");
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
    let link = "https://a.test/?token=0a1b2c";
    let sent = json!({ "next": { "$whole": link }, "token": "plain", "cells": ["$a", link], "$nested": { "a": link } });
    let shown = "https://a.test/?token=[masked]";
    let wanted =
        json!({ "next": { "$whole": link }, "token": "plain", "cells": ["$a", shown], "$nested": { "a": shown } });
    assert_eq!(message(&sent.to_string()), wanted.to_string());
}

#[test]
fn half_a_surrogate_pair_neither_fails_nor_hides_a_secret() {
    assert_eq!(message(r#"["\ud83d ?token=0a1b2c"]"#), "[\"\u{fffd} ?token=[masked]\"]");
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
