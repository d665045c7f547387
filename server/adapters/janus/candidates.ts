import type { IceCandidate } from '../../../src/rules/call.ts';

/** For each offer or answer. A laptop with several networks and relays finds about thirty. */
export const MAX_CANDIDATES = 64;

/** Holds a browser's candidates until Janus has their description, since an ICE restart forgets earlier ones. */
export class Candidates {
  #held: IceCandidate[] | undefined = [];
  #count = 0;

  constructor(private readonly send: (candidate: IceCandidate) => void) {}

  add(candidate: IceCandidate): void {
    if (++this.#count > MAX_CANDIDATES) return;
    if (this.#held) this.#held.push(candidate);
    else this.send(candidate);
  }

  /** A new description is coming. */
  restart(): void {
    this.#held = [];
    this.#count = 0;
  }

  release(): void {
    for (const candidate of this.#held ?? []) this.send(candidate);
    this.#held = undefined;
  }
}
