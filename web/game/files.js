// Files that the player chooses or drops, and files that the page downloads.

/** One byte more than the game reads, so that the game can tell that a file is too large. */
const MAX_BYTES = 16 * 1024 * 1024 + 1;

/** @type {Map<string, Uint8Array>} The contents of the chosen and dropped files, by name. */
const loadedFiles = new Map();

/**
 * @param {File} file
 * @returns {Promise<string>} The file's name. A file that can't be read, such as a folder, gets no contents.
 */
async function loadFile(file) {
  loadedFiles.delete(file.name);
  const bytes = await file.slice(0, MAX_BYTES).arrayBuffer().catch(() => undefined);
  if (bytes) {
    loadedFiles.set(file.name, new Uint8Array(bytes));
  }
  return file.name;
}

/**
 * @param {string} name
 * @returns {Uint8Array | undefined}
 */
export function fileContents(name) {
  return loadedFiles.get(name);
}

/** @param {(name: string | undefined) => void} reply */
export function openFileChooser(reply) {
  const input = document.createElement("input");
  input.type = "file";
  input.hidden = true;
  const finish = async () => {
    input.remove();
    reply(input.files?.[0] && (await loadFile(input.files[0])));
  };
  input.addEventListener("cancel", finish);
  input.addEventListener("change", finish);
  // iOS may garbage-collect an input that is not in the document, before a file is chosen.
  document.body.append(input);
  input.click();
}

/** @param {(name: string) => void} listener */
export function onFileDropped(listener) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    // All are read first, so that the game hears of them in one frame, as one drop.
    for (const name of await Promise.all([...(event.dataTransfer?.files ?? [])].map(loadFile))) {
      listener(name);
    }
  });
}

/**
 * @param {string} name
 * @param {Uint8Array} view A view of the game's memory, which is about to be reused, and so has to be copied.
 */
export function download(name, view) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([view.slice()], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
