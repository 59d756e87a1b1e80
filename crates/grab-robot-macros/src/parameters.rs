//! Fields marked `#[param]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Error, Expr, Field, Fields, Meta};

use crate::arguments::value;
use crate::doc_comment::summary;

/// Removes each `#[param]` from the fields, and returns the code that makes a `ParameterField` for each.
pub(crate) fn take(fields: &mut Fields) -> syn::Result<Vec<TokenStream>> {
    let mut expressions = Vec::new();
    for field in fields {
        let attributes: Vec<_> = field
            .attrs
            .extract_if(.., |attribute| attribute.path().is_ident("param"))
            .collect();
        match attributes.as_slice() {
            [] => {}
            [attribute] => expressions.push(parameter_field(field, attribute)),
            [_, second, ..] => expressions.push(Err(Error::new_spanned(
                second,
                "write one #[param] on a field",
            ))),
        }
    }
    // An error is returned only now, so that no `#[param]` is left to cause a second one.
    expressions.into_iter().collect()
}

fn parameter_field(field: &Field, attribute: &Attribute) -> syn::Result<TokenStream> {
    let Some(ident) = &field.ident else {
        return Err(Error::new_spanned(
            attribute,
            "a parameter needs a name: write `struct MyRobot { #[param] depth: u32 }`",
        ));
    };
    let mut min = quote!(None);
    let mut max = quote!(None);
    let mut choices = quote!();
    if !matches!(attribute.meta, Meta::Path(_)) {
        attribute.parse_nested_meta(|meta| {
            if meta.path.is_ident("choices") {
                let texts: Expr = value(&meta, r#"choices = ["calm", "bold"]"#)?;
                choices = quote!(.among(&#texts));
                return Ok(());
            }
            let bound = match meta.path.get_ident() {
                Some(key) if key == "min" => &mut min,
                Some(key) if key == "max" => &mut max,
                _ => {
                    return Err(meta.error(
                        "#[param] takes `min = 1` and `max = 9`, or `choices = [\"calm\", \"bold\"]`; \
                         write its help as a doc comment, and its default in the robot's `Default`",
                    ));
                }
            };
            let number: Expr = value(&meta, "min = 1, max = 9")?;
            *bound = quote!(Some((#number) as f64));
            Ok(())
        })?;
    }
    let name = ident.unraw().to_string();
    let help = summary(&field.attrs);
    let place = quote_spanned!(field.ty.span()=> &mut self.#ident);
    Ok(
        quote!(::grab_robot_api::__private::ParameterField::new(#name, #help, #min, #max, #place)#choices),
    )
}
