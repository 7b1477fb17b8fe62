import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { JSONParser, TokenizerError, TokenParserError, TokenType } from '@streamparser/json';

/** Something is wrong with an export. The message gives the place and the cause. */
export class Damaged extends Error {
  override readonly name = 'Damaged';
}

const NOT_TEXT = 'the file is not text in UTF-8, or in UTF-16 with a byte order mark; save it as UTF-8';

/** Far above any real export, and low enough for a small machine. docs/export.md states them. */
export const LIMITS = { depth: 32, keys: 100, itemCharacters: 8_000_000, itemValues: 250_000 };

export interface Visitor {
  /** A top-level key begins. `value` is `[]` for a list and `{}` for an object. */
  key(name: string, value: unknown, line: number): void;
  /** One whole item of a top-level list, and the line on which it began. */
  item(list: string, index: number, value: unknown, line: number): void;
}

/** Decodes a file piece by piece, each piece within one line. */
function* piecesOf(chunks: Iterable<Uint8Array>): Generator<{ text: string; line: number }> {
  let decoder: TextDecoder | undefined;
  let line = 1;
  for (const chunk of chunks) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8', { fatal: true });
    for (const text of decode(decoder, chunk, line).split(/(?<=\n)/)) {
      if (text.includes('\0')) throw new Damaged(`line ${line}: ${NOT_TEXT}`);
      yield { text, line };
      if (text.endsWith('\n')) line++;
    }
  }
}

function decode(decoder: TextDecoder, chunk: Uint8Array, line: number): string {
  try {
    return decoder.decode(chunk, { stream: true });
  } catch {
    const [readable = ''] = new TextDecoder(decoder.encoding).decode(chunk).split('\ufffd');
    throw new Damaged(`line ${line + readable.split('\n').length - 1}: ${NOT_TEXT}`);
  }
}

/** Reads a JSON object whose values are long lists, holding one item in memory at a time. Throws Damaged. */
export function readJsonLists(chunks: Iterable<Uint8Array>, visitor: Visitor): void {
  // Without a string buffer, the parser drops every U+FEFF inside a name.
  const parser = new JSONParser({
    paths: ['$.*.*'],
    keepStack: false,
    separator: '',
    stringBufferSize: 4096,
  });
  let line = 1;
  let itemLine = 1;
  let depth = 0;
  let previous: TokenType | undefined;
  let key = '';
  let lastText: string | undefined;
  let nextIndex = 0;
  const counts = { keys: 0, itemCharacters: 0, itemValues: 0 };
  const place = (): string => (depth > 1 ? `line ${line}, in ${key}[${nextIndex}]` : `line ${line}`);
  const tooMuch = (what: string, limit: number, unit: string): Damaged =>
    new Damaged(
      `${place().slice(0, 200)}: ${what} more than ${limit.toLocaleString('en')} ${unit}, which no export does`,
    );

  parser.onToken = ({ token, value }) => {
    if (depth === 0 && previous !== undefined)
      throw new Damaged(`line ${line}: more follows the export's end`);
    if (depth === 0 && token !== TokenType.LEFT_BRACE)
      throw new Damaged(`line ${line}: an export begins with {`);
    if (depth === 1 && previous === TokenType.COLON) {
      visitor.key(
        key,
        token === TokenType.LEFT_BRACKET ? [] : token === TokenType.LEFT_BRACE ? {} : value,
        line,
      );
      nextIndex = 0;
      if (++counts.keys > LIMITS.keys) throw tooMuch('the file has', LIMITS.keys, 'top-level keys');
    } else if (depth === 1 && token === TokenType.STRING) key = String(value);
    if (token === TokenType.STRING) lastText = String(value);
    if (depth === 2) itemLine = line;
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth++;
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    if (depth > LIMITS.depth) throw tooMuch('it nests', LIMITS.depth, 'levels deep');
    if (depth <= 2) counts.itemCharacters = counts.itemValues = 0;
    else if (token === TokenType.COMMA || token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET)
      if (++counts.itemValues > LIMITS.itemValues) throw tooMuch('one item has', LIMITS.itemValues, 'values');
    previous = token;
  };
  parser.onValue = ({ value }) => visitor.item(key, nextIndex++, value, itemLine);

  try {
    for (const piece of piecesOf(chunks)) {
      line = piece.line;
      counts.itemCharacters += piece.text.length;
      parser.write(piece.text);
      if (counts.itemCharacters > LIMITS.itemCharacters)
        throw tooMuch('one item has', LIMITS.itemCharacters, 'characters');
    }
  } catch (error) {
    if (!(error instanceof TokenizerError || error instanceof TokenParserError)) throw error;
    const near = lastText === undefined ? '' : `, near ${JSON.stringify(lastText.slice(0, 40))}`;
    throw new Damaged(`${place()}: not valid JSON${near}`);
  }
  if (previous === undefined) throw new Damaged('it is empty');
  if (depth > 0) throw new Damaged(`${place()}: the file ends too early, so it was probably cut short`);
  try {
    parser.end();
  } catch {
    throw new Damaged(`line ${line}: more follows the export's end`);
  }
}
