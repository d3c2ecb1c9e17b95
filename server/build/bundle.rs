//! Chrome injects only classic scripts, and a page could detect any module that it may import. So
//! each file under `page/` or `world/` that exports nothing is joined with all that it imports.
//!
//! The forms understood are `import { a, b } from './x.js'`, `import './x.js'`, and `export` before
//! a `const`, `function` or `class`.

use super::Files;

pub fn page_scripts(sources: Files) -> Files {
    let mut files = Files::new();
    for (name, content) in &sources {
        if !name.starts_with("page/") && !name.starts_with("world/") {
            files.insert(name.clone(), content.clone());
        } else if exports(source(&sources, name)).is_empty() {
            let mut bundle =
                Bundle { sources: &sources, started: Vec::new(), finished: Vec::new(), text: String::new() };
            bundle.add(name);
            files.insert(
                name.clone(),
                format!("'use strict';\n(() => {{\nconst modules = {{}};\n{}}})();\n", bundle.text).into(),
            );
        }
    }
    files
}

struct Bundle<'s> {
    sources: &'s Files,
    started: Vec<String>,
    finished: Vec<String>,
    text: String,
}

impl Bundle<'_> {
    fn add(&mut self, name: &str) {
        if self.finished.iter().any(|done| done == name) {
            return;
        }
        assert!(!self.started.iter().any(|begun| begun == name), "extension/{name} is part of an import cycle");
        self.started.push(name.to_owned());
        let source = source(self.sources, name);
        let mut body = String::new();
        let mut lines = source.lines();
        while let Some(line) = lines.next() {
            if let Some(start) = line.strip_prefix("import ") {
                let mut import = start.to_owned();
                while !import.ends_with(';') {
                    import +=
                        lines.next().unwrap_or_else(|| panic!("an import in extension/{name} lacks its semicolon"));
                }
                let target = resolve(name, import.split('\'').nth(1).expect("an import names a file in single quotes"));
                self.add(&target);
                if let Some((names, _)) = import.split_once(" from ") {
                    body += &format!("const {} = modules['{target}'];", names.replace(" as ", ": "));
                }
            } else {
                body += line.strip_prefix("export ").unwrap_or(line);
            }
            body.push('\n');
        }
        self.text +=
            &format!("modules['{name}'] = (() => {{\n{body}return {{ {} }};\n}})();\n", exports(source).join(", "));
        self.finished.push(name.to_owned());
    }
}

fn source<'s>(sources: &'s Files, name: &str) -> &'s str {
    str::from_utf8(sources.get(name).unwrap_or_else(|| panic!("extension/{name} is imported but does not exist")))
        .unwrap()
}

fn exports(source: &str) -> Vec<&str> {
    let declarations = source.lines().filter_map(|line| line.strip_prefix("export "));
    let is_name = |word: &&str| !matches!(*word, "" | "async" | "function" | "const" | "class");
    declarations.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').find(is_name)).collect()
}

fn resolve(importer: &str, relative: &str) -> String {
    let mut path: Vec<_> = importer.split('/').collect();
    path.pop();
    for segment in relative.split('/').filter(|segment| *segment != ".") {
        if segment == ".." {
            path.pop();
        } else {
            path.push(segment);
        }
    }
    path.join("/")
}
