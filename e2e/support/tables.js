import assert from 'node:assert/strict';

/** Every row, in order, and for each field of `truth` one column that holds it exactly, whatever its name. */
export function assertTable(table, truth) {
  assert.equal(table.length, truth.length, `${table.length} rows, want ${truth.length}`);
  const columns = [...new Set(table.flatMap(Object.keys))];
  for (const field of Object.keys(truth[0] ?? {})) {
    const wanted = truth.map((row) => String(row[field]));
    const cells = (column) => table.map((row) => String(row[column] ?? ''));
    const misses = (column) => cells(column).filter((cell, i) => cell !== wanted[i]).length;
    const [nearest] = columns.toSorted((one, other) => misses(one) - misses(other));
    assert.deepEqual(
      cells(nearest),
      wanted,
      `no column holds ${field}; the nearest is ${nearest}: ${cells(nearest).slice(0, 30)}`,
    );
  }
}

export async function assertWhole(agent, result, truth) {
  assertTable(await agent.table(result), truth);
  assert.equal(result.complete, true, `not complete: ${result.why}: ${result.message}`);
}

export async function assertShort(agent, result, why, truth) {
  assert.deepEqual([result.complete, result.why], [false, why], result.message);
  assert(result.message);
  assertTable(await agent.table(result), truth);
}
