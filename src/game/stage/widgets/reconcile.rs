//! Making the UI entities match the widgets that were described this frame, touching only what differs.

use std::{mem::discriminant, time::Duration};

use bevy::{
    a11y::AccessibilityNode,
    input_focus::tab_navigation::TabGroup,
    prelude::*,
    text::{EditableText, FontFeatureTag, FontFeatures, FontWeight, LineBreak, TextCursorStyle, TextEdit},
};

use super::{
    Tone, Widget, WidgetRole, behaviour,
    widget::{WidgetContent, WidgetProps},
};
use crate::{
    art::FONT,
    game::{
        services::frame_pacing::FramePacing,
        stage::{colours::Colours, sprites::Sprites},
    },
};

pub fn plugin(app: &mut App) {
    let font = app.world_mut().resource_mut::<Assets<Font>>().add(Font::from_bytes(FONT.to_vec()));
    app.insert_resource(Typeface(font)).init_resource::<UiLayers>();
}

#[derive(Resource)]
struct Typeface(Handle<Font>);

/// One tree of widgets.
#[derive(Default)]
pub(super) struct UiLayer {
    /// The widgets that were described in this frame.
    pub described: Option<Widget>,
    pub root: Option<Entity>,
}

/// The layers of the interface, from back to front.
#[derive(Resource, Default)]
pub struct UiLayers {
    pub(super) screen: UiLayer,
    pub(super) dialog: UiLayer,
    pub(super) toast: UiLayer,
}

/// Shows a screen in this frame. Pipe a system that returns the screen's widgets into this one.
pub fn show_screen(In(widget): In<Widget>, mut layers: ResMut<UiLayers>) {
    layers.screen.described = Some(widget);
}

/// Like [`show_screen`], for a dialog.
pub fn show_dialog(In(widget): In<Widget>, mut layers: ResMut<UiLayers>) {
    layers.dialog.described = Some(widget);
}

/// The text that the game last saw in a field.
#[derive(Component)]
pub struct TextField {
    pub text: String,
}

pub(super) fn reconcile(world: &mut World) {
    let palette_changed = world.is_resource_changed::<Colours>();
    let mut layers = std::mem::take(&mut *world.resource_mut::<UiLayers>());
    // The odd z indices are left free for what is drawn between the layers, such as a flying key.
    update_layer(world, &mut layers.screen, 0, palette_changed);
    update_layer(world, &mut layers.dialog, 2, palette_changed);
    update_layer(world, &mut layers.toast, 4, palette_changed);
    *world.resource_mut::<UiLayers>() = layers;
}

fn update_layer(world: &mut World, layer: &mut UiLayer, depth: i32, palette_changed: bool) {
    let root = layer.described.take().map(|mut widget| {
        widget.props.node.position_type = PositionType::Absolute;
        update(world, layer.root, None, widget, palette_changed)
    });
    if root != layer.root {
        if let Some(old) = layer.root {
            world.despawn(old);
        }
        if let Some(new) = root {
            world.entity_mut(new).insert((GlobalZIndex(depth), TabGroup { order: depth, modal: depth > 0 }));
        }
        world.resource_mut::<FramePacing>().stay_awake();
    }
    layer.root = root;
}

/// Returns the entity that shows `widget`: `old` if it could be reused, and otherwise a new entity.
fn update(
    world: &mut World,
    old: Option<Entity>,
    sibling: Option<Entity>,
    widget: Widget,
    palette_changed: bool,
) -> Entity {
    let Widget { props, children, .. } = widget;
    let is_reusable = |was: &WidgetProps| {
        was.name == props.name
            && discriminant(&was.content) == discriminant(&props.content)
            && discriminant(&was.role) == discriminant(&props.role)
    };
    let entity = old
        .filter(|&old| world.get::<WidgetProps>(old).is_some_and(is_reusable))
        .unwrap_or_else(|| world.spawn_empty().id());
    let has_own_children = props.role == WidgetRole::Scrollbar;
    if palette_changed || world.get::<WidgetProps>(entity) != Some(&props) {
        let role = props.role.clone();
        #[cfg(test)]
        if let WidgetRole::Button { action, .. } = &role {
            action.assert_is_observed(world);
        }
        apply(world, entity, props);
        behaviour::insert_behaviour(&mut world.entity_mut(entity), &role, sibling);
    }
    if has_own_children {
        return entity;
    }
    let before: Vec<Entity> = world.get::<Children>(entity).map_or(Vec::new(), |children| children.to_vec());
    let mut after: Vec<Entity> = Vec::with_capacity(children.len());
    for (index, child) in children.into_iter().enumerate() {
        after.push(update(world, before.get(index).copied(), after.last().copied(), child, palette_changed));
    }
    if before != after {
        for (_, &gone) in before.iter().enumerate().filter(|&(index, child)| after.get(index) != Some(child))
        {
            world.despawn(gone);
        }
        world.entity_mut(entity).replace_children(&after);
        world.resource_mut::<FramePacing>().stay_awake();
    }
    entity
}

/// Writes `props` to the entity's components.
fn apply(world: &mut World, entity: Entity, props: WidgetProps) {
    let palette = **world.resource::<Colours>();
    let tone = props.tone.colour(&palette);
    let font =
        TextFont::from_font_size(FontSize::Px(props.size)).with_font(world.resource::<Typeface>().0.clone());
    let justify = if props.centred { Justify::Center } else { Justify::Left };
    let layout =
        TextLayout::new(justify, if props.wraps { LineBreak::WordOrCharacter } else { LineBreak::NoWrap });
    // These features of the Inter font give l a tail and I serifs, since single letters name keys and locks.
    let font_features = FontFeatures::builder()
        .enable(FontFeatureTag::new(b"cv05"))
        .enable(FontFeatureTag::new(b"cv08"))
        .build();
    let text_style =
        (TextFont { weight: FontWeight(props.weight), font_features, ..font }, layout, TextColor(tone));
    let picture = |image: Handle<Image>| ImageNode {
        color: tone,
        image_mode: NodeImageMode::Stretch,
        ..ImageNode::new(image)
    };
    match &props.content {
        WidgetContent::Empty | WidgetContent::Shortcut(_) => {}
        WidgetContent::Text(text) => {
            world.entity_mut(entity).insert((Text::new(text), text_style));
        }
        WidgetContent::Image(image) => {
            world.entity_mut(entity).insert(picture(image.clone()));
        }
        WidgetContent::Piece(piece) => {
            let image = Sprites::from_world(world, *piece);
            world.entity_mut(entity).insert(picture(image));
        }
        WidgetContent::Field(text) => {
            let cursor = TextCursorStyle {
                color: Tone::Accent.colour(&palette),
                selection_color: Tone::Hover.colour(&palette),
                unfocused_selection_color: Color::NONE,
                ..default()
            };
            let mut field = world.entity_mut(entity);
            field.insert((text_style, cursor));
            if field.get::<TextField>().is_none_or(|known| known.text != *text) {
                // A cursor that blinked would keep the game awake.
                let mut editable = EditableText {
                    cursor_blink_period: Duration::from_secs(1 << 20),
                    ..EditableText::new(text)
                };
                editable.queue_edit(TextEdit::SelectAll);
                field.insert((editable, TextField { text: text.clone() }));
            }
        }
    }
    let mut accessible = AccessibilityNode(props.accessible.clone());
    // Bevy writes a node's place only when the layout changes.
    if let Some(old) = world.get::<AccessibilityNode>(entity) {
        accessible.set_bounds(old.bounds().unwrap_or_default());
        accessible.set_transform(old.transform().copied().unwrap_or_default());
    }
    let paint = (BackgroundColor(props.fill.colour(&palette)), BorderColor::all(props.edge.colour(&palette)));
    world.entity_mut(entity).insert((props.node.clone(), paint, accessible, props.role.clone(), props));
    world.resource_mut::<FramePacing>().stay_awake();
}
