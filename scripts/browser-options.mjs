import { transform } from 'esbuild';
import { readFile } from 'node:fs/promises';

/** An imported style sheet is its minified text, for a constructed sheet. */
const cssAsText = {
  name: 'css-as-text',
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: 'css', minify: true });
      return { contents: code.trim(), loader: 'text' };
    });
  },
};

/** sanitize-html needs its CSS parser only for `style` attributes, which our allowlist never lets through. */
const withoutPostcss = {
  name: 'without-postcss',
  setup(build) {
    build.onResolve({ filter: /^postcss$/ }, ({ path }) => ({ path, namespace: 'empty' }));
    build.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: 'module.exports = {}' }));
  },
};

export const browserOptions = {
  bundle: true,
  format: 'esm',
  target: 'es2023',
  minify: true,
  define: { 'process.env.NODE_ENV': '"production"' },
  plugins: [cssAsText, withoutPostcss],
  logLevel: 'warning',
};
