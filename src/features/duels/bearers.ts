import type { Answered } from '../../discord/interactions/answerer.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { PUBLIC_PREFERRED_FOR, USABLE_FOR } from '../../discord/rest/tokens.js';
import { stampOf } from '../../lib/snowflake.js';

/** The interactions in a duel's channel whose tokens can do what the bot may not. */
export class Bearers {
  /** The last one that Discord took an answer to. */
  latest: Interaction | undefined;
  /** The one to post with. */
  poster: Interaction | undefined;
  /** Those whose tokens reach the card, and the ping that told the opponent. */
  ofCard: Interaction | undefined;
  ofInvitation: Interaction | undefined;
  private isPosterPublic = false;

  note(interaction: Interaction, answered: Answered): void {
    if (!answered.taken) return;
    this.latest = interaction;
    if (interaction.club.whyUnseen) return;
    const isPublic = interaction.holdsPressed || (answered.public ?? false);
    const age = stampOf(interaction.id) - stampOf(this.poster?.id ?? '0');
    const isAsBefore = interaction.club.botMayPost === this.poster?.club.botMayPost;
    if (!isPublic && this.isPosterPublic && age < PUBLIC_PREFERRED_FOR && isAsBefore) return;
    this.poster = interaction;
    this.isPosterPublic = isPublic;
  }

  mayPost(now: number): boolean {
    return this.poster !== undefined && now - stampOf(this.poster.id) < USABLE_FOR;
  }
}
