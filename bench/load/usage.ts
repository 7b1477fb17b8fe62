import { monitorEventLoopDelay } from 'node:perf_hooks';

const RESOLUTION_MS = 20;

export interface Usage {
  /** Of all threads. */
  readonly cpuMs: number;
  readonly seconds: number;
  readonly loopDelayP99Ms: number;
  readonly loopDelayMaxMs: number;
}

/** Watches this process until the result is called. */
export function watchUsage(): () => Usage {
  const delay = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
  const cpuBefore = process.cpuUsage();
  const began = performance.now();
  const beyondResolution = (nanoseconds: number): number => Math.max(0, nanoseconds / 1e6 - RESOLUTION_MS);
  delay.enable();
  return () => {
    const { user, system } = process.cpuUsage(cpuBefore);
    delay.disable();
    return {
      cpuMs: (user + system) / 1000,
      seconds: (performance.now() - began) / 1000,
      loopDelayP99Ms: beyondResolution(delay.percentile(99)),
      loopDelayMaxMs: beyondResolution(delay.max),
    };
  };
}
