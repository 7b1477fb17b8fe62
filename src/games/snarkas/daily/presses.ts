import { InteractionResponseType } from 'discord-api-types/v10';
import type { App, Handler, Presses } from '../../../discord/interactions/command.js';
import type { Interaction } from '../../../discord/interactions/interaction.js';
import type { Supervisor } from '../../../lib/supervisor.js';
import { dayOf, streakOf, type Day } from '../../../standings/daily.js';
import { allowsGames } from '../../../standings/guild-settings.js';
import { isDaily, type DailyOrigin, type TableRecord } from '../../../tables/record.js';
import { note, type Message } from '../../../views/components.js';
import { refusalNote, wrongChannel } from '../../../views/notes.js';
import { playDailyButton } from '../../../views/standings/daily-board.js';
import { snarkasHand } from '../views/hand.js';
import { chooseDeal, type DailyDeal } from './choose-deal.js';
import { DailyTable } from './daily-table.js';
import { DAILY_OPTIONS, OPPONENT, PERSON_SEAT } from './deal.js';
import { dailyFigures, invitation, resultMessage, sharedResult, type Outcome } from './views.js';

const SHARES_REMEMBERED = 1000;

/** What a bot keeps in memory: the deals being chosen, by server and day, and the results lately shared. */
interface Desk {
  readonly choosing: Map<string, Promise<DailyDeal | null>>;
  shared: string[];
}

const desks = new WeakMap<Supervisor, Desk>();

function deskOf({ thinker }: App): Desk {
  const desk = desks.get(thinker) ?? { choosing: new Map(), shared: [] };
  desks.set(thinker, desk);
  return desk;
}

export const dailyCommand: Handler = (interaction, app) => {
  const { guildId, user } = interaction;
  const { store, clock, reader } = app;
  const day = dayOf(clock.now());
  const streak = (): number => streakOf(store.daily.resultsOf(guildId, user.userId), day);
  interaction.reply(
    resumed(interaction, app, day) ?? invitation(day, store.daily.board(guildId, day), streak(), reader.t),
  );
};

export function dailyProfile(guildId: string, userId: string, { store, clock, reader }: App): string[] {
  return [dailyFigures(store.daily.resultsOf(guildId, userId), dayOf(clock.now()), reader.t)];
}

const begin: Handler = async (press, app) => {
  const { t } = app.reader;
  const day = dayOf(app.clock.now());
  const screen = (deal: DailyDeal): Message => resumed(press, app, day) ?? opened(press, app, day, deal);
  // The day's first attempt holds its deal for all the others.
  const first = app.store.daily.attempt(press.guildId, day);
  if (first?.seed && isDaily(first)) return press.update(screen({ seed: first.seed, par: first.origin.par }));

  const { choosing } = deskOf(app);
  const key = `${press.guildId} ${day}`;
  const choice = choosing.get(key) ?? chooseDeal(app.thinker, app.random).finally(() => choosing.delete(key));
  choosing.set(key, choice);
  press.update(note(t('daily.dealing')));
  const deal = await choice;
  let message = note(t('daily.not-dealt'), playDailyButton(t));
  try {
    if (deal) message = screen(deal);
  } finally {
    await press.revise(message);
  }
};

/** A handler for presses whose first argument is the presser's own attempt. */
function atAttempt(
  handler: (press: Interaction, app: App, table: DailyTable, args: readonly string[]) => void,
): Handler {
  return (press, app, [id = '', ...args]) => {
    const { t } = app.reader;
    const record = app.store.games.find(id);
    const isOwn = record?.guildId === press.guildId && record.hostId === press.user.userId;
    const table = isOwn && app.here.daily(record);
    if (table instanceof DailyTable) handler(press, app, table, args);
    else press.reply(note(t('daily.not-yours'), playDailyButton(t)));
  };
}

export const DAILY_PRESSES: Presses = {
  daily: begin,
  'daily-play': atAttempt((press, app, table, [turn]) => {
    // A menu that is out of date makes no play, and is brought up to date.
    if (!table.record.ending && !obstacle(table, app)) table.play(Number(turn), press.values[0] ?? '');
    press.update(screenOf(table, app));
  }),
  'daily-page': atAttempt((press, app, table, [, page]) =>
    press.update(screenOf(table, app, Math.trunc(Number(page)) || 0)),
  ),
  'daily-share': atAttempt((press, app, table) => {
    const { store, reader } = app;
    const outcome = table.record.status === 'finished' && outcomeOf(table, app);
    if (!outcome || outcome.voided) return press.update(screenOf(table, app));
    if (store.games.isBarred(press.guildId, press.user.userId))
      return press.reply(refusalNote('barred', reader));
    const settings = store.settings.get(press.guildId);
    if (!allowsGames(settings, press)) return press.reply(wrongChannel(settings.channelIds, reader.t));
    const desk = deskOf(app);
    const share = `${table.record.id} ${press.channelId}`;
    if (desk.shared.includes(share)) return press.reply(note(reader.t('daily.share.done')));
    desk.shared = [share, ...desk.shared].slice(0, SHARES_REMEMBERED);
    const message = sharedResult(outcome, press.user.name, app.readers.ofServer(press.guildId).t);
    void press
      .answer({ type: InteractionResponseType.ChannelMessageWithSource, message, private: false })
      .then(({ taken }) => {
        if (!taken) desk.shared = desk.shared.filter((it) => it !== share);
      });
  }),
};

/** What somebody sees who may not begin today's deal: their attempt at it, or their bar. */
function resumed({ guildId, user }: Interaction, app: App, day: Day): Message | null {
  const record = app.store.daily.attempt(guildId, day, user.userId);
  if (record) return screenOf(tableOf(record, app), app);
  return app.store.games.isBarred(guildId, user.userId) ? refusalNote('barred', app.reader) : null;
}

function opened(
  { id, guildId, channelId, user }: Interaction,
  app: App,
  day: Day,
  { seed, par }: DailyDeal,
): Message {
  const { record } = app.here.open({
    id,
    guildId,
    channelId,
    kind: 'snarkas',
    options: DAILY_OPTIONS,
    hostId: user.userId,
    seats: [{ ...user, presence: 'here' }, { level: OPPONENT }],
    started: true,
    origin: { type: 'daily', id: day, par },
    seed,
  });
  return screenOf(tableOf(record, app), app);
}

function tableOf(record: TableRecord, { here }: App): DailyTable {
  const table = here.daily(record);
  if (!(table instanceof DailyTable)) throw new Error(`Game ${record.id} is no daily deal of Snarkas`);
  return table;
}

function originOf({ record }: DailyTable): DailyOrigin {
  return record.origin as DailyOrigin;
}

/** Why an attempt that isn't finished can't go on. */
function obstacle(table: DailyTable, { store, clock, reader }: App): Message | null {
  const { guildId, hostId, ending } = table.record;
  if (ending || originOf(table).id < dayOf(clock.now()))
    return note(reader.t('daily.turned'), playDailyButton(reader.t));
  return store.games.isBarred(guildId, hostId) ? refusalNote('barred', reader) : null;
}

function screenOf(table: DailyTable, app: App, page = 0): Message {
  if (table.record.status === 'finished') return resultMessage(outcomeOf(table, app), app.reader);
  return obstacle(table, app) ?? snarkasHand(table.view(), PERSON_SEAT, { page, waiting: false }, app.reader);
}

function outcomeOf(table: DailyTable, { store }: App): Outcome {
  const { id, guildId, hostId } = table.record;
  const origin = originOf(table);
  return {
    ...table.view(),
    origin,
    board: store.daily.board(guildId, origin.id),
    streak: streakOf(store.daily.resultsOf(guildId, hostId), origin.id),
    voided: store.moderation.isInForce(guildId, 'void', id),
  };
}
