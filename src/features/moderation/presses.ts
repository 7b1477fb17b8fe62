import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { indexIn, isDiscordId, needing, noBounce, noRepeat } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import type { Language } from '../../language/language.js';
import { SECOND } from '../../lib/clock.js';
import { isSanctioned } from '../../store/sanctions.js';
import { anonymousId } from '../../tables/anonymous.js';
import { SaveFailed } from '../../tables/table-store.js';
import {
  button,
  customId,
  MENU_SIZE,
  note,
  paragraph,
  present,
  type Message,
} from '../../views/components.js';
import type { PastGame } from '../../views/game-views.js';
import { namesAmong, WHOLE_NAME } from '../../views/words.js';
import { erasePerson } from '../forget-me/index.js';
import { pastGame } from '../replay/index.js';
import { recount, Standings } from '../standings/index.js';
import type { Measure } from './acts.js';
import { ERASED, gamesByOpponent, peopleIn } from './opponents.js';
import { protectedFrom, type Protection } from './ranks.js';
import { Moderation, type NewAct } from './sql.js';
import { ACTS_READ, actsView, firstRead } from './views/acts.js';
import { confirmVoid, gamesView } from './views/games.js';
import { confirmErase, memberView, type NameOf } from './views/member.js';
import { confirmAll, opponentsView } from './views/opponents.js';

/** Answers with the page that it returns, if any. */
type MemberHandler = (
  press: Interaction,
  app: App,
  args: readonly string[],
) => Message | Promise<Message | null>;

/** How long a press may wait for Discord's ranks or for a long job, before it is told to wait. */
const PATIENCE = 1.5 * SECOND;

const forModerators = needing('ModerateMembers', (t) => t('moderate.not-allowed'));

export const moderateCommand = forModerators(async (interaction, app) => {
  const member = interaction.userOption('member');
  if (member?.bot) return interaction.reply(note(app.reader.t('moderate.bot')));
  interaction.reply(
    member ? memberPage(interaction, app, member.userId) : await actsPage(interaction, app, 0, null),
  );
});

const showMember = aboutMember((press, app, [userId = '', at]) =>
  memberPage(press, app, userId, undefined, indexIn(at)),
);

/** It asks no question, and the page's height goes by the member's record, so its buttons can come to lie anywhere. */
function sanction(measure: 'hide' | 'bar'): Handler {
  return noBounce(
    aboutMember(async (press, app, [userId = '', , undo]) => {
      const refusal = await whyNot(press, app, [userId]);
      if (refusal) return memberPage(press, app, userId, refusal);
      act(press, app, measure, userId, undo === 'undo');
      if (measure === 'bar' && undo !== 'undo') leaveLobbies(press, app, userId);
      return memberPage(press, app, userId);
    }),
  );
}

export const MODERATION_PRESSES: Presses = {
  moderate(press, app, args) {
    const [, measure] = args;
    return (measure === 'hide' || measure === 'bar' ? sanction(measure) : showMember)(press, app, args);
  },

  'moderate-games': aboutMember((press, app, [userId = '', page]) => {
    const index = indexIn(page);
    const games = new Moderation(app.store).gamesOf(press.club.id, userId, index * MENU_SIZE, MENU_SIZE + 1);
    const listed = games.map((game) => pastGame(game, press, app));
    return gamesView(userId, listed, index, app.clock.now(), app.reader);
  }),

  'moderate-void': aboutMember(async (press, app, [userId = '', gameId = press.values[0] ?? '', answer]) => {
    const { store, reader } = app;
    const game = store.games.find(gameId);
    if (game?.guildId !== press.club.id || !game.ending) return note(reader.t('moderate.no-game'));
    if (answer !== 'yes' && answer !== 'undo') return confirmVoid(userId, pastGame(game, press, app), reader);
    // It is the game of everybody in it, whoever's page led here.
    const refusal = await whyNot(press, app, peopleIn(game));
    if (refusal) return memberPage(press, app, userId, refusal);
    act(press, app, 'void', game.id, answer === 'undo');
    await recount(store);
    return memberPage(
      press,
      app,
      userId,
      reader.t(answer === 'undo' ? 'moderate.restored' : 'moderate.voided'),
    );
  }),

  'moderate-opponents': aboutMember(async (press, { store, reader: { t } }, [userId = '', page]) => {
    const games = await gamesByOpponent(store, press.club.id, userId);
    return opponentsView(userId, games, indexIn(page), (id) => store.members.nameOf(press.club.id, id), t);
  }),

  'moderate-all': aboutMember(async (press, app, [userId = '', ...confirmed]) => {
    const { store } = app;
    const { t } = app.reader;
    const [opponent = '', answer] = confirmed.length > 0 ? confirmed : (press.values[0] ?? '').split(':');
    const isErased = store.erasures.watch(press.club.id, opponent);
    const nameOf: NameOf = (id) =>
      id === opponent && isErased() ? t('name.erased') : namesIn(press, app, [userId, opponent])(id);
    const theirs = (await gamesByOpponent(store, press.club.id, userId)).get(opponent);
    if (!theirs) return memberPage(press, app, userId, t('moderate.no-game'));
    const undone = answer === 'undo';
    const games = theirs.filter(({ voided }) => voided === undone);
    if (confirmed.length === 0)
      return confirmAll({ userId, opponent, undone, count: games.length }, nameOf, t);

    const pair = opponent === ERASED ? [userId] : [userId, opponent];
    const spared = await protectedFrom(press, [...pair, ...games.flatMap(({ people }) => people)], app);
    const refusal = refusalFor(pair, spared, nameOf, t);
    if (refusal) return memberPage(press, app, userId, refusal);
    const ids = games.flatMap(({ gameId, people }) => (people.some((id) => spared.has(id)) ? [] : gameId));
    await new Moderation(store).voidAll({ ...madeBy(press), undone }, ids);
    await recount(store);
    const count = games.length - ids.length;
    const done = t(undone ? 'moderate.all.restored' : 'moderate.all.voided', { opponent: nameOf(opponent) });
    return memberPage(press, app, userId, paragraph(done, count > 0 && t('moderate.all.spared', { count })));
  }),

  'moderate-erase': aboutMember(async (press, app, [userId = '', answer]) => {
    const { t } = app.reader;
    const refusal = whyNotErase(press, userId, t) ?? (await whyNot(press, app, [userId]));
    if (refusal) return memberPage(press, app, userId, refusal);
    if (answer !== 'yes') return confirmErase(userId, namesIn(press, app), t);
    // The list may say that somebody was erased, but not who.
    act(press, app, 'erase', anonymousId('erased'), false);
    const answers = { done: note(t('moderate.erased')), pending: note(t('moderate.erasing')) };
    await erasePerson(press, app, userId, answers);
    return null;
  }),

  'moderate-acts': forModerators(async (press, app, [at, from = '']) =>
    press.update(await actsPage(press, app, indexIn(at), isDiscordId(from) ? from : null)),
  ),
};

/** For a press whose first argument is a member's id. */
function aboutMember(handler: MemberHandler): Handler {
  return forModerators(
    noRepeat(async (press, app, args) => {
      const { t } = app.reader;
      if (!isDiscordId(args[0] ?? '')) return press.reply(note(t('trouble.unknown')));
      const isErased = app.store.erasures.watch(press.club.id, args[0]);
      const back = button(t('page.back'), customId('moderate', String(args[0])));
      const cancel = app.clock.after(PATIENCE, () =>
        press.update(note(t('moderate.working'), ...(isErased() ? [] : [back]))),
      );
      try {
        const made = await handler(press, app, args);
        const page = made && isErased() ? note(t('trouble.outdated')) : made;
        if (page && press.hasAnswer) await press.revise(page);
        else if (page) press.update(page);
      } catch (err) {
        // The router answers only for a press that has no answer yet.
        if (press.hasAnswer)
          await press.revise(note(t(err instanceof SaveFailed ? 'trouble.not-saved' : 'trouble.fault')));
        throw err;
      } finally {
        cancel();
      }
    }),
  );
}

/** Why the presser may not moderate all of these people, if they may not. */
async function whyNot(press: Interaction, app: App, userIds: readonly string[]): Promise<string | null> {
  return refusalFor(userIds, await protectedFrom(press, userIds, app), namesIn(press, app), app.reader.t);
}

/** It can't be undone, so it never goes without ranks. */
function whyNotErase({ club, user }: Interaction, userId: string, t: Language): string | null {
  if (!club.member.may('ManageGuild')) return t('moderate.erase.not-allowed');
  return club.hasBot || userId === user.userId ? null : t('moderate.erase.no-bot');
}

function refusalFor(
  userIds: readonly string[],
  spared: ReadonlyMap<string, Protection>,
  nameOf: NameOf,
  t: Language,
): string | null {
  const above = userIds.find((id) => spared.get(id) === 'outranks');
  if (above) return t('moderate.outranked', { name: nameOf(above) });
  if (userIds.some((id) => spared.get(id) === 'unranked')) return t('moderate.no-bot');
  return userIds.some((id) => spared.has(id)) ? t('moderate.no-ranks') : null;
}

function act(press: Interaction, { store }: App, measure: Measure, targetId: string, undone: boolean): void {
  new Moderation(store).act({ ...madeBy(press), measure, targetId, undone });
}

function madeBy({ club, id, user }: Interaction): Pick<NewAct, 'guildId' | 'id' | 'moderatorId'> {
  return { guildId: club.id, id, moderatorId: user.userId };
}

/** A game under way is left to end, since taking them out of it would be a loss that lifting the bar can't undo. */
function leaveLobbies({ club }: Interaction, { tables }: App, userId: string): void {
  for (const table of tables.seatedIn(club.id, userId))
    if (table.record.status === 'lobby') tables.leave(table, userId);
}

function memberPage(interaction: Interaction, app: App, userId: string, notice?: string, at = 0): Message {
  const guildId = interaction.club.id;
  const { store, clock, reader } = app;
  const rivalry = new Moderation(store).rivalryOf(guildId, userId);
  const nameOf = namesIn(interaction, app, present([userId, rivalry?.opponent]));
  const member = {
    userId,
    name: nameOf(userId),
    profile: new Standings(store).profile(guildId, userId, clock.now()),
    barred: isSanctioned(store, guildId, 'bar', userId),
    rivalry,
  };
  return memberView(member, nameOf, reader, notice, at);
}

async function actsPage(
  interaction: Interaction,
  app: App,
  at: number,
  from: string | null,
): Promise<() => Message> {
  const { store, reader } = app;
  const guildId = interaction.club.id;
  const acts = (): ReturnType<Moderation['acts']> =>
    new Moderation(store).acts(guildId, firstRead(at), ACTS_READ + 1);
  const people = (): string[] =>
    acts()
      .flatMap((it) => (it.measure === 'void' ? it.moderatorId : [it.moderatorId, it.targetId]))
      .filter(isDiscordId);
  // The store has no name for a moderator who has never played.
  if (app.hasBot) await app.names.lookUp(guildId, people());
  const findGame = (id: string): PastGame | null => {
    const game = store.games.find(id);
    return game && pastGame(game, interaction, app);
  };
  return () => actsView(acts(), { at, from }, namesIn(interaction, app, people()), findGame, reader);
}

/** Those who are named `together` are told apart. */
function namesIn(
  { club }: Interaction,
  { store, names, reader: { t } }: App,
  together: readonly string[] = [],
): NameOf {
  const nameOf = namesAmong(t, together, (userId) => names.of(club.id, userId), WHOLE_NAME);
  return (userId) => {
    if (userId === ERASED) return t('moderate.erased-opponents');
    if (store.erasures.underWay(club.id).includes(userId)) return t('name.erased');
    return nameOf(userId);
  };
}
