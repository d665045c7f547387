import { action, compareShallow, computed, makeObservable, observable } from 'mobx';
import type { Cancel, Clock } from '../platform/clock.ts';
import { STREAM_LIFETIME_MS, TYPING_LIFETIME_MS, type Stream } from '../rules/message.ts';

/** Often enough that the other side's indicator does not lapse. */
const SIGNAL_INTERVAL_MS = 3000;
/** A message sent within this time needs no signal, which could otherwise overtake it. */
const SIGNAL_DELAY_MS = 300;

export interface Typist {
  id: string;
  name: string;
  /** What a bot has written so far. */
  stream: Stream | undefined;
  since: number;
  cancel: Cancel;
}

function isStreaming({ stream }: Typist): boolean {
  return Boolean(stream?.text) && !stream?.isProgress;
}

/** Who else is typing in a conversation. */
export class Typists {
  private readonly byId = observable.map<string, Typist>({}, { deep: false });

  constructor(private readonly clock: Clock) {
    makeObservable(this, { start: action, stop: action, streaming: computed({ equals: compareShallow }) });
  }

  get names(): string[] {
    return Array.from(this.byId.values(), (typist) => typist.name);
  }

  /** Those whose words cannot be seen yet. */
  get unseen(): Typist[] {
    return [...this.byId.values()].filter((typist) => !isStreaming(typist));
  }

  get streaming(): Typist[] {
    return [...this.byId.values()].filter(isStreaming);
  }

  start(id: string, name: string, part?: Stream): void {
    const { stream: before, since = this.clock.now(), cancel } = this.byId.get(id) ?? {};
    const isStale = !part || (part.id === before?.id && part.sequence < before.sequence);
    const stream = isStale ? before : part;
    cancel?.();
    const lapse = this.clock.after(stream ? STREAM_LIFETIME_MS : TYPING_LIFETIME_MS, () => this.stop(id));
    this.byId.set(id, { id, name, stream, since, cancel: lapse });
  }

  stop(id: string): void {
    this.byId.get(id)?.cancel();
    this.byId.delete(id);
  }
}

/** Tells the others that we are typing, without a request for each key. */
export class TypingSignal {
  private signalledAt = -Infinity;
  private cancelPlanned: Cancel | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly signal: (isTyping: boolean) => void,
  ) {}

  edited(text: string): void {
    const sinceSignalMs = this.clock.now() - this.signalledAt;
    if (text === '') {
      this.reset();
      if (sinceSignalMs < TYPING_LIFETIME_MS) this.signal(false);
    } else if (sinceSignalMs >= SIGNAL_INTERVAL_MS) {
      this.cancelPlanned ??= this.clock.after(SIGNAL_DELAY_MS, () => {
        this.cancelPlanned = undefined;
        this.signalledAt = this.clock.now();
        this.signal(true);
      });
    }
  }

  /** A message clears the indicator by itself. */
  reset(): void {
    this.cancelPlanned?.();
    this.cancelPlanned = undefined;
    this.signalledAt = -Infinity;
  }
}
