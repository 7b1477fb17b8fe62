import { once } from 'node:events';
import { join } from 'node:path';
import { expect } from 'vitest';
import { menusOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Message } from '../../src/local-discord/model.js';
import type { Store } from '../../src/store/store.js';
import { scratch } from '../support/scratch.js';
import { pastThinking } from '../support/thinking.js';
import { startDiscord } from './real-time.js';

/** A server with Ana and Ben, and a folder in which a child process can deal them a game of Snarkas. */
export async function hosting(files: Record<string, string> = {}) {
  const { discord, env } = await startDiscord();
  const guild = discord.addGuild();
  const channel = discord.addChannel(guild);
  const [ana, ben] = [discord.addMember(guild, 'Ana'), discord.addMember(guild, 'Benedikta')];
  const cwd = scratch(files);

  async function openTable() {
    const lobby = discord.run(ana, channel, '/snarkas start');
    await pastThinking(lobby);
    expect(lobby.state).toBe('answered');
    return lobby;
  }

  async function startGame() {
    const lobby = await openTable();
    await discord.press(ben, lobby.message, 'Join').done;
    await discord.press(ana, lobby.message, 'Start').done;
    return lobby.id;
  }

  async function changeOf(message: Message) {
    const [before, signal] = [textOf(message), AbortSignal.timeout(45_000)];
    while (textOf(message) === before && !message.deleted) await once(discord, 'message', { signal });
  }

  /** Whoever is in turn asks for their hand, and plays from it. Resolves as soon as their hand shows it. */
  async function play() {
    for (const person of [ana, ben]) {
      const asked = discord.run(person, channel, '/snarkas hand');
      await pastThinking(asked);
      if (menusOf(asked.message)[0]!.disabled) continue;
      const card = optionsOf(asked.message).findLast(({ value }) => !value.startsWith('Z'))!;
      discord.choose(person, asked.message, card.value);
      return changeOf(asked.message);
    }
  }
  return {
    discord,
    env,
    cwd,
    path: join(cwd, 'data', 'snarkas.db'),
    channel,
    ben,
    openTable,
    startGame,
    changeOf,
    play,
  };
}

export const playsIn = ({ games }: Store, id: string) =>
  games.log(id).filter(({ type }) => type === 'play').length;
