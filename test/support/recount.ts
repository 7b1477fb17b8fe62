// Scores a game of Snarkas from the text of its log, as a person would with the printed rules. It imports nothing.

type Gems = Readonly<Partial<Record<string, readonly [copies: number, each: number]>>>;

interface Entry {
  readonly type: string;
  readonly flop?: readonly string[];
  readonly seat?: number;
  readonly play?: string;
}

const USUAL: Gems = { '1': [4, 1], '2': [1, 2], '10': [1, 3], Z: [4, 1] };

/** For each finished round, the gems of each side. */
export function recount(log: readonly Entry[], seats: number, gems = USUAL): number[][] {
  const worth = (card: string): number => {
    const [copies, each] = gems[card.replace('*', '')] ?? [0, 0];
    return copies === 4 || card.endsWith('*') ? each : 0;
  };
  const rounds: number[][] = [];
  let flop: string[] = [];
  let sides: { pile: string[]; sweeps: number }[] = [];
  let last: (typeof sides)[number] | undefined;
  let plays = 0;

  for (const entry of log) {
    if (entry.type === 'round') {
      sides = Array.from({ length: seats === 3 ? 3 : 2 }, () => ({ pile: [], sweeps: 0 }));
      [flop, last, plays] = [[...entry.flop!], undefined, 0];
    }
    if (entry.type !== 'play') continue;
    const [card = '', ...taken] = entry.play!.split(/[x ]/);
    if (taken.length === 0) flop.push(card);
    else {
      for (const it of taken) flop.splice(flop.indexOf(it), 1);
      last = sides[entry.seat! % sides.length]!;
      last.pile.push(card, ...taken);
      if (flop.length === 0 && !card.startsWith('Z')) last.sweeps++;
    }
    if (++plays < 48) continue;

    last?.pile.push(...flop);
    rounds.push(
      sides.map(({ pile, sweeps }) => {
        let score = 10 * sweeps;
        for (const it of pile) score += worth(it);
        if (sides.filter((other) => other.pile.length >= pile.length).length === 1) score += 3;
        for (const robot of 'AJ') if (pile.filter((it) => it === robot).length === 4) score += 4;
        return score;
      }),
    );
  }
  return rounds;
}
