import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { indexIn, noBounce, unseenNote, whyNotHere } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import type { PutDownRound, Writing } from '../../discord/interactions/lines.js';
import type { SnarkasOptions } from '../../games/snarkas/rules/types.js';
import { roundRules } from '../../games/snarkas/seeded-round/rules-page.js';
import { personsView, type HandShown } from '../../games/snarkas/seeded-round/views.js';
import { optionsFor } from '../../store/clubs/settings.js';
import { isSanctioned } from '../../store/sanctions.js';
import { withoutCards } from '../../tables/record.js';
import { button, customId, note, type Message } from '../../views/components.js';
import { refusalNote } from '../../views/notes.js';
import { relativeTime } from '../../views/words.js';
import { closingOf, streakIn } from './days-out.js';
import { isAttempt, isDay, type Attempt, type DailyOrigin, type Day } from './days.js';
import { afterPlay, dealFrom, OPPONENT, roundOptions } from '../../games/snarkas/seeded-round/round.js';
import { Dealer, MOST_DEALS } from './dealer.js';
import { sharedResult } from './share.js';
import { isSpent } from './spent.js';
import { DailyDeals } from './sql.js';
import {
  attemptId,
  dailyBoardMessage,
  dailyHand,
  dailyHeading,
  invitation,
  playDailyButton,
  resultMessage,
  spentMessage,
  type AttemptView,
  type Outcome,
} from './views.js';
import { calendarOf } from './zone-changes.js';

export const dailyCommand: Handler = (interaction, app) => {
  const { club, user } = interaction;
  const deals = new DailyDeals(app.store);
  const day = calendarOf(app.store, club.id).dayOf(app.clock.now());
  const streak = (): number => streakIn(app.store, club.id, user.userId, day);

  interaction.update(
    resumed(interaction, app, day) ?? invitation(day, deals.board(club.id, day), streak(), app.reader.t),
  );
};

const begin: Handler = (press, app) => {
  const day = calendarOf(app.store, press.club.id).dayOf(app.clock.now());
  press.update(resumed(press, app, day) ?? opened(press, app, day));
};

/** A member's attempt that can go on. */
export function putDown(guildId: string, userId: string, writing: Writing): PutDownRound[] {
  const { store, reader } = writing;
  const attempt = new DailyDeals(store).unfinished(guildId, userId);
  if (!attempt || obstacle(attempt, writing)) return [];
  return [
    {
      kind: attempt.kind,
      text: `**${dailyHeading(attempt.origin.id, reader.t)}**`,
      deadline: closingOf(store, attempt),
      opensWith: attemptId(attempt),
      hand: () => dailyHand(attempt, {}, reader),
    },
  ];
}

/** A handler for presses whose first argument is the presser's own attempt. */
function atAttempt(
  handler: (press: Interaction, app: App, attempt: Attempt, args: readonly string[]) => void,
): Handler {
  return (press, app, [id = '', ...args]) => {
    const { t } = app.reader;
    const game = app.store.games.find(id);
    if (isAttempt(game) && game.guildId === press.club.id && game.hostId === press.user.userId)
      handler(press, app, game, args);
    else press.reply(note(t('daily.not-yours'), playDailyButton(t)));
  };
}

export const DAILY_PRESSES: Presses = {
  'daily-open': dailyCommand,
  daily: begin,
  'daily-board'(press, app, [day = '']) {
    if (!isDay(day)) return dailyCommand(press, app, []);
    press.update(dailyBoardMessage(new DailyDeals(app.store).board(press.club.id, day), app.reader.t));
  },
  'daily-rules': (press, app, [page]) => {
    const { id } = press.club;
    const day = calendarOf(app.store, id).dayOf(app.clock.now());
    const name = app.reader.t('daily.name');
    const frame = {
      name,
      pageId: (it: number) => customId('daily-rules', it),
      wayOut: button(name, customId('daily-open')),
    };
    press.update(roundRules(optionsOfDay(app, id, day), indexIn(page), frame, app.reader));
  },
  'daily-play': atAttempt((press, app, attempt, [turn]) => {
    const step =
      !obstacle(attempt, app) && afterPlay(attempt, Number(turn), press.values[0] ?? '', app.clock.now());
    press.update(
      screenOf(step ? (app.rounds.advance(attempt, step) as Attempt) : attempt, press, app, { stale: !step }),
    );
  }),
  'daily-page': atAttempt((press, app, attempt, [, page]) =>
    press.update(screenOf(attempt, press, app, { page: indexIn(page) })),
  ),
  'daily-share': noBounce(
    atAttempt((press, app, attempt) => {
      const outcome = hasResult(attempt) && outcomeOf(attempt, app);
      if (!outcome || outcome.voided) return press.update(screenOf(attempt, press, app));
      const refusal = whyNotHere(press, app) ?? (press.club.whyUnseen && unseenNote(press, app.reader.t));
      if (refusal) return press.reply(refusal);
      const message = sharedResult(outcome, press.user.name, app.readers.ofPost(press).t);
      if (!app.running(Dealer).shareOnce(attempt, () => press.post(message)))
        press.reply(note(app.reader.t('daily.share.done')));
    }),
  ),
};

/** What somebody sees who may not begin today's deal: their attempt at it, or their bar. */
function resumed(press: Interaction, app: App, day: Day): Message | null {
  const { club, user } = press;
  const attempt = new DailyDeals(app.store).attempt(club.id, day, user.userId);
  if (attempt?.superseded || isSpent(app.store, club.id, day, user.userId))
    return spentMessage(new DailyDeals(app.store).board(club.id, day), app.reader.t);
  if (attempt) return screenOf(attempt, press, app);
  const heldUp = new DailyDeals(app.store).unfinished(club.id, user.userId);
  if (heldUp && !obstacle(heldUp, app)) return screenOf(heldUp, press, app);
  return app.store.games.isBarred(club.id, user.userId) ? refusalNote('barred', app.reader) : null;
}

function opened(press: Interaction, app: App, day: Day): Message {
  const { id, club, channelId, user } = press;
  const dealer = app.running(Dealer);
  // The day's first attempt holds its deal for all the others.
  const first = new DailyDeals(app.store).attempt(club.id, day);
  const freeAt = !first?.seed && !club.hasBot && dealer.ration(user.userId);
  if (freeAt) return note(app.reader.t('daily.too-many', { most: MOST_DEALS, when: relativeTime(freeAt) }));
  const options = optionsOfDay(app, club.id, day);
  const { seed, par } = first?.seed ? { seed: first.seed, par: first.origin.par } : dealer.newDeal(options);
  if (par === undefined) dealer.pars.ask();
  const origin: DailyOrigin = { type: 'daily', id: day, par };
  const seats = [{ ...user, presence: 'here' as const }, { level: OPPONENT }];
  const place = { guildId: club.id, channelId, hostId: user.userId };
  const round = { id, kind: 'snarkas', options, seats, origin, seed, ...place };
  return screenOf(app.rounds.open(round, dealFrom(seed, app.clock.now(), options)) as Attempt, press, app);
}

/** Once somebody has begun a day's deal, a change of the club's box waits for the next. */
function optionsOfDay({ store }: App, guildId: string, day: Day): SnarkasOptions {
  const first = new DailyDeals(store).attempt(guildId, day);
  return roundOptions(first?.options ?? optionsFor({ kind: 'snarkas' }, store.settings.get(guildId)));
}

/** Why an attempt can't go on. */
function obstacle(attempt: Attempt, { store, clock, reader }: Writing): Message | null {
  const { guildId, hostId, ending, superseded } = attempt;
  if (superseded) return note(reader.t('daily.spent'), playDailyButton(reader.t));
  if (ending || clock.now() >= closingOf(store, attempt))
    return note(reader.t('daily.turned'), playDailyButton(reader.t));
  return store.games.isBarred(guildId, hostId) ? refusalNote('barred', reader) : null;
}

function hasResult({ status, superseded }: Attempt): boolean {
  return status === 'finished' && !superseded;
}

function screenOf(attempt: Attempt, { club }: Interaction, app: App, shown: HandShown = {}): Message {
  if (hasResult(attempt)) return resultMessage(outcomeOf(attempt, app), club, app.reader);
  return obstacle(attempt, app) ?? dailyHand(attempt, shown, app.reader);
}

function viewOf(attempt: Attempt): AttemptView {
  return { table: withoutCards(attempt), game: personsView(attempt), origin: attempt.origin };
}

function outcomeOf(attempt: Attempt, app: App): Outcome {
  const { store, lines } = app;
  const { id, guildId, hostId, origin } = attempt;
  const deals = new DailyDeals(store);
  return {
    ...viewOf(attempt),
    board: deals.board(guildId, origin.id),
    streak: streakIn(store, guildId, hostId, origin.id),
    voided: isSanctioned(store, guildId, 'void', id),
    news: lines.flatMap((it) => it.roundResult?.(attempt, app) ?? []),
  };
}
