import type { Kind } from '../../tables/record.js';
import { figure } from '../words.js';

export const GAME_NAMES: Record<Kind, string> = { snarkas: 'Snarkas', snap: 'Snap' };

/** "412 ms", kept on one line. */
export function millis(ms: number): string {
  return `${figure(Math.round(ms))}\u00a0ms`;
}

/** A date, or with `F` a weekday, date and time, that each reader's Discord shows in their own time zone. */
export function localTime(time: number, style: 'D' | 'F'): string {
  return `<t:${Math.floor(time / 1000)}:${style}>`;
}
