import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

/** The file is written afresh once this much has been added to it. */
const MOST_APPENDED = 8 * 1024 * 1024;
const OWNER_ONLY = { mode: 0o600 };

export type Entry<Value> = [key: string, value: Value | null];

/** Values by key, in a file that gains a line of JSON for each change, and so survives a kill. */
export class Journal<Value> {
  private readonly lines = new Map<string, string>();
  private appended = 0;

  constructor(private readonly file: string) {}

  read(): Value[] {
    const values = new Map<string, Value | null>();
    for (const line of existsSync(this.file) ? readFileSync(this.file, 'utf8').split('\n') : [])
      try {
        values.set(...(JSON.parse(line) as Entry<Value>));
      } catch {
        // The last line may have been cut short.
      }
    return [...values.values()].flatMap((it) => it ?? []);
  }

  /** Starts the file afresh with these. */
  replace(entries: readonly Entry<Value>[]): void {
    for (const entry of entries) this.lines.set(entry[0], lineOf(entry));
    this.compact();
  }

  /** Null removes it. */
  set([key, value]: Entry<Value>): void {
    const line = lineOf([key, value]);
    if (line === this.lines.get(key)) return;
    if (value === null) this.lines.delete(key);
    else this.lines.set(key, line);
    this.appended += line.length;
    try {
      if (this.appended < MOST_APPENDED) appendFileSync(this.file, line, OWNER_ONLY);
      else this.compact();
    } catch {
      // The bot tells of a full disk. The next change writes everything again.
      this.appended = Infinity;
    }
  }

  private compact(): void {
    writeFileSync(`${this.file}.partial`, [...this.lines.values()].join(''), OWNER_ONLY);
    renameSync(`${this.file}.partial`, this.file);
    this.appended = 0;
  }
}

function lineOf(entry: Entry<unknown>): string {
  return `${JSON.stringify(entry)}\n`;
}
