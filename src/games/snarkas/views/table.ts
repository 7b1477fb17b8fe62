import type { Language } from '../../../language/language.js';
import { takesQueue } from '../../../tables/waiting/queue.js';
import {
  ACCENT,
  divider,
  dotted,
  panel,
  present,
  row,
  text,
  type Message,
} from '../../../views/components.js';
import type { Reader } from '../../../views/game-views.js';
import { rulesButton } from '../../../views/lobby.js';
import { nextButton, queueLine } from '../../../views/queue.js';
import { absences, myHandButton } from '../../../views/turns.js';
import { relativeTime, seatName } from '../../../views/words.js';
import { gemsSoFar } from '../rules/results.js';
import type { Side } from '../rules/types.js';
import type { SnarkasTableView } from '../table/snarkas-table.js';
import { cardReader } from './cards.js';
import { ACCENT_COLOUR, cardsLeft, flopLines, sideName, sideScore } from './parts.js';
import { forcedNote, playSentence, playsSince, snarkasShout } from './play-words.js';

export function snarkasTable(view: SnarkasTableView, to: Reader): Message {
  const { table, game } = view;
  const reader = cardReader(to, game.options);
  const { t } = reader;
  if (table.ending || table.shelvedAt !== null) return restingTable(view, t);
  const { goal, must_capture } = game.options;
  const recent = playsSince(view);
  const next = queueLine(table, t);
  return panel(
    recent.some(({ play }) => play.snarkas) ? ACCENT.gold : ACCENT_COLOUR,
    text(
      `### ${t('snarkas.table.heading', { round: game.rounds.length + 1 })}`,
      `-# ${dotted(t('snarkas.table.goal', { goal }), cardsLeft(game, t), must_capture && t('snarkas.table.must-capture'))}`,
    ),
    text(flopLines(game.flop, reader)),
    text(
      recent.length === 0 && t('snarkas.dealt', { name: seatName(t, table.seats, game.dealer) }),
      ...recent.flatMap(({ play, byStandIn, forced }) => {
        const name = seatName(t, table.seats, play.seat);
        const sentence = dotted(playSentence(name, play, reader, byStandIn), forced && forcedNote(name, t));
        return [play.snarkas && snarkasShout(t), sentence];
      }),
    ),
    divider(),
    text(
      ...game.sides.flatMap((side) => [
        sideScore(t, `**${sideName(t, table.seats, side)}**`, side, gemsSoFar(side, reader.box)),
        `-# ${takings(side, t)}`,
      ]),
    ),
    text(turnLine(view, t), ...absences(table.seats, t), next && `-# ${next}`),
    row(myHandButton(table.id, t), rulesButton(table.id, t), takesQueue(table) && nextButton(table.id, t)),
  );
}

function turnLine({ table, game, deadline }: SnarkasTableView, t: Language): string {
  const name = `**${seatName(t, table.seats, game.turn)}**`;
  return dotted(
    `▶ ${t('turns.to-play', { name })}`,
    deadline !== null && t('turns.ends', { when: relativeTime(deadline) }),
  );
}

function takings({ collected, snarkasCount }: Side, t: Language): string {
  if (collected.length === 0) return t('snarkas.table.no-cards');
  const robots = (['A', 'J'] as const).map((robot) => {
    const count = collected.filter((it) => it === robot).length;
    return count > 0 && t('snarkas.table.robots', { robot, count });
  });
  const shouts = snarkasCount > 0 && t('snarkas.table.snarkases', { count: snarkasCount });
  return t.list(present([t('snarkas.took', { count: collected.length }), ...robots, shouts]));
}

/** A game that has ended, or is put away. */
function restingTable({ table, game }: SnarkasTableView, t: Language): Message {
  const state = table.ending
    ? t(table.status === 'finished' ? 'table.over' : 'table.stopped')
    : t('table.put-away');
  return panel(
    ACCENT.quiet,
    text(
      `**${dotted(t('snarkas.name'), state)}**`,
      dotted(...game.sides.map((side) => sideScore(t, sideName(t, table.seats, side), side, 0))),
      !table.ending && `-# ${t('turns.put-away', table)}`,
    ),
    !table.ending && row(myHandButton(table.id, t)),
  );
}
