// `secure_delete` overwrites a row where it lies. But when SQLite has rearranged a page, the gap between the page's
// header and its rows may still hold an old copy of that row. SQLite never reads a gap, and has no way to clear one
// short of a VACUUM, which would hold up every table. The layout is that of https://sqlite.org/fileformat.html.
import { closeSync, openSync, readSync, writeSync } from 'node:fs';

/** The length of a b-tree page's header, by its first byte. Below 128 GB, any other page begins with 0 or 1. */
const HEADER_LENGTHS: Partial<Record<number, number>> = { 2: 12, 5: 12, 10: 8, 13: 8 };
const PAGE = { cells: 3, firstRow: 5, bytesPerCell: 2 };
const FILE = { header: 100, pageSize: 16, autoVacuum: 52 };
const LARGEST_PAGE = 2 ** 16;
const ZEROS = Buffer.alloc(LARGEST_PAGE);

/** The gaps of an open database file. Pages are known by where they begin. */
export class PageGaps {
  private readonly page: Buffer;
  /** A host may have turned that on. Such a file has pages of pointers, which can begin as a b-tree page does. */
  private readonly autoVacuums: boolean;

  constructor(private readonly file: number) {
    const header = Buffer.alloc(FILE.header);
    readSync(file, header, 0, header.length, 0);
    const size = header.readUInt16BE(FILE.pageSize);
    this.page = Buffer.alloc(size > 1 ? size : LARGEST_PAGE);
    this.autoVacuums = header.readUInt32BE(FILE.autoVacuum) !== 0;
  }

  /** Lists the pages whose gap holds anything, a page a step. The first has only the schema. */
  *find(found: number[]): Generator<void> {
    for (let start = this.page.length; this.read(start); start += this.page.length, yield)
      if (this.usedGap()) found.push(start);
  }

  findAtOnce(): number[] {
    const found: number[] = [];
    Array.from(this.find(found));
    return found;
  }

  /** Nothing else may write to the file meanwhile. */
  clear(pages: readonly number[]): void {
    for (const start of pages) {
      const gap = this.read(start) && this.usedGap();
      if (gap) writeSync(this.file, ZEROS, 0, gap.to - gap.from, start + gap.from);
    }
  }

  private read(start: number): boolean {
    return readSync(this.file, this.page, 0, this.page.length, start) === this.page.length;
  }

  private usedGap(): { from: number; to: number } | null {
    const { page } = this;
    const header = HEADER_LENGTHS[page.readUInt8()];
    if (!header || this.autoVacuums) return null;
    const from = header + PAGE.bytesPerCell * page.readUInt16BE(PAGE.cells);
    const to = page.readUInt16BE(PAGE.firstRow) || LARGEST_PAGE;
    return from < to && to <= page.length && page.compare(ZEROS, from, to, from, to) !== 0
      ? { from, to }
      : null;
  }
}

/** For a file that nobody has open. */
export function clearGapsOf(path: string): void {
  const file = openSync(path, 'r+');
  try {
    const gaps = new PageGaps(file);
    gaps.clear(gaps.findAtOnce());
  } finally {
    closeSync(file);
  }
}
