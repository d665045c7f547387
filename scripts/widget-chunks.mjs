import { build } from 'esbuild';
import { readdirSync, readFileSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { minify } from 'oxc-minify';
import { importsOfChunks } from './imports-of-chunks.mjs';
import { catalogueChunks } from './locales/chunks.mjs';
import { filesOf } from './sizes.mjs';

/** What the loaders import on demand. */
const ENTRIES = ['page-client', 'chat-view', 'recents-view', 'warm-up-markdown', 'frames/frame-page'].map(
  (name) => `src/elements/${name}.ts`,
);

/** Built apart, so that a closed launcher in another language fetches one small file. */
const LANGUAGES = 'src/elements/languages/load-language.ts';
/** Built apart, so that a page with frames fetches none of the client. */
const BRIDGE = 'src/elements/frames/bridge.ts';
/** Built apart, so that it is one small file that waits for no other. */
const EARLY_VIEW = 'src/elements/early-view.ts';
const OBSERVER = resolve('src/react/common/observer.ts');
const CLIENT = 'src/elements/page-client.ts';
/** Small modules that every chat needs, and that would each be a file of their own. */
const CLIENT_BASE = [
  CLIENT,
  'src/realtime/socket/path-listeners.ts',
  'src/rules/plain-line.ts',
  'src/rules/protocol-tags.ts',
  'src/stores/file-allowance.ts',
  'src/stores/pictures.ts',
];
const VIEW_BASE = [
  'src/react/chat/on-demand.ts',
  'src/react/chat/rich-text.tsx',
  'src/react/translation/on-demand.ts',
  'src/react/unread-text.ts',
  'src/elements/react-view.ts',
  ...readdirSync('src/react/common')
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => `src/react/common/${name}`),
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
    entryPoint.startsWith('src/') ? entryPoint : [],
  );
  return {
    name: 'keep-base-together',
    setup({ onLoad }) {
      onLoad({ filter: /\.tsx?$/ }, async ({ path }) => {
        const entry = entries.find((file) => resolve(file) === path);
        if (!entry) return undefined;
        const base = [...CLIENT_BASE, ...(entry !== CLIENT && usesReact(entry) ? VIEW_BASE : [])];
        const imports = base
          .filter((name) => name !== entry)
          .map((name) => `import ${JSON.stringify(resolve(name))};`);
        return { contents: (await readFile(path, 'utf8')) + imports.join(''), loader: 'default' };
      });
    },
  };
}

/** No view can forget to follow a change of language. */
const observersFollowLanguage = {
  name: 'observers-follow-language',
  setup({ onResolve }) {
    onResolve({ filter: /^mobx-react-lite$/ }, ({ importer }) =>
      importer === OBSERVER ? undefined : { path: OBSERVER },
    );
  },
};

/** The `--swc-*` properties that the styles read, which the bridge carries into its frames. */
function customProperties() {
  const sheets = readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.css'));
  const css = sheets.map((name) => readFileSync(resolve('src', name), 'utf8')).join('');
  return [...new Set(css.match(/--swc-[\w-]+/g))].toSorted((a, b) => a.localeCompare(b));
}

/** A host's bundler would warn of an import whose address is worked out. Minifiers drop these comments. */
const leftToBrowser = (code) =>
  code.replace(/import\((?=`\$\{\w+\}\/readable)/, '$&/*webpackIgnore:true*//*@vite-ignore*/');

/** Chrome then compiles all of a file on another thread as it arrives, and not each function at its first call. */
const COMPILE_HINT = '//# allFunctionsCalledOnLoad\n';

/** Writes what `build` gave, after a second minifier has taken a little more off. */
export async function writeOutput({ outputFiles }, outdir, { minify: isMinified, target }, hinted = []) {
  await mkdir(outdir, { recursive: true });
  for (const { path, text } of outputFiles) {
    const { code, errors } =
      isMinified && path.endsWith('.js')
        ? await minify(path, text, { module: true, compress: { target } })
        : { code: text, errors: [] };
    if (errors.length > 0) throw new Error(`${path}: ${errors[0].message}`);
    await writeFile(path, (hinted.includes(path) ? COMPILE_HINT : '') + leftToBrowser(code));
  }
}

/** Resolves to esbuild's account of the files. */
export async function buildChunks(outdir, base) {
  const options = {
    ...base,
    plugins: [...base.plugins, observersFollowLanguage],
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
  const startingFiles = filesOf(result.metafile.outputs, ENTRIES).map((file) => resolve(file));
  await writeOutput(result, outdir, base, startingFiles);
  const apart = await build({
    ...options,
    entryPoints: [LANGUAGES, BRIDGE, EARLY_VIEW],
    splitting: false,
    define: { ...base.define, CUSTOM_PROPERTIES: JSON.stringify(customProperties()) },
    plugins: [...base.plugins, await catalogueChunks(outdir), importsOfChunks(result.metafile, '.')],
  });
  await writeOutput(apart, outdir, base);
  return { ...result.metafile, outputs: { ...result.metafile.outputs, ...apart.metafile.outputs } };
}
