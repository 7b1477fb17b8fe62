import type { Connection } from '../database/connection.js';

/** Neither ever changes. */
export interface Thread {
  /** Null if Discord would not say. */
  readonly parentId: string | null;
  readonly private: boolean;
}

/** Where threads belong. Discord tells of archived ones only when it is asked. */
export class Threads {
  constructor(private readonly sql: Connection) {}

  get(threadId: string): Thread | null {
    const query = 'SELECT parent_id AS parentId, private FROM threads WHERE thread_id = ?';
    const row = this.sql.row<{ parentId: string | null; private: number }>(query, threadId);
    return row ? { parentId: row.parentId, private: row.private === 1 } : null;
  }

  /** Those that Discord would not place are asked about again. */
  forgetUnplaced(guildId: string): void {
    const unplaced = 'FROM threads WHERE guild_id = ? AND parent_id IS NULL';
    if (this.sql.row(`SELECT 1 ${unplaced}`, guildId)) this.sql.run(`DELETE ${unplaced}`, guildId);
  }

  note(guildId: string, threadId: string, thread: Thread): void {
    if (this.get(threadId)?.parentId) return;
    const values = [threadId, guildId, thread.parentId, Number(thread.private)];
    this.sql.run('REPLACE INTO threads VALUES (?, ?, ?, ?)', ...values);
  }
}
