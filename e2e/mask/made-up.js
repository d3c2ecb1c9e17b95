// Made-up values, the same on every run. None is or ever was a credential, and no address has an owner.
import { createHash } from 'node:crypto';

const sha = (data, kind = 'sha256') => createHash(kind).update(data).digest();
let drawn = 0;
export const bytes = (length) => createHash('shake256', { outputLength: length }).update(`made up ${drawn++}`).digest();
export const oneOf = (list) => list[bytes(2).readUInt16BE() % list.length];
export const from = (alphabet, length) => Array.from({ length }, () => oneOf(alphabet)).join('');

const [UPPER, DIGITS] = ['ABCDEFGHIJKLMNOPQRSTUVWXYZ', '0123456789'];
const BASE58 = (DIGITS + UPPER + UPPER.toLowerCase()).replace(/[0OIl]/g, '');
export const alnum = (length) => from(UPPER + UPPER.toLowerCase() + DIGITS, length);
export const upper = (length) => from(UPPER + DIGITS, length);
export const digits = (length) => from('123456789', length);
export const hex = (length) => from(`${DIGITS}abcdef`, length);
export const uuid = () => [8, 4, 4, 4, 12].map(hex).join('-');
export const word = () => oneOf('walnut harbour meadow copper lantern falcon orchid summit willow ember'.split(' '));
export const Word = () => word().replace(/./, (first) => first.toUpperCase());

export function base58(data) {
  let text = '';
  for (let rest = BigInt(`0x${data.toString('hex')}`); rest; rest /= 58n) text = BASE58[Number(rest % 58n)] + text;
  return '1'.repeat(data.findIndex(Boolean)) + text;
}

export function base58check(version, length) {
  const payload = Buffer.concat([Buffer.from(version), bytes(length)]);
  return base58(Buffer.concat([payload, sha(sha(payload)).subarray(0, 4)]));
}

const fives = (data) =>
  [...data]
    .map((byte) => byte.toString(2).padStart(8, '0'))
    .join('')
    .match(/.{1,5}/g)
    .map((bits) => parseInt(bits.padEnd(5, '0'), 2));
const base32 = (data) =>
  fives(data)
    .map((value) => `${UPPER}234567`[value])
    .join('');

export function bech32(kind, length, version = [], residue = 1) {
  const [codes, data] = [[...Buffer.from(kind)], [...version, ...fives(bytes(length))]];
  let sum = 1;
  for (const value of [
    ...codes.map((code) => code >> 5),
    0,
    ...codes.map((code) => code & 31),
    ...data,
    0,
    0,
    0,
    0,
    0,
    0,
  ]) {
    const top = sum >> 25;
    sum = ((sum & 0x1ffffff) << 5) ^ value;
    [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3].forEach(
      (term, bit) => (sum ^= (top >> bit) & 1 && term),
    );
  }
  const check = [25, 20, 15, 10, 5, 0].map((shift) => ((sum ^ residue) >> shift) & 31);
  return `${kind}1${[...data, ...check].map((value) => 'qpzry9x8gf2tvdw0s3jn54khce6mua7l'[value]).join('')}`;
}

function crc16(data) {
  let sum = 0;
  for (const byte of data) {
    sum ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) sum = ((sum << 1) ^ (sum & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return [sum >> 8, sum & 255];
}

export function stellar(letter) {
  const payload = [UPPER.indexOf(letter) << 3, ...bytes(32)];
  return base32([...payload, ...crc16(payload).reverse()]);
}

export function ton() {
  const payload = [0x11, 0, ...bytes(32)];
  return Buffer.from([...payload, ...crc16(payload)]).toString('base64url');
}

export const algorand = (key = bytes(32)) => base32([...key, ...sha(key, 'sha512-256').subarray(28)]);
