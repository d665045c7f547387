export type Role = 'admin' | 'user';

export const MAX_GROUP_MEMBERS = 1000;
export const MAX_TOPIC_LENGTH = 250;
/** A merged avatar shows up to this many members. A larger group shows one fewer, and a count. */
export const MAX_FACES = 4;

export interface Face {
  id: string;
  name: string;
}

export interface GroupSettings {
  topic: string;
  joiningEnabled: boolean;
  /** Whether those who join from now on see what was written before. */
  historyDisclosed: boolean;
  moderated: boolean;
}

/** A group as one member, or former member, sees it. */
export interface GroupSummary extends GroupSettings {
  /** Grows with each change to the settings, the roster or the links. */
  version: number;
  role: Role;
  hasLeft: boolean;
  memberCount: number;
  /** The other members of longest standing. */
  faces: Face[];
}

/** `manage` is removing others, roles, settings and join links. */
export type GroupAction = 'add' | 'rename' | 'pin' | 'manage';

export function mayInGroup(
  action: GroupAction,
  { role, moderated }: Pick<GroupSummary, 'role' | 'moderated'>,
  isGuest: boolean,
): boolean {
  return !isGuest && (role === 'admin' || (action !== 'manage' && !moderated));
}

/** Newcomers are admins, as far as whoever adds them is one, unless the group is moderated. */
export function defaultRole({ role, moderated }: Pick<GroupSummary, 'role' | 'moderated'>): Role {
  return moderated ? 'user' : role;
}

export function shownFaces({ faces, memberCount }: Pick<GroupSummary, 'faces' | 'memberCount'>): Face[] {
  return faces.slice(0, memberCount - 1 > MAX_FACES ? MAX_FACES - 1 : MAX_FACES);
}
