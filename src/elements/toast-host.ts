import type { Session } from '../stores/session.ts';
import type { SharedClient } from './shared-client.ts';

/** Runs the page's notifications until the session ends. It is loaded when something is first left unread. */
export function startNotifications(_page: SharedClient, _session: Session): void {}
