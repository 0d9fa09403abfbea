//! Runs each script under `scripts/` and `examples/` that checks something as a test of its own.

use std::path::Path;
use std::process::{Command, ExitCode, Output};

use libtest_mimic::{Arguments, Trial};

fn pz_test(arguments: &[&str]) -> Output {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    Command::new(env!("CARGO_BIN_EXE_pz"))
        .current_dir(root)
        .arg("test")
        .args(arguments)
        .output()
        .unwrap()
}

fn main() -> ExitCode {
    let listing = pz_test(&["--list", "--format", "json", "scripts", "examples"]);
    let listing: serde_json::Value = serde_json::from_slice(&listing.stdout).unwrap();
    let mut files: Vec<String> = listing["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| test["file"].as_str().unwrap().into())
        .collect();
    files.dedup();
    assert!(!files.is_empty(), "no scripts were found");
    let trials = files.into_iter().map(|file| {
        Trial::test(file.clone(), move || match pz_test(&[&file]) {
            run if run.status.success() => Ok(()),
            run => Err(String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into()),
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}
