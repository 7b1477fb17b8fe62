export type Cancel = () => void;

/** All time comes from here, so that tests can move it. */
export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  after(ms: number, run: () => void): Cancel;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  after(ms, run) {
    const timer = setTimeout(run, Math.max(0, ms));
    return () => clearTimeout(timer);
  },
};

const STARTED_AT = performance.timeOrigin;

/**
 * Starts at the host's time, and then only ticks: setting the host's clock doesn't move it. So it is right for
 * intervals, and may be wrong about the date.
 */
export const steadyClock: Clock = {
  now: () => Math.floor(STARTED_AT + performance.now()),
  after: systemClock.after,
};

/** The wait after that many failures in a row: twice as long each time, from `first` up to `longest`. */
export function backoff(failures: number, first: number, longest: number): number {
  return Math.min(first * 2 ** (failures - 1), longest);
}

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
