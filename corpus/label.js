// Writes ID.json beside each snapshot that has a label: node corpus/label.js LABELS SNAPSHOTS
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { publish, readLines } from './files.js';
import { decode } from './tree.js';
import { truthOf } from './truth.js';

const [labels, folder] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: node corpus/label.js LABELS SNAPSHOTS');
  process.exit(2);
}

for (const label of readLines(labels)) {
  try {
    const tree = decode(readFileSync(join(folder, `${label.id}.snap`)));
    publish(folder, `${label.id}.json`, JSON.stringify(truthOf(tree, label)));
  } catch (error) {
    console.error(`${label.id}: ${error}`);
    process.exitCode = 1;
  }
}
