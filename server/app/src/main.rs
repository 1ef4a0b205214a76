//! The `liacl` binary: files (`disk`), the command line (`cli`) and the language server (`lsp`).

mod cli;
mod disk;
mod hook;
mod json;
mod lsp;

fn main() -> std::process::ExitCode {
    cli::run()
}
