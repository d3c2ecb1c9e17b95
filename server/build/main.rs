//! Assembles the extension, wasm included, and lists its files for `include_bytes!`. Needs no Node.

mod bundle;
mod wasm;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

type Files = BTreeMap<String, Vec<u8>>;

fn main() {
    let root = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("..");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    for input in ["extension", "extension-wasm", "protocol/src", "study/src", "study/Cargo.toml"] {
        println!("cargo::rerun-if-changed={}", root.join(input).display());
    }

    let mut sources = Files::new();
    read_folder(&root.join("extension"), "", &mut sources);
    let mut files = bundle::page_scripts(sources);
    // For scripts/check-platforms, which makes no program.
    println!("cargo::rerun-if-env-changed=LISTWRIGHT_CHECK_ONLY");
    if env::var_os("LISTWRIGHT_CHECK_ONLY").is_none() {
        files.extend(wasm::build(&root, &out));
    }
    let manifest = String::from_utf8(files["manifest.json"].clone()).unwrap();
    let versioned = manifest.replace(r#""version": "0""#, concat!(r#""version": ""#, env!("CARGO_PKG_VERSION"), '"'));
    files.insert("manifest.json".into(), versioned.into());

    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let build = format!("{:016x}", hasher.finish());
    files.insert("generated/build.js".into(), format!("export const BUILD = '{build}';\n").into());

    let mut listing = format!("pub const BUILD: &str = {build:?};\npub static FILES: &[(&str, &[u8])] = &[\n");
    for (name, content) in files {
        let path = out.join("extension").join(&name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        listing += &format!("    ({name:?}, include_bytes!({path:?})),\n");
    }
    fs::write(out.join("extension_files.rs"), listing + "];\n").unwrap();
}

fn read_folder(folder: &Path, prefix: &str, files: &mut Files) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            read_folder(&entry.path(), &format!("{name}/"), files);
        } else if !name.ends_with(".d.ts") {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
}
