import { randomUUID } from 'node:crypto';
import { MAX_PARTIES } from '../../../src/rules/call.ts';
import { Handle, ignore } from './handle.ts';
import type { JanusSession } from './session.ts';

/** For a party's camera and screen together. Everyone downloads everyone's. */
const MAX_BITS_PER_SECOND = 1_000_000;
/** How our rooms' descriptions start. */
const MARK = 'swc-elements ';

/** What admits a handle to a room. */
export interface RoomKey {
  room: number | string | undefined;
  pin: string;
}

/** Makes and destroys Janus's rooms, for one session. */
export class Rooms {
  readonly #handle: Handle;
  readonly #description = MARK + randomUUID();

  constructor(private readonly session: JanusSession) {
    this.#handle = new Handle(session, 'videoroom');
    this.#sweep().catch(ignore);
  }

  async create(): Promise<RoomKey> {
    const pin = randomUUID();
    const { room } = await this.#handle.ask({
      request: 'create',
      admin_key: this.session.secret,
      description: this.#description,
      is_private: true,
      pin,
      require_pvtid: true,
      // The call service counts the parties. One who has left may hold a place here a moment longer.
      publishers: 2 * MAX_PARTIES.room,
      bitrate: MAX_BITS_PER_SECOND,
    });
    return { room, pin };
  }

  async destroy({ room }: Pick<RoomKey, 'room'>): Promise<void> {
    await this.#handle.ask({ request: 'destroy', room });
  }

  /** Rooms outlive the session that made them, so a crash or a lost connection leaves empty ones behind. */
  async #sweep(): Promise<void> {
    const { list = [] } = await this.#handle.ask({ request: 'list', admin_key: this.session.secret });
    const abandoned = list.filter(
      ({ description, num_participants }) =>
        description.startsWith(MARK) && description !== this.#description && num_participants === 0,
    );
    await Promise.allSettled(abandoned.map((room) => this.destroy(room)));
  }
}
