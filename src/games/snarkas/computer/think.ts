import { jobsFor } from '../../../lib/job.js';
import { seededRandom } from '../../../lib/random.js';
import type { Supervisor } from '../../../lib/supervisor.js';
import type { Level } from '../../../tables/level.js';
import type { Play, SnarkasView } from '../rules/types.js';
import { choosePlay } from './choose.js';
import { asHint, type Hint } from './advice/hint.js';
import type { ThinkRequest } from './worker.js';

const thinkHard = jobsFor<ThinkRequest, Play>('games/snarkas/computer/worker');
const hintJob = jobsFor<SnarkasView, Hint>('games/snarkas/computer/advice/hint');

/** Plays `easy` and `normal` on the spot, and `hard` on the thinker's process; should that fail, `normal` stands in. */
export async function think(
  thinker: Supervisor,
  view: SnarkasView,
  level: Level,
  seed: number,
): Promise<Play> {
  if (level !== 'hard') return choosePlay(view, level, seededRandom(seed));
  // The nth in the queue thinks 1/n as much, so the wait grows only with the logarithm of its length.
  const play = await thinker.run(thinkHard({ view, seed, effort: 1 / (thinker.queued + 1) }));
  return play ?? choosePlay(view, 'normal', seededRandom(seed));
}

/** Should the thinker fail, `normal` stands in. */
export async function advise(thinker: Supervisor, view: SnarkasView): Promise<Hint> {
  const hint = await thinker.run(hintJob(view));
  return hint ?? asHint(view, choosePlay(view, 'normal', seededRandom(view.turnNumber)));
}
