import { readFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { at, sum } from '../../src/lib/lists.js';

const RESOLUTION_MS = 20;

export interface Usage {
  /** Of all threads. */
  readonly cpuMs: number;
  readonly seconds: number;
  readonly loopDelayP99Ms: number;
  readonly loopDelayMaxMs: number;
  /** The share of a virtual machine's time that its host gave to others. */
  readonly stolen: number;
}

/** Watches this process until the result is called. */
export function watchUsage(): () => Usage {
  const delay = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
  const cpuBefore = process.cpuUsage();
  const ticksBefore = ticks();
  const began = performance.now();
  const beyondResolution = (nanoseconds: number): number => Math.max(0, nanoseconds / 1e6 - RESOLUTION_MS);
  delay.enable();
  return () => {
    const { user, system } = process.cpuUsage(cpuBefore);
    const { all, stolen } = ticks();
    delay.disable();
    return {
      cpuMs: (user + system) / 1000,
      seconds: (performance.now() - began) / 1000,
      loopDelayP99Ms: beyondResolution(delay.percentile(99)),
      loopDelayMaxMs: beyondResolution(delay.max),
      stolen: (stolen - ticksBefore.stolen) / (all - ticksBefore.all) || 0,
    };
  };
}

/** Only Linux tells. */
function ticks(): { all: number; stolen: number } {
  if (process.platform !== 'linux') return { all: 0, stolen: 0 };
  const counts = readFileSync('/proc/stat', 'ascii').split(/\s+/, 9).slice(1).map(Number);
  return { all: sum(counts), stolen: at(counts, 7) };
}
