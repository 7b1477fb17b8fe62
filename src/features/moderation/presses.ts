import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { indexIn, isDiscordId, needing } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { isSanctioned } from '../../store/sanctions.js';
import { anonymousId } from '../../tables/anonymous.js';
import type { TableRecord } from '../../tables/record.js';
import { MENU_SIZE, note, type Message } from '../../views/components.js';
import type { PastGame } from '../../views/game-views.js';
import { mention } from '../../views/guests.js';
import { safeName, WHOLE_NAME } from '../../views/words.js';
import { erasePerson } from '../forget-me/index.js';
import { pastGame } from '../replay/index.js';
import { rerate, Standings } from '../standings/index.js';
import type { Measure } from './acts.js';
import { Moderation } from './sql.js';
import { ACTS_PER_PAGE, actsView } from './views/acts.js';
import { confirmVoid, gamesView, type Voidable } from './views/games.js';
import { confirmErase, memberView, type NameOf } from './views/member.js';

const forModerators = needing('ModerateMembers', (t) => t('moderate.not-allowed'));

export const moderateCommand = forModerators((interaction, app) => {
  const member = interaction.userOption('member');
  if (member?.bot) return interaction.reply(note(app.reader.t('moderate.bot')));
  interaction.reply(
    member ? memberPage(interaction, app, member.userId, member.name) : actsPage(interaction, app, 0, null),
  );
});

export const MODERATION_PRESSES: Presses = {
  moderate: aboutMember((press, app, [userId = '', measure, undo]) => {
    if (measure === 'hide' || measure === 'bar') act(press, app, measure, userId, undo === 'undo');
    if (measure === 'bar' && undo !== 'undo') leaveLobbies(press, app, userId);
    press.update(memberPage(press, app, userId));
  }),

  'moderate-games': aboutMember((press, app, [userId = '', page]) => {
    const index = indexIn(page);
    const games = new Moderation(app.store).gamesOf(press.club.id, userId, index * MENU_SIZE, MENU_SIZE + 1);
    press.update(
      gamesView(
        userId,
        games.map((game) => voidable(press, app, game)),
        index,
        app.clock.now(),
        app.reader,
      ),
    );
  }),

  'moderate-void': aboutMember(async (press, app, [userId = '', gameId = press.values[0] ?? '', answer]) => {
    const { store, reader } = app;
    const game = store.games.find(gameId);
    if (game?.guildId !== press.club.id || !game.ending)
      return press.update(note(reader.t('moderate.no-game')));
    if (answer !== 'yes' && answer !== 'undo')
      return press.update(confirmVoid(userId, voidable(press, app, game), reader));
    act(press, app, 'void', game.id, answer === 'undo');
    const rerating = rerate(store);
    const done = reader.t(answer === 'undo' ? 'moderate.restored' : 'moderate.voided');
    press.update(memberPage(press, app, userId, undefined, done));
    await rerating;
  }),

  'moderate-erase': aboutMember((press, app, [userId = '', answer]) => {
    const { t } = app.reader;
    if (answer !== 'yes') return press.update(confirmErase(userId, namesIn(press, app), t));
    // The list may say that somebody was erased, but not who.
    act(press, app, 'erase', anonymousId('erased'), false);
    const answers = { done: note(t('moderate.erased')), pending: note(t('moderate.erasing')) };
    return erasePerson(press, app, userId, answers);
  }),

  'moderate-acts': forModerators((press, app, [page, from = '']) =>
    press.update(actsPage(press, app, indexIn(page), isDiscordId(from) ? from : null)),
  ),
};

/** For a press whose first argument is a member's id. */
function aboutMember(handler: Handler): Handler {
  return forModerators((press, app, args) =>
    isDiscordId(args[0] ?? '')
      ? handler(press, app, args)
      : press.reply(note(app.reader.t('trouble.unknown'))),
  );
}

function act(
  { club, id, user }: Interaction,
  { store }: App,
  measure: Measure,
  targetId: string,
  undone: boolean,
): void {
  new Moderation(store).act({ guildId: club.id, id, moderatorId: user.userId, measure, targetId, undone });
}

/** A game under way is left to end, since taking them out of it would be a loss that lifting the bar can't undo. */
function leaveLobbies({ club }: Interaction, { tables }: App, userId: string): void {
  for (const table of tables.seatedIn(club.id, userId))
    if (table.record.status === 'lobby') tables.leave(table, userId);
}

function memberPage(
  interaction: Interaction,
  app: App,
  userId: string,
  name?: string,
  notice?: string,
): Message {
  const guildId = interaction.club.id;
  const { store, clock, reader } = app;
  const nameOf = namesIn(interaction, app);
  const member = {
    userId,
    name: name === undefined ? nameOf(userId) : safeName(reader.t, name, WHOLE_NAME),
    profile: new Standings(store).profile(guildId, userId, clock.now()),
    barred: isSanctioned(store, guildId, 'bar', userId),
    rivalry: new Moderation(store).rivalryOf(guildId, userId),
  };
  return memberView(member, nameOf, reader, notice);
}

function actsPage(interaction: Interaction, app: App, page: number, from: string | null): Message {
  const { store, reader } = app;
  const acts = new Moderation(store).acts(interaction.club.id, page * ACTS_PER_PAGE, ACTS_PER_PAGE + 1);
  const findGame = (id: string): PastGame | null => {
    const game = store.games.find(id);
    return game && pastGame(game, interaction, app);
  };
  return actsView(acts, { page, from }, namesIn(interaction, app), findGame, reader);
}

function voidable(press: Interaction, app: App, game: TableRecord): Voidable {
  return { game: pastGame(game, press, app), voided: isSanctioned(app.store, game.guildId, 'void', game.id) };
}

/** Somebody whose name isn't stored is mentioned, which pings nobody here. */
function namesIn({ club }: Interaction, { store, reader: { t } }: App): NameOf {
  return (userId) => {
    const name = store.members.nameOf(club.id, userId);
    return name === null ? mention(userId, t) : safeName(t, name, WHOLE_NAME);
  };
}
