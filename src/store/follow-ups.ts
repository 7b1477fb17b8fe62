import { UNAWAITED, type Connection } from './database/connection.js';
import { TOKEN_LIFE } from './deferrals.js';

/** How many follow-ups each token has had, for as long as it lasts. Its writes throw SaveFailed. */
export class StoredFollowUps {
  constructor(private readonly sql: Connection) {}

  countOf(token: string): number {
    // An answer can outlast the bot's stop.
    if (!this.sql.db.open) return Infinity;
    return this.sql.column<number>('SELECT count FROM follow_ups WHERE token = ?', token)[0] ?? 0;
  }

  set({ token, issuedAt }: { readonly token: string; readonly issuedAt: number }, count: number): void {
    this.sql.write(() => {
      this.sql.run('DELETE FROM follow_ups WHERE at < ?', issuedAt - TOKEN_LIFE);
      this.sql.run('INSERT OR REPLACE INTO follow_ups VALUES (?, ?, ?)', token, issuedAt, count);
    }, UNAWAITED);
  }
}
