// Facts about the device.

/** @returns {boolean} */
export function isMac() {
  return /Mac|iPhone|iPad/.test(navigator.userAgent);
}

/** @returns {boolean} */
export function isHandheld() {
  return matchMedia("(pointer: coarse)").matches;
}

/** @returns {boolean} */
export function wantsReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @returns {boolean} */
export function wantsMoreContrast() {
  return matchMedia("(prefers-contrast: more), (forced-colors: active)").matches;
}

/** @returns {string} Such as "2027-03-01T23:05". */
export function localTime() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** @returns {number} A random seed that is short enough to pass on by word of mouth. */
export function freshSeed() {
  return Math.floor(Math.random() * 1_000_000);
}
