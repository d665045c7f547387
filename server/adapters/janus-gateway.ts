import { setTimeout as delay } from 'node:timers/promises';
import type { Leg, LegContext } from './janus/leg.ts';
import { PhoneLeg } from './janus/phone-leg.ts';
import { RoomLeg, type Room } from './janus/room-leg.ts';
import { Rooms } from './janus/rooms.ts';
import { JanusSession } from './janus/session.ts';
import { routeTo, type TrunkSettings } from './janus/sip.ts';
import type { GatewayLeg, LegListener, MediaGateway } from './media-gateway.ts';

/** Closing the socket ends every leg at Janus too, so a shutdown need not wait long for it. */
const CLOSE_TIMEOUT_MS = 2500;

export interface JanusSettings extends TrunkSettings {
  janusUrl: string;
  janusSecret?: string;
}

/** Connects on first use, and again for the first call after Janus has been away. */
export function createJanusGateway(settings: JanusSettings, warn: LegContext['warn']): MediaGateway {
  const legs = new Set<Leg>();
  const tidying = new Set<Promise<void>>();
  const roomsByCall = new Map<string, Room>();
  let session: JanusSession | undefined;
  let rooms: Rooms | undefined;
  let isClosed = false;

  function onLost(error: Error): void {
    warn({ reason: error.message }, 'Janus cannot be reached');
    session = rooms = undefined;
    roomsByCall.clear();
    // A copy, since a listener may start another call.
    for (const leg of Array.from(legs)) leg.end('gateway-failed');
  }

  function onOver(leg: Leg, tidied: Promise<void>): void {
    legs.delete(leg);
    tidying.add(tidied);
    void tidied.then(() => tidying.delete(tidied));
  }

  function start(listener: LegListener, create: (context: LegContext) => Leg): GatewayLeg {
    if (isClosed) return refused(listener, 'gateway-failed');
    session ??= new JanusSession(settings.janusUrl, settings.janusSecret, onLost);
    const leg = create({ session, listener, warn, onOver });
    legs.add(leg);
    return leg;
  }

  function openRoom(callId: string, maker: Rooms): Room {
    const room: Room = {
      key: maker.create(),
      legs: new Set(),
      async destroy() {
        if (roomsByCall.get(callId) === room) roomsByCall.delete(callId);
        await maker.destroy(await room.key);
      },
    };
    roomsByCall.set(callId, room);
    return room;
  }

  return {
    joinRoom: (callId, legId, listener) =>
      start(listener, (context) => {
        const room = roomsByCall.get(callId) ?? openRoom(callId, (rooms ??= new Rooms(context.session)));
        return new RoomLeg(context, room, legId);
      }),

    dial(destination, listener) {
      const route = routeTo(destination, settings);
      if (!route) return refused(listener, 'unreachable');
      return start(listener, (context) => new PhoneLeg(context, route));
    },

    async close() {
      isClosed = true;
      for (const leg of legs) leg.close();
      await Promise.race([Promise.all(tidying), delay(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
      session?.close();
    },
  };
}

/** A leg that ends as soon as its caller has it in hand. */
function refused(listener: LegListener, reason: 'gateway-failed' | 'unreachable'): GatewayLeg {
  const ending = setImmediate(() => listener.ended(reason));
  return { signal() {}, close: () => clearImmediate(ending) };
}
