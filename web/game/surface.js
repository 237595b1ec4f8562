// What this device can draw: whether it has WebGL2, and on how large a surface.

import { stage } from "./elements.js";

/** @returns {number | undefined} The longest side of a surface in the device's pixels, or nothing without WebGL2. */
export function maxSurfaceSide() {
  const context = document.createElement("canvas").getContext("webgl2");
  if (!context) {
    return undefined;
  }
  const side = Math.min(context.getParameter(context.MAX_TEXTURE_SIZE), context.getParameter(context.MAX_RENDERBUFFER_SIZE));
  context.getExtension("WEBGL_lose_context")?.loseContext();
  return side;
}

/**
 * Keeps the game within `side` pixels. In a larger window it lies in the middle.
 * @param {number} side
 */
export function limitSurface(side) {
  // One pixel is left for the browser's rounding.
  stage.style.maxWidth = stage.style.maxHeight = `${Math.floor((side - 1) / devicePixelRatio)}px`;
  // Zooming, or moving to another screen, changes the ratio.
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => limitSurface(side), { once: true });
}
