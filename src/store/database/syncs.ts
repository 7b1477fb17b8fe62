/** The place of a write that names none. */
export const ANYWHERE = '';

/** The place of a table that must keep time. Its messages wait for that game's writes, and for no others. */
export function onlyGame(id: string): string {
  return `game ${id}`;
}

/**
 * Waits for the disk on another thread, so that a write survives a power cut. Whatever would show that write waits
 * too, and nothing else does.
 */
export class Syncs {
  /** By place, such as the id of a club or channel. */
  private readonly awaited = new Map<string, Promise<void>>();
  private running: Promise<void> = Promise.resolve();
  private next: Promise<void> | null = null;

  /** `sync` gets all that is committed so far onto the disk, and never rejects. */
  constructor(private readonly sync: () => Promise<void>) {}

  /** Something of these places has just been committed. */
  wrote(places: readonly string[]): void {
    // A sync that has begun may have missed it. All who come meanwhile share the next.
    const done = (this.next ??= this.running.then(() => {
      this.next = null;
      return (this.running = this.sync());
    }));
    for (const place of places) this.awaited.set(place, done);
    void done.then(() => {
      for (const place of places) if (this.awaited.get(place) === done) this.awaited.delete(place);
    });
  }

  /** What a message for that place must wait for, if anything. */
  awaitedBy(place: string): Promise<void> | undefined {
    const own = this.awaited.get(place);
    const general = place.startsWith(onlyGame('')) ? undefined : this.awaited.get(ANYWHERE);
    return own && general ? own.then(() => general) : (own ?? general);
  }
}
