import { existsSync, readFileSync } from 'node:fs';

/** A skipped test, a missing report and a bad exit code each count as a failure. */
export function tally({ report }, status) {
  if (!report) return status === 0 ? { passed: 1, failed: 0 } : { passed: 0, failed: 1 };
  const cases = existsSync(report) ? readFileSync(report, 'utf8').split('<testcase ').slice(1) : [];
  const failed = cases.filter((text) => /<(failure|error|skipped)\b/.test(text)).length;
  const isBroken = status !== 0 || cases.length === 0;
  return { passed: cases.length - failed, failed: Math.max(failed, isBroken ? 1 : 0) };
}
