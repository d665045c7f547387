import type { CallService, Leg } from '../../api/call-service.ts';
import type { Clock } from '../../platform/clock.ts';
import { MAX_SIGNALS_PER_BATCH } from '../../protocol/call-wire.ts';
import type { AddressedSignal } from '../../rules/call.ts';
import { asFailure } from '../../rules/failure.ts';

const RETRY_MS = 500;
/** Candidates come in bursts, and one request can carry a whole burst. */
const BURST_MS = 5;

/** Sends one leg's signals in order, each exactly once. Those that come while a batch is under way make the next. */
export class SignalQueue {
  private readonly waiting: AddressedSignal[] = [];
  private batch = 0;
  private isSending = false;

  constructor(
    private readonly service: Pick<CallService, 'signal'>,
    private readonly leg: Leg,
    private readonly clock: Clock,
    private readonly ended: AbortSignal,
  ) {}

  add(signal: AddressedSignal): void {
    const isRepeat = (other: AddressedSignal): boolean =>
      other.peer === signal.peer && other.signal.type === 'restart';
    if (signal.signal.type !== 'restart' || !this.waiting.some(isRepeat)) this.waiting.push(signal);
    if (!this.isSending) void this.drain();
  }

  private async drain(): Promise<void> {
    this.isSending = true;
    while (this.waiting.length > 0) {
      if (this.waiting[0]?.signal.type === 'candidate') await this.clock.sleep(BURST_MS, this.ended);
      await this.deliver(++this.batch, this.waiting.splice(0, MAX_SIGNALS_PER_BATCH));
    }
    this.isSending = false;
  }

  private async deliver(batch: number, signals: AddressedSignal[]): Promise<void> {
    while (!this.ended.aborted) {
      const failure = await this.service.signal(this.leg, batch, signals).then(() => undefined, asFailure);
      // A refusal means that the leg is over, which the call's own events tell.
      if (!failure || !(failure.isTransient || failure.status === 500)) return;
      await this.clock.sleep(RETRY_MS, this.ended);
    }
  }
}
