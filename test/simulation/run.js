// The long simulation. `--seed 7 --seeds 1 --transport poll --trace` replays one run and prints what happened.
import { parseArgs } from 'node:util';
import { simulate } from './simulate.js';

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    seeds: { type: 'string', default: '50' },
    moves: { type: 'string', default: '300' },
    transport: { type: 'string', multiple: true, default: ['poll', 'socket', 'auto'] },
    trace: { type: 'boolean', default: false },
  },
});
const [first, count, moves] = [values.seed, values.seeds, values.moves].map(Number);
if (![first, count, moves].every((number) => Number.isSafeInteger(number) && number > 0)) {
  throw new Error('--seed, --seeds and --moves take whole numbers above 0');
}

const total = { runs: 0, failed: 0, messages: 0 };
for (let seed = first; seed < first + count; seed++) {
  for (const transport of values.transport) {
    const { trace, error, messages } = await simulate({ seed, transport, moves });
    if (values.trace) console.log(trace.join('\n'));
    total.runs++;
    total.messages += messages;
    if (!error) continue;
    total.failed++;
    console.log(
      `FAILED: --seed ${seed} --seeds 1 --moves ${moves} --transport ${transport}\n${error.message}\n`,
    );
  }
}
console.log(`${total.runs} runs of ${moves} moves, ${total.messages} messages, ${total.failed} failed`);
process.exitCode = total.failed > 0 ? 1 : 0;
