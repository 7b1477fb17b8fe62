import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import { button, customId, paragraph, ping, type Message } from '../../../views/components.js';
import { listedNames, relativeTime } from '../../../views/words.js';
import { matchesOf, peopleOf } from '../rules/tournament.js';
import type { Match, Tournament } from '../rules/types.js';

/** It names nobody: a thread's name would outlast /forget-me. */
export function threadName(cup: Tournament, table: number, t: Language): string {
  return t('cup.thread', { round: cup.rounds.length, table: table + 1 });
}

/** The message that pings a pair, and then tells how their match stands. `dealt` is whether its game has begun. */
export function callView(cup: Tournament, table: number, dealt: boolean, t: Language): Message {
  const match = at(matchesOf(cup), table);
  const { ready, deadline, gameId, result } = match;
  const people = peopleOf(cup, match);
  const awaited = result || gameId || cup.ending ? [] : people.filter((_, seat) => !ready[seat]);
  const listed = listedNames(t, cup.entrants);
  const written = match.pair.map((entrant) => at(listed, entrant));
  const names = people.map((it, seat) => (awaited.includes(it) ? `<@${it.userId}>` : at(written, seat)));
  const round = cup.rounds.length;
  const title = t('cup.call', { round, table: table + 1, one: at(names, 0), other: at(names, 1) });
  const when = relativeTime(deadline ?? 0);
  if (awaited.length === 0) return ping([], paragraph(title, standing(cup, match, names, dealt, t)));
  return ping(
    awaited.map(({ userId }) => userId),
    paragraph(
      title,
      match.recalls > 0 && t('cup.call.again'),
      ready.includes(true) && t('cup.call.ready', { name: at(names, ready.indexOf(true)) }),
      t('cup.call.press', { when }),
    ),
    readyButton(cup, table, t),
  );
}

export function readyButton(
  { id, rounds }: Tournament,
  table: number,
  t: Language,
): ReturnType<typeof button> {
  return button(t('cup.ready'), customId('cup-ready', id, rounds.length, table), 'go');
}

function standing(cup: Tournament, match: Match, names: string[], dealt: boolean, t: Language): string {
  const { result, deadline } = match;
  if (!result && cup.ending) return t('cup.call.off');
  if (!result)
    return t(dealt ? 'cup.call.playing' : 'cup.call.blocked', { when: relativeTime(deadline ?? 0) });
  const winner = result.points.indexOf(1);
  if (winner < 0) return t(result.points[0] > 0 ? 'cup.result.draw' : 'cup.result.nobody');
  return t(`cup.result.${result.why}`, { winner: at(names, winner), loser: at(names, 1 - winner) });
}
