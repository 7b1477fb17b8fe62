import { createRequire } from 'node:module';
import pino, { type DestinationStream, type LevelWithSilent, type Logger } from 'pino';
import type Pretty from 'pino-pretty';
import { LogOutput } from './log-output.js';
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
  // A service never needs it.
  const pretty = createRequire(import.meta.url)('pino-pretty') as typeof Pretty;
  const format = pretty.prettyFactory({
    colorize: process.stdout.isTTY === true && pretty.isColorSupported,
    translateTime: 'SYS:HH:MM:ss',
    singleLine: true,
  });
  return (json) => format(JSON.parse(json, harmless) as object);
}

export function createLog(options: LogOptions): Logger {
  const { level, token, readable = process.stdout.isTTY } = options;
  const output = options.output ?? new LogOutput();
  const format = readable ? readableLines() : (json: string) => `${printable(json.trimEnd())}\n`;
  const log = pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError, error: describeError },
    },
    { write: (json) => output.write(format(redact(json, token))) },
  );
  if (output instanceof LogOutput)
    output.onRecovery = () =>
      log.warn(
        `Log lines were dropped, because they could not be written (${output.dropped} since the start)`,
      );
  return log;
}
