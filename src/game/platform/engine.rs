//! The parts of Bevy that the game uses, and their settings.
//!
//! They are listed one by one, since a plugin of `DefaultPlugins` that is only disabled still goes into the page's
//! download. Two are left out for other reasons. `PipelinedRenderingPlugin` shows each frame one frame late, and after
//! the last frame the game sleeps. `InputDispatchPlugin` hands keys to text fields, which the game does itself, in order
//! with all other input.

use bevy::{
    a11y::AccessibilityPlugin,
    app::{PanicHandlerPlugin, PluginGroupBuilder},
    camera::CameraPlugin,
    diagnostic::FrameCountPlugin,
    input::InputPlugin,
    input_focus::InputFocusPlugin,
    mesh::MeshPlugin,
    picking::DefaultPickingPlugins,
    prelude::*,
    render::RenderPlugin,
    sprite::SpritePlugin,
    sprite_render::SpriteRenderPlugin,
    state::app::StatesPlugin,
    text::TextPlugin,
    time::TimePlugin,
    ui::UiPlugin,
    ui_render::UiRenderPlugin,
    ui_widgets::{ButtonPlugin, EditableTextInputPlugin, ScrollAreaPlugin, ScrollbarPlugin, SliderPlugin},
    winit::WinitPlugin,
};

use super::{machine, pipeline_2d::Pipeline2dPlugin};

pub struct EnginePlugins;

impl PluginGroup for EnginePlugins {
    fn build(self) -> PluginGroupBuilder {
        let window = Window { title: "keymaze".into(), ..machine::window() };
        let plugins = PluginGroupBuilder::start::<Self>()
            .add(PanicHandlerPlugin)
            .add(TaskPoolPlugin::default())
            .add(FrameCountPlugin)
            .add(TimePlugin)
            .add(TransformPlugin)
            .add(InputPlugin)
            .add(InputFocusPlugin)
            // Closing asks about unsaved work first.
            .add(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
            .add(AccessibilityPlugin)
            .add(AssetPlugin::default())
            .add(WinitPlugin::default())
            // The game sleeps between presses, so it would not draw the frames in which a pipeline becomes ready.
            .add(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .add(ImagePlugin::default())
            .add(MeshPlugin)
            .add(CameraPlugin)
            .add(Pipeline2dPlugin)
            .add(SpritePlugin)
            .add(SpriteRenderPlugin)
            .add(TextPlugin)
            .add(UiPlugin)
            .add(UiRenderPlugin)
            .add(StatesPlugin)
            .add(ButtonPlugin)
            .add(ScrollAreaPlugin)
            .add(ScrollbarPlugin)
            .add(SliderPlugin)
            .add(EditableTextInputPlugin)
            .add_group(DefaultPickingPlugins);
        machine::add_own_plugins(plugins)
    }
}
