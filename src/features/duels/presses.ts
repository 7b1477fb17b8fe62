// Playing a duel, backing out of it, and comparing its rounds.
import { ComponentType, InteractionResponseType } from 'discord-api-types/v10';
import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { indexIn, outsideChannels } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { replaySteps } from '../../games/snarkas/rules/replay.js';
import { afterPlay, dealFrom, OPPONENT, roundOptions } from '../../games/snarkas/seeded-round/round.js';
import { roundRules } from '../../games/snarkas/seeded-round/rules-page.js';
import { overIn } from '../../tables/reach.js';
import { customId, note, type Message } from '../../views/components.js';
import { end, finishers, KIND, mayBackOut, sideOf, withSides, type Duel, type Duellist } from './duel.js';
import { Duels } from './duels.js';
import { cardOf, unlessBarred } from './keeper.js';
import { screenOf } from './screens.js';
import { StoredDuels } from './sql.js';
import { playButton } from './views/card.js';
import { comparison } from './views/comparison.js';
import { pickButton } from './views/offers.js';

type DuelHandler<Given> = (press: Interaction, app: App, given: Given, args: readonly string[]) => void;

export const DUEL_PRESSES: Presses = {
  duel: asDuellist((press, app, { duel, own }) => {
    const begun = duel.ending || own.roundId ? duel : begin(duel, press, app);
    press.update(screenOf(begun, own.userId, app));
  }),
  'duel-play': ofRound((press, app, { duel, own }, [turn]) => {
    const stored = new StoredDuels(app.store);
    const round = duel.ending ? null : stored.roundOf(duel, own);
    const step =
      round && !round.ending && afterPlay(round, Number(turn), press.values[0] ?? '', app.clock.now());
    if (step) app.rounds.advance(round, step);
    press.update(screenOf(stored.find(duel.id) ?? duel, own.userId, app, { stale: !step }));
  }),
  'duel-page': ofRound((press, app, { duel, own }, [, page]) =>
    press.update(screenOf(duel, own.userId, app, { page: indexIn(page) })),
  ),
  'duel-rules': atDuel((press, { reader }, duel, [page]) => {
    const frame = {
      name: reader.t('snarkas.name'),
      pageId: (it: number) => customId('duel-rules', duel.id, it),
    };
    press.update(roundRules(roundOptions(duel), indexIn(page), frame, reader));
  }),
  'duel-decline': backOut('declined'),
  'duel-withdraw': backOut('withdrawn'),
  'duel-compare': atDuel((press, app, duel) => press.reply(compare(duel, 0, app))),
  'duel-parting': atDuel((press, app, duel, [page]) => press.update(compare(duel, indexIn(page), app))),
};

/** A duel as a press finds it: its time may have run out, or its channel be gone. Whatever changes now is then shown. */
export function upToDate(found: Duel, press: Interaction, app: App): Duel {
  if (found.closed) return found;
  const { userId } = press.user;
  const duel = new StoredDuels(app.store).change(found, (stored) => {
    const moves = !stored.channelId && sideOf(stored, userId) && !outsideChannels(press, app);
    const it = unlessBarred(moves ? { ...stored, channelId: press.channelId } : stored, app);
    const now = overIn(it.guildId, app)(it.span) ? end(it, 'expired') : it;
    // Their own token would ping them with what they are looking at.
    return !app.hasBot && now.ending && finishers(now)[0]?.userId === userId ? { ...now, told: true } : now;
  });
  app.running(Duels).keeperOf(duel).pressed(duel, press, isOnCard(press, duel));
  return duel;
}

/** Its present card, or one that was left behind. */
function isOnCard({ onPrivateMessage, messageComponents }: Interaction, { id }: Duel): boolean {
  const isFramed = !onPrivateMessage && messageComponents[0]?.type === ComponentType.Container;
  return isFramed && JSON.stringify(messageComponents).includes(`:${id}`);
}

/** Without the bot, only a press on a card reaches it, and only a public original makes a post a reply that all see. */
function holdPressed(duel: Duel, press: Interaction, app: App): void {
  const { messageId } = press;
  if (app.hasBot || press.onPrivateMessage || !messageId) return;
  press.holdPressed();
  if (!duel.closed || !isOnCard(press, duel)) return;
  // It has no keeper any more.
  const card = cardOf(duel, app);
  const place = { guildId: duel.guildId, channelId: press.channelId };
  void press.answered.then(({ taken }) => (taken ? app.channels.edit(place, messageId, card, press) : null));
}

/** A handler for presses whose first argument is a duel that the presser may know of. */
function atDuel(handler: DuelHandler<Duel>): Handler {
  return (press, app, [id = '', ...args]) => {
    const { t } = app.reader;
    const duel = new StoredDuels(app.store).find(id);
    const isKnown =
      duel?.guildId === press.club.id &&
      (sideOf(duel, press.user.userId) || (duel.channelId && app.sight.sees(duel.channelId)));
    if (!isKnown) return press.reply(note(t('duel.not-yours'), pickButton(t)));
    holdPressed(duel, press, app);
    handler(press, app, upToDate(duel, press, app), args);
  };
}

/** The same, for one of its two people. */
function asDuellist(handler: DuelHandler<{ duel: Duel; own: Duellist }>): Handler {
  return atDuel((press, app, duel, args) => {
    const { t } = app.reader;
    const own = sideOf(duel, press.user.userId);
    if (own) handler(press, app, { duel, own }, args);
    else press.reply(note(t('duel.not-yours'), pickButton(t)));
  });
}

/** The same for a hand, whose controls name its round. */
function ofRound(handler: DuelHandler<{ duel: Duel; own: Duellist }>): Handler {
  return (press, app, [roundId = '', ...args]) => {
    const round = app.store.games.find(roundId);
    const duelId =
      round?.hostId === press.user.userId && round.origin?.type === 'duel' ? round.origin.id : '';
    return asDuellist(handler)(press, app, [duelId, ...args]);
  };
}

function begin(duel: Duel, press: Interaction, app: App): Duel {
  const { id, channelId, user } = press;
  const { guildId, seed } = duel;
  const options = roundOptions(duel);
  const seats = [{ ...user, presence: 'here' as const }, { level: OPPONENT }];
  const place = { guildId, channelId, hostId: user.userId, origin: { type: 'duel', id: duel.id } };
  const begun = app.store.sql.write(() => {
    app.rounds.open(
      { id, kind: KIND, options, seats, seed, ...place },
      dealFrom(seed, app.clock.now(), options),
    );
    return new StoredDuels(app.store).change(duel, (it) =>
      withSides(it, (side) => (side.userId === user.userId ? { ...side, roundId: id } : side)),
    );
  });
  app.readers.remember(press);
  return begun;
}

function backOut(how: 'declined' | 'withdrawn'): Handler {
  return asDuellist((press, app, { duel, own }) => {
    const { t } = app.reader;
    const isTheirs = own === duel.sides[how === 'declined' ? 1 : 0];
    if (!duel.ending && !(isTheirs && mayBackOut(duel, how)))
      return press.reply(note(t(isTheirs ? 'duel.too-late' : 'duel.whose-button'), playButton(duel, t)));
    const ended = new StoredDuels(app.store).change(duel, (it) => end(it, how));
    if (!isOnCard(press, duel)) return press.update(screenOf(ended, own.userId, app));
    void press.answer({ type: InteractionResponseType.UpdateMessage, message: () => cardOf(ended, app) });
  });
}

function compare(duel: Duel, page: number, { store, reader }: App): Message {
  const stored = new StoredDuels(store);
  const [one, other] = (duel.ending === 'played' ? duel.sides : [])
    .flatMap((side) => stored.roundOf(duel, side) ?? [])
    .map(({ id, options, seats }) => replaySteps(options, seats.length, store.games.log(id)));
  if (!one || !other) return note(reader.t('duel.compare.not-yet'));
  return comparison(stored.asShown(duel), [one, other], page, reader);
}
