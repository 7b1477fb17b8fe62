import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { indexIn } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import type { Renderable } from '../../discord/rest/unsent.js';
import { replaySteps } from '../../games/snarkas/rules/replay.js';
import { checkPlay } from '../../games/snarkas/rules/round.js';
import type { SnarkasEntry, SnarkasState } from '../../games/snarkas/rules/types.js';
import type { SnarkasRecord } from '../../games/snarkas/table/snarkas-table.js';
import { at } from '../../lib/lists.js';
import { isPerson, playerId, seatOf } from '../../tables/record.js';
import { button, illustrated, note, type Notice } from '../../views/components.js';
import type { PastGame } from '../../views/game-views.js';
import { waitingNote } from '../../views/notes.js';
import { endedGame } from '../replay/index.js';
import { turnAt, turnsOf, type Analysis, type Turn } from './analysis/lessons.js';
import { Coach } from './coach.js';
import { remember } from './memory.js';
import { retryMessage } from './retry-view.js';
import { pageId, reviewNotice, type Review } from './review-view.js';
import { coachRefusalNote, reviewButton } from './words.js';

interface Played {
  readonly game: SnarkasRecord & PastGame;
  readonly log: readonly SnarkasEntry[];
  readonly steps: readonly SnarkasState[];
}

type PlayedHandler<P = Played> = (
  press: Interaction,
  app: App,
  played: P,
  args: string[],
) => ReturnType<Handler>;

/** A handler for presses whose first argument is an ended game of Snarkas that the presser may see. */
function ofGame(handler: PlayedHandler): Handler {
  return (press, app, [id, ...args]) => {
    const found = endedGame(press, app, id);
    if ('components' in found) return press.reply(found);
    if (found.kind !== 'snarkas') return press.reply(note(app.reader.t('coach.unknown')));
    const game = found as Played['game'];
    const log = app.store.games.log(game.id) as SnarkasEntry[];
    return handler(press, app, { game, log, steps: replaySteps(game.options, game.seats.length, log) }, args);
  };
}

/** The same, with one of its turns as the next argument. */
function ofTurn(handler: PlayedHandler<Played & { readonly turn: Turn }>): Handler {
  return ofGame((press, app, played, [step, ...args]) => {
    const turn = turnAt(played.steps, Number(step));
    if (!turn) return press.reply(note(app.reader.t('coach.unknown')));
    return handler(press, app, { turn, ...played }, args);
  });
}

/** What was played for somebody, in their absence or for want of a choice, is not theirs to answer for. */
function ownTurns({ game, log, steps }: Played): Turn[] {
  const makers = log.filter((entry) => entry.type === 'play').map(({ by, forced }) => !forced && by);
  return turnsOf(steps).filter(({ view }) => makers[view.turnNumber] === playerId(at(game.seats, view.turn)));
}

/** Only the coach's own messages ask for a seat, and they are replaced. */
async function review(
  press: Interaction,
  app: App,
  played: Played,
  seatAsked?: string,
  page = 0,
): Promise<void> {
  const { painter, clock, reader, taps } = app;
  const { t } = reader;
  const { game, steps } = played;
  const { userId } = press.user;
  const asked = game.seats.findIndex((_, seat) => String(seat) === seatAsked);
  const seat = asked < 0 ? (seatOf(game, userId) ?? Math.max(0, game.seats.findIndex(isPerson))) : asked;
  const show = (message: Renderable): void => (asked < 0 ? press.reply(message) : press.update(message));
  const pageOf = (analysis: Analysis): Promise<Renderable> => {
    // Somebody may have been erased, or the game voided, while the coach was thinking.
    const latest = (): Review['game'] => {
      const now = endedGame(press, app, game.id);
      return 'seats' in now ? now : game;
    };
    if (seatOf(latest(), userId) === seat) remember(app.store, game, userId, analysis, seat);
    const render = (): Notice => reviewNotice({ game: latest(), steps, analysis, seat, page }, reader);
    return illustrated(render, 'chances.png', painter);
  };

  const coach = app.running(Coach);
  const isSecondTap = taps.isSecond(press, `review ${game.id}`);
  if (isSecondTap && asked < 0) return press.acknowledge();
  const known = coach.recall(game.id);
  if (known) return show(await pageOf(known));

  const work = coach.review(userId, game.id, steps, ownTurns(played), clock.now());
  if ('type' in work) return isSecondTap ? press.acknowledge() : press.reply(coachRefusalNote(work, reader));
  const again = button(t('coach.review'), pageId(game.id, seat, page, 'again'));
  show(waitingNote(t('coach.working'), again, t));
  const analysis = await work;
  await press.revise(analysis ? await pageOf(analysis) : note(t('coach.failed'), again));
}

export const COACH_PRESSES: Presses = {
  review: ofGame((press, app, played) => review(press, app, played)),
  'review-seat': ofGame((press, app, played) => review(press, app, played, press.values[0])),
  'review-page': ofGame((press, app, played, [seat, page]) =>
    review(press, app, played, seat, indexIn(page)),
  ),
  retry: ofTurn((press, { reader }, { game, turn }) =>
    press.reply(retryMessage({ gameId: game.id, turn, page: 0, tries: 0 }, reader)),
  ),
  'retry-page': ofTurn((press, { reader }, { game, turn }, [page]) =>
    press.update(retryMessage({ gameId: game.id, turn, page: indexIn(page), tries: 0 }, reader)),
  ),
  'retry-play': ofTurn(async (press, app, { game, steps, turn }, [page, tries]) => {
    const { reader } = app;
    const play = checkPlay(at(steps, turn.step), turn.view.turn, press.values[0] ?? '');
    if ('refused' in play) return press.reply(note(reader.t('coach.retry.illegal')));
    const work = app.running(Coach).judge(press.user.userId, turn.view, play);
    if ('type' in work) return press.reply(coachRefusalNote(work, reader));
    const retry = { gameId: game.id, turn, page: indexIn(page), tries: indexIn(tries) + 1 };
    press.update(retryMessage(retry, reader));
    const result = await work;
    await press.revise(
      result
        ? retryMessage({ ...retry, choice: { play, ...result } }, reader)
        : note(reader.t('coach.failed'), reviewButton(game.id, reader.t)),
    );
  }),
};
