import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MODULES } from '../../../src/features/index.js';
import { snap } from '../../../src/games/snap/rules/game.js';
import type { SnapAction, SnapState } from '../../../src/games/snap/rules/types.js';
import type { SnapRecord } from '../../../src/games/snap/table/table-view.js';
import { packageFile } from '../../../src/lib/package-files.js';
import { seededRandom } from '../../../src/lib/random.js';
import { openStore } from '../../../src/store/store.js';
import { importExport } from '../../../src/store/transfer/import.js';
import type { LogEntry } from '../../../src/tables/rules.js';
import { scratch } from '../../support/scratch.js';

const released = readFileSync(packageFile('test/fixtures/1.0.0.json'), 'utf8');
const irishIn = (file: { games: (SnapRecord & { log: object[] })[] }) =>
  file.games.find(({ options }) => options.variant === 'irish')!;

function imported(text: string): { record: SnapRecord; log: LogEntry[] } {
  const store = openStore(`${scratch()}/copy.db`, MODULES);
  try {
    importExport(store, [Buffer.from(text)]);
    const { id } = irishIn(JSON.parse(released));
    return { record: store.games.find(id) as SnapRecord, log: store.games.log(id) };
  } finally {
    store.close();
  }
}

/** Only seat 0 presses. Returns how many cards were flipped while somebody had none. */
function playOut(state: SnapState, log: LogEntry[]): { state: SnapState; flipsTooMany: number } {
  const random = seededRandom(3);
  let flipsTooMany = 0;
  while (!state.result) {
    const action: SnapAction = state.paused
      ? { type: 'resume', at: 0 }
      : state.match
        ? { type: 'race', shownAt: 0, at: 0, calls: [{ seat: 0, call: 'snap', at: 0 }] }
        : { type: 'flip', at: 0 };
    if (action.type === 'flip' && state.players.some(({ down }) => down.length === 0)) flipsTooMany++;
    const step = snap.apply(state, action, random);
    if ('refused' in step) throw new Error(step.refused);
    state = step.state;
    log.push(...step.entries);
  }
  return { state, flipsTooMany };
}

test('Irish Snap that release 1.0.0 dealt is finished and replayed by its old rule, and a new game is not', () => {
  const { record, log } = imported(released);
  const { options, seats } = record;
  const old = playOut(record.state!, log);
  expect(old.flipsTooMany).toBeGreaterThan(0);
  expect(snap.replay(options, seats.length, log).result).toEqual(old.state.result);

  const { state, entries } = snap.start(options, seats.length, seededRandom(1));
  expect(playOut(state, [...entries]).flipsTooMany).toBe(0);
});

test.each([
  ['state', 2, /"rulesVersion" of its "state"/],
  ['log', 99, /rulesVersion/],
])('an import is refused whose %s alone claims version %i', (part, rulesVersion, complaint) => {
  const file = JSON.parse(released);
  Object.assign(part === 'state' ? irishIn(file).state! : irishIn(file).log[0]!, { rulesVersion });
  expect(() => imported(JSON.stringify(file))).toThrow(complaint);
});
