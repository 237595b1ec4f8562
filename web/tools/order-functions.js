// Puts similar functions of a wasm module side by side: `node order-functions.js MODULE`.
//
// Bevy's generic code compiles to thousands of functions that are nearly alike, but gzip finds a repeat only within
// 32 KB. The order changes nothing else. wasm-opt can sort functions by name, so each gets its place as its name.

import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const CODE_SECTION = 10;
/** Two functions are as similar as the number of runs of this many bytes that they share. */
const RUN_BYTES = 7;
/** A run that is in more functions than this says nothing about similarity. */
const MOST_SHARERS = 400;
const WASM_OPT = fileURLToPath(new URL("../node_modules/binaryen/bin/wasm-opt", import.meta.url));

/**
 * @param {Buffer} module
 * @returns {Buffer[]}
 */
function functionBodies(module) {
  let at = 8;
  const readNumber = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value |= (module[at] & 127) << shift;
      if (module[at++] < 128) {
        return value;
      }
    }
  };
  const readBytes = () => {
    const length = readNumber();
    return module.subarray(at, (at += length));
  };
  while (module[at++] !== CODE_SECTION) {
    readBytes();
  }
  readNumber();
  return Array.from({ length: readNumber() }, readBytes);
}

/**
 * @param {Buffer} body
 * @returns {number[]} The hashes of a quarter of the function's runs. Equal runs are always both taken or both left.
 */
function sampleRuns(body) {
  /** @type {Set<number>} */
  const runs = new Set();
  for (let start = 0; start + RUN_BYTES <= body.length; start += 1) {
    let hash = 0;
    for (let at = start; at < start + RUN_BYTES; at += 1) {
      hash = Math.imul(hash ^ body[at], 0x9e3779b1);
    }
    if (hash >>> 30 === 0) {
      runs.add(hash);
    }
  }
  return [...runs];
}

/**
 * @param {Buffer[]} bodies
 * @returns {number[]} Each function's place. The next function is always the one that is most like the last.
 */
function placesOf(bodies) {
  const runs = bodies.map(sampleRuns);
  /** @type {Map<number, number[]>} */
  const sharers = new Map();
  runs.forEach((own, index) => own.forEach((run) => sharers.get(run)?.push(index) ?? sharers.set(run, [index])));
  const places = bodies.map(() => -1);
  const shared = new Uint32Array(bodies.length);
  for (let place = 0, last = 0, firstFree = 0; place < bodies.length; place += 1) {
    places[last] = place;
    /** @type {number[]} */
    const candidates = [];
    for (const others of runs[last].map((run) => sharers.get(run) ?? []).filter(({ length }) => length <= MOST_SHARERS)) {
      others.forEach((other) => places[other] < 0 && shared[other]++ === 0 && candidates.push(other));
    }
    firstFree = places.indexOf(-1, firstFree);
    // A long function shares more by chance.
    const score = (/** @type {number} */ other) => shared[other] / Math.sqrt(runs[other].length + 8);
    last = candidates.reduce((best, other) => (score(other) > score(best) ? other : best), firstFree);
    candidates.forEach((other) => (shared[other] = 0));
  }
  return places;
}

/**
 * @param {number} value
 * @returns {Buffer} In LEB128, as wasm writes numbers.
 */
function number(value) {
  return value < 128 ? Buffer.of(value) : Buffer.concat([Buffer.of((value & 127) | 128), number(value >>> 7)]);
}

/**
 * @param {Buffer[]} parts
 * @returns {Buffer} The parts after their length in bytes.
 */
function sized(parts) {
  const bytes = Buffer.concat(parts);
  return Buffer.concat([number(bytes.length), bytes]);
}

const [path] = process.argv.slice(2);
const module = readFileSync(path);
const imported = WebAssembly.Module.imports(new WebAssembly.Module(module)).filter(({ kind }) => kind === "function").length;
const names = placesOf(functionBodies(module)).flatMap((place, index) => [
  number(imported + index),
  sized([Buffer.from(`${place}`.padStart(7, "0"))]),
]);
// A custom section (0) called "name", with the names of functions (1).
const section = sized([sized([Buffer.from("name")]), Buffer.of(1), sized([number(names.length / 2), ...names])]);
appendFileSync(path, Buffer.concat([Buffer.of(0), section]));
execFileSync(WASM_OPT, [path, "--reorder-functions-by-name", "--strip-debug", "--output", path]);
