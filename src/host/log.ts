import pino, { type DestinationStream, type LevelWithSilent, type Logger } from 'pino';
import pretty from 'pino-pretty';
import { printable, redact } from './redact.js';

interface LogOptions {
  readonly level: LevelWithSilent;
  /** Hidden wherever it appears, whatever its shape. */
  readonly token?: string;
  /** Lines for people instead of JSON. By default, when standard output is a terminal. */
  readonly readable?: boolean;
  readonly output?: DestinationStream;
}

/** A refused request's body holds a player's cards, names and whole pictures, and explains nothing. */
function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  return { ...pino.stdSerializers.err(error), requestBody: undefined };
}

/** Only a stack keeps its line breaks, and those are indented. */
function harmless(key: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return key === 'stack' ? value.split('\n').map(printable).join('\n') : printable(value);
}

function readableLines(): (json: string) => string {
  const format = pretty.prettyFactory({
    colorize: process.stdout.isTTY === true && pretty.isColorSupported,
    translateTime: 'SYS:HH:MM:ss',
    singleLine: true,
  });
  return (json) => format(JSON.parse(json, harmless) as object);
}

export function createLog(options: LogOptions): Logger {
  const { level, token, readable = process.stdout.isTTY } = options;
  const output = options.output ?? pino.destination({ dest: 1, sync: true });
  const format = readable ? readableLines() : (json: string) => `${printable(json.trimEnd())}\n`;
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError, error: describeError },
    },
    { write: (json) => output.write(format(redact(json, token))) },
  );
}
