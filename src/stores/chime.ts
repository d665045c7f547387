import type { Platform } from '../platform/platform.ts';
import type { Message } from '../rules/message.ts';
import type { Conversation } from './conversation.ts';

/** Time for a tab that shows the conversation to mark it read, in which case no tab sounds. */
const READING_GRACE_MS = 500;
/** Messages this close together share one sound. */
const BURST_MS = 1000;
/** Other tabs see a change to storage a moment late, so the lock is kept that long. */
const STORAGE_LAG_MS = 300;
const LAST_CHIMED_KEY = 'chimed';

/** Sounds for a message that nobody is looking at, in one tab only. */
export async function chimeFor(
  conversation: Conversation,
  message: Message,
  { clock, shelf, speaker, tabs }: Pick<Platform, 'clock' | 'shelf' | 'speaker' | 'tabs'>,
): Promise<void> {
  // Without a lock, the random part of the wait is what lets one tab go first.
  await clock.sleep(READING_GRACE_MS * (1 + clock.random()));
  const isDue = (): boolean =>
    conversation.readUpTo < message.id &&
    !conversation.summary?.alertsOff &&
    message.id > (shelf.get<number>(LAST_CHIMED_KEY) ?? 0) + BURST_MS;
  if (!speaker.canPlay() || !isDue()) return;
  await tabs.exclusive('swc|chime', async () => {
    if (!isDue()) return;
    shelf.set(LAST_CHIMED_KEY, message.id);
    speaker.chime();
    await clock.sleep(STORAGE_LAG_MS);
  });
}
