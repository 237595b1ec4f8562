// Playing the samples that the game has made.

/** @type {AudioContext | undefined} */
let context;
/** @type {Map<number, AudioBufferSourceNode>} */
const voices = new Map();

// A browser starts audio only within a gesture.
for (const gesture of ["keydown", "pointerup", "click"]) {
  addEventListener(gesture, resumeAudio, { capture: true });
}

function resumeAudio() {
  if (navigator.userActivation?.hasBeenActive ?? true) {
    context ??= new AudioContext();
    void context.resume();
  }
}

/**
 * Plays the samples, and stops the previous sound of the same voice.
 * @param {number} voice
 * @param {Float32Array} samples
 * @param {number} rate
 */
export function play(voice, samples, rate) {
  if (!context) {
    return;
  }
  const buffer = context.createBuffer(1, samples.length, rate);
  buffer.getChannelData(0).set(samples);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
  voices.get(voice)?.stop();
  voices.set(voice, source);
}
