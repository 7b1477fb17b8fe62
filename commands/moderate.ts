import { PermissionFlagsBits } from 'discord.js';
import type { App, Command, Handler } from '../src/discord/interactions/command.js';
import type { Interaction } from '../src/discord/interactions/interaction.js';
import { anonymousId } from '../src/tables/anonymous.js';
import type { Measure } from '../src/standings/moderation.js';
import { MENU_SIZE, note, type Message } from '../src/views/components.js';
import { mention } from '../src/views/guests.js';
import { ACTS_PER_PAGE, actsView } from '../src/views/moderation/acts.js';
import { confirmVoid, gamesView, type Voidable } from '../src/views/moderation/games.js';
import { confirmErase, memberView, type NameOf } from '../src/views/moderation/member.js';
import { safeName, WHOLE_NAME } from '../src/views/words.js';
import { erasePerson } from './erase-person.js';
import { indexIn, isDiscordId, needing } from './presses.js';
import { serverCommand } from './server-command.js';

type MemberHandler = (
  press: Interaction,
  app: App,
  userId: string,
  args: readonly string[],
) => ReturnType<Handler>;

const forModerators = needing('ModerateMembers');

export const moderate: Command = {
  define: ({ t }) =>
    serverCommand('moderate', t('command.moderate'))
      .setDefaultMemberPermissions(PermissionFlagsBits.ModerateMembers)
      .addUserOption((it) => it.setName('member').setDescription(t('command.moderate.member')))
      .toJSON(),

  run: forModerators((interaction, app) => {
    const member = interaction.userOption('member');
    if (member?.bot) return interaction.reply(note(app.reader.t('moderate.bot')));
    interaction.reply(
      member ? memberPage(interaction, app, member.userId, member.name) : actsPage(interaction, app, 0, null),
    );
  }),

  presses: {
    moderate: aboutMember((press, app, userId, [measure, undo]) => {
      if (measure === 'hide' || measure === 'bar') act(press, app, measure, userId, undo === 'undo');
      if (measure === 'bar' && undo !== 'undo') leaveLobbies(press, app, userId);
      press.update(memberPage(press, app, userId));
    }),

    'moderate-games': aboutMember((press, app, userId, [page]) => {
      const index = indexIn(page);
      const games = app.store.moderation.gamesOf(press.guildId, userId, index * MENU_SIZE, MENU_SIZE + 1);
      press.update(
        gamesView(
          userId,
          games.map((game) => voidable(app, game)),
          index,
          app.clock.now(),
          app.reader,
        ),
      );
    }),

    'moderate-void': aboutMember(async (press, app, userId, [gameId = press.values[0] ?? '', answer]) => {
      const { store, reader } = app;
      const game = store.games.find(gameId);
      if (game?.guildId !== press.guildId || !game.ending)
        return press.update(note(reader.t('moderate.no-game')));
      if (answer !== 'yes' && answer !== 'undo')
        return press.update(confirmVoid(userId, voidable(app, game), reader));
      act(press, app, 'void', game.id, answer === 'undo');
      const rerating = store.moderation.rerate();
      const done = reader.t(answer === 'undo' ? 'moderate.restored' : 'moderate.voided');
      press.update(memberPage(press, app, userId, undefined, done));
      await rerating;
    }),

    'moderate-erase': aboutMember((press, app, userId, [answer]) => {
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
  },
};

function aboutMember(handler: MemberHandler): Handler {
  return forModerators((press, app, [userId = '', ...args]) =>
    isDiscordId(userId)
      ? handler(press, app, userId, args)
      : press.reply(note(app.reader.t('trouble.unknown'))),
  );
}

function act(
  { guildId, id, user }: Interaction,
  { store, tournaments, honours }: App,
  measure: Measure,
  targetId: string,
  undone: boolean,
): void {
  store.moderation.act({ guildId, id, moderatorId: user.userId, measure, targetId, undone });
  tournaments.refresh(guildId);
  honours.refresh(guildId);
}

/** A game under way is left to end, since taking them out of it would be a loss that lifting the bar can't undo. */
function leaveLobbies({ guildId }: Interaction, { tables }: App, userId: string): void {
  for (const table of tables.seatedIn(guildId, userId))
    if (table.record.status === 'lobby') tables.leave(table, userId);
}

function memberPage(
  interaction: Interaction,
  app: App,
  userId: string,
  name?: string,
  notice?: string,
): Message {
  const { guildId } = interaction;
  const { store, clock, reader } = app;
  const nameOf = namesIn(interaction, app);
  const member = {
    userId,
    name: name === undefined ? nameOf(userId) : safeName(reader.t, name, WHOLE_NAME),
    profile: store.standings.profile(guildId, userId, clock.now()),
    barred: store.moderation.isInForce(guildId, 'bar', userId),
    rivalry: store.moderation.rivalryOf(guildId, userId),
  };
  return memberView(member, nameOf, reader, notice);
}

function actsPage(interaction: Interaction, app: App, page: number, from: string | null): Message {
  const { store, reader } = app;
  const acts = store.moderation.acts(interaction.guildId, page * ACTS_PER_PAGE, ACTS_PER_PAGE + 1);
  return actsView(acts, { page, from }, namesIn(interaction, app), (id) => store.games.find(id), reader);
}

function voidable({ store }: App, game: Voidable['game']): Voidable {
  return {
    game: store.games.withVerdict(game),
    voided: store.moderation.isInForce(game.guildId, 'void', game.id),
  };
}

/** Somebody whose name isn't stored is mentioned, which pings nobody here. */
function namesIn({ guildId }: Interaction, { store, reader: { t } }: App): NameOf {
  return (userId) => {
    const name = store.members.nameOf(guildId, userId);
    return name === null ? mention(userId, t) : safeName(t, name, WHOLE_NAME);
  };
}
