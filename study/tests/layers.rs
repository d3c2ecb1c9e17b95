//! The study's modules import one way.

use std::fs;
use std::path::{Path, PathBuf};

/// Lowest first: a module may use only those before it. `lists` itself joins its parts.
const ORDER: &[&str] = &[
    "sorting",
    "page",
    "text",
    "roles",
    "model",
    "dom",
    "values",
    "mask",
    "lists::figures",
    "lists::controls",
    "lists::rows",
    "lists::columns",
    "lists::pager",
    "lists::signs",
    "lists::find",
    "lists::recipe",
    "lists",
];

/// What is not listed stands on top.
fn layer(path: &[String]) -> usize {
    let is_in = |module: &&str| module.split("::").eq(path.iter().take(module.split("::").count()));
    ORDER.iter().position(is_in).unwrap_or(ORDER.len())
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The paths that a tree such as `a::{b, c::d}` stands for, and the text after it.
fn expand<'t>(mut path: Vec<String>, mut text: &'t str, paths: &mut Vec<Vec<String>>) -> &'t str {
    loop {
        if let Some(mut rest) = text.strip_prefix('{') {
            while !rest.trim_start().starts_with('}') {
                rest = expand(path.clone(), rest.trim_start(), paths);
                rest = rest[rest.find([',', '}']).unwrap()..].trim_start_matches(',');
            }
            return &rest.trim_start()[1..];
        }
        let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap());
        match name {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            _ => path.push(name.to_owned()),
        }
        let Some(rest) = rest.strip_prefix("::") else {
            paths.push(path);
            return rest;
        };
        text = rest;
    }
}

#[test]
fn no_module_uses_one_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut faults, mut seen) = (Vec::new(), 0);
    for file in sources(&root).iter().filter(|file| file.extension().is_some_and(|ending| ending == "rs")) {
        let name = file.strip_prefix(&root).unwrap().with_extension("");
        let module: Vec<_> = name.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|p| p != "mod").collect();
        if module.iter().any(|part| matches!(part.as_str(), "tests" | "testing" | "properties")) {
            continue;
        }
        let source = fs::read_to_string(file).unwrap().replace('\r', "");
        let mut rest = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let mut paths = Vec::new();
        while let Some(at) = ["crate::", "super::"].iter().filter_map(|start| rest.find(start)).min() {
            rest = expand(module.clone(), &rest[at..], &mut paths);
        }
        // `Node` and `Page` are the page's, under shorter names.
        paths.retain(|path| !matches!(path.first().map(String::as_str), Some("Node" | "Page")));
        seen += paths.len();
        let upward = paths.iter().filter(|path| layer(path) > layer(&module));
        faults.extend(upward.map(|path| format!("{} uses {}", module.join("::"), path.join("::"))));
    }
    assert!(seen > 300, "the imports were not found");
    assert!(faults.is_empty(), "move what is shared down, or its use up:\n{}", faults.join("\n"));
}
