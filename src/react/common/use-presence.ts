import { msg } from '@lit/localize';
import { useEffect } from 'react';
import { isPersonId } from '../../rules/ids.ts';
import type { PresenceStatus } from '../../rules/presence.ts';
import type { Session } from '../../stores/session.ts';

/** For use in an observer. Undefined for a bot or a group, and for a person whose presence the user may not see. */
export function usePresence(session: Session | undefined, id = ''): PresenceStatus | undefined {
  useEffect(() => (isPersonId(id) ? session?.presences.watch(id) : undefined), [session, id]);
  return session?.presences.of(id)?.status;
}

export function presenceText(status: PresenceStatus): string {
  return {
    Online: msg('Online'),
    Busy: msg('Busy'),
    Away: msg('Away'),
    Hidden: msg('Invisible'),
    Offline: msg('Offline'),
  }[status];
}
