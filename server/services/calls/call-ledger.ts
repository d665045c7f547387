import { isDeepStrictEqual } from 'node:util';
import type { SignalDelivery } from '../../../src/protocol/call-wire.ts';
import { formatCallLine } from '../../../src/rules/call-line.ts';
import {
  activeIn,
  durationOf,
  joinedIn,
  nextCall,
  type Call,
  type CallEvent,
} from '../../../src/rules/call-machine.ts';
import { CALL_TYPE } from '../../../src/rules/message.ts';
import {
  deleteCallSignalsBefore,
  findCall,
  insertCallSignal,
  saveCall,
  type StoredCall,
} from '../../storage/calls.ts';
import { listMembers, nextStamp } from '../../storage/conversations.ts';
import type { Transaction } from '../../storage/database.ts';
import type { Context } from '../context.ts';
import type { EventLog } from '../event-log.ts';
import { writeMessage } from '../message-writer.ts';
import { shownParty } from './call-views.ts';
import { SIGNAL_LIFETIME_MS } from './signal-limits.ts';

const MINUTE_MS = 60_000;

function shown({ state, parties }: Call): unknown[] {
  return [state, parties.map(shownParty)];
}

/** A group's call is announced as it begins, so that members can join it. Any other is when it is answered. */
function deservesLine(before: Call | undefined, after: Call): boolean {
  if (after.state === 'ended') return true;
  return after.isGroup ? !before : after.state === 'live' && before?.state !== 'live';
}

/** Every change to a call is stored here, together with its events and its line in the transcript. */
export class CallLedger {
  private readonly listeners: ((stored: StoredCall) => void)[] = [];

  constructor(
    private readonly context: Context,
    private readonly eventLog: EventLog,
  ) {}

  /** Calls `listener` after each change that a party could see has been committed. */
  watch(listener: (stored: StoredCall) => void): void {
    this.listeners.push(listener);
  }

  apply(transaction: Transaction, stored: StoredCall, event: CallEvent): Promise<StoredCall> {
    return this.record(transaction, stored, stored.call, nextCall(stored.call, event, this.context.now()));
  }

  /** In a transaction of its own. `eventFor` sees the call as it stands by then. */
  change(id: string, eventFor: (call: Call) => CallEvent | undefined): Promise<void> {
    return this.context.database.write(async (transaction) => {
      const stored = await findCall(transaction.db, { id });
      const event = stored && eventFor(stored.call);
      if (stored && event) await this.apply(transaction, stored, event);
    });
  }

  async record(
    transaction: Transaction,
    row: StoredCall,
    before: Call | undefined,
    call: Call,
  ): Promise<StoredCall> {
    if (call === before) return row;
    const { conversationId } = row;
    const isNews = !before || !isDeepStrictEqual(shown(before), shown(call));
    const isOver = call.state === 'ended';
    const stored: StoredCall = {
      ...row,
      call,
      ongoingIn: isOver ? null : conversationId,
      partyCount: joinedIn(call).length,
      version: row.version + (isNews ? 1 : 0),
      // Trunks charge for each minute begun.
      dialledMs: isOver
        ? Math.min(row.dialledMs, Math.ceil(durationOf(call, 0) / MINUTE_MS) * MINUTE_MS)
        : row.dialledMs,
    };
    const partyIds = call.parties.map((party) => party.id);
    await saveCall(
      transaction.db,
      stored,
      partyIds.filter((partyId) => !before?.parties.some((party) => party.id === partyId)),
    );
    if (!isNews) return stored;

    // Someone who is no longer in the group hears that their own part is over, and then of nothing more.
    const members = await listMembers(transaction.db, conversationId);
    const concerned = [
      ...members.map((member) => member.userId),
      ...(before ? activeIn(before) : []).map(({ id }) => id),
    ];
    await this.tell(
      transaction,
      partyIds.filter((partyId) => concerned.includes(partyId)),
      row,
    );
    if (deservesLine(before, call)) await this.writeLine(transaction, stored);
    if (call.isGroup && (!before || stored.partyCount !== row.partyCount))
      await this.eventLog.touch(transaction, members);
    transaction.afterCommit(() => this.listeners.forEach((listener) => listener(stored)));
    return stored;
  }

  tell(transaction: Transaction, userIds: string[], { id, conversationId }: StoredCall): Promise<void> {
    return this.eventLog.append(transaction, userIds, {
      kind: 'call',
      conversationId,
      messageId: null,
      reference: id,
    });
  }

  /** Signals go through the log like everything else, so none is lost to a connection that drops. */
  async deliver(
    transaction: Transaction,
    stored: StoredCall,
    { legId, signals }: Omit<SignalDelivery, 'callId'>,
  ): Promise<void> {
    const { id: callId, conversationId, call } = stored;
    const party = joinedIn(call).find((candidate) => candidate.legId === legId);
    if (!party) return;
    const now = this.context.now();
    await deleteCallSignalsBefore(transaction.db, now - SIGNAL_LIFETIME_MS);
    const delivery = JSON.stringify({ callId, legId, signals });
    const id = await insertCallSignal(transaction.db, { callId, delivery }, now);
    await this.eventLog.append(transaction, [party.id], {
      kind: 'call-signal',
      conversationId,
      messageId: null,
      reference: id,
    });
  }

  private async writeLine(transaction: Transaction, { id, conversationId, call }: StoredCall): Promise<void> {
    await writeMessage(transaction, this.eventLog, {
      conversationId,
      id: await nextStamp(transaction.db, conversationId, this.context.now()),
      senderId: call.initiatorId,
      senderName: call.parties.find((party) => party.id === call.initiatorId)?.name ?? '',
      type: CALL_TYPE,
      content: formatCallLine(call),
      properties: JSON.stringify({ callId: id }),
    });
  }
}
