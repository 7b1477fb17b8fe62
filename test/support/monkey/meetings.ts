import { HOUR, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { shuffled } from '../../../src/lib/random.js';
import type { Member } from '../../../src/local-discord/model.js';
import type { World } from '../world.js';
import type { Crowd } from './crowd.js';
import type { Walks } from './walks.js';

/** Whether it got to its end. Bars, settings and other people's tables can all be in the way. */
type Meeting = (first: Member, second: Member, third: Member) => Promise<unknown>;

/** They rest on posts and pings that answer nobody. */
const NEED_THE_BOT = ['welcome', 'Notify me', 'slow lobby', 'daily card', 'scheduled tournament'];

/** The ways in which people who are seldom online together find a game. Each takes patience that chance lacks. */
export class Meetings {
  private readonly world: World;
  private readonly met = new Set<string>();

  private readonly ways: Record<string, Meeting> = {
    welcome: async (member) => {
      const { crowd, walks, world } = this;
      await walks.follow(crowd.owner, '/settings', [/^settings:welcome/, /^welcome-post/]);
      const answer = await walks.pressAndWait('play-game', member);
      return answer && walks.step(member, answer.message, /^open/).finally(() => world.advance(SECOND));
    },

    '/play': (member) => this.walks.follow(member, '/play', [/^play-game/, /^play-way/, /^open/]),

    'Notify me': async (subscriber, host) => {
      await this.walks.follow(subscriber, '/play', [/^notify/]);
      const id = await this.openLobby(host);
      await this.world.advance(5 * SECOND);
      const isTold = this.world.store.sql.row('SELECT 1 FROM notifications WHERE table_id = ?', id);
      await this.walks.pressAndWait(this.crowd.pick([`join:${id}`, 'notify']), subscriber);
      return isTold;
    },

    Options: async (host, guest) => {
      const id = await this.openLobby(host);
      await this.walks.pressAndWait(`join:${id}`, guest);
      const page = await this.walks.pressAndWait(`options:${id}`, host);
      return page && this.walks.step(host, page.message, /^option:/);
    },

    'I’m here now': async (host, late) => {
      const id = await this.openLobby(host);
      await this.world.advance(11 * MINUTE);
      return this.walks.pressAndWait(this.crowd.pick([`reopen:${id}`, `reopen:${id}:slow`]), late);
    },

    'I’m next': async (host, guest, late) => {
      const id = await this.openLobby(host);
      await this.walks.pressAndWait(`join:${id}`, guest);
      await this.walks.pressAndWait(`start:${id}`, host);
      await this.walks.pressAndWait(`next:${id}`, late);
      return this.world.store.games.find(id)?.queue?.length;
    },

    'slow lobby': async (host, guest) => {
      const id = await this.openLobby(host, { turn_hours: 24 });
      await this.world.advance(HOUR);
      await this.walks.pressAndWait(`join:${id}`, guest);
      await this.world.advance(5 * SECOND);
      return this.world.store.games.find(id)?.seats[1];
    },

    duel: async (challenger, opponent) => {
      const { crowd, walks, world } = this;
      const { id } = await world.settled(crowd.run(challenger, crowd.channel, '/snarkas duel', { opponent }));
      for (const member of shuffled([challenger, opponent], crowd.random))
        await walks.playDuel(member, crowd.pick([2, Infinity, Infinity, Infinity]), id);
      return walks.pressAndWait(`duel-compare:${id}`, crowd.pick(crowd.people));
    },

    'daily card': async (member) => {
      const { walks, world } = this;
      await walks.offerDailyCard();
      await walks.playDaily(member, Infinity);
      await walks.follow(member, '/daily', [/^daily-remind/]);
      await world.advance(5 * SECOND);
      return world.store.sql.row('SELECT 1 FROM daily_cards WHERE message_id NOT NULL');
    },

    puzzle: async (member) => {
      const { crowd, walks } = this;
      const message = await crowd.ask(member, '/puzzle');
      let steps = 0;
      while (message && steps < 12 && (await walks.step(member, message, /^puzzle/))) steps++;
      return steps > 0;
    },

    records: (member) => this.walks.follow(member, '/leaderboard', [/^records/]),

    'scheduled tournament': async () => {
      const { crowd, walks, world } = this;
      await walks.follow(crowd.owner, '/tournament stop', [/^cup-stop/]);
      const { id } = await world.settled(
        crowd.run(crowd.owner, crowd.channel, '/tournament start', { starts_in_hours: 1 }),
      );
      for (const member of shuffled(crowd.people, crowd.random).slice(0, crowd.pick([2, 5])))
        await walks.pressAndWait(`cup-join:${id}`, member);
      const reminded = `SELECT 1 FROM tournaments WHERE id = ? AND state ->> '$.appointment.reminder' = 'sent'`;
      const isReminded = await world.advance(HOUR, () => world.store.sql.row(reminded, id));
      await world.advance(crowd.pick([0, 11 * MINUTE]));
      await walks.pressAndWait(`cup-again:${id}`, crowd.pick(crowd.people));
      return isReminded;
    },
  };

  constructor(
    private readonly crowd: Crowd,
    private readonly walks: Walks,
  ) {
    this.world = crowd.world;
  }

  /** Those that have yet to get to their end. */
  get missing(): string[] {
    return this.possible.filter((name) => !this.met.has(name));
  }

  /** One that is missing comes first. */
  async tryOne(): Promise<void> {
    const { crowd, ways, missing } = this;
    const name = crowd.pick(missing.length > 0 ? missing : this.possible);
    const first = crowd.pick(crowd.commanders);
    const others = crowd.people.filter((it) => it !== first);
    const [second, third] = shuffled(others, crowd.random);
    if (second && third && (await ways[name]?.(first, second, third))) this.met.add(name);
  }

  private get possible(): string[] {
    return Object.keys(this.ways).filter((name) => this.crowd.guild.hasBot || !NEED_THE_BOT.includes(name));
  }

  private async openLobby(host: Member, options = {}): Promise<string> {
    const { crowd, world } = this;
    return (await world.settled(crowd.run(host, crowd.channel, '/snarkas start', options))).id;
  }
}
