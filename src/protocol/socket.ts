/** Socket push: socket.io 0.9 frames over a WebSocket, with an allocation before and a registration after. */

export const SocketPath = {
  Allocate: '/v4/a',
  Handshake: '/socket.io/1/',
  Socket: '/socket.io/1/websocket',
  Registrations: '/registrar/v3/registrations',
} as const;

export const SocketEvent = {
  Connected: 'trouter.connected',
  Reconnect: 'trouter.reconnect',
  MessageLoss: 'trouter.message_loss',
  ProcessedMessageLoss: 'trouter.processed_message_loss',
  Ping: 'ping',
  Activity: 'user.activity',
} as const;

/** Chat events are pushed to this path under the allocation's own. */
export const MESSAGING_PATH = '/messaging';
/**
 * Ours, on a pushed event that is in the log: the id of the event pushed before it, or the cursor
 * that the registration started from. With it a client can tell that it has missed nothing.
 */
export const AFTER_HEADER = 'X-Swc-After';

export interface Allocation {
  id: string;
  ccid: string;
  /** Ends with a slash. */
  socketio: string;
  url: string;
  surl: string;
  /** In seconds. */
  ttl: string;
  healthUrl: string;
  connectparams: Record<string, string>;
}

export interface RegistrationReply {
  /** Ours: where delivery starts. It differs from the cursor asked for when that one has expired. */
  cursor: number;
}

export interface PushedRequest {
  id: number;
  method: string;
  url: string;
  headers: Record<string, string>;
  body: string;
}

export interface PushedResponse {
  id: number;
  status: number;
  headers: Record<string, string>;
  body: string;
}

export type Frame =
  | { kind: 'disconnect' | 'connect' | 'heartbeat' }
  /** A pushed request or its response, as JSON. */
  | { kind: 'message'; data: string }
  | { kind: 'event'; id?: number; wantsAnswer?: boolean; name: string; args?: unknown[] }
  | { kind: 'answer'; id: number };

const FRAME = /^(\d):(\d{0,15})(\+?):[^:]*(?::(.*))?$/s;

export function encodeFrame(frame: Frame): string {
  switch (frame.kind) {
    case 'message':
      return `3:::${frame.data}`;
    case 'event': {
      const { id = '', wantsAnswer, name, args } = frame;
      return `5:${id}${wantsAnswer ? '+' : ''}::${JSON.stringify({ name, args })}`;
    }
    case 'answer':
      return `6:::${frame.id}+[]`;
    default:
      return `${{ disconnect: 0, connect: 1, heartbeat: 2 }[frame.kind]}::`;
  }
}

function decodeEvent(data: string): { name: string; args: unknown[] } | undefined {
  try {
    const { name, args }: { name: unknown; args: unknown } = JSON.parse(data);
    return typeof name === 'string' ? { name, args: Array.isArray(args) ? args : [] } : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined for a frame that is malformed or of a type that this protocol does not use. */
export function decodeFrame(text: string): Frame | undefined {
  const [, type, id, plus, data = ''] = FRAME.exec(text) ?? [];
  switch (type) {
    case '0':
      return { kind: 'disconnect' };
    case '1':
      return { kind: 'connect' };
    case '2':
      return { kind: 'heartbeat' };
    case '3':
      return { kind: 'message', data };
    case '5': {
      const event = decodeEvent(data);
      return event && { kind: 'event', id: id ? Number(id) : undefined, wantsAnswer: plus === '+', ...event };
    }
    case '6':
      return /^\d/.test(data) ? { kind: 'answer', id: parseInt(data, 10) } : undefined;
    default:
      return undefined;
  }
}
