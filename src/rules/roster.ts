import type { Face, Role } from './group.ts';
import { isGuestId, isPersonId } from './ids.ts';
import { foldForSearch, searchTerms } from './search.ts';

type Members = readonly (Face & { role: Role })[];

export function mayBeAdmin(id: string): boolean {
  return isPersonId(id) && !isGuestId(id);
}

export function isOnlyAdmin(members: Members, id: string): boolean {
  const admins = members.filter(({ role }) => role === 'admin');
  return admins.length === 1 && admins[0]?.id === id;
}

/** Who becomes admin if this member leaves. `members` are in the order that they joined. */
export function successorOf(members: Members, id: string): Face | undefined {
  return isOnlyAdmin(members, id)
    ? members.find((other) => other.id !== id && mayBeAdmin(other.id))
    : undefined;
}

/** The reader comes first. The others keep their order, so no row moves when a role changes. */
export function findMembers<Member extends Face>(
  members: readonly Member[],
  query: string,
  myId: string,
): Member[] {
  const terms = searchTerms(query);
  return members
    .filter(({ name }) => terms.every((term) => foldForSearch(name).includes(term)))
    .toSorted((a, b) => Number(b.id === myId) - Number(a.id === myId));
}
