import { action, makeObservable, observable } from 'mobx';
import type { Cancel, Clock } from '../platform/clock.ts';
import { TYPING_LIFETIME_MS } from '../rules/message.ts';

/** Often enough that the other side's indicator does not lapse. */
const SIGNAL_INTERVAL_MS = 3000;
/** A message sent within this time needs no signal, which could otherwise overtake it. */
const SIGNAL_DELAY_MS = 300;

/** Who else is typing in a conversation. */
export class Typists {
  private readonly byId = observable.map<string, { name: string; cancel: Cancel }>({}, { deep: false });

  constructor(private readonly clock: Clock) {
    makeObservable(this, { start: action, stop: action });
  }

  get names(): string[] {
    return Array.from(this.byId.values(), (typist) => typist.name);
  }

  get ids(): string[] {
    return [...this.byId.keys()];
  }

  start(id: string, name: string): void {
    this.byId.get(id)?.cancel();
    this.byId.set(id, { name, cancel: this.clock.after(TYPING_LIFETIME_MS, () => this.stop(id)) });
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
