export const SETTABLE_STATUSES = ['Online', 'Busy', 'Away', 'Hidden'] as const;
export type SettableStatus = (typeof SETTABLE_STATUSES)[number];

/** Only its owner sees `Hidden`. To everyone else it is `Offline`. */
export type PresenceStatus = SettableStatus | 'Offline';

export const MAX_PRESENCE_LOOKUP = 10;

export interface Presence {
  id: string;
  status: PresenceStatus;
  /** Of two copies, the higher is the newer. */
  version: number;
  /** In one's own presence alone: a desktop client is connected from the same network address. */
  hasDesktopNearby: boolean;
}
