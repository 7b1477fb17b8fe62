import { pino, type Logger } from 'pino';

export const SILENT_LOG = pino({ level: 'silent' });

/** Adds each warning or error to the list, as its line of JSON. */
export function logInto(warnings: string[]): Logger {
  return pino({ level: 'warn' }, { write: (line) => warnings.push(line) });
}
