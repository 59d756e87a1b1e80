//! Fields marked `#[param]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Error, Expr, Field, Fields, Meta};

use crate::arguments::value;

/// Removes each `#[param]` from the fields, and returns an expression that makes its knob.
pub(crate) fn take(fields: &mut Fields) -> syn::Result<Vec<TokenStream>> {
    let mut knobs = Vec::new();
    for field in fields {
        let marks: Vec<_> = field
            .attrs
            .extract_if(.., |attribute| attribute.path().is_ident("param"))
            .collect();
        match marks.as_slice() {
            [] => {}
            [mark] => knobs.push(knob(field, mark)),
            [_, second, ..] => knobs.push(Err(Error::new_spanned(
                second,
                "write one #[param] on a field",
            ))),
        }
    }
    knobs.into_iter().collect()
}

fn knob(field: &Field, mark: &Attribute) -> syn::Result<TokenStream> {
    let Some(ident) = &field.ident else {
        return Err(Error::new_spanned(
            mark,
            "a parameter needs a name: write `struct MyRobot { #[param] depth: u32 }`",
        ));
    };
    let (mut min, mut max) = (quote!(None), quote!(None));
    if !matches!(mark.meta, Meta::Path(_)) {
        mark.parse_nested_meta(|meta| {
            let bound = match meta.path.get_ident() {
                Some(key) if key == "min" => &mut min,
                Some(key) if key == "max" => &mut max,
                _ => {
                    return Err(meta.error(
                        "#[param] takes `min = 1` and `max = 9`; write its help as a doc comment, \
                         and its default in the robot's `Default`",
                    ));
                }
            };
            let number: Expr = value(&meta, "min = 1, max = 9")?;
            *bound = quote!(Some((#number) as f64));
            Ok(())
        })?;
    }
    let (name, help) = (ident.unraw().to_string(), crate::summary(&field.attrs));
    let place = quote_spanned!(field.ty.span()=> &mut self.#ident);
    Ok(quote!(::grab_robot_api::__private::Knob::new(#name, #help, #min, #max, #place)))
}
