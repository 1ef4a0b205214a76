//! Having a test here makes `cargo test` build the binary, which the tests in `/tests` drive.

#[test]
fn the_binary_names_its_version() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_liacl"))
        .arg("--version")
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout).trim(),
        concat!("liacl ", env!("CARGO_PKG_VERSION"))
    );
}
