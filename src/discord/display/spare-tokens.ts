import type { ChannelRoutes } from '../rest/channel-routes.js';
import { fresher, PUBLIC_PREFERRED_FOR, type Token } from '../rest/tokens.js';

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
  /** Not stored, so that an erasure has nothing to find. */
  private readonly owners = new WeakMap<Token, string>();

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

  keep(token: Token, isPublic: boolean, ownerId: string): void {
    const { owners } = this;
    owners.set(token, ownerId);
    // Everybody's freshest stays, in case the others' turn out to post privately.
    if (this.freshest?.rationed)
      this.reserves = [this.freshest, ...this.reserves]
        .filter((it) => this.routes.mayPostWith(it))
        .filter(
          (it, index, all) =>
            index < RESERVES || it === all.find((one) => owners.get(one) === owners.get(it)),
        );
    this.freshest = fresher(this.freshest, token);
    if (isPublic) this.freshestPublic = fresher(this.freshestPublic, token);
  }

  /** Lets go of the tokens that have posted privately, and of their owners' others. Returns those owners. */
  dropPrivate(): string[] {
    const { routes, owners } = this;
    const held = [this.freshest, this.freshestPublic, ...this.reserves];
    const unfit = held.flatMap((it) => (it && routes.privateTokens.has(it.token) ? it : []));
    const ownerIds = unfit.flatMap((it) => owners.get(it) ?? []);
    this.drop((it) => unfit.includes(it) || ownerIds.includes(owners.get(it) ?? ''));
    return ownerIds;
  }

  drop(isUnfit: (token: Token) => boolean): void {
    if (this.freshest && isUnfit(this.freshest)) this.freshest = null;
    if (this.freshestPublic && isUnfit(this.freshestPublic)) this.freshestPublic = null;
    this.reserves = this.reserves.filter((it) => !isUnfit(it));
  }

  best(courtesy = false): Token | null {
    const { routes, freshestPublic } = this;
    const first = routes.ageOf(freshestPublic) < PUBLIC_PREFERRED_FOR ? freshestPublic : null;
    return [first, this.freshest, ...this.reserves].find((it) => routes.mayPostWith(it, courtesy)) ?? null;
  }
}
