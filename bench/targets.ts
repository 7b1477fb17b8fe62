// Every benchmark ends with `verdict`, so that what it states decides its exit code.
export interface Target {
  readonly target: string;
  readonly measured: string;
  /** Write it as what must hold, so that an empty sample's NaN misses it. */
  readonly met: boolean;
}

export function target(name: string, measured: string | number, met: boolean): Target {
  return { target: name, measured: String(measured), met };
}

/** For a count of what was checked: finding no fault in nothing proves nothing. */
export function sampled(what: string, count: number): Target {
  return target(`${what}: at least one`, fixed(count), count > 0);
}

/** Prints the targets, and fails unless there are some and all are met. Beside JSON they go to standard error. */
export function verdict(targets: readonly Target[], { json = false }: { json?: boolean } = {}): void {
  console[json ? 'error' : 'log'](
    markdown(
      ['Target', 'Measured', ''],
      ...targets.map(({ target, measured, met }) => [target, measured, met ? 'met' : '**missed**']),
    ),
  );
  if (targets.length === 0 || !targets.every(({ met }) => met)) process.exitCode = 1;
}

export function fixed(value: number, digits = 0): string {
  return value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export function percent(share: number, digits = 0): string {
  return `${fixed(share * 100, digits)}%`;
}

export function markdown(head: string[], ...rows: string[][]): string {
  const widths = head.map((_, column) =>
    Math.max(3, ...[head, ...rows].map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}
