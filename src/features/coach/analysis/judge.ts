// Judges a play from its player's view alone, so how the hidden cards lay can't change the verdict.
import { at } from '../../../lib/lists.js';
import { isSolvable, linesAfter, marginOf, swingOf } from '../../../games/snarkas/computer/advice/line.js';
import { searchedLook, solvedLook } from '../../../games/snarkas/computer/advice/looks.js';
import type { Line } from '../../../games/snarkas/computer/advice/reason.js';
import { greedyPlay } from '../../../games/snarkas/computer/easy.js';
import { formatPlay, legalPlays } from '../../../games/snarkas/rules/plays.js';
import type { Play, SnarkasView } from '../../../games/snarkas/rules/types.js';
import { COSTS, type Judgement } from './grades.js';
import type { Turn } from './lessons.js';

/** The network's best few plays, within a margin of gems, are those that might be better. */
const SHORTLIST = { most: 3, margin: 1 };
/** A play is decisive if it gives up this much of the chance to win: putting off a hopeless loss is not. */
const DECISIVE = 0.3;
/** How far luck moves a lead in one more round, in gems. */
const ROUND_SWING = 10;

/**
 * A play gets the benefit of the doubt: it costs only what a shrewd and a plain look agree on. Where they agree on a
 * mistake in a solved position, it costs what the solution says. Null if there was no choice.
 */
export function judge(view: SnarkasView, played: Play): Judgement | null {
  const plays = legalPlays(view);
  if (plays.length === 1) return null;
  const solved = solvedLook(view, plays);
  const shrewd = solved ?? searchedLook(view, true);
  const plain = searchedLook(view, false);
  const agreed = (from: Play, to: Play): number => {
    if (formatPlay(from) === formatPlay(to)) return 0;
    const first = shrewd(to) - shrewd(from);
    return first > 0 ? Math.max(0, Math.min(first, plain(to) - plain(from))) : 0;
  };
  const gain = (worse: Play, better: Play): number => {
    const gems = agreed(worse, better);
    const lines = gems >= COSTS.good && linesAfter(view, { better, worse });
    if (!lines) return gems;
    const exact = Math.max(0, swingOf(lines));
    return gems >= COSTS.mistake ? exact : Math.min(gems, exact);
  };

  const rivals = shortlist(view, plays);
  const top = solved && highest(rivals, solved);
  const lines = top && shrewd(top) > shrewd(played) && linesAfter(view, { better: top, worse: played });
  const missed = lines ? Math.max(0, swingOf(lines)) : 0;
  if (
    lines &&
    chanceAfter(view, lines.better) - chanceAfter(view, lines.worse) >= DECISIVE &&
    lines.better.game !== lines.worse.game
  )
    return { cost: missed, better: top, decisive: true, obvious: null };

  const better = highest(rivals, (play) => agreed(played, play));
  const cost = gain(played, better);
  const greedy = greedyPlay(view);
  const edge = cost < COSTS.good ? gain(greedy, played) : 0;
  return {
    cost,
    better: cost > 0 ? better : null,
    decisive: false,
    obvious: edge >= COSTS.loose ? { play: greedy, edge } : null,
    ...(top && cost < COSTS.mistake && missed > cost && { subtle: { play: top, edge: missed } }),
  };
}

/** The thinker's job. Its result is wrapped, because a job's null means that it failed. */
export default function judgeJob({ view, play }: Omit<Turn, 'step'>): { judgement: Judgement | null } {
  return { judgement: judge(view, play) };
}

function highest(plays: readonly Play[], worthOf: (play: Play) => number): Play {
  const worths = plays.map(worthOf);
  return at(plays, Math.max(0, worths.indexOf(Math.max(...worths))));
}

/** Of winning the game. */
function chanceAfter({ sides, turn }: SnarkasView, line: Line): number {
  if (line.game !== 'open') return Number(line.game === 'won');
  const lead = at(sides, turn).total - at(sides, 1 - turn).total + marginOf(line);
  return 1 / (1 + Math.exp(-lead / ROUND_SWING));
}

function shortlist(view: SnarkasView, plays: readonly Play[]): readonly Play[] {
  if (isSolvable(view)) return plays;
  const glance = searchedLook(view, false, { deals: 0, searched: 0 });
  const ranked = plays.toSorted((a, b) => glance(b) - glance(a));
  const floor = glance(at(ranked, 0)) - SHORTLIST.margin;
  return ranked.slice(0, SHORTLIST.most).filter((play) => glance(play) >= floor);
}
