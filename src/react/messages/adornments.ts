/** What only some transcripts draw. Each is small, so they come as one file. */
export { Compact } from './compact.ts';
export { Extras } from './extras.tsx';
export { GroupTyping } from './group-typing.tsx';
export { SeenBy } from './names.ts';
export { PinnedBar } from './pinned-bar.tsx';
export { QuoteView } from './quote-view.tsx';
