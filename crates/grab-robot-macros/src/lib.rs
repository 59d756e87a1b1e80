//! The `#[robot]` attribute. Use it through `grab-robot-api`, which documents it.

mod arguments;
mod doc_comment;
mod parameters;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Error, Item, ItemStruct};

use crate::arguments::Arguments;

/// Makes a struct a robot that Grab finds in the compiled library.
#[proc_macro_attribute]
pub fn robot(
    arguments: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    let mut item = syn::parse_macro_input!(item as Item);
    let added = match &mut item {
        Item::Struct(robot) => expand(arguments.into(), robot),
        _ => Err(Error::new(
            proc_macro2::Span::call_site(),
            "#[robot] goes on the robot's struct: write it above `struct MyRobot`",
        )),
    };
    // The item stays even after an error, so that one mistake gives one message.
    let added = added.unwrap_or_else(Error::into_compile_error);
    quote!(#item #added).into()
}

fn expand(arguments: TokenStream, robot: &mut ItemStruct) -> syn::Result<TokenStream> {
    let parameters = parameters::take(&mut robot.fields)?;
    let Arguments {
        name,
        description,
        default,
        game,
    } = Arguments::parse(arguments)?;
    if !robot.generics.params.is_empty() {
        let cure = "a robot cannot be generic: put #[robot] on a struct that wraps it, \
                    as in `struct MyRobot(Inner<u8>);`";
        return Err(Error::new_spanned(&robot.generics, cure));
    }
    let ident = &robot.ident;
    let name = name.unwrap_or_else(|| words(&ident.to_string()));
    let description = description.unwrap_or_else(|| doc_comment::summary(&robot.attrs));
    let game = game.map_or_else(|| quote!(::grab_robot_api::Grab), |game| quote!(#game));
    let fresh = quote_spanned!(ident.span()=> <#ident as ::core::default::Default>::default());
    let as_robot =
        quote_spanned!(ident.span()=> ::grab_robot_api::__private::as_robot::<#game, #ident>(self));
    Ok(quote! {
        impl ::grab_robot_api::Declared for #ident {
            type Game = #game;
            const NAME: &'static str = #name;
            const DESCRIPTION: &'static str = #description;
            const DEFAULT: bool = #default;

            fn fresh() -> Self {
                #fresh
            }

            fn as_robot(&mut self) -> &mut dyn ::grab_robot_api::Robot<#game> {
                #as_robot
            }

            fn parameter_fields(&mut self) -> ::std::vec::Vec<::grab_robot_api::__private::ParameterField<'_>> {
                ::std::vec![#(#parameters),*]
            }
        }

        ::grab_robot_api::__private::submit! { ::grab_robot_api::__private::Registration::of::<#ident>() }
    })
}

/// `SimpleRobot` as "Simple Robot".
fn words(camel: &str) -> String {
    let mut words = String::new();
    for letter in camel.chars() {
        if letter.is_uppercase() && words.ends_with(|last: char| last.is_lowercase()) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}
