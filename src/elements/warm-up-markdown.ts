import { richText } from '../rules/rich-text.ts';

// The engine compiles each of marked's patterns at its first use. That is done here, while React is still on its way,
// and in idle time, so that the sign-in goes first. A browser that does not tell of idle time goes without.
for (const content of ['**a** _b_ `c` [d](https://e.example)\n\n- f', '**a** _b_ `c` ’\n\n- f'])
  globalThis.requestIdleCallback?.(() => richText({ type: 'RichText', content }));
