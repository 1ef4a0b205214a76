//! Parse, check and count LIACL, AgentSpeak and TALC messages and the prompts that hold them.
//!
//! This is the engine of the `liacl` command and language server, as three functions: [`parse`],
//! [`check()`] and [`count`]. They read no file, use no network and cannot fail.
//!
//! ```
//! use liacl_core::{Options, Tokenizer, check, count, parse};
//!
//! let answer = "\
//! @MSG RSLT P3 20270112-1105
//! FROM:INF TO:PRI
//! ---
//! STATE: DONE
//! SUMMARY: Certificates renewed
//! ---
//! @END";
//! let options = Options::new();
//!
//! assert!(check(answer, &options).is_empty());
//! assert!(check(&answer.replace("DONE", "DNOE"), &options)[0].message.contains("did you mean `DONE`"));
//!
//! let message = &parse(answer, &options)[0];
//! assert!(message.english.contains("Summary: Certificates renewed"));
//! println!("{} tokens", count(&message.text, Tokenizer::O200k));
//! ```
//!
//! # Compatibility
//!
//! What these pages show keeps working in later releases, which may add fields, variants, options and
//! rules. The crate's modules are public only for the `liacl` binary. They are hidden here, and any
//! release may change them.

#![warn(missing_docs)]

mod public_api;

#[doc(inline)]
pub use base::tokens::Tokenizer;
pub use public_api::{Count, Finding, Message, Options, Severity, check, count, parse};
#[doc(inline)]
pub use schema::Dialect;

// Each layer uses only those above it, and the last two do not use each other.
#[doc(hidden)]
pub mod base;

#[doc(hidden)]
pub mod schema;

#[doc(hidden)]
pub mod dialect;

#[doc(hidden)]
pub mod document;

#[doc(hidden)]
pub mod workspace;

#[doc(hidden)]
pub mod prose;

#[doc(hidden)]
pub mod lint;

#[doc(hidden)]
pub mod ide;

#[doc(hidden)]
pub mod report;
