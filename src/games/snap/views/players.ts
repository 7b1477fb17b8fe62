import type { Language } from '../../../language/language.js';
import { SECOND } from '../../../lib/clock.js';
import { at } from '../../../lib/lists.js';
import { headStartOf } from '../../../tables/record.js';
import { dotted } from '../../../views/components.js';
import { countsAt } from '../rules/calls.js';
import type { FalseCallEntry, RaceEntry } from '../rules/types.js';
import type { SnapTableView } from '../table/table-view.js';
import { ROOM, smallPrint, widthOf } from './fit.js';
import { duration, penalty, terms } from './words.js';

/** The small print under a player's name: their cards, and why anything was taken from them or refused. */
export function playerFacts(view: SnapTableView, seat: number, t: Language): string {
  const { status, cards } = at(view.game.players, seat);
  if (status !== 'in') return smallPrint(t(`snap.player.${status}`, terms(view.options)));
  const remark = remarkOn(view, seat, t);
  const held = t('snap.table.cards', { cards });
  if (remark) {
    const whole = dotted(held, remark);
    return smallPrint(widthOf(whole) <= ROOM.small ? whole : dotted(`**${t.number(cards)}**`, remark));
  }
  const headStart = headStartOf(view.seats[seat]);
  return smallPrint(
    dotted(
      held,
      headStart > 0 && t('snap.head-start', { seconds: headStart / SECOND }),
      view.status === 'playing' && seat === view.game.nextFlipper && t('snap.player.next'),
    ),
  );
}

function remarkOn(view: SnapTableView, seat: number, t: Language): string | null {
  const { options, news, lately } = view;
  const { cards, lockedOut, lockedFlips, sitsOutMatch } = at(view.game.players, seat);
  if (view.lockedCallers.includes(seat)) return t('snap.player.right-but-locked');
  const falseCall = news.findLast((it): it is FalseCallEntry => it.type === 'false-call' && it.seat === seat);
  if (falseCall) return penalty(falseCall, options, t);

  const race = lately.findLast((entry) => entry.type === 'race');
  const time = race && raceTime(view, race, seat, t);
  if (time) return time;
  if (view.status !== 'playing') return null;
  if (lockedOut)
    return t(sitsOutMatch ? 'snap.player.locked-for-match' : 'snap.player.locked', { flips: lockedFlips });
  if (race?.takers.includes(seat)) return t('snap.player.no-call');
  return cards === 0 ? t('snap.player.no-cards', terms(options)) : null;
}

/** The quickest's time, and for the others the gap, head starts counted. */
function raceTime(
  { stragglers }: SnapTableView,
  { calls }: RaceEntry,
  seat: number,
  t: Language,
): string | null {
  const [first] = calls;
  const own = [...calls, ...stragglers].find((press) => press.seat === seat);
  if (!first || !own) return null;
  return dotted(
    own === first ? `⚡ **${duration(first.ms, t)}**` : `+${duration(countsAt(own) - countsAt(first), t)}`,
    own.headStart ? t('snap.head-start', { seconds: own.headStart / SECOND }) : null,
  );
}
