import { stat } from 'node:fs/promises';

/** What a page fetches, gzipped, in kB of 1,000 bytes. Each entry counts with all that it imports. */
export const BUDGETS = {
  launcher: { label: 'Closed launcher', limit: 6, entries: ['src/elements/loader.ts'] },
  chat: {
    label: 'Usable chat',
    limit: 150,
    entries: [
      'src/elements/loader.ts',
      'src/elements/early-view.ts',
      'src/elements/warm-up-markdown.ts',
      'src/elements/page-client.ts',
      'src/elements/chat-view.ts',
      'src/realtime/socket/socket-transport.ts',
    ],
  },
};

/** The files of these entries, with all that they import at once. */
export function filesOf(outputs, entries) {
  const files = new Set(
    entries.map((entry) => {
      const file = Object.keys(outputs).find((path) => outputs[path].entryPoint === entry);
      if (!file) throw new Error(`${entry} is not a chunk of its own`);
      return file;
    }),
  );
  for (const file of files)
    for (const { kind, path } of outputs[file].imports) if (kind === 'import-statement') files.add(path);
  return [...files];
}

async function gzippedKilobytes(outputs, entries) {
  let bytes = 0;
  for (const file of filesOf(outputs, entries)) bytes += (await stat(`${file}.gz`)).size;
  return bytes / 1000;
}

export async function reportSizes(outputs) {
  for (const { label, limit, entries } of Object.values(BUDGETS)) {
    const size = await gzippedKilobytes(outputs, entries);
    console.log(
      `${label}: ${size.toFixed(1)} kB gzipped (${size > limit ? 'OVER the ' : ''}limit ${limit} kB)`,
    );
  }
}
