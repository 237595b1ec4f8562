// Noticing that a gamepad has been used. A browser has no events for that, so gamepads are polled while there are any.

/** @param {() => void} listener */
export function onGamepadChange(listener) {
  let isPolling = false;
  let last = "";

  function poll() {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    // The axes are rounded, so that a stick at rest does not keep the game awake.
    const now = pads.map((pad) => [pad.buttons.map(({ pressed }) => pressed), pad.axes.map((axis) => Math.round(10 * axis))]).join();
    if (now !== last) {
      last = now;
      listener();
    }
    isPolling = pads.length > 0;
    if (isPolling) {
      requestAnimationFrame(poll);
    }
  }

  addEventListener("gamepadconnected", () => isPolling || poll());
  // A gamepad may have been connected while the game loaded. A page without HTTPS may have no gamepads at all.
  if ("getGamepads" in navigator) {
    poll();
  }
}
