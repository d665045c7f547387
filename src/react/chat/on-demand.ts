import { lazyView } from '../common/lazy-view.ts';

const adornments = (): Promise<typeof import('../messages/adornments.ts')> =>
  import('../messages/adornments.ts');

export const Compact = lazyView(async () => (await adornments()).Compact);
export const Extras = lazyView(async () => (await adornments()).Extras);
export const GroupTyping = lazyView(async () => (await adornments()).GroupTyping);
export const PinnedBar = lazyView(async () => (await adornments()).PinnedBar);
export const QuoteView = lazyView(async () => (await adornments()).QuoteView);
export const SeenBy = lazyView(async () => (await adornments()).SeenBy);
export const ActivityText = lazyView(async () => (await import('../groups/activity-text.tsx')).ActivityText);
export const ComposerTools = lazyView(
  async () => (await import('../messages/composer-tools.tsx')).ComposerTools,
);
export const TranscriptTools = lazyView(
  async () => (await import('../messages/transcript-tools.tsx')).TranscriptTools,
);
