//! The 2D half of Bevy's `CorePipelinePlugin`.
//!
//! The whole plugin also sets up 3D rendering, whose shaders take a fifth of the time that the page needs to start.

use std::path::Path;

use bevy::{
    asset::io::embedded::EmbeddedAssetRegistry,
    core_pipeline::{
        FullscreenShader, blit::BlitPlugin, core_2d::Core2dPlugin, schedule::camera_driver,
        tonemapping::TonemappingPlugin, upscaling::UpscalingPlugin,
    },
    prelude::*,
    render::{
        RenderApp,
        renderer::{PendingCommandBuffers, RenderGraph, RenderGraphSystems, RenderQueue},
    },
};

/// Where `FullscreenShader` looks for its source. Only `CorePipelinePlugin` would put Bevy's own there.
const FULLSCREEN_SHADER_PATH: &str = "bevy_core_pipeline/fullscreen_vertex_shader/fullscreen.wgsl";

/// One triangle that is large enough to cover the screen.
const FULLSCREEN_SHADER: &str = "
#define_import_path bevy_core_pipeline::fullscreen_vertex_shader

struct FullscreenVertexOutput {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
};

@vertex
fn fullscreen_vertex_shader(@builtin(vertex_index) corner: u32) -> FullscreenVertexOutput {
    let across = select(0.0, 2.0, corner == 2u);
    let down = select(0.0, 2.0, corner == 1u);
    return FullscreenVertexOutput(vec4(2.0 * across - 1.0, 1.0 - 2.0 * down, 0.0, 1.0), vec2(across, down));
}
";

pub struct Pipeline2dPlugin;

impl Plugin for Pipeline2dPlugin {
    fn build(&self, app: &mut App) {
        let registry = app.world().resource::<EmbeddedAssetRegistry>();
        registry.insert_asset(default(), Path::new(FULLSCREEN_SHADER_PATH), FULLSCREEN_SHADER.as_bytes());
        app.add_plugins((Core2dPlugin, BlitPlugin, TonemappingPlugin, UpscalingPlugin));
        if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
            render_app.init_resource::<FullscreenShader>().add_systems(
                RenderGraph,
                (camera_driver.in_set(RenderGraphSystems::Render), submit.in_set(RenderGraphSystems::Submit)),
            );
        }
    }
}

fn submit(mut pending: ResMut<PendingCommandBuffers>, queue: Res<RenderQueue>) {
    queue.submit(pending.take());
}
