import { MEMBERS } from '../clubs/members.js';
import { PREFERENCES } from '../clubs/preferences.js';
import { SETTINGS } from '../clubs/settings.js';
import { GEMS } from '../games/gems.js';
import { GAME_LIST } from '../games/list.js';
import type { StoredList, StoredModules } from '../stored-feature.js';
import { ERASED } from './erased.js';

/** In the order of an export, and of merging. */
export function listsOf({ features }: StoredModules): StoredList[] {
  return [
    GAME_LIST,
    GEMS,
    MEMBERS,
    SETTINGS,
    PREFERENCES,
    ERASED,
    ...features.flatMap((it) => it.lists ?? []),
  ];
}
