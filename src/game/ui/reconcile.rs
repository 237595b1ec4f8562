//! Making the UI entities match the widgets that were described this frame, touching only what differs.

use std::{mem::discriminant, time::Duration};

use bevy::{
    prelude::*,
    text::{EditableText, FontFeatureTag, FontFeatures, FontWeight, LineBreak, TextCursorStyle, TextEdit},
};

use super::{
    Colours, FieldId, Tone, Typeface, Widget,
    widget::{Content, Look},
};
use crate::game::{board::Sprites, input::Keymap, pace::Pace};

/// From the bottom up.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Screen,
    Dialog,
    Toast,
}

#[derive(Resource, Default)]
pub struct Layers {
    described: [Option<Widget>; 3],
    roots: [Option<Entity>; 3],
}

impl Layers {
    pub(super) fn show(&mut self, layer: Layer, widget: Widget) {
        self.described[layer as usize] = Some(widget);
    }

    /// The layer that takes input: the dialog, or else the screen.
    pub(super) fn active_root(&self) -> Option<Entity> {
        self.roots[Layer::Dialog as usize].or(self.roots[Layer::Screen as usize])
    }

    pub(super) fn has_dialog(&self) -> bool {
        self.roots[Layer::Dialog as usize].is_some()
    }
}

/// Pipe a system that returns a screen's widgets into this.
pub fn show_screen(In(widget): In<Widget>, mut layers: ResMut<Layers>) {
    layers.show(Layer::Screen, widget);
}

pub fn show_dialog(In(widget): In<Widget>, mut layers: ResMut<Layers>) {
    layers.show(Layer::Dialog, widget);
}

/// The text that the game last saw in a field.
#[derive(Component)]
pub struct TextField {
    pub id: FieldId,
    pub text: String,
}

#[derive(Event)]
pub struct Typed {
    pub field: FieldId,
    pub text: String,
}

pub(super) fn reconcile(world: &mut World) {
    let restyle = world.is_resource_changed::<Colours>();
    let described = std::mem::take(&mut world.resource_mut::<Layers>().described);
    for (layer, widget) in described.into_iter().enumerate() {
        let old = world.resource::<Layers>().roots[layer];
        let root = widget.map(|mut widget| {
            let keymap =
                if layer == Layer::Screen as usize { Keymap::of_screen(world) } else { Keymap::now(world) };
            name_shortcuts(&mut widget, &keymap);
            widget.look.node.position_type = PositionType::Absolute;
            update(world, old, widget, restyle)
        });
        if root != old {
            old.map(|old| world.despawn(old));
            root.map(|root| world.entity_mut(root).insert(GlobalZIndex(2 * layer as i32)).id());
            world.resource_mut::<Layers>().roots[layer] = root;
            world.resource_mut::<Pace>().stay_awake();
        }
    }
}

fn name_shortcuts(widget: &mut Widget, keymap: &Keymap) {
    if let Content::Shortcut(action) = &widget.look.content {
        let key = keymap.shortcut(action);
        widget.look.node.display = if key.is_some() { Display::Flex } else { Display::None };
        widget.look.content = Content::Text(key.unwrap_or_default());
    }
    widget.children.iter_mut().for_each(|child| name_shortcuts(child, keymap));
}

/// Returns the entity that now shows `widget`: `old` if that could be kept, and else a new one.
fn update(world: &mut World, old: Option<Entity>, widget: Widget, restyle: bool) -> Entity {
    let Widget { look, children } = widget;
    let fits =
        |was: &Look| was.name == look.name && discriminant(&was.content) == discriminant(&look.content);
    let entity = old
        .filter(|&old| world.get::<Look>(old).is_some_and(fits))
        .unwrap_or_else(|| world.spawn_empty().id());
    if restyle || world.get::<Look>(entity) != Some(&look) {
        apply(world, entity, look);
    }
    let before: Vec<Entity> = world.get::<Children>(entity).map_or(Vec::new(), |children| children.to_vec());
    let after: Vec<Entity> = children
        .into_iter()
        .enumerate()
        .map(|(index, child)| update(world, before.get(index).copied(), child, restyle))
        .collect();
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

fn apply(world: &mut World, entity: Entity, look: Look) {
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
        Content::Empty | Content::Shortcut(_) => {}
        Content::Text(text) => {
            world.entity_mut(entity).insert((Text::new(text), lettering));
        }
        Content::Image(image) => {
            world.entity_mut(entity).insert(picture(image.clone()));
        }
        Content::Piece(piece) => {
            let image = Sprites::from_world(world, *piece);
            world.entity_mut(entity).insert(picture(image));
        }
        Content::Field(id, text) => {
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
                field.insert((editable, TextField { id: *id, text: text.clone() }));
            }
        }
    }
    let paint = (BackgroundColor(look.fill.colour(&palette)), BorderColor::all(look.edge.colour(&palette)));
    world.entity_mut(entity).insert((look.node.clone(), paint, look.role.clone(), look));
    world.resource_mut::<Pace>().stay_awake();
}
