import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';

/** How many pixels of an 8-bit PNG file pass `test(red, green, blue)`. */
export function countPixels(path, test) {
  const file = readFileSync(path);
  const [width, channels] = [file.readUInt32BE(16), file[25] === 6 ? 4 : 3];
  const chunks = [];
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at)) {
    if (file.toString('latin1', at + 4, at + 8) === 'IDAT')
      chunks.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  }
  const [data, stride] = [inflateSync(Buffer.concat(chunks)), 1 + width * channels];
  let [count, above] = [0, Buffer.alloc(stride - 1)];
  for (let start = 0; start < data.length; start += stride) {
    const row = data.subarray(start + 1, start + stride);
    for (let at = 0; at < row.length; at++) {
      row[at] += predicted(data[start], row[at - channels] ?? 0, above[at], above[at - channels] ?? 0);
    }
    for (let at = 0; at < row.length; at += channels) count += test(row[at], row[at + 1], row[at + 2]);
    above = row;
  }
  return count;
}

function predicted(filter, left, up, corner) {
  if (filter < 3) return filter === 0 ? 0 : filter === 1 ? left : up;
  if (filter === 3) return (left + up) >> 1;
  const distance = (value) => Math.abs(left + up - corner - value);
  return [left, up, corner].reduce((best, value) => (distance(value) < distance(best) ? value : best));
}
