import type { Platform } from '../platform/platform.ts';

/** Messages this close together share one sound. */
const BURST_MS = 1000;

/** Sounds for a message, in one tab only. */
export async function chimeFor(
  messageId: number,
  { speaker, tabs }: Pick<Platform, 'speaker' | 'tabs'>,
): Promise<void> {
  if (speaker.canPlay() && (await tabs.raise('chimed', messageId, BURST_MS))) speaker.chime();
}
