import { MINUTE } from '../../lib/clock.js';
import type { ChannelRoutes } from '../rest/channel-routes.js';
import { fresher, type Token } from '../rest/tokens.js';

/** Until it is this old, a token whose original everybody sees is better to post with than a fresher one. */
const PUBLIC_SPARE_LIFE = 8 * MINUTE;
/** How many rationed tokens are kept behind the freshest, for when that has had its follow-ups. */
const RESERVES = 4;

interface Stored {
  readonly spare: Token | null;
  readonly publicSpare?: Token | null;
  readonly reserves?: Token[];
}

/** The tokens that a table's public messages can be posted with, whoever's they are. */
export class SpareTokens {
  private freshest: Token | null;
  /** The freshest of those whose original is public. */
  private freshestPublic: Token | null;
  private reserves: Token[];

  constructor(
    private readonly routes: ChannelRoutes,
    stored: Stored | null,
  ) {
    this.freshest = stored?.spare ?? null;
    this.freshestPublic = stored?.publicSpare ?? null;
    this.reserves = stored?.reserves ?? [];
  }

  get stored(): Stored {
    return { spare: this.freshest, publicSpare: this.freshestPublic, reserves: this.reserves };
  }

  keep(token: Token, isPublic: boolean): void {
    if (this.freshest?.rationed)
      this.reserves = [this.freshest, ...this.reserves]
        .filter((it) => this.routes.mayPostWith(it))
        .slice(0, RESERVES);
    this.freshest = fresher(this.freshest, token);
    if (isPublic) this.freshestPublic = fresher(this.freshestPublic, token);
  }

  best(courtesy = false): Token | null {
    const { routes, freshestPublic } = this;
    const first = routes.ageOf(freshestPublic) < PUBLIC_SPARE_LIFE ? freshestPublic : null;
    return [first, this.freshest, ...this.reserves].find((it) => routes.mayPostWith(it, courtesy)) ?? null;
  }
}
