import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { backoffMs, type BackoffCurve } from '../../src/rules/backoff.ts';
import { isThreadId } from '../../src/rules/ids.ts';
import { postActivity } from '../adapters/bot-endpoint.ts';
import {
  deleteDelivery,
  firstDelivery,
  insertDelivery,
  listLanes,
  type DueDelivery,
  type Lane,
} from '../storage/bot-deliveries.ts';
import type { Transaction } from '../storage/database.ts';
import type { Activity } from './bot-activities.ts';
import type { Context } from './context.ts';

/** The Agents SDK streams its replies only on the channels that it knows can show them. */
const CHANNEL_ID = 'webchat';
const RETRY_CURVE: BackoffCurve = { factor: 2, maxMs: 30_000, jitter: 0.2 };
const GIVE_UP_AFTER_MS = 24 * 60 * 60 * 1000;
/** A bot that fails on one activity must not hold up the rest of the conversation for long. */
const ATTEMPTS_WHEN_BOT_FAILS = 3;
const UNAVAILABLE_STATUSES = new Set([0, 408, 429, 502, 503, 504]);
/** On shutdown, turns in progress get this long, since one that is cut off is delivered again. */
const DRAIN_MS = 3000;

interface Run {
  done: Promise<void>;
  /** Aborted when more is queued, which also ends a wait between attempts. */
  nudge: AbortController;
}

/** Takes activities to bots: from the database, in order within a conversation, at least once. */
export class BotCourier {
  private readonly runs = new Map<string, Run>();
  private readonly cutOff = new AbortController();
  /** The server's address as bots reach it. Nothing is delivered without one. */
  private baseUrl: string | undefined;

  constructor(private readonly context: Context) {
    setMaxListeners(0, this.cutOff.signal);
  }

  async start(baseUrl: string): Promise<void> {
    this.baseUrl = baseUrl;
    for (const lane of await listLanes(this.context.database.db)) this.wake(lane);
  }

  async stop(): Promise<void> {
    this.baseUrl = undefined;
    const runs = [...this.runs.values()];
    for (const run of runs) run.nudge.abort();
    const deadline = setTimeout(() => this.cutOff.abort(), DRAIN_MS);
    await Promise.all(runs.map((run) => run.done));
    clearTimeout(deadline);
  }

  async enqueue(transaction: Transaction, lane: Lane, position: number, activity: Activity): Promise<void> {
    const createdAt = this.context.now();
    await insertDelivery(transaction.db, {
      ...lane,
      position,
      activity: JSON.stringify(activity),
      createdAt,
    });
    transaction.afterCommit(() => this.wake(lane));
  }

  private wake(lane: Lane): void {
    const key = `${lane.conversationId} ${lane.botId}`;
    const running = this.runs.get(key);
    if (running) return running.nudge.abort();
    if (!this.baseUrl) return;
    const run: Run = { nudge: new AbortController(), done: Promise.resolve() };
    this.runs.set(key, run);
    run.done = this.deliverAll(lane, run, () => this.runs.delete(key));
  }

  private async deliverAll(lane: Lane, run: Run, finish: () => void): Promise<void> {
    for (let failures = 0; this.baseUrl;) {
      run.nudge = new AbortController();
      const { signal } = run.nudge;
      const outcome = await this.deliverFirst(lane, this.baseUrl, failures).catch((error: unknown) => {
        this.context.log.error({ err: error }, 'Delivery to a bot failed');
        return 'retry' as const;
      });
      if (outcome === 'empty' && !signal.aborted) break;
      if (outcome === 'retry') {
        await sleep(backoffMs(failures++, RETRY_CURVE, Math.random()), null, { signal }).catch(
          () => undefined,
        );
      } else {
        failures = 0;
      }
    }
    finish();
  }

  private async deliverFirst(
    lane: Lane,
    baseUrl: string,
    failures: number,
  ): Promise<'empty' | 'next' | 'retry'> {
    const { database, log, now } = this.context;
    const delivery = await firstDelivery(database.db, lane);
    if (!delivery?.botEndpoint) return 'empty';
    const status = await postActivity(delivery.botEndpoint, addressed(delivery, baseUrl), this.cutOff.signal);
    if (status < 200 || status >= 300) {
      const willRetry = UNAVAILABLE_STATUSES.has(status)
        ? now() - delivery.createdAt < GIVE_UP_AFTER_MS
        : status >= 500 && failures + 1 < ATTEMPTS_WHEN_BOT_FAILS;
      if (failures === 0 || !willRetry) {
        log.warn({ bot: lane.botId, status, willRetry }, 'A bot did not accept an activity');
      }
      if (willRetry) return 'retry';
    }
    await database.write(({ db }) => deleteDelivery(db, delivery));
    return 'next';
  }
}

function addressed(delivery: DueDelivery, baseUrl: string): object {
  const isGroup = isThreadId(delivery.conversationId);
  return {
    ...JSON.parse(delivery.activity),
    channelId: CHANNEL_ID,
    serviceUrl: `${baseUrl}/bots/${delivery.replySecret}`,
    conversation: {
      id: delivery.conversationId,
      isGroup,
      conversationType: isGroup ? 'groupChat' : 'personal',
    },
    recipient: { id: delivery.botId, name: delivery.botName, role: 'bot' },
  };
}
