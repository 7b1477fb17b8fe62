import type { Language } from '../../../language/language.js';
import { SECOND } from '../../../lib/clock.js';
import { at, range } from '../../../lib/lists.js';
import { headStartOf, isPerson } from '../../../tables/record.js';
import { dotted, present } from '../../../views/components.js';
import { lineWidth } from '../../../views/fit/width.js';
import { countsAt } from '../rules/calls.js';
import type { FalseCallEntry, RaceEntry } from '../rules/types.js';
import type { SnapTableView } from '../table/table-view.js';
import { fit, ROOM, smallLine } from './fit.js';
import { duration, penalty, shortName, terms } from './words.js';

/** Beside a card, this leaves room for a sign and a number. */
const CROWDED_NAME_WIDTH = 8;

/** Whether a phone has room for only one line for each player. The news then says what the small print would. */
export function isCrowded({ seats, options }: SnapTableView): boolean {
  return seats.length > (options.variant === 'classic' ? 4 : 3);
}

/** In Classic: what stands beside a player's card, and any line under it. */
export function ownerLines(view: SnapTableView, seat: number, t: Language): string[] {
  if (!isCrowded(view)) return [fit(shortName(t, view.seats, seat), ROOM.owner), playerFacts(view, seat, t)];
  const { status, cards } = at(view.game.players, seat);
  const name = crowdedName(view, seat, t);
  return [present([name, signOf(view, seat) ?? '·', status === 'in' && t.number(cards)]).join(' ')];
}

/** A computer's name is never cut, so the lobby's sign for one stands in for it. */
function crowdedName({ seats }: SnapTableView, seat: number, t: Language): string {
  if (isPerson(seats[seat])) return shortName(t, seats, seat, CROWDED_NAME_WIDTH);
  const computers = range(seats.length).filter((it) => !isPerson(seats[it]));
  return computers.length > 1 ? `🤖\u00a0${t.number(computers.indexOf(seat) + 1)}` : '🤖';
}

/** Where all flip onto one pile. */
export function playerLines(view: SnapTableView, t: Language): string[] {
  return range(view.seats.length).flatMap((seat) => {
    const name = `**${shortName(t, view.seats, seat)}**`;
    if (!isCrowded(view)) return [name, playerFacts(view, seat, t)];
    const { status, cards } = at(view.game.players, seat);
    const race = view.lately.findLast((entry) => entry.type === 'race');
    const held = status === 'in' ? t('count.cards', { count: cards }) : t(`snap.status.${status}`);
    return fit(dotted(name, held, (race && raceTime(view, race, seat, t)) ?? signOf(view, seat)), ROOM.line);
  });
}

/** The most pressing thing about a player, in one sign. */
function signOf({ game, news, status: tableStatus }: SnapTableView, seat: number): string | null {
  const { status, lockedOut } = at(game.players, seat);
  if (status !== 'in') return status === 'out' ? '💨' : '👋';
  if (news.some((it) => it.type === 'false-call' && it.seat === seat)) return '❌';
  if (news.some((it) => it.type === 'race' && it.winner === seat)) return '⚡';
  if (tableStatus !== 'playing') return null;
  if (lockedOut) return '🔒';
  return seat === game.nextFlipper ? '▶️' : null;
}

/** The small print under a player's name: their cards, and why anything was taken from them or refused. */
function playerFacts(view: SnapTableView, seat: number, t: Language): string {
  const { status, cards } = at(view.game.players, seat);
  if (status !== 'in') return smallLine(t(`snap.player.${status}`, terms(view.options)));
  const remark = remarkOn(view, seat, t);
  const held = t('snap.table.cards', { cards });
  if (remark) {
    const whole = dotted(held, remark);
    return smallLine(lineWidth(whole) <= ROOM.small ? whole : dotted(`**${t.number(cards)}**`, remark));
  }
  return smallLine(
    dotted(
      held,
      headStartNote(view, seat, t),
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
  if (time) return dotted(time, headStartNote(view, seat, t));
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
  return own === first
    ? `⚡ **${duration(first.ms, t)}**`
    : `+${duration(countsAt(own) - countsAt(first), t)}`;
}

function headStartNote({ seats }: SnapTableView, seat: number, t: Language): string | null {
  const headStart = headStartOf(seats[seat]);
  return headStart > 0 ? t('snap.head-start', { seconds: headStart / SECOND }) : null;
}
