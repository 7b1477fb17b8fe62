import type { APIComponentInContainer } from 'discord-api-types/v10';
import type { Language } from '../../../language/language.js';
import { SECOND } from '../../../lib/clock.js';
import { headStartOf, isPerson, type PublicRecord } from '../../../tables/record.js';
import { customId, dotted, menu, MENU_SIZE, row } from '../../../views/components.js';
import { plainSeatName } from '../../../views/words.js';
import type { SnapOptions } from '../rules/options.js';
import { HEAD_START_STEP, headStartsBy } from '../table/head-starts.js';
import { terms } from './words.js';

export function introduction(options: SnapOptions, t: Language): string[] {
  const { variant, deck, pace, flip, minutes } = options;
  const facts = dotted(
    t('snap.lobby.deck', { deck }),
    flip === 'manual' ? t('snap.lobby.manual') : t('snap.lobby.pace', { pace }),
    t('snap.lobby.minutes', { minutes }),
  );
  return [t(`snap.${variant}.blurb`, terms(options)), `-# ${facts}`];
}

/** Offered once there is somebody to race. With many people, every other step is left out to fit. */
export function headStartMenu({ id, seats }: PublicRecord, t: Language): APIComponentInContainer[] {
  if (seats.length < 2) return [];
  const choices = (step: number): { label: string; value: string }[] =>
    seats.flatMap((seat, index) =>
      isPerson(seat)
        ? headStartsBy(step)
            .filter((ms) => ms !== Math.ceil(headStartOf(seat) / step) * step)
            .map((ms) => ({
              label: t('snap.lobby.give-head-start', {
                name: plainSeatName(t, seats, index),
                seconds: ms / SECOND,
              }),
              value: `${seat.userId} ${ms}`,
            }))
        : [],
    );
  const fine = choices(HEAD_START_STEP);
  const options = fine.length <= MENU_SIZE ? fine : choices(2 * HEAD_START_STEP);
  return [row(menu(customId('head-start', id), t('snap.lobby.head-starts'), options))];
}
