//! Coming back from a lost WebGL context, which a phone takes from any tab in the background.
//!
//! Only the renderer is started again, by Bevy's own recovery. The game's state is never touched.

use bevy::{
    prelude::*,
    render::{
        GpuResourceAppExt, RenderApp,
        error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy},
        render_resource::{BufferDescriptor, BufferUsages},
        renderer::RenderDevice,
    },
    sprite_render::{ImageBindGroups, SpriteMeta},
    window::RequestRedraw,
};
use wasm_bindgen::prelude::*;

use super::Waker;

#[wasm_bindgen(raw_module = "./graphics.js")]
extern "C" {
    #[wasm_bindgen(js_name = onContextRestored)]
    fn on_context_restored(listener: JsValue);
    #[wasm_bindgen(js_name = isContextLost)]
    fn is_context_lost() -> bool;
    /// Returns whether the context has been lost since the last call.
    #[wasm_bindgen(js_name = takeContextLoss)]
    fn take_context_loss() -> bool;
}

#[wasm_bindgen(raw_module = "./overlay.js")]
extern "C" {
    #[wasm_bindgen(js_name = showStopped)]
    fn show_stopped();
}

/// A renderer that fails this often on a working context will go on failing.
const MAX_RESTARTS: u32 = 3;
/// A new renderer takes one frame to set itself up, and a few more to draw.
const FRAMES_TO_DRAW: u32 = 5;

pub fn plugin(app: &mut App) {
    on_context_restored(Closure::<dyn Fn()>::new(|| Waker.wake()).into_js_value());
    app.init_resource::<RendererRestart>()
        .insert_resource(RenderErrorHandler(restart_renderer))
        .add_systems(First, (report_loss, upload_images.run_if(resource_changed::<RenderDevice>)))
        .add_systems(Last, keep_drawing);
    // Bevy 0.19 would keep these two resources from the old device.
    app.sub_app_mut(RenderApp).init_gpu_resource::<ImageBindGroups>().init_gpu_resource::<SpriteMeta>();
}

#[derive(Resource, Default)]
struct RendererRestart {
    /// The renderer waits for the context to come back.
    is_stopped: bool,
    /// A new renderer has been asked for, and is not there yet.
    is_starting: bool,
    /// How often the renderer has been restarted since the context was last lost.
    count: u32,
    /// How many more frames are drawn before the game may sleep.
    frames_left: u32,
}

/// Provokes a render error when the context is lost, by creating a buffer with no usage. wgpu does not notice a lost
/// context, and Bevy recovers only from an error.
fn report_loss(device: Res<RenderDevice>, mut restart: ResMut<RendererRestart>) {
    if (take_context_loss() || is_context_lost()) && !restart.is_stopped {
        restart.is_stopped = true;
        restart.count = 0;
        device.create_buffer(&BufferDescriptor {
            label: Some("the WebGL context was lost"),
            size: 0,
            usage: BufferUsages::empty(),
            mapped_at_creation: false,
        });
    }
}

/// Bevy calls this in every frame after a render error, until the answer is to recover.
fn restart_renderer(_: &RenderError, main_world: &mut World, _: &mut World) -> RenderErrorPolicy {
    let mut restart = main_world.resource_mut::<RendererRestart>();
    if is_context_lost() {
        return RenderErrorPolicy::StopRendering;
    }
    if restart.count == MAX_RESTARTS {
        show_stopped();
        return RenderErrorPolicy::StopRendering;
    }
    *restart = RendererRestart { is_starting: true, count: restart.count + 1, ..default() };
    Waker.wake();
    RenderErrorPolicy::Recover(default())
}

/// Uploads every image to a new device. Bevy alone would miss the images that were made while there was no device.
fn upload_images(mut images: ResMut<Assets<Image>>, mut restart: ResMut<RendererRestart>) {
    if std::mem::take(&mut restart.is_starting) {
        // Iterating mutably marks each image as modified.
        images.iter_mut().for_each(drop);
        restart.frames_left = FRAMES_TO_DRAW;
    }
}

fn keep_drawing(mut restart: ResMut<RendererRestart>, mut redraw: MessageWriter<RequestRedraw>) {
    if restart.is_starting || restart.frames_left > 0 {
        restart.frames_left = restart.frames_left.saturating_sub(1);
        redraw.write(RequestRedraw);
    }
}
