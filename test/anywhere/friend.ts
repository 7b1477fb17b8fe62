import assert from 'node:assert/strict';
import { ComponentType } from 'discord.js';
import { HOUR, SECOND } from '../../src/lib/clock.js';
import { menusOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { idFor, kindOf, usableIdsOn } from '../support/controls.js';
import { gather, type Place } from '../support/places.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';

/** Controls that would begin or end something, or change the language. */
const COSTLY =
  /^(practice|open|reopen|rematch|join|next|start|leave|quit|stop|accept|decline|add-computer|snap|pool|pause|preference:language|duel-(pick|return|instead|decline|withdraw)|duel:|forget.*:yes)/;

/** Ben has installed nothing, and finds every control by its handler. Ana only opens the first table. */
export class Friend {
  readonly channel: Channel;
  readonly clubId: string;
  readonly ana: Member;
  readonly ben: Member;
  readonly cy: Member;

  constructor(
    private readonly world: World,
    place: Place,
  ) {
    const { channel, clubId, people } = gather(world.discord, place, 'Ana', 'Ben', 'Cy');
    [this.channel, this.clubId, [this.ana, this.ben, this.cy]] = [channel, clubId, people];
  }

  /** Presses one control after the other, each on the answer to the last. Returns the last answer. */
  async follow(from: Message, handlers: readonly string[], member = this.ben): Promise<Message> {
    let message = from;
    for (const handler of handlers) {
      const id = idFor(message, handler);
      assert.ok(id, `No control of ${handler} in: ${textOf(message)}`);
      message = await this.use(message, id, member, choicesIn(message, id)[0]);
    }
    return message;
  }

  /** Uses every kind of harmless control that a message leads to, and returns the kinds of all that were offered. */
  async explore(message: Message, member = this.ben, seen = new Set<string>()): Promise<Set<string>> {
    const was = { ...message };
    for (const id of usableIdsOn(was)) {
      const kind = id.startsWith('help:') ? id.replace(/\d{9,}/, '') : kindOf(id);
      if (seen.has(kind)) continue;
      seen.add(kind);
      if (COSTLY.test(kind)) continue;
      for (const values of choicesIn(was, id))
        if (!message.deleted) await this.explore(await this.use(message, id, member, values), member, seen);
    }
    return seen;
  }

  /** Brings about each kind of public message, and hands it over while it stands. It returns the game's ending. */
  async visit(at: (name: string, message: Message) => unknown): Promise<Message> {
    const { world, channel, ana, ben, cy } = this;
    const newest = (handler: string): Message => {
      const message = world.sees(null, channel).findLast((it) => idFor(it, handler));
      assert.ok(message, `No public message has ${handler}`);
      return message;
    };
    const opened = await world.run(ana, '/snarkas start', channel);
    await at('lobby', opened.message);
    await this.follow(opened.message, ['join']);
    await this.follow(opened.message, ['start'], ana);
    await at('table', newest('rules'));
    await this.follow(newest('rules'), ['hand']);
    await new SnarkasGame(world, opened.id, [ana, ben], channel).playUntil();
    await world.advance(5 * SECOND);
    const ending = newest('rematch');
    await at('ending', ending);

    const fromMenu = (...handlers: string[]): Promise<Message> =>
      this.follow(ending, ['play-menu', ...handlers]);
    await fromMenu('board:open', 'board:share');
    await at('shared board', newest('board:open'));
    await fromMenu('play-game:snap', 'play-challenge', 'open-against');
    const challenge = newest('rules');
    await at('challenge', challenge);
    await this.follow(challenge, ['accept'], cy);
    await this.follow(challenge, ['decline'], ana);
    await at('declined challenge', challenge);
    await fromMenu('duel-new', 'duel-pick');
    const duel = newest('duel-rules');
    await at('duel', duel);
    await this.follow(duel, ['duel-decline'], ana);
    await at('declined duel', duel);

    await fromMenu('play-game:snap', 'open:snap::easy');
    const snap = newest('snap');
    await at('table of Snap', snap);
    const left = await this.follow(snap, ['rules', 'quit']);
    if (idFor(left, 'quit')) await this.follow(left, ['quit']);
    await world.advance(5 * SECOND);

    const lobby = await fromMenu('play-game:snarkas', 'open:snarkas::');
    assert.ok(await world.advance(HOUR, () => idFor(lobby, 'reopen')), textOf(lobby));
    await at('expired lobby', lobby);
    return ending;
  }

  /** The message may have moved on since it had that control. In a menu of members, Ana is picked. */
  private async use(message: Message, id: string, member: Member, values?: string[]): Promise<Message> {
    const { world } = this;
    // Or it would be taken for a second tap.
    await world.advance(SECOND / 2);
    const press = menusOf(message).some((it) => it.custom_id === id && it.type === ComponentType.UserSelect)
      ? world.discord.choose(member, message, this.ana.id)
      : world.discord.forge(member, message, id, { values });
    return world.screenAfter(member, await world.settled(press));
  }
}

/** The first few options of a menu. Any other control is used once, without values. */
function choicesIn(message: Message, id: string): (string[] | undefined)[] {
  const menu = menusOf(message).find(({ custom_id }) => custom_id === id);
  return menu?.type === ComponentType.StringSelect
    ? menu.options.slice(0, 3).map(({ value }) => [value])
    : [undefined];
}
