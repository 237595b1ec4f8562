// An HTML element over each of the game's widgets, and a live region. A screen reader uses them, and on a phone only a
// real input raises the soft keyboard. `PageMirror` in src/game/platform/page.rs is their Rust type.

import { isHandheld } from "./device.js";
import { announcements, canvas, mirror } from "./elements.js";
import { sendToGame } from "./messages.js";

/**
 * @typedef {{kind: "text" | "heading"}
 *   | {kind: "button", isSelected: boolean, isDisabled: boolean}
 *   | {kind: "checkbox", isChecked: boolean}
 *   | {kind: "field", text: string}
 *   | {kind: "slider", value: number}} ElementKind
 * @typedef {{id: string, name: string, hasFocus: boolean, left: number, top: number, width: number, height: number}
 *   & ElementKind} Widget
 */

const TAGS = { text: "p", heading: "h1", button: "button", checkbox: "button", field: "input", slider: "input" };
/** How many announcements stay in the live region, to be read again. */
const KEPT_ANNOUNCEMENTS = 5;
/** An element with the browser's focus keeps these keys. All others go to the game. */
const ELEMENT_KEYS = ["Tab", "Enter", " ", "Shift", "Control", "Alt", "Meta"];

/** @type {Map<string, HTMLElement>} By the widget's kind and id. */
let elements = new Map();
let lastAnnouncement = 0;
/** @type {string | undefined} */
let lastFocus;

mirror.classList.toggle("handheld", isHandheld());
mirror.addEventListener("keydown", (event) => {
  if (event.key === "Escape" || !(event.target instanceof HTMLInputElement || ELEMENT_KEYS.includes(event.key))) {
    canvas.focus();
    if (!canvas.dispatchEvent(new KeyboardEvent("keydown", event))) {
      event.preventDefault();
    }
  }
});

/** @param {string} json */
export function showMirror(json) {
  /** @type {{elements: Widget[], announcement: string, announcementNumber: number}} */
  const { elements: widgets, announcement, announcementNumber } = JSON.parse(json);
  showWidgets(widgets);
  if (announcementNumber !== lastAnnouncement) {
    lastAnnouncement = announcementNumber;
    announce(announcement);
  }
  // The game moves its own focus, while the browser's focus stays on the canvas.
  const focused = widgets.find((widget) => widget.hasFocus);
  const words = focused && describeFocus(focused);
  if (words && words !== lastFocus && document.activeElement === canvas) {
    announce(words);
  }
  lastFocus = words;
}

/**
 * Elements are kept and never moved without need, since a screen reader loses its place when its element goes.
 * @param {Widget[]} widgets
 */
function showWidgets(widgets) {
  const hadFocus = mirror.contains(document.activeElement);
  const before = elements;
  elements = new Map();
  for (const widget of widgets) {
    const key = `${widget.kind} ${widget.id}`;
    const element = before.get(key) ?? makeElement(widget);
    before.delete(key);
    elements.set(key, element);
    update(element, widget);
  }
  before.forEach((element) => element.remove());
  [...elements.values()].forEach((element, index) => {
    if (mirror.children[index] !== element) {
      mirror.insertBefore(element, mirror.children[index] ?? null);
    }
  });
  if (hadFocus && !mirror.contains(document.activeElement)) {
    canvas.focus();
  }
}

/**
 * @param {Widget} widget
 * @returns {HTMLElement}
 */
function makeElement({ kind, id }) {
  const element = document.createElement(TAGS[kind]);
  if (element instanceof HTMLButtonElement) {
    element.addEventListener("click", () => sendToGame({ kind: "pressed", id }));
  } else if (element instanceof HTMLInputElement && kind === "slider") {
    Object.assign(element, { type: "range", min: "0", max: "1", step: "0.01" });
    element.addEventListener("input", () => sendToGame({ kind: "slid", id, value: element.valueAsNumber }));
  } else if (element instanceof HTMLInputElement) {
    Object.assign(element, { type: "text", enterKeyHint: "done" });
    element.addEventListener("input", () => sendToGame({ kind: "typed", id, text: element.value }));
    element.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) {
        sendToGame({ kind: "pressed", id });
      }
    });
  }
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Widget} widget
 */
function update(element, widget) {
  const { left, top, width, height, name } = widget;
  Object.assign(element.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  element.classList.toggle("unseen", width === 0 || height === 0);
  if (element instanceof HTMLInputElement) {
    element.setAttribute("aria-label", name);
    // While the player uses an input, the game's copy of its value lags behind.
    if (element !== document.activeElement) {
      element.value = widget.kind === "field" ? widget.text : widget.kind === "slider" ? `${widget.value}` : "";
    }
  } else if (element.textContent !== name) {
    element.textContent = name;
  }
  if (widget.kind === "button") {
    element.setAttribute("aria-current", `${widget.isSelected}`);
    element.setAttribute("aria-disabled", `${widget.isDisabled}`);
  } else if (widget.kind === "checkbox") {
    element.setAttribute("role", "checkbox");
    element.setAttribute("aria-checked", `${widget.isChecked}`);
  }
}

/**
 * @param {Widget} widget
 * @returns {string}
 */
function describeFocus(widget) {
  const what = widget.kind === "checkbox" ? (widget.isChecked ? "checked" : "not checked") : widget.kind;
  return `${widget.name}, ${what}`;
}

/** @param {string} words */
function announce(words) {
  announcements.appendChild(document.createElement("p")).textContent = words;
  [...announcements.children].slice(0, -KEPT_ANNOUNCEMENTS).forEach((line) => line.remove());
}
