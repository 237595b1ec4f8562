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
    /// `listener` is called when the context is back.
    fn listen(listener: JsValue);
    #[wasm_bindgen(js_name = isLost)]
    fn is_lost() -> bool;
    /// Returns whether the context has been lost since this was last asked.
    #[wasm_bindgen(js_name = takeLoss)]
    fn take_loss() -> bool;
}

#[wasm_bindgen(raw_module = "./stopping.js")]
extern "C" {
    #[wasm_bindgen(js_name = showStopped)]
    fn show_stopped();
}

/// A renderer that fails this often on a context that is whole will go on failing.
const MOST_RESTARTS: u32 = 3;
/// A new renderer takes a frame to set itself up, and the next ones to draw.
const FRAMES_TO_DRAW: u32 = 5;

pub fn plugin(app: &mut App) {
    listen(Closure::<dyn Fn()>::new(|| Waker.wake()).into_js_value());
    app.init_resource::<Restart>()
        .insert_resource(RenderErrorHandler(restart_renderer))
        .add_systems(First, (report_loss, upload_images.run_if(resource_changed::<RenderDevice>)))
        .add_systems(Last, keep_drawing);
    // Bevy 0.19 keeps these two from the old device.
    app.sub_app_mut(RenderApp).init_gpu_resource::<ImageBindGroups>().init_gpu_resource::<SpriteMeta>();
}

#[derive(Resource, Default)]
struct Restart {
    /// The renderer waits for the context to come back.
    is_stopped: bool,
    /// A new renderer has been asked for, and is not there yet.
    is_starting: bool,
    /// How often it has been started since the context was last lost.
    count: u32,
    frames_left: u32,
}

/// wgpu does not notice a lost context, and Bevy recovers only from an error. A buffer without a use is one.
fn report_loss(device: Res<RenderDevice>, mut restart: ResMut<Restart>) {
    if (take_loss() || is_lost()) && !restart.is_stopped {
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

/// Bevy asks in every frame after an error, until the answer is to recover.
fn restart_renderer(_: &RenderError, main_world: &mut World, _: &mut World) -> RenderErrorPolicy {
    let mut restart = main_world.resource_mut::<Restart>();
    if is_lost() {
        return RenderErrorPolicy::StopRendering;
    }
    if restart.count == MOST_RESTARTS {
        show_stopped();
        return RenderErrorPolicy::StopRendering;
    }
    *restart = Restart { is_starting: true, count: restart.count + 1, ..default() };
    Waker.wake();
    RenderErrorPolicy::Recover(default())
}

/// Bevy uploads again only the images that the old device had, and not those that were made while there was none.
fn upload_images(mut images: ResMut<Assets<Image>>, mut restart: ResMut<Restart>) {
    if std::mem::take(&mut restart.is_starting) {
        // Going through them marks each as modified.
        images.iter_mut().for_each(drop);
        restart.frames_left = FRAMES_TO_DRAW;
    }
}

fn keep_drawing(mut restart: ResMut<Restart>, mut redraw: MessageWriter<RequestRedraw>) {
    if restart.is_starting || restart.frames_left > 0 {
        restart.frames_left = restart.frames_left.saturating_sub(1);
        redraw.write(RequestRedraw);
    }
}
