use std::path::Path;
use std::process::Command;
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

use super::Files;

const TARGET: &str = "wasm32-unknown-unknown";
/// What the outer build sets for the host, and would be wrong for wasm.
const INHERITED: [&str; 6] = [
    "RUSTFLAGS",
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTC_WRAPPER",
    "RUSTC_WORKSPACE_WRAPPER",
    "CARGO_BUILD_TARGET",
    "CARGO_BUILD_BUILD_DIR",
];

const RELEASE_FLAGS: [&str; 5] = [
    // V8 optimises a whole function once any loop in it is hot. Left to itself, LLVM folds each function that has one
    // caller into that caller, and the giants that result cost V8 more than a short job does. So large functions stay
    // apart, and only tiny ones are folded in.
    "-Cllvm-args=-inline-max-stacksize=128",
    "-Cllvm-args=-inline-threshold=20",
    // The rest are for size. Data lies after the stack, and an address below 1 MB is a byte shorter.
    "-Clink-arg=-zstack-size=720896",
    "-Ctarget-feature=+simd128",
    "--cfg=sha2_backend_soft=\"compact\"",
];

pub fn build(root: &Path, out: &Path) -> Files {
    let profile = if env::var("PROFILE").unwrap() == "release" { "wasm" } else { "wasm-dev" };
    // The outer build locks its own folder. One beside all OUT_DIRs serves build, test and clippy alike.
    let target_dir = out.ancestors().nth(2).unwrap().join("listwright-wasm");
    let mut cargo = Command::new(env::var_os("CARGO").unwrap());
    cargo.current_dir(root).args(["build", "--locked", "--package", "listwright-extension-wasm"]);
    cargo.args(["--target", TARGET, "--profile", profile, "--target-dir"]).arg(&target_dir);
    for variable in INHERITED {
        cargo.env_remove(variable);
    }
    if profile == "wasm" {
        cargo.env("RUSTFLAGS", RELEASE_FLAGS.join(" "));
    }
    let built = cargo.status().unwrap().success();
    assert!(built, "the wasm did not build. If its target is missing, run: rustup target add {TARGET}");

    let bound = out.join("bound");
    let compiled = target_dir.join(TARGET).join(profile).join("listwright_extension_wasm.wasm");
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    if modified(&bound.join("study.js")) <= modified(&compiled) {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(compiled).out_name("study").remove_name_section(true);
        bindgen.web(true).unwrap().generate(&bound).unwrap();
    }
    let file = |name: &str| (format!("generated/{name}"), fs::read(bound.join(name)).unwrap());
    Files::from([file("study.js"), file("study_bg.wasm")])
}
