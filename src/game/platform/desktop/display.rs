//! Whether this machine can show the game at all.

use bevy::utils::default;

/// Bevy panics without a display or a graphics adapter, so both are looked for first.
pub fn check_machine() -> Result<(), String> {
    let lacking = |what: &str| {
        format!(
            "{what}. Without it, solve, check, hint, review, convert, render, link and generate still work"
        )
    };
    server::check().map_err(|what| lacking(&what))?;
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    if bevy::tasks::block_on(instance.request_adapter(&default())).is_err() {
        return Err(lacking(
            "the game needs a graphics driver (Vulkan, Metal or DirectX 12; on Debian, mesa-vulkan-drivers), and found none",
        ));
    }
    Ok(())
}

#[cfg(all(unix, not(target_os = "macos")))]
mod server {
    use std::env;

    /// Chooses between Wayland and X11 as winit does.
    pub fn check() -> Result<(), String> {
        let variable = |name: &str| env::var_os(name).filter(|value| !value.is_empty());
        if variable("WAYLAND_SOCKET").is_some() {
            return Ok(());
        }
        if let Some(name) = variable("WAYLAND_DISPLAY") {
            let socket =
                std::path::PathBuf::from(variable("XDG_RUNTIME_DIR").unwrap_or_default()).join(&name);
            let answer = std::os::unix::net::UnixStream::connect(socket).map(drop);
            return answer.map_err(|_| {
                format!("the game needs a display, and WAYLAND_DISPLAY={} does not answer", name.display())
            });
        }
        let name = variable("DISPLAY")
            .ok_or("the game needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set")?;
        x11rb::connect(None).map_err(|_| {
            format!("the game needs a display, and DISPLAY={} does not answer", name.display())
        })?;
        let libraries = [
            ("libX11-xcb1", x11_dl::xlib_xcb::Xlib_xcb::open().is_ok()),
            ("libXcursor1", x11_dl::xcursor::Xcursor::open().is_ok()),
            ("libXi6", x11_dl::xinput2::XInput2::open().is_ok()),
            ("libxkbcommon-x11-0", xkbcommon_dl::x11::xkbcommon_x11_option().is_some()),
        ];
        match libraries.into_iter().find(|&(_, found)| !found) {
            Some((package, _)) => Err(format!(
                "the game needs an X11 library that is missing (on Debian, {})",
                package.to_lowercase()
            )),
            None => Ok(()),
        }
    }
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
mod server {
    /// Windows and macOS always have one.
    pub fn check() -> Result<(), String> {
        Ok(())
    }
}
