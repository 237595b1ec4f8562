//! Text fields on a phone. The web page lays an HTML input over each field, and what is typed there comes back here.

use bevy::{prelude::*, ui::CalculatedClip};

use super::{NodePlacement, TextField, Viewport, WidgetRole, focus::ActiveLayer};
use crate::game::platform::{FromPage, PageField, PageState};

pub fn plugin(app: &mut App) {
    app.add_observer(apply_page_input).add_systems(
        PostUpdate,
        publish_fields
            .after(bevy::ui::UiSystems::PostLayout)
            .run_if(|viewport: Res<Viewport>| viewport.is_handheld),
    );
}

fn publish_fields(
    active: ActiveLayer,
    fields: Query<(&TextField, NodePlacement, Option<&CalculatedClip>)>,
    scale: Res<UiScale>,
    window: Single<&Window>,
    mut page: ResMut<PageState>,
) {
    let listed =
        active.focusable().filter_map(|entity| fields.get(entity).ok()).map(|(field, placed, clip)| {
            let whole = placed.rect(&scale);
            let logical = |point: Vec2| point / window.scale_factor();
            let clip =
                clip.map_or(whole, |clip| Rect::from_corners(logical(clip.clip.min), logical(clip.clip.max)));
            let shown = whole.intersect(clip);
            let (left, top) = shown.min.into();
            PageField { left, top, width: shown.width(), height: shown.height(), text: field.text.clone() }
        });
    let listed: Vec<PageField> = listed.collect();
    if page.fields != listed {
        page.fields = listed;
    }
}

fn apply_page_input(
    message: On<FromPage>,
    active: ActiveLayer,
    roles: Query<&WidgetRole>,
    mut commands: Commands,
) {
    let mut fields = active.focusable().filter_map(|entity| match roles.get(entity) {
        Ok(WidgetRole::Field { on_change, on_enter }) => Some((on_change, on_enter)),
        _ => None,
    });
    let action = match message.clone() {
        FromPage::Typed { field, text } => fields.nth(field).map(|(on_change, _)| on_change.0(text)),
        FromPage::Entered { field } => fields.nth(field).map(|(_, on_enter)| on_enter.clone()),
        _ => None,
    };
    if let Some(action) = action {
        commands.queue(action);
    }
}
