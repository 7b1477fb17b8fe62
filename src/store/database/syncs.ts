/**
 * Waits for the disk on another thread, after writes that must survive a power cut. Whatever would show such a
 * write waits too, and nothing else does.
 */
export class Syncs {
  /** By the id of a server or channel. */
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
    return this.awaited.get(place);
  }
}
