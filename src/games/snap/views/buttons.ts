// Discord checks a press against the message as it stands when the press arrives, and shows an error, which moves the
// buttons, if that one has gone. So they keep their places and their ids.
import { ButtonStyle, ComponentType } from 'discord-api-types/v10';
import type { Language } from '../../../language/language.js';
import { takesQueue } from '../../../tables/waiting/queue.js';
import { button, customId, row, type Message } from '../../../views/components.js';
import { rulesButton } from '../../../views/lobby.js';
import { nextButton } from '../../../views/queue.js';
import { RULES } from '../rules/variants.js';
import type { SnapTableView } from '../table/table-view.js';

/** Two rows, under the frame, where three buttons fit across a phone. */
export function tableButtons(view: SnapTableView, t: Language): ReturnType<typeof row>[] {
  const { id, options, game } = view;
  return [
    row(
      button(t('snap.call.snap'), customId('snap', id), 'danger'),
      RULES[options.variant].calls.includes('pool') &&
        button(t('snap.call.pool'), customId('pool', id), 'primary', game.pool.size === 0),
      options.flip === 'manual' && button(t('snap.table.flip'), customId('flip', id), 'go'),
    ),
    row(rulesButton(id, t), takesQueue(view) && nextButton(id, t), pauseButton(view, t)),
  ];
}

/** Pause and Resume are one button. In its first second it has the id of the lobby's Start, to take a second tap on that. */
function pauseButton({ id, game, justStarted }: SnapTableView, t: Language): ReturnType<typeof button> {
  if (game.paused) return button(t('snap.table.resume'), customId('pause', id), 'go');
  return button(t('snap.table.pause'), customId(justStarted ? 'start' : 'pause', id));
}

/** Whether that button said Resume on a table's message. */
export function offersResume(parts: Message['components']): boolean {
  const last = parts.findLast((it) => it.type === ComponentType.ActionRow)?.components.at(-1);
  return last?.type === ComponentType.Button && last.style === ButtonStyle.Success;
}
