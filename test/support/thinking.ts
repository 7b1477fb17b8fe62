import { setTimeout as sleep } from 'node:timers/promises';
import { MessageFlags } from 'discord-api-types/v10';
import type { Interaction, Outcome } from '../../src/local-discord/interaction.js';
import type { Message } from '../../src/local-discord/model.js';

const PATIENCE = 45_000;
const POLL = 10;

const isThinking = ({ flags, deleted }: Message): boolean => (flags & MessageFlags.Loading) !== 0 && !deleted;

/** Like `done`, for a bot in another process, where a slow disk can put "thinking…" before any answer. */
export async function pastThinking(interaction: Interaction): Promise<Outcome> {
  const outcome = await interaction.done;
  const end = performance.now() + PATIENCE;
  while (outcome.state === 'answered' && isThinking(outcome.message) && performance.now() < end)
    await sleep(POLL, null, { ref: false });
  return outcome;
}
