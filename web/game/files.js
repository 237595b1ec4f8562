// Files that the player hands to the page, and those that it downloads.

/** One byte more than the game reads, so that it can tell a file that is too large. */
const MOST_BYTES = 16 * 1024 * 1024 + 1;

/** @type {Map<string, Uint8Array>} */
const handed = new Map();

/**
 * @param {File} file
 * @returns {Promise<string>} Its name. One that can't be read, such as a folder, has no contents.
 */
async function take(file) {
  handed.delete(file.name);
  const bytes = await file.slice(0, MOST_BYTES).arrayBuffer().catch(() => undefined);
  if (bytes) {
    handed.set(file.name, new Uint8Array(bytes));
  }
  return file.name;
}

/**
 * @param {string} name
 * @returns {Uint8Array | undefined}
 */
export function contents(name) {
  return handed.get(name);
}

/** @param {(name: string | undefined) => void} reply */
export function choose(reply) {
  const input = document.createElement("input");
  input.type = "file";
  input.hidden = true;
  const finish = async () => {
    input.remove();
    reply(input.files?.[0] && (await take(input.files[0])));
  };
  input.addEventListener("cancel", finish);
  input.addEventListener("change", finish);
  // iOS may collect an input that is not in the document, before a file is chosen.
  document.body.append(input);
  input.click();
}

/** @param {(name: string) => void} listener */
export function takeDrops(listener) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    for (const file of [...(event.dataTransfer?.files ?? [])]) {
      listener(await take(file));
    }
  });
}

/**
 * @param {string} name
 * @param {Uint8Array} view Of the game's memory, which is about to be used again.
 */
export function download(name, view) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([view.slice()], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
