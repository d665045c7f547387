import { build } from 'esbuild';
import { readdirSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { minify } from 'oxc-minify';
import { browserOptions } from './browser-options.mjs';

/** What the loader imports on demand. */
const ENTRIES = ['page-client', 'chat-view', 'recents-view', 'start-chat', 'start-call'].map(
  (name) => `src/elements/${name}.ts`,
);

const CLIENT = 'src/elements/page-client.ts';
const VIEW_BASE = [
  'src/elements/react-view.ts',
  ...readdirSync('src/react/common')
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => `src/react/common/${name}`),
  'virtua',
];

/**
 * esbuild makes a chunk for each set of entries that share a module, which would shatter what every
 * page loads into dozens of files. When each entry imports all of it, it stays in two.
 */
function keepBaseTogether({ inputs, outputs }) {
  const usesReact = (file, seen = new Set()) =>
    file.includes('node_modules/react/') ||
    (!seen.has(file) &&
      seen.add(file) &&
      (inputs[file]?.imports ?? []).some(
        ({ kind, path }) => kind !== 'dynamic-import' && usesReact(path, seen),
      ));
  const entries = Object.values(outputs).flatMap(({ entryPoint = '' }) =>
    entryPoint.startsWith('src/') && entryPoint !== CLIENT ? entryPoint : [],
  );
  return {
    name: 'keep-base-together',
    setup({ onLoad }) {
      onLoad({ filter: /\.tsx?$/ }, async ({ path }) => {
        const entry = entries.find((file) => resolve(file) === path);
        if (!entry) return undefined;
        const imports = [CLIENT, ...(usesReact(entry) ? VIEW_BASE : [])].map(
          (name) => `import ${JSON.stringify(name.startsWith('src/') ? resolve(name) : name)};`,
        );
        return { contents: (await readFile(path, 'utf8')) + imports.join(''), loader: 'default' };
      });
    },
  };
}

/** Writes what `build` gave, after a second minifier has taken a little more off. */
export async function writeMinified({ outputFiles }, outdir) {
  await mkdir(outdir, { recursive: true });
  for (const { path, text } of outputFiles) {
    const { code, errors } = path.endsWith('.js')
      ? await minify(path, text, { module: true, compress: { target: browserOptions.target } })
      : { code: text, errors: [] };
    if (errors.length > 0) throw new Error(`${path}: ${errors[0].message}`);
    await writeFile(path, code);
  }
}

/** Resolves to esbuild's account of the files. */
export async function buildChunks(outdir) {
  const options = {
    ...browserOptions,
    entryPoints: ENTRIES,
    outdir,
    splitting: true,
    entryNames: '[name]-[hash]',
    legalComments: 'external',
    logOverride: { 'ignored-bare-import': 'silent' },
    metafile: true,
    write: false,
  };
  const { metafile: survey } = await build(options);
  const result = await build({ ...options, plugins: [...options.plugins, keepBaseTogether(survey)] });
  await writeMinified(result, outdir);
  return result.metafile;
}
