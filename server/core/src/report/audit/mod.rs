pub const DEFAULT_SUBAGENT: &str = "general-purpose";
