// The private hands of games that are played in turns.
import type { App, Presses } from '../../discord/interactions/app.js';
import { atTable } from '../../discord/interactions/at-table.js';
import { shielding } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { gameOf, type Game } from '../../tables/game.js';
import { isSeated, isSolo, seatOf, type TableRecord } from '../../tables/record.js';
import { keepsFrom } from '../../tables/registry/clashes.js';
import { isSlow } from '../../tables/slow/times.js';
import { Table } from '../../tables/table.js';
import { TurnTable } from '../../tables/turn-table.js';
import type { Message } from '../../views/components.js';
import { endedHand } from '../../views/ending.js';
import { handRefusalNote, noTableNote, refusalNote } from '../../views/notes.js';
import { PICKING } from '../../views/turns.js';
import { candidates, ownRecords, tableMeant, wayToOwnTable } from './own-table.js';
import { whichHand } from './views/which-table.js';

export const HAND_PRESSES: Presses = {
  hand: shielding((press, app, args) => {
    const ending = ownEnding(press, app, args[0]);
    return ending ? press.reply(ending) : atTable<Table>(Table, handPress)(press, app, args);
  }),
  play: atTable<TurnTable>(TurnTable, (press, app, table, [turn, stepOrPlay = '']) => {
    const { userId } = press.user;
    const step = stepOrPlay === PICKING ? 'pick' : 'play';
    const refusal =
      app.tables.bringBack(table, userId) ?? table[step](userId, Number(turn), press.values[0] ?? stepOrPlay);
    if (refusal) press.refuse(handRefusalNote(refusal, table.record.id, app.reader));
    else app.displays.answerOnHand(table, press);
  }),
  'hand-page': atTable<TurnTable>(TurnTable, (press, app, table, [turn, page]) => {
    if (table.choosing(press.user.userId) === Number(turn))
      app.displays.answerOnHand(table, press, Number(page) || 0);
    else press.reply(handRefusalNote('old-menu', table.record.id, app.reader));
  }),
};

/** A seat that the caller left is taken back only if they have no other table. */
export function handCommand(interaction: Interaction, app: App, game: Game): void {
  const { userId } = interaction.user;
  const { records } = app.here;
  const hasAnother = records.some((it) => isSeated(it, userId)) || wayToOwnTable(interaction, app, game);
  const vacated = hasAnother
    ? undefined
    : records.findLast((it) => it.kind === game.kind && seatOf(it, userId) !== null);
  const among = withHands(ownRecords(interaction, app, game));
  const toRound = vacated || among.some(isRunning) ? null : wayToRounds(interaction, app, game, among);
  if (toRound) return interaction.reply(toRound);
  const table = app.here.find(vacated?.id) ?? tableMeant(interaction, app, game, { deed: 'hand', among });
  if (table) bringDown(interaction, app, table);
}

/** The hand of a private round that the caller put down, or the question which they mean. Null if they have none. */
function wayToRounds(
  interaction: Interaction,
  app: App,
  game: Game,
  own: readonly TableRecord[],
): Message | null {
  const { club, user } = interaction;
  const rounds = app.lines
    .flatMap((it) => it.putDown?.(club.id, user.userId, app) ?? [])
    .filter(({ kind }) => kind === game.kind);
  const [first, second] = rounds;
  if (!first) return null;
  const playing = own.filter(({ status }) => status === 'playing');
  const elsewhere = own.length === 0 ? wayToOwnTable(interaction, app, game) : null;
  if (!second && !elsewhere && playing.length === 0) return first.hand();
  return whichHand(candidates(interaction, app, playing), rounds, elsewhere, user.userId, app.reader);
}

function isRunning(record: TableRecord): boolean {
  return record.status === 'playing' && !isSlow(record) && !isSolo(record);
}

/** A game with people that is running now leaves no doubt, and a lobby has no hand. */
function withHands(own: readonly TableRecord[]): readonly TableRecord[] {
  const playing = own.filter(({ status }) => status === 'playing');
  const live = playing.find(isRunning);
  if (live) return [live];
  return playing.length > 0 ? playing : own;
}

/** For a player who was away when the game was played out, and whose hand could no longer be changed. */
function ownEnding({ user }: Interaction, app: App, tableId: string | undefined): Message | null {
  const { reader, lines } = app;
  const table = app.here.find(tableId);
  if (!(table instanceof TurnTable) || table.record.status !== 'finished') return null;
  const { record } = table as TurnTable;
  const seat = seatOf(record, user.userId);
  if (seat === null || lines.some((it) => it.pastGame?.(record, user.userId, app).overruled)) return null;
  const summary = gameOf(reader.games, record).views.handSummary?.(table, seat, reader);
  const added = lines.flatMap((it) => it.ending?.(record, app) ?? []);
  return endedHand(record, seat, summary, added, reader.t);
}

/** On a neighbour's table, or one that they can't return to, it leads to the presser's own. */
function handPress(press: Interaction, app: App, table: Table): void {
  const { userId } = press.user;
  const { record } = table;
  const hasSeat = seatOf(record, userId) !== null;
  const isInstead = (it: TableRecord): boolean => isSeated(it, userId) && (!hasSeat || keepsFrom(it, record));
  const own = isSeated(record, userId) ? table : app.here.first(isInstead);
  if (own || hasSeat) return bringDown(press, app, own ?? table);
  const game = gameOf(app.reader.games, table.record);
  press.reply(wayToOwnTable(press, app, game) ?? noTableNote('not-seated', game, app.reader));
}

/** Answers with the caller's hand, or where there is none to show, with the table. */
function bringDown(interaction: Interaction, app: App, table: Table): void {
  if (!(table instanceof TurnTable) || table.record.status === 'lobby')
    return app.displays.answerWithTable(table, interaction);
  const refusal = app.tables.takeSeat(table as TurnTable, interaction.user.userId);
  if (refusal) interaction.reply(refusalNote(refusal, app.reader));
  else app.displays.answerWithHand(table, interaction);
}
