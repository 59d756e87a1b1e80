//! The arguments in `#[robot(..)]`.

use proc_macro2::TokenStream;
use syn::meta::ParseNestedMeta;
use syn::parse::{Parse, Parser};
use syn::{Error, LitBool, LitStr, Path};

const NAME_LENGTH: usize = 40;

#[derive(Default)]
pub(crate) struct Arguments {
    pub(crate) name: Option<String>,
    pub(crate) description: Option<String>,
    pub(crate) default: bool,
    pub(crate) game: Option<Path>,
}

impl Arguments {
    pub(crate) fn parse(tokens: TokenStream) -> syn::Result<Self> {
        const ALL: &str = "#[robot] takes `name = \"..\"`, `description = \"..\"`, `default = true` and `game = Dots`";
        if let Ok(text) = syn::parse2::<LitStr>(tokens.clone()) {
            return Err(Error::new(
                text.span(),
                format!("write `name = {:?}`", text.value()),
            ));
        }
        let mut arguments = Self::default();
        let mut seen = Vec::new();
        let parser = syn::meta::parser(|meta| {
            let key = meta
                .path
                .get_ident()
                .map(ToString::to_string)
                .unwrap_or_default();
            if seen.contains(&key) {
                return Err(meta.error(format!("`{key}` is given twice: remove one")));
            }
            match key.as_str() {
                "name" => {
                    arguments.name = Some(checked_name(&value(&meta, "name = \"My Robot\"")?)?)
                }
                "description" => {
                    arguments.description =
                        Some(value::<LitStr>(&meta, "description = \"What it does\"")?.value());
                }
                "default" => arguments.default = value::<LitBool>(&meta, "default = true")?.value(),
                "game" => arguments.game = Some(value(&meta, "game = Dots")?),
                _ => return Err(meta.error(format!("unknown argument: {ALL}"))),
            }
            seen.push(key);
            Ok(())
        });
        parser.parse2(tokens)?;
        Ok(arguments)
    }
}

/// The value after `=`, or an error that shows how to write it.
pub(crate) fn value<T: Parse>(meta: &ParseNestedMeta<'_>, example: &str) -> syn::Result<T> {
    let parsed = meta.value().and_then(|input| input.parse());
    parsed.map_err(|_| Error::new_spanned(&meta.path, format!("write it as `{example}`")))
}

fn checked_name(literal: &LitStr) -> syn::Result<String> {
    let name = literal.value();
    let is_reserved = |c: char| c.is_control() || ",:=#/\\".contains(c);
    let cure = if !name.chars().any(char::is_alphanumeric) {
        "a robot's name needs a letter or a digit: write `name = \"My Robot\"`, or leave it out"
            .to_owned()
    } else if name.chars().any(is_reserved) {
        "command lines give `, : = # / \\` a meaning: write the name without them".to_owned()
    } else if name.chars().count() > NAME_LENGTH {
        format!("shorten the name to {NAME_LENGTH} characters, and put the rest in `description`")
    } else {
        return Ok(name);
    };
    Err(Error::new(literal.span(), cure))
}
