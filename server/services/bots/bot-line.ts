import { setMaxListeners } from 'node:events';
import { isThreadId } from '../../../src/rules/ids.ts';
import { postActivity, type BotAnswer } from '../../adapters/bot-endpoint.ts';
import type { BotAddress } from '../../storage/bot-deliveries.ts';
import { CHANNEL_ID } from './bot-activities.ts';
import type { BotKeys } from './bot-keys.ts';

/** Addresses an activity, signs it if its bot has an app id, and posts it once. */
export class BotLine {
  /** The server's address as bots reach it. Nothing is posted without one. */
  baseUrl: string | undefined;
  private readonly cutOff = new AbortController();

  constructor(private readonly keys: BotKeys) {
    setMaxListeners(0, this.cutOff.signal);
  }

  async post(to: BotAddress, activity: object, timeoutMs: number): Promise<BotAnswer> {
    const { baseUrl } = this;
    if (!baseUrl || !to.botEndpoint) return { status: 0, text: '' };
    const serviceUrl = `${baseUrl}/bots/${to.replySecret}`;
    const isGroup = isThreadId(to.conversationId);
    return postActivity({
      endpoint: to.botEndpoint,
      activity: {
        ...activity,
        channelId: CHANNEL_ID,
        serviceUrl,
        conversation: {
          id: to.conversationId,
          isGroup,
          conversationType: isGroup ? 'groupChat' : 'personal',
        },
        recipient: { id: to.botId, name: to.botName, role: 'bot' },
      },
      token: to.botAppId ? await this.keys.sign(baseUrl, to.botAppId, serviceUrl) : undefined,
      timeoutMs,
      stop: this.cutOff.signal,
    });
  }

  /** Ends the requests that are under way. */
  cut(): void {
    this.cutOff.abort();
  }
}
