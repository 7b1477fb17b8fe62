import { InteractionResponseType } from 'discord.js';
import { z } from 'zod';
import { SECOND, type Clock } from '../lib/clock.js';
import { choice, fitsType, type CommandOption } from './commands.js';
import { invalidForm, parseForm } from './refusals.js';

const ANSWER_WITHIN = 3 * SECOND;

export type Choice = z.infer<typeof choice>;

const answerBody = z.object({
  type: z.literal(InteractionResponseType.ApplicationCommandAutocompleteResult),
  data: z.object({ choices: z.array(choice).max(25) }),
});

/** The half-typed options that wait for the bot's suggestions. Each takes one answer, which can't be deferred. */
export class Autocompletes {
  /** By token. */
  private readonly waiting = new Map<
    string,
    { option: CommandOption; end(choices: Choice[] | null): void }
  >();

  constructor(private readonly clock: Clock) {}

  /** Resolves to null if no answer comes in time. */
  await(token: string, option: CommandOption): Promise<Choice[] | null> {
    return new Promise((resolve) => {
      const cancel = this.clock.after(ANSWER_WITHIN, () => end(null));
      const end = (choices: Choice[] | null): void => {
        cancel();
        this.waiting.delete(token);
        resolve(choices);
      };
      this.waiting.set(token, { option, end });
    });
  }

  /** False if that token is not one that waits here. */
  answer(token: string, body: unknown): boolean {
    const asked = this.waiting.get(token);
    if (!asked) return false;
    const { choices } = parseForm(answerBody, body).data;
    if (!choices.every(({ value }) => fitsType(asked.option.type, value)))
      throw invalidForm(['data', 'choices'], "A choice's value must have the option's type");
    asked.end(choices);
    return true;
  }

  close(): void {
    for (const it of this.waiting.values()) it.end(null);
  }
}
