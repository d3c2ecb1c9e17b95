// The CPU time of a family of processes, on Linux.
import { readFileSync, readdirSync } from 'node:fs';

const MS_PER_TICK = 10;

function processes() {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ').map(Number);
        // Its own user and system time, and those of its children that have ended.
        return { pid: Number(pid), parent: fields[1], ticks: fields.slice(11, 15).reduce((sum, own) => sum + own) };
      } catch {
        return [];
      }
    });
}

/**
 * In milliseconds, of a process and all below it.
 * @param {number} root
 */
export function cpuMs(root) {
  const all = processes();
  const family = all.filter(({ pid }) => pid === root);
  for (const member of family) family.push(...all.filter(({ parent }) => parent === member.pid));
  return MS_PER_TICK * family.reduce((sum, { ticks }) => sum + ticks, 0);
}

/**
 * The most memory that a process has held, in megabytes.
 * @param {number} pid
 */
export const peakMb = (pid) =>
  Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024);
