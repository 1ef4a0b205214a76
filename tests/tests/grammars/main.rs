//! The dialects' grammars: the trees that they build, and what dress and damage leave as it is.

mod damage;
mod dress;
mod english;
mod reading;
mod trees;
