// `npm run bench`: measures ours beside a baseline in one run, prints the table, and writes the ratios.
import { mkdir, writeFile } from 'node:fs/promises';
import { cpus } from 'node:os';
import { ensureChromium } from '../scripts/chromium.mjs';
import { measureCall } from './call.js';

/** Each resolves to `{ours, baseline}`: lists of timings in ms, taken in turns. */
const MEASURES = {
  call: {
    label: 'Accept to first frame',
    baseline: 'a bare RTCPeerConnection pair',
    target: 1.5,
    run: measureCall,
  },
};

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

function describe(values) {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map(Math.round);
  return `${middle} ms (${least} to ${most})`;
}

ensureChromium();
console.log(`${cpus().length} cores, ${cpus()[0]?.model}. Medians, with their range.`);
const ratios = {};
const table = {};
for (const [key, { label, baseline, target, run }] of Object.entries(MEASURES)) {
  const timings = await run();
  ratios[key] = Number((median(timings.ours) / median(timings.baseline)).toFixed(3));
  table[key] = {
    measure: label,
    ours: describe(timings.ours),
    baseline: `${describe(timings.baseline)}, ${baseline}`,
    ratio: ratios[key],
    target: `${ratios[key] <= target ? 'holds' : 'MISSES'} ${target}`,
  };
}
console.table(table);
await mkdir(new URL('out', import.meta.url), { recursive: true });
await writeFile(new URL('out/results.json', import.meta.url), `${JSON.stringify({ ratios }, null, 2)}\n`);
