//! Making the UI entities match the widgets that were described this frame, touching only what differs.

use std::{mem::discriminant, time::Duration};

use bevy::{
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
        services::pace::Pace,
        stage::{colours::Colours, sprites::Sprites},
    },
};

pub fn plugin(app: &mut App) {
    let font = app.world_mut().resource_mut::<Assets<Font>>().add(Font::from_bytes(FONT.to_vec()));
    app.insert_resource(Typeface(font)).init_resource::<UiLayers>();
}

#[derive(Resource)]
struct Typeface(Handle<Font>);

#[derive(Default)]
pub(super) struct UiLayer {
    /// What this frame has described.
    pub described: Option<Widget>,
    root: Option<Entity>,
}

/// From the bottom up.
#[derive(Resource, Default)]
pub struct UiLayers {
    pub(super) screen: UiLayer,
    pub(super) dialog: UiLayer,
    pub(super) toast: UiLayer,
}

impl UiLayers {
    /// The layer that takes input: the dialog, or else the screen.
    pub(super) fn front(&self) -> Option<Entity> {
        self.dialog.root.or(self.screen.root)
    }

    pub(super) fn has_dialog(&self) -> bool {
        self.dialog.root.is_some()
    }
}

/// Pipe a system that returns a screen's widgets into this.
pub fn show_screen(In(widget): In<Widget>, mut layers: ResMut<UiLayers>) {
    layers.screen.described = Some(widget);
}

pub fn show_dialog(In(widget): In<Widget>, mut layers: ResMut<UiLayers>) {
    layers.dialog.described = Some(widget);
}

/// The text that the game last saw in a field.
#[derive(Component)]
pub struct TextField {
    pub text: String,
}

pub(super) fn reconcile(world: &mut World) {
    let restyle = world.is_resource_changed::<Colours>();
    let UiLayers { screen, dialog, toast } = &mut *world.resource_mut::<UiLayers>();
    let layers = [screen, dialog, toast].map(std::mem::take);
    // Every other depth is left free, for what flies between the layers.
    let mut depth = (0..).step_by(2);
    let [screen, dialog, toast] =
        layers.map(|layer| update_layer(world, layer, depth.next().unwrap_or(0), restyle));
    *world.resource_mut::<UiLayers>() = UiLayers { screen, dialog, toast };
}

fn update_layer(world: &mut World, layer: UiLayer, depth: i32, restyle: bool) -> UiLayer {
    let root = layer.described.map(|mut widget| {
        widget.look.node.position_type = PositionType::Absolute;
        update(world, layer.root, None, widget, restyle)
    });
    if root != layer.root {
        if let Some(old) = layer.root {
            world.despawn(old);
        }
        if let Some(new) = root {
            world.entity_mut(new).insert((GlobalZIndex(depth), TabGroup { order: depth, modal: depth > 0 }));
        }
        world.resource_mut::<Pace>().stay_awake();
    }
    UiLayer { described: None, root }
}

/// Returns the entity that now shows `widget`: `old` if that could be kept, and else a new one.
fn update(
    world: &mut World,
    old: Option<Entity>,
    sibling: Option<Entity>,
    widget: Widget,
    restyle: bool,
) -> Entity {
    let Widget { look, children, .. } = widget;
    let fits = |was: &WidgetProps| {
        was.name == look.name
            && discriminant(&was.content) == discriminant(&look.content)
            && discriminant(&was.role) == discriminant(&look.role)
    };
    let entity = old
        .filter(|&old| world.get::<WidgetProps>(old).is_some_and(fits))
        .unwrap_or_else(|| world.spawn_empty().id());
    let has_own_children = look.role == WidgetRole::Scrollbar;
    if restyle || world.get::<WidgetProps>(entity) != Some(&look) {
        let role = look.role.clone();
        #[cfg(test)]
        if let WidgetRole::Button { action, .. } = &role {
            assert!((action.is_handled)(world), "nothing observes {action:?}");
        }
        apply(world, entity, look);
        behaviour::equip(&mut world.entity_mut(entity), &role, sibling);
    }
    if has_own_children {
        return entity;
    }
    let before: Vec<Entity> = world.get::<Children>(entity).map_or(Vec::new(), |children| children.to_vec());
    let mut after: Vec<Entity> = Vec::with_capacity(children.len());
    for (index, child) in children.into_iter().enumerate() {
        after.push(update(world, before.get(index).copied(), after.last().copied(), child, restyle));
    }
    if before != after {
        for (_, &gone) in before.iter().enumerate().filter(|&(index, child)| after.get(index) != Some(child))
        {
            world.despawn(gone);
        }
        world.entity_mut(entity).replace_children(&after);
        world.resource_mut::<Pace>().stay_awake();
    }
    entity
}

fn apply(world: &mut World, entity: Entity, look: WidgetProps) {
    let palette = **world.resource::<Colours>();
    let tone = look.tone.colour(&palette);
    let font =
        TextFont::from_font_size(FontSize::Px(look.size)).with_font(world.resource::<Typeface>().0.clone());
    let justify = if look.centred { Justify::Center } else { Justify::Left };
    let layout =
        TextLayout::new(justify, if look.wraps { LineBreak::WordOrCharacter } else { LineBreak::NoWrap });
    // Inter's l with a tail and I with serifs, since single letters name keys and locks.
    let font_features = FontFeatures::builder()
        .enable(FontFeatureTag::new(b"cv05"))
        .enable(FontFeatureTag::new(b"cv08"))
        .build();
    let lettering =
        (TextFont { weight: FontWeight(look.weight), font_features, ..font }, layout, TextColor(tone));
    let picture = |image: Handle<Image>| ImageNode {
        color: tone,
        image_mode: NodeImageMode::Stretch,
        ..ImageNode::new(image)
    };
    match &look.content {
        WidgetContent::Empty | WidgetContent::Shortcut(_) => {}
        WidgetContent::Text(text) => {
            world.entity_mut(entity).insert((Text::new(text), lettering));
        }
        WidgetContent::Image(image) => {
            world.entity_mut(entity).insert(picture(image.clone()));
        }
        WidgetContent::Piece(piece) => {
            let image = Sprites::from_world(world, *piece);
            world.entity_mut(entity).insert(picture(image));
        }
        WidgetContent::Field(text) => {
            let selection_color = Tone::Hover.colour(&palette);
            let cursor = TextCursorStyle {
                color: Tone::Accent.colour(&palette),
                selection_color,
                unfocused_selection_color: Color::NONE,
                ..default()
            };
            let mut field = world.entity_mut(entity);
            field.insert((lettering, cursor));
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
    let paint = (BackgroundColor(look.fill.colour(&palette)), BorderColor::all(look.edge.colour(&palette)));
    world.entity_mut(entity).insert((look.node.clone(), paint, look.role.clone(), look));
    world.resource_mut::<Pace>().stay_awake();
}
