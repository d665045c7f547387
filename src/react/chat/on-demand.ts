import { lazyView } from '../common/lazy-view.ts';

export const ActivityText = lazyView(async () => (await import('../groups/activity-text.tsx')).ActivityText);
export const Compact = lazyView(async () => (await import('../messages/compact.ts')).Compact);
export const ComposerTools = lazyView(
  async () => (await import('../messages/composer-tools.tsx')).ComposerTools,
);
export const Extras = lazyView(async () => (await import('../messages/extras.tsx')).Extras);
export const GroupTyping = lazyView(async () => (await import('../messages/group-typing.tsx')).GroupTyping);
export const PinnedBar = lazyView(async () => (await import('../messages/pinned-bar.tsx')).PinnedBar);
export const QuoteView = lazyView(async () => (await import('../messages/quote-view.tsx')).QuoteView);
export const SeenBy = lazyView(async () => (await import('../messages/names.ts')).SeenBy);
export const TranscriptTools = lazyView(
  async () => (await import('../messages/transcript-tools.tsx')).TranscriptTools,
);
