import type { Platform } from '../platform/platform.ts';
import type { Message } from '../rules/message.ts';
import type { Conversation } from './conversation.ts';

/** Time for a tab that shows the conversation to mark it read, in which case no tab sounds. */
const READING_GRACE_MS = 750;
/** Messages this close together share one sound. */
const BURST_MS = 1000;

/** Sounds for a message that nobody is looking at, in one tab only. */
export async function chimeFor(
  conversation: Conversation,
  message: Message,
  { clock, speaker, tabs }: Pick<Platform, 'clock' | 'speaker' | 'tabs'>,
): Promise<void> {
  await clock.sleep(READING_GRACE_MS);
  const isDue = conversation.readUpTo < message.id && !conversation.summary?.alertsOff && speaker.canPlay();
  if (isDue && (await tabs.raise('chimed', message.id, BURST_MS))) speaker.chime();
}
