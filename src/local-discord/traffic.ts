import type { Interaction } from './interaction.js';
import type { AnsweredRequest } from './rest/rest-server.js';

const LISTED = 1000;

/** Counts of what the bot did, and the first thousand of each kind of mistake. */
export class Traffic {
  requests = 0;
  /** By method and route, such as `POST /channels/{channel_id}/messages`. */
  readonly byRoute: Record<string, number> = {};
  readonly byStatus: Record<number, number> = {};
  answered = 0;
  readonly malformed: AnsweredRequest[] = [];
  /** For whatever reason, but a rate limit or an injected fault. */
  readonly refused: AnsweredRequest[] = [];
  readonly unanswered: Interaction[] = [];

  countRequest(request: AnsweredRequest): void {
    const route = `${request.method} ${request.route}`;
    this.requests++;
    this.byRoute[route] = (this.byRoute[route] ?? 0) + 1;
    this.byStatus[request.status] = (this.byStatus[request.status] ?? 0) + 1;
    if (request.malformed && this.malformed.length < LISTED) this.malformed.push(request);
    const isRefused = request.status >= 400 && request.status !== 429 && !request.fault;
    if (isRefused && this.refused.length < LISTED) this.refused.push(request);
  }

  countInteraction(interaction: Interaction): void {
    if (interaction.state === 'answered') this.answered++;
    else if (this.unanswered.length < LISTED) this.unanswered.push(interaction);
  }
}
