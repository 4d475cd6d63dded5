/** SHA-256 (FIPS 180-4). Browsers withhold their own over plain HTTP, as on a home network. */

/** @type {number[]} */
const PRIMES = [];
for (let candidate = 2; PRIMES.length < 64; candidate++) {
  if (PRIMES.every((prime) => candidate % prime)) PRIMES.push(candidate);
}

/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/**
 * @param {number} word
 * @param {number} by
 */
const rotate = (word, by) => (word >>> by) | (word << (32 - by));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64);
  padded.set(message);
  padded[message.length] = 0x80;
  const blocks = new DataView(padded.buffer);
  blocks.setUint32(padded.length - 4, message.length * 8);

  let hash = START;
  for (let offset = 0; offset < padded.length; offset += 64) {
    const mixed = compress(hash, schedule(blocks, offset));
    hash = hash.map((word, index) => (word + mixed[index]) | 0);
  }
  const digest = new DataView(new ArrayBuffer(32));
  for (const [index, word] of hash.entries()) digest.setInt32(index * 4, word);
  return new Uint8Array(digest.buffer);
}

/**
 * @param {DataView} blocks
 * @param {number} offset
 */
function schedule(blocks, offset) {
  const words = new Int32Array(64);
  for (let index = 0; index < 16; index++) words[index] = blocks.getInt32(offset + index * 4);
  for (let index = 16; index < 64; index++) {
    const [far, near] = [words[index - 15], words[index - 2]];
    words[index] =
      words[index - 16] +
      (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) +
      words[index - 7] +
      (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
  }
  return words;
}

/**
 * @param {number[]} hash
 * @param {Int32Array} words
 */
function compress(hash, words) {
  let [a, b, c, d, e, f, g, h] = hash;
  for (const [index, word] of words.entries()) {
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first =
      h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUND_CONSTANTS[index] + word;
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h];
}

/** @param {Uint8Array} bytes */
export function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function randomText() {
  return hex(crypto.getRandomValues(new Uint8Array(16)));
}
