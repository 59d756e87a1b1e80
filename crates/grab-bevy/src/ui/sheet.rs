//! Whether the panel is shown. In a small window it is a sheet, which takes so much of the board's room that it stays
//! closed until it is asked for, whatever the settings say of the side panel.

use bevy_egui::egui::{Context, Id};

use super::fit;

fn flag() -> Id {
    Id::new("sheet is open")
}

/// Whether the window is small and its sheet is open.
pub(crate) fn is_open(ctx: &Context) -> bool {
    fit::is_small(ctx) && ctx.data(|data| data.get_temp(flag())).unwrap_or(false)
}

/// Opens or closes the sheet. A large window's side panel stays as it is.
pub(crate) fn set_open(ctx: &Context, is_open: bool) {
    ctx.data_mut(|data| data.insert_temp(flag(), is_open));
}

/// Whether the panel is shown, in either form. `setting` is the one for the side panel.
pub(crate) fn is_panel_shown(ctx: &Context, setting: bool) -> bool {
    if fit::is_small(ctx) {
        is_open(ctx)
    } else {
        setting
    }
}

/// Shows or hides the panel, in the form that this window has.
pub(crate) fn show_panel(ctx: &Context, setting: &mut bool, is_shown: bool) {
    if fit::is_small(ctx) {
        set_open(ctx, is_shown);
        ctx.request_repaint();
    } else {
        *setting = is_shown;
    }
}
