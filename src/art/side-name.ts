/** A side's name for a picture: plain text, and words to fall back on where no font can draw it. */
export interface SideName {
  /** Its members' names, ever shorter. Each form tells them from the others in the picture. */
  readonly forms: readonly (readonly string[])[];
  /** "Player 2" or "Team 2". */
  readonly unreadable: string;
  /** Stands for the one member of a team who can't be drawn. */
  readonly partner: string;
}

/** Where a sentence in a picture takes a name, which is fitted into the room that the rest leaves. */
export const NAME_SLOT = '\ufffc';
