import { readFile } from 'node:fs/promises';

/** react-dom calls these only for what the linter keeps out of our source, or for `<link>`, `<style>` and `<script>`. */
const NEVER_CALLED = `
  updateSuspenseComponent updateSuspenseListComponent updateActivityComponent updateOffscreenComponent
  recursivelyTraverseDisappearLayoutEffects recursivelyTraverseReappearLayoutEffects
  recursivelyTraverseReconnectPassiveEffects hideOrUnhideAllChildrenOnFiber
  mountActionState updateActionState rerenderActionState updateOptimisticImpl dispatchOptimisticSetState
  startTransition startViewTransition clearHydrationBoundary prepareToHydrateHostInstance
  getResource acquireResource mountHoistable getHydratableHoistableCache suspendResource insertSuspendedStylesheets
  preconnectAs preload preloadModule preinitStyle preinitScript preinitModuleScript
  queueIfContinuousEvent attemptExplicitHydrationTarget retryIfBlockedOn`;

/** It calls these in any case. Without view transitions, form actions and such resources they change nothing. */
const WITHOUT_EFFECT = `
  commitAfterMutationEffectsOnFiber commitEnterViewTransitions commitExitViewTransitions commitNestedViewTransitions
  restoreEnterOrExitViewTransitions restoreNestedViewTransitions restorePairedViewTransitions
  restoreViewTransitionOnHostInstances applyViewTransitionToHostInstances accumulateSuspenseyCommitOnFiber
  extractEvents$1 waitForCommitToBeReady defaultOnDefaultTransitionIndicator clearIfContinuousEvent`;

/**
 * The tags of the fibers that our views never make: Profiler, Suspense and its four helpers, lazy, Cache, `<title>`
 * and its like, `<body>` and its like, ViewTransition and Activity. React refuses a fiber whose tag it has no case for.
 */
const UNUSED_TAGS = '12|13|18|19|22|23|16|24|26|27|30|31';

function replaced(source, pattern, replacement) {
  if (source.search(pattern) < 0) throw new Error(`react-dom’s bundle has changed shape: ${pattern}`);
  return source.replace(pattern, replacement);
}

function withBodies(source, names, body) {
  return names
    .trim()
    .split(/\s+/)
    .reduce(
      (text, name) =>
        replaced(
          text,
          new RegExp(`^function ${name.replace('$', '\\$')}\\([^]*?^}`, 'm'),
          () => `function ${name}(){${body}}`,
        ),
      source,
    );
}

/** Only `hydrateRoot` ever sets this flag. Above its declaration, the name is that of a function's parameter. */
function withoutHydration(source) {
  return replaced(source, /isHydrating = !1[^]*/, (rest) =>
    rest.replace(/\bisHydrating\b(?! =\s)/g, 'false'),
  );
}

/** A case that loses its label is dead code, unless the one above falls into it. */
function withoutUnusedFibers(source) {
  const unusedLabel = new RegExp(`^ *case (?:${UNUSED_TAGS}):$`);
  const switchesOnTag = new Map();
  const lines = source.split('\n').map((line) => {
    const depth = line.search(/\S/);
    if (unusedLabel.test(line) && switchesOnTag.get(depth - 2)) return '';
    if (!/\bswitch \(/.test(line)) return line;
    switchesOnTag.set(depth, /\.tag\) {$/.test(line));
    // Code cannot come before a switch's first label.
    return switchesOnTag.get(depth) ? `${line}case -1:break;` : line;
  });
  const comparison = new RegExp(`\\b(?:${UNUSED_TAGS}) ([=!])== [\\w$.]+\\.tag\\b`, 'g');
  return replaced(lines.join('\n'), comparison, (_, sign) => String(sign === '!'));
}

/** react-dom is one file that no bundler can shake. This takes out what we never use, and the minifier drops the rest. */
export const reactTrim = {
  name: 'react-trim',
  setup(build) {
    build.onLoad({ filter: /react-dom-client\.production\.js$/ }, async ({ path }) => {
      let source = withoutUnusedFibers(withoutHydration(await readFile(path, 'utf8')));
      source = withBodies(source, NEVER_CALLED, 'throw Error("Left out of this build of React")');
      source = withBodies(source, WITHOUT_EFFECT, 'return null');
      // A component stack goes only to an error boundary, and we have none.
      source = withBodies(source, 'getStackByFiberInDevAndProd', 'return ""');
      // These are only compared. With a debugger attached, taking their stacks has the file parsed twice more.
      source = replaced(source, /(Exception = )Error\(formatProdErrorMessage\(\d+\)\)/g, '$1{}');
      // The methods of a ref on a fragment.
      return { contents: replaced(source, /^FragmentInstance\.prototype\.\w+ = [^]*?^};/gm, '') };
    });
  },
};
