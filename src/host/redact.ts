const HIDDEN = '[redacted]';

/** The shape of a bot token: the bot's id, a timestamp and a signature. */
export const BOT_TOKEN = /[\w-]{22,28}\.[\w-]{6,7}\.[\w-]{27,}/;

/** Each pattern's first group is kept. None can match across the quotes of a JSON string. */
const TOKENS = [
  /((?:webhooks|interactions)\/\d+\/)[\w.%-]+/g,
  // The "major parameter" of a rate limit: a webhook's id and token.
  /(\d{17,20}\/)[\w.%-]{20,}/g,
  // "interaction:" in base64, which is how an interaction's token begins.
  /()aW50ZXJhY3Rpb246[\w%=-]*/g,
  new RegExp(`()${BOT_TOKEN.source}`, 'g'),
  /((?:token|authorization)\\*":\s*\\*")[^"\\]+/gi,
];

/** Hides bot and interaction tokens in text or JSON, by their shape and place, and the given token anywhere. */
export function redact(text: string, token?: string): string {
  // A few characters are no token, and hiding them everywhere would shred the line.
  const start = token !== undefined && token.length >= 8 ? text.replaceAll(token, HIDDEN) : text;
  return TOKENS.reduce((result, pattern) => result.replace(pattern, `$1${HIDDEN}`), start);
}

// eslint-disable-next-line no-control-regex -- these are what a terminal would obey
const CONTROLS = /[\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

/** Spells out characters that could move a terminal's cursor, reverse its text or fake a new line. */
export function printable(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
