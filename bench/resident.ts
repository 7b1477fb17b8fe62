// Resident memory in MB, from /proc, so it needs Linux.
import { readdirSync, readFileSync } from 'node:fs';
import { sum } from '../src/lib/lists.js';

/** Empty if the process has ended meanwhile. */
function read(pid: number | string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

function field(text: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(text)?.[1] ?? 0);
}

/** `VmRSS` is what a process holds now, and `VmHWM` the most that it ever did. */
export function ownMemory(pid: number, which: 'VmRSS' | 'VmHWM' = 'VmRSS'): number {
  return field(read(pid, 'status'), which) / 1024;
}

/** Of the processes that run its jobs, but for the pages of Node's program, which they share with it. */
export function jobMemory(parent: number): number {
  const mappings = readdirSync('/proc')
    .filter(
      (pid) =>
        read(pid, 'cmdline').includes('job-runner.js') && field(read(pid, 'status'), 'PPid') === parent,
    )
    .flatMap((pid) => read(pid, 'smaps').split(/^(?=[\da-f]+-[\da-f]+ )/m));
  return sum(mappings.map((it) => field(it, it.includes(process.execPath) ? 'Anonymous' : 'Rss'))) / 1024;
}
