// Puts similar functions of a wasm module side by side, and merges equal ones: `node order-functions.js MODULE`.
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
/** About as far back as gzip finds a repeat. */
const WINDOW_BYTES = 28_000;
/** The next function is chosen from this many that are most like the last. */
const CANDIDATES = 30;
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
 * @param {number[]} functions
 * @param {number[][]} runs
 * @param {(index: number) => number} repeats How many of a function's runs are repeats.
 * @returns {number[]} The functions with the most repeats first. A long function has more by chance, so those count less.
 */
function ranked(functions, runs, repeats) {
  const scored = functions.map((index) => ({ index, score: repeats(index) / Math.sqrt(runs[index].length + 8) }));
  return scored.sort((a, b) => b.score - a.score).map(({ index }) => index);
}

/**
 * @param {Buffer[]} bodies
 * @returns {number[]} Each function's place. The next function is always one that repeats much of those before it.
 */
function placesOf(bodies) {
  const runs = bodies.map(sampleRuns);
  /** @type {Map<number, number[]>} */
  const sharers = new Map();
  runs.forEach((own, index) => own.forEach((run) => sharers.get(run)?.push(index) ?? sharers.set(run, [index])));
  const places = bodies.map(() => -1);
  const shared = new Uint32Array(bodies.length);
  /** @type {Map<number, number>} For each run, the end of the latest function that has it, in bytes. */
  const lastSeen = new Map();
  for (let place = 0, bytes = 0, last = 0, firstFree = 0; place < bodies.length; place += 1) {
    places[last] = place;
    bytes += bodies[last].length;
    runs[last].forEach((run) => lastSeen.set(run, bytes));
    /** @type {number[]} */
    const candidates = [];
    for (const others of runs[last].map((run) => sharers.get(run) ?? []).filter(({ length }) => length <= MOST_SHARERS)) {
      others.forEach((other) => places[other] < 0 && shared[other]++ === 0 && candidates.push(other));
    }
    firstFree = places.indexOf(-1, firstFree);
    const isInWindow = (/** @type {number} */ run) => bytes - (lastSeen.get(run) ?? -Infinity) < WINDOW_BYTES;
    const alike = ranked(candidates, runs, (other) => shared[other]).slice(0, CANDIDATES);
    [last = firstFree] = ranked(alike, runs, (other) => runs[other].filter(isInWindow).length);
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
const passes = ["--duplicate-function-elimination", "--remove-unused-module-elements", "--reorder-functions-by-name", "--strip-debug"];
execFileSync(WASM_OPT, [path, ...passes, "--output", path]);
