import type { Connection } from './database/connection.js';

export interface Login {
  readonly shard: number;
  readonly at: number;
  readonly succeeded: boolean;
}

/** The bot's latest logins to Discord. */
export class StoredLogins {
  constructor(private readonly sql: Connection) {}

  all(): Login[] {
    return JSON.parse(this.sql.column('SELECT recent FROM logins')[0] ?? '[]') as Login[];
  }

  /** Throws SaveFailed. */
  replace(logins: readonly Login[]): void {
    this.sql.run('INSERT OR REPLACE INTO logins VALUES (1, ?)', JSON.stringify(logins));
  }
}
