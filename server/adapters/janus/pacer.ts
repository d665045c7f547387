/** An ICE restart costs Janus work, and a telephone call a new INVITE. */
export const RESTART_GAP_MS = 1000;

/** Runs one task at a time, with a gap after each. Of those that have to wait, only the newest runs. */
export class Pacer {
  #next?: () => Promise<void>;
  #isBusy = false;

  constructor(private readonly onFailure: (error: Error) => void) {}

  get hasWaiting(): boolean {
    return this.#next !== undefined;
  }

  run(task: () => Promise<void>): void {
    this.#next = task;
    if (!this.#isBusy) this.#advance();
  }

  #advance(): void {
    const task = this.#next;
    this.#next = undefined;
    this.#isBusy = task !== undefined;
    void task?.()
      .catch(this.onFailure)
      .then(() => setTimeout(() => this.#advance(), RESTART_GAP_MS).unref());
  }
}
