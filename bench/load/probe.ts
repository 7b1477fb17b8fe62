// Preloaded into a bot's process. It answers the benchmark's questions on loopback, and changes nothing.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { Session } from 'node:inspector/promises';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { getHeapCodeStatistics, writeHeapSnapshot } from 'node:v8';
import type { SnapRecord } from '../../src/games/snap/table/table-view.js';
import { TableTimers } from '../../src/tables/clocks/timers.js';
import { watchUsage, type Usage } from './usage.js';

export interface DueFlip {
  readonly gameId: string;
  readonly dueAt: number;
}

export interface Memory {
  readonly heap: number;
  /** The part of the heap that is compiled code. */
  readonly code: number;
  readonly rss: number;
}

interface Timed {
  table: { record: SnapRecord };
  schedule(this: Timed, name: string, ms: number, run: () => void): void;
}

const profiler = new Session();
let usage: (() => Usage) | null = null;
let flips: DueFlip[] = [];

const QUESTIONS = {
  async begin({ profile }: { profile: boolean }): Promise<null> {
    if (profile) {
      profiler.connect();
      await profiler.post('Profiler.enable');
      await profiler.post('Profiler.start');
    }
    usage = watchUsage();
    return null;
  },

  async end({ profile }: { profile?: string }): Promise<{ usage: Usage; flips: DueFlip[] }> {
    if (!usage) throw new Error('Nothing is being measured');
    const answer = { usage: usage(), flips };
    [usage, flips] = [null, []];
    if (profile) writeFileSync(profile, JSON.stringify((await profiler.post('Profiler.stop')).profile));
    return answer;
  },

  async memory({ snapshot }: { snapshot?: string }): Promise<Memory> {
    // The second collection frees what the first one's finalisers let go.
    gc?.();
    await new Promise(setImmediate);
    gc?.();
    const { heapUsed, rss } = process.memoryUsage();
    const { code_and_metadata_size, bytecode_and_metadata_size } = getHeapCodeStatistics();
    if (snapshot) writeHeapSnapshot(snapshot);
    return { heap: heapUsed, code: code_and_metadata_size + bytecode_and_metadata_size, rss };
  },
};

export type Questions = typeof QUESTIONS;

/** A flip's time is drawn at random inside the bot, so only its timer can tell when it was due. */
function noteWhenFlipsAreDue(): void {
  const timers = TableTimers.prototype as unknown as Timed;
  const { schedule } = timers;
  const flipsOf = ({ table: { record } }: Timed): number =>
    (record.kind === 'snap' && record.state?.flips) || 0;
  timers.schedule = function (name, ms, run) {
    if (this.table.record.kind !== 'snap') return schedule.call(this, name, ms, run);
    const dueAt = Date.now() + ms;
    schedule.call(this, name, ms, () => {
      const before = flipsOf(this);
      run();
      // A flip that ends the game opens no race, and its table isn't followed any more.
      if (usage && flipsOf(this) > before && !this.table.record.ending)
        flips.push({ gameId: this.table.record.id, dueAt });
    });
  };
}

noteWhenFlipsAreDue();
const server = createServer(async (request, response) => {
  const answer = QUESTIONS[request.url?.slice(1) as keyof Questions];
  response.end(JSON.stringify(await answer((await json(request)) as never)));
});
await once(server.listen(0, '127.0.0.1').unref(), 'listening');
console.log(`The probe is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
