//! The language server. Only this folder knows LSP types.
//!
//! `main_loop` takes frames from the `wire` in order, and the `router` sends each on. An edit
//! changes the `session`. A request gets a snapshot of it, and the `scheduler` runs its handler: at
//! once if it is quick, and otherwise on a worker. The `publisher` sends what nobody asked for.

mod ext;
mod handlers;
mod main_loop;
mod publisher;
mod router;
mod scheduler;
mod session;
mod wire;

pub use main_loop::run;
