import { MINUTE } from '../lib/clock.js';
import { UNAWAITED, type Connection } from './database/connection.js';

export const TOKEN_LIFE = 15 * MINUTE;

export interface StoredDeferral {
  readonly token: string;
  readonly at: number;
  readonly apology: string;
}

/** The answers that show "thinking…". Its writes throw SaveFailed. */
export class StoredDeferrals {
  constructor(private readonly sql: Connection) {}

  all(): StoredDeferral[] {
    return this.sql.rows('SELECT * FROM deferrals');
  }

  add(deferral: StoredDeferral): void {
    this.sql.write(() => {
      this.sql.run('DELETE FROM deferrals WHERE at < ?', deferral.at - TOKEN_LIFE);
      this.sql.run('INSERT OR REPLACE INTO deferrals VALUES (@token, @at, @apology)', deferral);
    }, UNAWAITED);
  }

  remove(token: string): void {
    if (this.sql.row('SELECT 1 FROM deferrals WHERE token = ?', token))
      this.sql.write(() => this.sql.run('DELETE FROM deferrals WHERE token = ?', token), UNAWAITED);
  }
}
