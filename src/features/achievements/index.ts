// Achievements, titles and a club's records. All of it is derived from the games.
import { BackgroundTask } from '../../lib/background-task.js';
import { MINUTE } from '../../lib/clock.js';
import { SaveFailed } from '../../tables/table-store.js';
import { button, customId } from '../../views/components.js';
import type { Feature } from '../feature.js';
import { ACHIEVEMENT_PRESSES } from './presses.js';
import { collectionOf } from './sql/collection.js';
import { survey, surveyAfresh, surveyAgainFrom, surveyEnding } from './sql/surveyor.js';
import { profileLine } from './views/collection.js';
import { newsLines } from './views/news.js';

export { surveyMeeting } from './sql/surveyor.js';

export const achievementsFeature: Feature = {
  gameEnded: surveyEnding,
  recounted: surveyAgainFrom,
  rebuild: surveyAfresh,
  presses: ACHIEVEMENT_PRESSES,
  lines: {
    ending: (game, writing) => ({ news: newsLines(game, writing) }),
    roundResult: newsLines,
    profile: (guildId, userId, { store, reader }) => [
      profileLine(userId, collectionOf(store, guildId, userId), reader.t),
    ],
    boardPages: (t) => [button(t('records.title'), customId('records'))],
  },
  start({ store, clock, work, log }) {
    const task = new BackgroundTask(clock, () =>
      work.track(survey(store)).then(
        () => null,
        (err: unknown) => {
          if (!(err instanceof SaveFailed)) log.error({ err }, 'Could not work out the achievements');
          return MINUTE;
        },
      ),
    );
    return { wake: () => task.ask(), changed: () => task.ask(), close: () => task.close() };
  },
};
