import { joinedIn, type Call, type CallEvent } from '../../../src/rules/call-machine.ts';
import type { AddressedSignal } from '../../../src/rules/call.ts';
import type { GatewayLeg, LegListener, MediaGateway } from '../../adapters/media-gateway.ts';
import { findCall, type StoredCall } from '../../storage/calls.ts';
import type { Context } from '../context.ts';
import type { CallLedger } from './call-ledger.ts';

/** Keeps one leg at the gateway for each party of a call that goes through it, and no other. */
export class GatewayLegs {
  private readonly legsByCall = new Map<string, Map<string, GatewayLeg>>();

  constructor(
    private readonly context: Context,
    private readonly ledger: CallLedger,
    readonly gateway: MediaGateway | undefined,
  ) {
    ledger.watch((stored) => this.follow(stored));
  }

  signal(callId: string, legId: string, signals: AddressedSignal[]): void {
    const leg = this.legsByCall.get(callId)?.get(legId);
    for (const signal of signals) leg?.signal(signal);
  }

  private follow({ id, call }: StoredCall): void {
    const { gateway } = this;
    if (call.topology === 'mesh' || !gateway) return;
    const legs = this.legsByCall.get(id) ?? new Map<string, GatewayLeg>();
    const wanted = joinedIn(call).flatMap((party) => party.legId ?? []);
    // New legs come first, so that a room is never empty while its one party moves to another device.
    for (const legId of wanted.filter((candidate) => !legs.has(candidate))) {
      const listener = this.listenerFor(id, legId);
      legs.set(
        legId,
        call.destination ? gateway.dial(call.destination, listener) : gateway.joinRoom(id, legId, listener),
      );
    }
    for (const [legId, leg] of legs) {
      if (wanted.includes(legId)) continue;
      leg.close();
      legs.delete(legId);
    }
    if (legs.size > 0) this.legsByCall.set(id, legs);
    else this.legsByCall.delete(id);
  }

  private listenerFor(id: string, legId: string): LegListener {
    const { database, log } = this.context;
    const settle = (work: Promise<void>): void =>
      void work.catch((error: unknown) =>
        log.error({ err: error }, 'News from the media gateway was not stored'),
      );
    const change = (eventFor: (partyId: string) => CallEvent): void =>
      settle(
        this.ledger.change(id, (call: Call) => {
          const party = joinedIn(call).find((candidate) => candidate.legId === legId);
          return party && eventFor(party.id);
        }),
      );
    return {
      answered: () => change(() => ({ type: 'answered' })),
      ended: (reason) => change((partyId) => ({ type: 'leave', id: partyId, reason })),
      signal: (signal) =>
        settle(
          database.write(async (transaction) => {
            const stored = await findCall(transaction.db, { id });
            if (stored) await this.ledger.deliver(transaction, stored, { legId, signals: [signal] });
          }),
        ),
    };
  }
}
