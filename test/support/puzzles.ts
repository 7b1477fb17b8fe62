import { parsePuzzle } from '../../src/features/puzzles/analysis/notation.js';
import {
  firstPlay,
  stateAt,
  type HouseRules,
  type Puzzle,
} from '../../src/features/puzzles/analysis/puzzle.js';
import { attemptIn, type Attempt } from '../../src/features/puzzles/attempt.js';
import { MISSED_WINS } from '../../src/features/puzzles/lists.js';
import { shippedPuzzle } from '../../src/features/puzzles/shipped.js';
import type { Play } from '../../src/games/snarkas/rules/types.js';
import { menuValueOf } from '../../src/games/snarkas/views/play-menu.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import { idFor } from './controls.js';
import type { World } from './world.js';

/** A member at one message of /puzzle, in any language. */
export class Solver {
  static async open(world: World, member: Member, channel = world.channel): Promise<Solver> {
    return new Solver(world, member, (await world.run(member, '/puzzle', channel)).message);
  }

  constructor(
    private readonly world: World,
    readonly member: Member,
    readonly screen: Message,
  ) {}

  /** Null once the message has no menu. */
  get attempt(): Attempt | null {
    const id = idFor(this.screen, 'puzzle-play');
    return id ? attemptIn(id.split(':').slice(1)) : null;
  }

  get puzzle(): Puzzle {
    const { store, guild } = this.world;
    const [gameId, turn] = this.attempt!.key.split('-');
    if (!turn) return shippedPuzzle(Number(gameId));
    const missed = MISSED_WINS.get(store, {
      guildId: guild.id,
      userId: this.member.id,
      gameId,
      turn: Number(turn),
    });
    return parsePuzzle(missed!.puzzle, store.games.find(gameId!)!.options as HouseRules);
  }

  /** The legal plays, the best first. */
  get plays(): Play[] {
    const { puzzle, attempt } = this;
    return puzzle.steps[attempt!.step]!.map((line) => firstPlay(stateAt(puzzle, attempt!.step), line));
  }

  async choose(value: string): Promise<void> {
    await this.world.choose(this.member, this.screen, value);
  }

  async play(play: Play): Promise<void> {
    if (!this.attempt!.picked) await this.choose(play.card);
    if (this.attempt?.picked) await this.choose(menuValueOf(play));
  }

  async solve(): Promise<void> {
    while (this.attempt) await this.play(this.plays[0]!);
  }

  miss(): Promise<void> {
    return this.play(this.plays.at(-1)!);
  }

  /** `puzzle` is the button to the next. */
  async press(handler: 'puzzle' | 'puzzle-again' | 'puzzle-answer'): Promise<void> {
    await this.world.press(this.member, idFor(this.screen, handler)!, this.screen);
  }

  /** Solves so many, and goes on to the next. */
  async solveSome(count: number): Promise<void> {
    for (let solved = 0; solved < count; solved++) {
      await this.solve();
      await this.press('puzzle');
    }
  }
}
