// The times in a log are most of what is left of it after deflating. So each becomes a tab, and the steps from one
// to the next follow on a line of their own. JSON text has neither character, so a log with its times in place, as
// earlier ones were packed, reads the same way.
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';

const TIME = /(?<=:)[1-9]\d{12}(?!\d)/g;

/** `json` is on one line, as `JSON.stringify` writes it. */
export function deflateLog(json: string): Buffer {
  const steps: number[] = [];
  let last = 0;
  const rest = json.replace(TIME, (time) => {
    steps.push(Number(time) - last);
    last = Number(time);
    return '\t';
  });
  return deflateRawSync(`${rest}\n${steps.join()}`, { strategy: constants.Z_FILTERED });
}

export function inflateLog(bytes: Buffer): string {
  const [rest = '', line = ''] = inflateRawSync(bytes).toString().split('\n');
  const steps = line.split(',').values();
  let time = 0;
  return rest.replaceAll('\t', () => String((time += Number(steps.next().value))));
}
