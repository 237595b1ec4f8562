//! Text fields on a phone. The page lays a real input over each, and what is typed there comes back here.

use bevy::{prelude::*, ui::CalculatedClip};

use super::{NodePlacement, TextField, Viewport, WidgetRole, focus::Front};
use crate::game::platform::{FromPage, PageField, PageState};

pub fn plugin(app: &mut App) {
    app.add_observer(take_text).add_systems(
        PostUpdate,
        list_fields
            .after(bevy::ui::UiSystems::PostLayout)
            .run_if(|viewport: Res<Viewport>| viewport.is_handheld),
    );
}

fn list_fields(
    front: Front,
    fields: Query<(&TextField, NodePlacement, Option<&CalculatedClip>)>,
    (scale, window): (Res<UiScale>, Single<&Window>),
    mut page: ResMut<PageState>,
) {
    let listed =
        front.focusable().filter_map(|entity| fields.get(entity).ok()).map(|(field, placed, clip)| {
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

fn take_text(letter: On<FromPage>, front: Front, roles: Query<&WidgetRole>, mut commands: Commands) {
    let mut fields = front.focusable().filter_map(|entity| match roles.get(entity) {
        Ok(WidgetRole::Field { on_change, on_enter }) => Some((on_change, on_enter)),
        _ => None,
    });
    let action = match letter.clone() {
        FromPage::Typed { field, text } => fields.nth(field).map(|(on_change, _)| on_change.0(text)),
        FromPage::Entered { field } => fields.nth(field).map(|(_, on_enter)| on_enter.clone()),
        _ => None,
    };
    if let Some(action) = action {
        commands.queue(action);
    }
}
