// The ways to a new duel.
import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { noBounce, oneTap, unseenNote, whyNotHere } from '../../discord/interactions/guards.js';
import type { Interaction, NamedMember } from '../../discord/interactions/interaction.js';
import { roundOptions } from '../../games/snarkas/seeded-round/round.js';
import { newKey } from '../../lib/secure-random.js';
import { optionsFor } from '../../store/clubs/settings.js';
import { isAnonymous } from '../../tables/anonymous.js';
import { gameOf } from '../../tables/game.js';
import { isPerson, type Person, type PublicRecord } from '../../tables/record.js';
import { tooManyChallenges } from '../../views/challenge.js';
import { note, type Message } from '../../views/components.js';
import { memberName, relativeTime, safeName } from '../../views/words.js';
import { KIND, MOST_OPEN, newDuel, otherThan, sideOf } from './duel.js';
import { Duels } from './duels.js';
import { DUELS } from './list.js';
import { upToDate } from './presses.js';
import { StoredDuels } from './sql.js';
import { duelCard } from './views/card.js';
import { pickPage, pickButton, underNote } from './views/offers.js';

/** For the slash command, which without an opponent offers a menu of members, and for a member's context menu. */
export const duelCommand: Handler = (command, app) =>
  challengeNamed(command, app, command.targetId ?? String(command.options.opponent));

const offerMenu: Handler = (press, app) => press.update(whyNoDuel(press, app) ?? pickPage(app.reader.t));

export const OPENING_PRESSES: Presses = {
  'duel-new': noBounce(offerMenu),
  'duel-pick': (press, app) => challengeNamed(press, app, press.values[0] ?? ''),
  'duel-return': noBounce(
    oneTap((press, app, [id = '']) => {
      const stored = new StoredDuels(app.store);
      const found = stored.find(id);
      const duel = found?.guildId === press.club.id ? stored.asShown(found) : null;
      const { userId } = press.user;
      if (!duel || !sideOf(duel, userId)) return offerMenu(press, app, []);
      challenge(press, app, otherThan(duel, userId));
    }),
  ),
  'duel-instead': noBounce(
    oneTap((press, app, [id = '']) => {
      const { club, user, channelId } = press;
      const table = app.store.games.find(id);
      const wanted =
        table?.channelId === channelId ? whoWantedToPlay(app.store.games.withoutErased(table)) : [];
      const userId = wanted.find((it) => it !== user.userId && !app.store.games.isBarred(club.id, it));
      if (!table || !userId) return offerMenu(press, app, []);
      const seated = table.seats.filter(isPerson).find((it) => it.userId === userId);
      const name = app.names.of(club.id, userId) ?? seated?.name ?? memberName(app.reader.t, userId, null);
      challenge(press, app, { userId, name });
    }),
  ),
};

/** Those who sat in a lobby or were challenged there, and those for whom it was opened again. */
export function whoWantedToPlay({ seats, opponentId, calls = [] }: PublicRecord): string[] {
  return [
    ...seats.filter(isPerson).map(({ userId }) => userId),
    ...(opponentId ? [opponentId] : []),
    ...calls.flatMap(({ why, userIds }) => (why === 'reopened' ? userIds : [])),
  ].filter((it) => !isAnonymous(it));
}

function challengeNamed(interaction: Interaction, app: App, userId: string): void {
  const { t } = app.reader;
  const opponent = interaction.named(userId);
  const obstacle = whyNoDuel(interaction, app);
  if (obstacle || !opponent) return interaction.reply(obstacle ?? pickPage(t));
  const unfit = whyUnfit(opponent, interaction, app);
  if (unfit) interaction.reply(note(unfit, pickButton(t)));
  else challenge(interaction, app, opponent);
}

/** With whomever. */
function whyNoDuel(interaction: Interaction, app: App): Message | null {
  const { t } = app.reader;
  const { isAlone, whyUnseen } = interaction.club;
  if (isAlone) return note(t('duel.alone'));
  return whyNotHere(interaction, app) ?? (whyUnseen && unseenNote(interaction, t));
}

function whyUnfit(opponent: NamedMember, { user }: Interaction, { reader: { t } }: App): string | null {
  if (opponent.bot) return t('duel.not-a-bot');
  if (opponent.userId === user.userId) return t('duel.not-yourself');
  return opponent.seesChannel ? null : t('challenge.not-here', { name: safeName(t, opponent.name) });
}

function challenge(interaction: Interaction, app: App, opponent: Person): void {
  const { id, club, channelId, user } = interaction;
  const obstacle = whyNoDuel(interaction, app) ?? inTheWay(interaction, app, opponent);
  if (obstacle) return interaction.reply(obstacle);
  const { gems } = roundOptions(optionsFor({ kind: KIND }, app.store.settings.get(club.id)));
  const place = { id, guildId: club.id, channelId, seed: newKey(app.random), ...(gems && { gems }) };
  const duel = newDuel(place, [user, opponent], app.clock.now());
  DUELS.put(app.store, duel);
  app.readers.remember(interaction);
  app.running(Duels).keeperOf(duel).open(duel, interaction);
}

function inTheWay(interaction: Interaction, app: App, opponent: Person): Message | null {
  const { store, tables, reader } = app;
  const { t } = reader;
  const { id, club, user } = interaction;
  const stored = new StoredDuels(store);
  const name = safeName(t, opponent.name);
  if (app.sight.shutsOut(opponent.userId)) return note(t('challenge.not-in-thread', { name }));
  const isGone = isAnonymous(opponent.userId) || store.erasures.underWay(club.id).includes(opponent.userId);
  if (isGone || store.games.isBarred(club.id, opponent.userId))
    return note(t('duel.unavailable', { name }), pickButton(t));

  // So two people who challenge each other get one duel, and so does an interaction that is repeated after a restart.
  const unplayed = stored
    .unclosedOf(club.id, user.userId)
    .filter((it) => sideOf(it, opponent.userId) && !sideOf(it, user.userId)?.result)
    .map((it) => upToDate(it, interaction, app))
    .find(({ ending }) => !ending);
  const existing = stored.find(id) ?? unplayed;
  if (existing)
    return underNote(t('duel.already', { name }), duelCard(stored.asShown(existing), null, reader));

  const deadlines = stored.openBy(user.userId).map(({ span }) => span.deadline);
  if (deadlines.length >= MOST_OPEN)
    return note(t('duel.too-many', { most: MOST_OPEN, when: relativeTime(Math.min(...deadlines)) }));
  const freeAt = tables.admission.nextChallengeAt(user.userId, opponent.userId);
  return freeAt ? tooManyChallenges(freeAt, gameOf(reader.games, { kind: KIND }), t) : null;
}
