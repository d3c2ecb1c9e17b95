/// Declares a module's messages, with a test that keeps `extension/types/<file>.d.ts` in step.
///
/// `calls` are the server's requests to the extension, and `judgments` the worker's requests to the
/// study. A string under a key that starts with `$` is exempt from the mask.
macro_rules! messages {
    (
        file $file:literal;
        calls { $($method:literal: $params:ty => $reply:ty,)* }
        judgments { $($judgment:literal: $input:ty => $output:ty,)* }
        $($(#[$attribute:meta])* pub $keyword:ident $name:ident $body:tt)*
    ) => {
        $(
            #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
            #[cfg_attr(test, derive(ts_rs::TS))]
            $(#[$attribute])*
            pub $keyword $name $body
        )*

        $(impl $crate::Call for $params {
            const METHOD: &str = $method;
            type Reply = $reply;
        })*

        #[test]
        fn typescript_is_current() {
            use ts_rs::TS;
            let config = ts_rs::Config::new().with_large_int("number");
            $crate::declare::check(
                $file,
                &[$(<$name>::decl(&config)),*],
                &[$(($method, <$params>::name(&config), <$reply>::name(&config))),*],
                &[$(($judgment, <$input>::name(&config), <$output>::name(&config))),*],
            );
        }
    };
}

#[cfg(test)]
type Signature = (&'static str, String, String);

#[cfg(test)]
pub fn check(file: &str, types: &[String], calls: &[Signature], judgments: &[Signature]) {
    let mut text = format!("// Generated from protocol/src/{file}.rs. Do not edit.\ndeclare namespace Wire {{\n");
    for declaration in types {
        text += &format!("{declaration}\n");
    }
    for (interface, signatures) in [("Calls", calls), ("Judgments", judgments)] {
        text += &format!("interface {interface} {{\n");
        for (name, input, output) in signatures {
            text += &format!("  '{name}': {{ input: {input}, output: {output} }};\n");
        }
        text += "}\n";
    }
    let text: String = (text + "}").lines().map(|line| format!("{}\n", line.trim_end())).collect();
    let path = format!("../extension/types/{file}.d.ts");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, &text).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap_or_default();
    assert!(stored == text, "{path} is stale: run UPDATE=1 cargo test -p listwright-protocol");
}
