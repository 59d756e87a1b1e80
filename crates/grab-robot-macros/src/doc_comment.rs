//! Reading doc comments.

use syn::{Attribute, Expr, Lit, Meta};

/// The first paragraph of a doc comment.
pub(crate) fn summary(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(doc_line);
    let paragraph = lines.take_while(|line| !line.is_empty());
    Vec::from_iter(paragraph).join(" ")
}

/// The text of an attribute that is a line of a doc comment.
fn doc_line(attribute: &Attribute) -> Option<String> {
    if let Meta::NameValue(doc) = &attribute.meta
        && doc.path.is_ident("doc")
        && let Expr::Lit(literal) = &doc.value
        && let Lit::Str(line) = &literal.lit
    {
        return Some(line.value().trim().to_owned());
    }
    None
}
