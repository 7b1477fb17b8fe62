import { act, dealt } from '../../../src/games/snap/rules/actions.js';
import type { Card } from '../../../src/games/snap/rules/cards.js';
import type { SnapOptions } from '../../../src/games/snap/rules/options.js';
import type { Call, SnapAction, SnapEntry, SnapState } from '../../../src/games/snap/rules/types.js';
import { SNAP_DEFAULTS } from '../../support/defaults.js';

const cards = (text = ''): Card[] => text.split(' ').filter(Boolean) as Card[];

/**
 * A game from a position, with seat 0 to flip. A player is `face down | face up`: the face-down cards from
 * the top, and every face-up pile from the bottom. A shuffle reverses its cards.
 */
export class Position {
  state: SnapState;
  readonly log: SnapEntry[] = [];
  refused: string | null = null;

  constructor(
    players: string[],
    {
      pile,
      pool,
      version,
      ...options
    }: Partial<SnapOptions> & { pile?: string; pool?: string; version?: number } = {},
  ) {
    const { state } = dealt(
      { ...SNAP_DEFAULTS, ...options },
      players.length,
      players.length - 1,
      [],
      version,
    );
    this.state = {
      ...state,
      pile: cards(pile),
      pool: cards(pool),
      players: state.players.map((player, seat) => {
        const [down, up] = players[seat]!.split('|');
        return { ...player, down: cards(down), up: cards(up) };
      }),
    };
  }

  get players(): string[] {
    return this.state.players.map(({ down, up, status }) =>
      status === 'in' ? [...down, ...(up.length > 0 ? ['|', ...up] : [])].join(' ') : status,
    );
  }

  get pile(): string {
    return [...this.state.buried, ...this.state.pile].join(' ');
  }

  get pool(): string {
    return this.state.pool.join(' ');
  }

  get open(): readonly Call[] {
    return this.state.match?.calls ?? [];
  }

  act(action: SnapAction): this {
    const step = act(this.state, action, (some) => [...some].reverse());
    this.refused = 'refused' in step ? step.refused : null;
    if ('refused' in step) return this;
    this.state = step.state;
    this.log.push(...step.entries);
    return this;
  }

  flip(times = 1, at = 0): this {
    for (let done = 0; done < times; done++) this.act({ type: 'flip', at });
    return this;
  }

  /** Each call is `seat@ms`, or `seat@ms pool`. */
  race(...calls: string[]): this {
    const presses = calls.map((text) => {
      const [seat, at, call = 'snap'] = text.split(/[@ ]/);
      return { seat: Number(seat), at: Number(at), call: call as Call };
    });
    return this.act({ type: 'race', calls: presses, shownAt: 0, at: 0 });
  }

  falseCall(seat: number, call: Call = 'snap'): this {
    return this.act({ type: 'false-call', seat, call, at: 0, flip: this.state.flips });
  }

  leave(seat: number): this {
    return this.act({ type: 'leave', seat, at: 0 });
  }
}
