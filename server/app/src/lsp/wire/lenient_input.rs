//! The protocol types refuse a whole message for one value that they do not know, where LSP asks a
//! server to ignore that value. These changes get such a message past them.

use serde_json::{Value, json};

use super::uri;

pub fn mend(message: &mut Value) {
    let method = message["method"].as_str().unwrap_or_default().to_owned();
    let Some(fields) = message.as_object_mut() else {
        return;
    };
    // Some clients send `"params": null` or `{}` with `shutdown`, which takes none.
    if method == "shutdown" || fields.get("params").is_some_and(Value::is_null) {
        fields.remove("params");
    }
    let Some(params) = fields.get_mut("params").and_then(Value::as_object_mut) else {
        return;
    };
    match method.as_str() {
        "initialize" => {
            params.retain(|key, _| !matches!(key.as_str(), "trace" | "clientInfo"));
            // `ClientSupport` reads them from here, as plain JSON.
            let capabilities = params.remove("capabilities");
            params.insert(
                "capabilities".into(),
                json!({ "experimental": capabilities }),
            );
        }
        // They may be another server's, and our own are known.
        "textDocument/codeAction" => {
            if let Some(context) = params.entry("context").or_insert(json!({})).as_object_mut() {
                context.insert("diagnostics".into(), json!([]));
            }
        }
        _ => {}
    }
    for (key, value) in params {
        mend_value(key, value);
    }
}

fn mend_value(key: &str, value: &mut Value) {
    match value {
        Value::Array(items) => {
            for item in items {
                mend_value(key, item);
            }
        }
        Value::Object(fields) => {
            for (key, value) in fields {
                mend_value(key, value);
            }
        }
        Value::String(text) if key == "uri" || key.ends_with("Uri") => uri::wrap_if_invalid(text),
        // Editors write "the end" as -1, or as the largest number that they have.
        Value::Number(number) if key == "line" || key == "character" => {
            let fitting = number.as_u64().and_then(|it| u32::try_from(it).ok());
            *number = fitting.unwrap_or(u32::MAX).into();
        }
        _ => {}
    }
}
