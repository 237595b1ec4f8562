// The elements of index.html.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page has no ${id}`);
  }
  return found;
}

export const canvas = element("game", HTMLCanvasElement);
export const stage = element("stage", HTMLElement);
export const mirror = element("mirror", HTMLDivElement);
export const announcements = element("announcements", HTMLDivElement);
export const overlay = element("overlay", HTMLDivElement);
export const progress = element("progress", HTMLProgressElement);
export const message = element("message", HTMLParagraphElement);
export const reload = element("reload", HTMLButtonElement);
export const copyDialog = element("copying", HTMLDialogElement);
export const copyText = element("copied", HTMLTextAreaElement);
