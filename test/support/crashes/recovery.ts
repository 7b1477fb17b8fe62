// What each table must do after a restart, tried on the messages that people already had.
import { setTimeout as sleep } from 'node:timers/promises';
import type { SnarkasRecord } from '../../../src/games/snarkas/table/snarkas-table.js';
import { HOUR, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { at } from '../../../src/lib/lists.js';
import type { Interaction, Outcome } from '../../../src/local-discord/interaction.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import type { Store } from '../../../src/store/store.js';
import { isPerson, isSolo, type Wait } from '../../../src/tables/record.js';
import type { Party } from '../crowd/party.js';
import { eventually } from '../crowd/venue.js';
import { pastThinking } from '../thinking.js';

/** Only a fault takes this long, however busy the machine is. */
export const PATIENCE = 2 * MINUTE;
/** How long a player waits for their hand before they press My hand. */
const WAIT_FOR_HAND = 3 * SECOND;
/** A press that follows another sooner is taken for a double tap. */
const BETWEEN_TAPS = 400;
const DEADLINE = /ends <t:(\d+):R>/;

export class Recovery {
  readonly counts = {
    oldButtons: 0,
    oldMenus: 0,
    handsAskedFor: 0,
    freshTimers: 0,
    keptDeadlines: 0,
    pausedSnaps: 0,
  };

  constructor(private readonly violate: (what: string) => void) {}

  /** `connectedAt` is when this process reached the gateway. */
  async check(party: Party, store: Store, connectedAt: number): Promise<void> {
    const id = party.table?.screen.gameId;
    const record = id ? store.games.find(id) : null;
    if (!record || record.status === 'lobby') return;
    const expect: Expect = async (what, holds) => {
      // A computer's play may end the game meanwhile.
      const ended = (): boolean => party.table?.screen.gameId !== id;
      if (!(await eventually(() => ended() || holds(), PATIENCE)))
        throw new Error(`${what}. Game ${id} shows:\n${party.table?.screen.text}`);
      return !ended();
    };
    try {
      if (record.ending) await expect('The ending was never posted', () => false);
      else if (record.kind === 'snap') await this.checkSnap(party, expect);
      else await this.checkSnarkas(party, store, record as SnarkasRecord, connectedAt, expect);
    } catch (error) {
      this.violate((error as Error).message);
    }
  }

  private async checkSnap(party: Party, expect: Expect): Promise<void> {
    const paused = (): boolean => party.table?.screen.buttons.includes('resume') === true;
    if (!(await expect('Snap did not come back paused', paused))) return;
    this.counts.pausedSnaps++;
    // Without the bot it takes everybody.
    for (const seat of party.members.keys())
      if (seat === 0 || !(await eventually(() => !paused(), SECOND)))
        await this.pressOld(party, seat, 'Resume', () => !paused());
    await expect('Resume did not resume', () => !paused());
  }

  private async checkSnarkas(
    party: Party,
    store: Store,
    record: SnarkasRecord,
    connectedAt: number,
    expect: Expect,
  ): Promise<void> {
    const { state, seats, options } = record;
    if (!state || !(await expect('The dealt game was never shown', () => party.inGame))) return;
    // Without the bot, a game that nobody attends to is put away.
    if (record.shelvedAt !== null) await this.pressOld(party, state.turn, 'My hand');
    if (record.wait) await this.checkSlow(party, record, record.wait, expect);
    else if (!isSolo(record)) {
      const earliest = Math.floor(connectedAt / SECOND) + options.turn_seconds;
      const deadline = (): number => Number(DEADLINE.exec(party.table?.screen.text ?? '')?.[1]);
      const isFresh = (): boolean => deadline() >= earliest;
      // Without the bot, a turn whose hand can't be shown is timed only once its player has asked for it.
      if (!party.channel.guild.hasBot)
        await this.awaitHand(party, state.turn, () => isFresh() || !party.table);
      await expect('The turn timer did not start afresh', isFresh);
      this.counts.freshTimers++;
    }

    const offered = (): boolean => (party.offer?.screen.turn ?? -1) >= state.turnNumber;
    const awaitsPerson = isPerson(seats[state.turn]);
    if (!awaitsPerson || party.habits.playGap(state.turnNumber) === null) {
      const answer = await this.pressOld(party, 0, 'My hand');
      if (answer && !/YOUR HAND|is over|Game over/.test(textOf(answer.message)))
        throw new Error(`My hand brought no hand, but: ${textOf(answer.message)}`);
      return;
    }
    await this.awaitHand(party, state.turn, offered);
    await expect('The player in turn was offered no play', offered);
    const { offer } = party;
    if (!offer) return;
    const played = (): boolean =>
      ((store.games.find(record.id) as SnarkasRecord).state?.turnNumber ?? 0) > offer.screen.turn;
    await answerTo(() => party.choose(offer), played);
    if (!played()) throw new Error(`A play from an old menu was refused in game ${record.id}`);
    if (offer.message.createdAt < connectedAt) this.counts.oldMenus++;
  }

  private async checkSlow(
    party: Party,
    { options, state }: SnarkasRecord,
    wait: Wait,
    expect: Expect,
  ): Promise<void> {
    if (wait.deadline !== wait.since + (options.turn_hours ?? 0) * HOUR)
      throw new Error('A slow turn was renewed');
    const when = `<t:${Math.floor(wait.deadline / SECOND)}:R>`;
    const awaited = at(party.members, state?.turn ?? 0);
    await expect(
      'A slow table does not show its deadline',
      () => party.table?.screen.text.includes(when) === true,
    );
    await expect('A slow turn was never pinged', () =>
      party.pingsOf(awaited).some(({ content }) => content.includes(when)),
    );
    const list = await answerTo(() => party.run(awaited, '/games'));
    if (list && !textOf(list.message).includes(when)) throw new Error('/games lacks a slow turn');
    this.counts.keptDeadlines++;
  }

  /** Presses My hand if it doesn't come by itself. */
  private async awaitHand(party: Party, seat: number, hasCome: () => boolean): Promise<void> {
    if (await eventually(hasCome, WAIT_FOR_HAND)) return;
    this.counts.handsAskedFor++;
    await this.pressOld(party, seat, 'My hand');
  }

  private async pressOld(
    party: Party,
    seat: number,
    label: string,
    worked?: () => boolean,
  ): Promise<Answer | null> {
    const { table } = party;
    if (!table) throw new Error(`There is no table to press ${label} on`);
    this.counts.oldButtons++;
    const press = (): Interaction => party.press(at(party.members, seat), party.table ?? table, label);
    const answer = await answerTo(press, () => !party.table || worked?.() === true);
    await sleep(BETWEEN_TAPS);
    return answer;
  }
}

type Answer = Extract<Outcome, { state: 'answered' }>;

/** Waits for it to hold. False if the game ended first; throws if it never does. */
type Expect = (what: string, holds: () => boolean) => Promise<boolean>;

/**
 * Tries again, as a person would, if a busy machine makes the answer late. A press that was answered too late
 * may have worked all the same; then `worked` says so, and the result is null.
 */
export async function answerTo(send: () => Interaction, worked = () => false): Promise<Answer | null> {
  for (const end = Date.now() + PATIENCE; ;) {
    const interaction = send();
    const outcome = await pastThinking(interaction);
    if (outcome.state === 'answered') return outcome;
    if (await eventually(worked, SECOND)) return null;
    if (Date.now() > end) throw new Error(`${interaction.description}: ${outcome.reason}`);
  }
}
