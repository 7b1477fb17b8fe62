import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { DAY, HOUR, MINUTE, SECOND } from '../../../lib/clock.js';
import { useViewer } from '../viewer.js';

const FORMATS: Record<string, Intl.DateTimeFormatOptions> = {
  t: { timeStyle: 'short' },
  T: { timeStyle: 'medium' },
  d: { dateStyle: 'short' },
  D: { dateStyle: 'long' },
  f: { dateStyle: 'long', timeStyle: 'short' },
  F: { dateStyle: 'full', timeStyle: 'short' },
};
const UNITS = [
  ['year', 365 * DAY],
  ['month', 30 * DAY],
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const;

/** `<t:…>`, in the language of the reader's Discord. The `R` format counts by itself. */
export function Timestamp({ at, format }: { at: number; format: string }): JSX.Element {
  const { session } = useViewer();
  const { locale } = session.me;
  const [, setShown] = useState('');
  const words = (): string =>
    format === 'R'
      ? relative(at - session.now(), locale)
      : new Date(at).toLocaleString(locale, FORMATS[format]);
  useEffect(() => {
    if (format !== 'R') return;
    const timer = setInterval(() => setShown(words()), SECOND / 2);
    return () => clearInterval(timer);
  }, [at, format, locale]);
  return <time dateTime={new Date(at).toISOString()}>{words()}</time>;
}

function relative(ms: number, locale: string): string {
  const [unit, length] = UNITS.find(([, length]) => Math.abs(ms) >= length) ?? (['second', SECOND] as const);
  return new Intl.RelativeTimeFormat(locale).format(Math.round(ms / length), unit);
}
