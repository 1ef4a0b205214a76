use liacl_core::ide::hover;
use tower_lsp_server::ls_types::*;

use crate::lsp::session::DocumentView;

pub fn at(view: DocumentView, offset: usize) -> Option<Hover> {
    let found = hover::hover(view.document(), offset, view.costs())?;
    let content = if view.support().markdown_hover {
        MarkupContent {
            kind: MarkupKind::Markdown,
            value: found.markdown(),
        }
    } else {
        MarkupContent {
            kind: MarkupKind::PlainText,
            value: found.plain(),
        }
    };
    Some(Hover {
        contents: HoverContents::Markup(content),
        range: Some(view.map().range(found.span)),
    })
}
